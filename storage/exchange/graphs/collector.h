#pragma once

#include "storage/exchange/graphs/conventions.h"
#include "storage/exchange/imported_graph.h"

namespace skein {

/// Gathers what a graph file's reader finds, in any order, and accounts for what is amiss in it.
class GraphCollector {
public:
    struct Edge {
        std::string key = {};
        std::string from = {};
        std::string to = {};
        Name type = {};
        bool arrowAtStart = false;
        bool arrowAtEnd = true;
    };
    struct Group {
        NodeGroup saved = {}; // without id, parent and members
        std::optional<size_t> parent = {};
        std::vector<Index> members = {};
    };

    GraphCollector(const QString& path, std::string_view format, bool hasLocalIds);

    /// The node's position, or noIndex if it is rejected for a missing or repeated id.
    Index addNode(std::string_view key, const Content& content, const Look& look, qint64 line);
    /// Its nodes may come later, or never. Adds its direction to `content` and `look`.
    void addEdge(const Edge& edge, Content& content, Look& look, qint64 line);
    /// `owner` is the key of a node or an edge.
    void addVector(std::string_view owner, Name property, ValueView vector, qint64 line);
    size_t addGroup(Group group);
    Group& group(size_t position) { return m_extras->groups[position]; }
    Content& fileFields() { return m_extras->fileFields; }
    /// The node's position, whether or not it has come yet.
    Index nodeFor(std::string_view key, qint64 line);
    /// Its name, or else its id.
    std::string_view nameOf(Index node) const;

    void reject(qint64 line, const QString& reason);
    /// Alike warnings become one. In both phrases %1 is their number, %2 the first's subject and %3 its line.
    void warn(const char* one, const char* many, std::string_view subject, qint64 line);

    void warnOfUndeclared(std::string_view attribute, qint64 line);

    ImportedGraph finish();

private:
    struct Extras {
        void addTo(ChangeSet& changes, const ImportedGraph::Ids& ids) const;

        struct Owned {
            ElementRef owner; // by position in the file
            ContentView content;
            Name property = {};
        };
        std::string format;
        Arena bytes;
        std::vector<Owned> looks;
        std::vector<Owned> vectors;
        std::vector<Group> groups;
        Content fileFields;
        double spread = 1;
    };
    struct Warning {
        const char* one;
        const char* many;
        QString subject;
        qint64 line;
        size_t count;
    };

    void keepLook(ElementRef owner, const Look& look);
    void indexEdgeKeys();
    void settleMissingNodes();
    void spreadCrowdedPositions();

    ImportedGraph m_graph;
    std::shared_ptr<Extras> m_extras = std::make_shared<Extras>();
    IdIndex m_nodeKeys;
    std::vector<bool> m_isDescribed;
    IdIndex m_edgeKeys;
    std::vector<Index> m_keyedEdges;
    Index m_indexedEdges = 0;
    std::vector<Warning> m_warnings;
};

} // namespace skein
