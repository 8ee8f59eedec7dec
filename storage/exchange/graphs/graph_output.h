#pragma once

#include "storage/exchange/graphs/conventions.h"
#include "storage/io/saved_file.h"
#include "storage/progress.h"

#include <QStringList>
#include <set>

namespace skein {

/// What a writer is given, and where its text goes. Whatever is in the graph may be written.
class GraphOutput {
public:
    using NodeNamer = std::string_view (*)(const Snapshot&, Index, std::string& scratch);

    GraphOutput(const Snapshot& written, std::string name, NodeNamer namer, ByteSink sink, ProgressSpan progress);

    /// Valid until the next call.
    std::string_view nameOf(Index node) { return m_namer(graph, node, m_name); }

    GraphOutput& operator<<(std::string_view plain)
    {
        text += plain;
        return *this;
    }
    /// In the fewest digits that give it back.
    GraphOutput& number(double value);
    /// Escaped, and noted for a warning if XML cannot hold it.
    GraphOutput& xml(std::string_view content);
    /// Appends ` name="content"`.
    GraphOutput& attribute(std::string_view name, std::string_view content);
    GraphOutput& attribute(std::string_view name, double value);
    /// The element's id, or its UUID where XML cannot hold that.
    GraphOutput& idAttribute(std::string_view name, ElementRef element);
    /// Starts `<edge` with its id and ends, as GEXF and GraphML both spell them.
    void openEdgeTag(const Version& edge);

    /// For what is written outside inPieces(): call after each element, to hand on what has gathered and report
    /// progress. False once writing has failed.
    bool advance();
    /// Calls `write` side by side for ranges below `count`, each with an output of its own, and joins those in order.
    /// They are to hold all elements of that kind.
    void inPieces(Kind kind, size_t count, const std::function<void(GraphOutput&, size_t begin, size_t end)>& write);
    /// The same, with `write(output, version)` for each live element.
    template <class Write>
    void forEach(Kind kind, const Write& write)
    {
        inPieces(kind, graph.indexLimit(kind), [&](GraphOutput& piece, size_t begin, size_t end) {
            graph.forEachLive(kind, begin, end, [&](const Version& version) { write(piece, version); });
        });
    }
    Status finish();

    /// For a writer that does its own buffering.
    const ByteSink& sink() const { return m_sink; }
    ProgressSpan progress() const { return m_progress; }

    const Snapshot& graph;
    const std::string title;
    std::string text;
    std::string scratch; // for AttributeType::spell()
    QStringList warnings;

private:
    void flush();
    size_t elementCount() const;

    NodeNamer m_namer;
    ByteSink m_sink;
    ProgressSpan m_progress;
    Status m_status;
    size_t m_done = 0;
    std::string m_name;
    std::set<uint64_t> m_altered;
    QString m_firstAltered;
};

/// Whether a file with one default direction is better off undirected.
bool hasOnlyUndirectedEdges(const Snapshot& graph);

} // namespace skein
