#pragma once

#include "model/editing/fields.h"

#include <QString>

namespace skein {

/// What a store's elements say of the imports that made them. Making it takes time in proportion to the graph.
class EarlierImports {
public:
    /// A first import of a file, with all its updates.
    struct Import {
        std::string identity; // empty if it is from before imports recorded their source
        QString file;         // the latest
        Micros time = 0;
        std::vector<Index> nodes = {}; // including those that a user has deleted
        std::vector<Index> edges = {};
    };

    explicit EarlierImports(const Snapshot& graph) : m_graph(&graph) { readNewElements(); }
    /// Moves on to a later state of the same graph, which is quick if that only has more elements.
    void follow(const Snapshot& later);

    const std::vector<Import>& all() const { return m_imports; }
    /// A position in all(), or noIndex.
    Index importOf(ElementRef element) const { return element ? m_importOf[element.kind][element.index] : noIndex; }
    /// False if the store has never had it, or if an update or the undoing of an import took it away.
    bool isKnown(ElementRef element) const { return element && m_isKnown[element.kind][element.index]; }
    /// The element as imports alone have made it, without what users have changed.
    Fields asImported(ElementRef element) const;
    bool wasEdited(ElementRef element) const;
    /// The node that a deleted one was merged into, as told by where its edges went; else noIndex.
    Index survivorOf(Index node) const;

    /// Lets later imports tell this transaction's deletions from a user's.
    static void markAsUpdate(ChangeSet& changes, std::string_view time);

private:
    void readNewElements();

    const Snapshot* m_graph;
    PerKind<size_t> m_versionsRead = {};
    std::map<std::string, Index> m_byIdentity;
    std::vector<Import> m_imports;
    PerKind<std::vector<Index>> m_importOf;
    PerKind<std::vector<bool>> m_isKnown;
};

/// The oldest version that is no deletion.
Index firstContentOf(const Snapshot& graph, ElementRef element);

} // namespace skein
