#pragma once

#include "model/editing/fields.h"
#include "storage/store.h"

#include <absl/container/flat_hash_set.h>

namespace skein {

/// What to do where an edit would overwrite a change that its author has not seen.
enum class OnClash {
    Ask, // fail with ErrorCode::Contested, and a line for each clash
    Overwrite,
    Spare,
};
using CarefulEdit = std::function<Result<ChangeSet>(const Snapshot&, OnClash)>;

/// Works out changes field by field, so that whatever else has happened to the same elements stays.
class Restoration {
public:
    Restoration(const Snapshot& present, OnClash onClash) : m_graph(present), m_onClash(onClash) {}

    /// Does to the element what would turn `from` into `to`.
    void change(const Change& from, const Change& to);
    void change(const Change& identity, const Fields& from, const Fields& to);
    /// Takes back one transaction.
    void undo(const Stamp& recorded);
    /// Puts back the edges and vectors that were deleted together with an element.
    void bringBackAttachments(ElementRef element);
    void bringBack(ElementRef element);

    Result<ChangeSet> finish();

private:
    void note(const Change& change);
    void noteClash(ElementRef element, const QString& what);
    bool willLive(const Uuid& node) const;
    bool mayDeleteNode(const Change& node);
    bool findEnds(const Change& edge, ChangeSet& changes);

    const Snapshot& m_graph;
    OnClash m_onClash;
    std::optional<Stamp> m_undone;
    ChangeSet m_changes;
    absl::flat_hash_set<Uuid, UuidHash> m_nodesPut;
    std::vector<bool> m_edgesChanged;
    QStringList m_clashes;
    size_t m_clashCount = 0;
};

} // namespace skein
