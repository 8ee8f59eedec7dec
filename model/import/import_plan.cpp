#include "model/import/import_plan.h"

#include "model/import/likeness.h"
#include "storage/exchange/provenance.h"
#include "storage/exchange/tables/table_file.h"
#include "storage/graph/graph_builder.h"
#include "storage/wording.h"

namespace skein {

namespace {

SnapshotPtr snapshotWith(GraphBuilder& builder, std::span<const Change> changes)
{
    Stamp stamp = builder.nextStamp(systemTime(), {});
    builder.addEach(changes, [&](const Change& change) { builder.add({change, stamp.time, stamp.counter++, {}, {}}); });
    return builder.snapshot();
}

/// What the files of one import share while they are planned in turn.
struct ImportRun {
    SnapshotPtr original;
    const ImportChoices& choices;
    std::string time;
    ImportPlan plan = {};
    std::vector<Uuid> nodesDropped = {}; // by updates, unless something still needs them
    absl::flat_hash_set<Uuid, UuidHash> nodesMentioned = {};
    std::optional<GraphBuilder> builder = {};
    size_t changesBuilt = 0;

    /// As the changes so far would leave it.
    SnapshotPtr graph()
    {
        if (plan.changes.isEmpty())
            return original;
        const std::span all(plan.changes.changes());
        return snapshotWith(builder ? *builder : builder.emplace(original),
                            all.subspan(std::exchange(changesBuilt, all.size())));
    }

    bool isUpdate() const { return choices.overlap == ImportChoices::Overlap::Update; }
    void write(const Change& change, Mark mark)
    {
        plan.changes.add(change);
        // A node that one file adds and the next completes is one addition.
        if (mark != Mark::Changed || original->isLive(original->find(change.kind, change.id)))
            ++plan.report.tally(mark, change.kind);
    }
};

class FilePlanner {
public:
    FilePlanner(ImportRun& run, const Snapshot& graph, const EarlierImports& earlier, const ImportedGraph& file)
        : m_run(run), m_graph(graph), m_file(file), m_earlier(earlier),
          m_match(FileMatch::of(graph, m_earlier, file, run.choices, parseTimestamp(run.time).value_or(0))),
          m_provenance({file.fileName.toStdString(), 0, run.time,
                        m_match.continuesLikeliest ? likeliest().identity : std::string()}),
          m_isLeftOut(file.nodes.size())
    {
    }

    /// Returns the warnings.
    Result<QStringList> plan(ProgressSpan progress)
    {
        ChangeSet& changes = m_run.plan.changes;
        const size_t before = changes.changes().size();
        if (m_graph.indexLimit(Kind::Edge) == 0)
            changes.reserve(before + m_file.nodes.size() * (m_file.addExtras ? 3 : 1) + m_file.edges.size());
        if (m_run.isUpdate())
            noteFieldsOfFile();
        planNodes();
        for (Index row = 0; row < m_file.edges.size(); ++row) {
            if (row % 8192 == 0) {
                SKEIN_TRY(progress.check());
                progress.report(row, m_file.edges.size());
            }
            const ImportedGraph::Edge& later = m_file.edges[std::min<size_t>(row + 8, m_file.edges.size() - 1)];
            prefetchAddress(&m_match.nodeIds[later.from]);
            prefetchAddress(&m_match.nodeIds[later.to]);
            planEdge(row);
        }
        if (m_run.isUpdate() && m_match.likeliest != noIndex)
            dropWhatTheFileLacks();
        if (m_file.addExtras && (changes.changes().size() > before || m_file.nodes.empty() || m_run.isUpdate()))
            planExtras();
        noteOverlap();
        return warnings();
    }

private:
    const EarlierImports::Import& likeliest() const { return m_earlier.all()[m_match.likeliest]; }

    Change identityOf(Kind kind, Index position, std::string_view key) const
    {
        if (const auto& apart = m_match.keysApart[kind]; !apart.empty() && apart.contains(position))
            key = apart.at(position);
        return {.kind = kind,
                .id = (kind == Kind::Node ? m_match.nodeIds : m_match.edgeIds)[position],
                .key = Uuid::parseCanonical(key) ? std::string_view() : key};
    }

    void write(Change change, ContentView content, qint64 line, Mark mark)
    {
        change.content = m_provenance.addTo(content, line);
        m_run.write(change, mark);
    }

    void noteFieldsOfFile()
    {
        for (const ImportedGraph::Node& node : m_file.nodes) {
            for (const Property& property : node.content)
                m_fieldsOfFile[Kind::Node].insert(property.key);
        }
        for (const ImportedGraph::Edge& edge : m_file.edges) {
            for (const Property& property : edge.content)
                m_fieldsOfFile[Kind::Edge].insert(property.key);
        }
        for (const QString& column : m_file.columns)
            m_fieldsOfFile[m_file.edges.empty() ? Kind::Node : Kind::Edge].emplace(column.toStdString());
    }

    void planNodes()
    {
        std::vector<bool> hasNewEdge(m_file.nodes.size());
        for (Index row = 0; row < m_file.edges.size() && m_graph.count(Kind::Node) < m_graph.indexLimit(Kind::Node);
             ++row) {
            if (!m_earlier.isKnown(m_graph.find(Kind::Edge, m_match.edgeIds[row])))
                hasNewEdge[m_file.edges[row].from] = hasNewEdge[m_file.edges[row].to] = true;
        }
        for (Index position = 0; position < m_file.nodes.size(); ++position) {
            const ImportedGraph::Node& node = m_file.nodes[position];
            Change wanted = identityOf(Kind::Node, position, node.key);
            wanted.content = node.content;
            const ElementRef stored = m_graph.find(Kind::Node, wanted.id);
            if (m_graph.isLive(stored)) {
                revise(stored, wanted, node.line);
            } else if (!m_earlier.isKnown(stored)) {
                write(wanted, node.content, node.line, Mark::Added);
            } else if (const Index survivor = m_earlier.survivorOf(stored.index); survivor != noIndex) {
                m_match.nodeIds[position] = m_graph.uuid({Kind::Node, survivor});
            } else if (hasNewEdge[position] && !m_run.isUpdate() && !m_match.continuesLikeliest) {
                write(wanted, node.content, node.line, Mark::Added);
                ++m_broughtBack;
            } else {
                m_isLeftOut[position] = true;
                ++m_stayDeleted;
            }
        }
        if (m_run.isUpdate())
            m_run.nodesMentioned.insert(m_match.nodeIds.begin(), m_match.nodeIds.end());
    }

    void planEdge(Index row)
    {
        const ImportedGraph::Edge& edge = m_file.edges[row];
        Change wanted = identityOf(Kind::Edge, row, edge.key);
        wanted.type = edge.type;
        wanted.from = m_match.nodeIds[edge.from];
        wanted.to = m_match.nodeIds[edge.to];
        wanted.content = edge.content;
        const ElementRef stored =
            m_graph.indexLimit(Kind::Edge) == 0 ? ElementRef() : m_graph.find(Kind::Edge, wanted.id);
        const bool hasEnds = !m_isLeftOut[edge.from] && !m_isLeftOut[edge.to];
        if (hasEnds && !m_earlier.isKnown(stored)) {
            write(wanted, edge.content, edge.line, Mark::Added);
            return;
        }
        const bool isMatchedByKey =
            !edge.key.empty() && Uuid::forId(wanted.key.empty() ? edge.key : wanted.key) == wanted.id;
        if (!hasEnds || !m_graph.isLive(stored))
            ++m_stayDeleted;
        else if (isMatchedByKey && revise(stored, wanted, edge.line))
            return;
        ++m_edgesAlreadyThere;
    }

    /// Takes from the file what the element lacks and, in an update, what no user has changed.
    bool revise(ElementRef stored, const Change& wanted, qint64 line)
    {
        const Change present = m_graph.change(stored);
        if (isSameButForProvenance(present, wanted))
            return false;
        const Fields now(present);
        const Fields inFile(wanted);
        const Fields imported = m_earlier.asImported(stored);
        const bool isOfThisFile =
            m_run.isUpdate() && m_match.likeliest != noIndex && m_earlier.importOf(stored) == m_match.likeliest;
        Fields result = now;
        bool differs = false;
        bool keepsEdit = false;
        for (const Name field : inFile.differencesFrom(now)) {
            const std::optional<Value> ours = now[field];
            const std::optional<Value> theirs = inFile[field];
            // An edge list names a node by its key, for want of better.
            const auto isStandIn = [&](const std::optional<Value>& name) {
                return field == keys::name() && stored.kind == Kind::Node && name &&
                       Uuid::forId(name->view().text()) == present.id;
            };
            if (theirs ? (ours && (isStandIn(theirs) || areAlike(*ours, *theirs)))
                       : !isOfThisFile || !m_fieldsOfFile[stored.kind].contains(field))
                continue;
            const bool isUsers = ours != imported[field];
            if (isStandIn(ours) || (!isUsers && (!ours || m_run.isUpdate())))
                result.set(field, theirs);
            else if (theirs != imported[field])
                (isUsers ? keepsEdit : differs) = true;
        }
        m_differing += differs;
        m_editsKept += keepsEdit;
        if (result == now)
            return false;
        ChangeSet revised;
        result.addTo(revised, present);
        write(revised.changes()[0], revised.changes()[0].content, line, Mark::Changed);
        return true;
    }

    void dropWhatTheFileLacks()
    {
        const absl::flat_hash_set<Uuid, UuidHash> edges(m_match.edgeIds.begin(), m_match.edgeIds.end());
        for (const Kind kind : {Kind::Edge, Kind::Node}) {
            for (const Index index : kind == Kind::Edge ? likeliest().edges : likeliest().nodes) {
                const ElementRef element{kind, index};
                if (!m_graph.isLive(element) ||
                    (kind == Kind::Edge ? edges : m_run.nodesMentioned).contains(m_graph.uuid(element)))
                    continue;
                if (m_earlier.wasEdited(element))
                    ++m_editedAndKept;
                else if (kind == Kind::Edge)
                    m_run.write(m_graph.change(element).asDeletion(), Mark::Removed);
                else
                    m_run.nodesDropped.push_back(m_graph.uuid(element));
            }
        }
    }

    /// Positions, colours and the like go in only where the store has none of its own.
    void planExtras()
    {
        ChangeSet extras;
        m_file.addExtras({m_match.nodeIds, m_match.edgeIds}, extras);
        const auto staysDeleted = [this](const Uuid& id) {
            return std::ranges::any_of(std::array{Kind::Node, Kind::Edge}, [&](Kind kind) {
                const ElementRef owner = m_graph.find(kind, id);
                return m_earlier.isKnown(owner) && !m_graph.isLive(owner);
            });
        };
        for (const Change& extra : extras.changes()) {
            const ElementRef stored = m_graph.find(extra.kind, extra.id);
            const bool isLive = m_graph.isLive(stored);
            if (extra.kind != Kind::Vector) {
                if (!isLive && (!m_run.isUpdate() || !stored))
                    m_run.plan.changes.add(extra);
            } else if (!staysDeleted(extra.from) &&
                       (!isLive || (m_run.isUpdate() && !extra.isSameAs(m_graph.change(stored))))) {
                m_run.write(extra, isLive ? Mark::Changed : Mark::Added);
            }
        }
    }

    void noteOverlap()
    {
        ImportReport& report = m_run.plan.report;
        report.edgesAlreadyThere += m_edgesAlreadyThere;
        report.clashes.insert(report.clashes.end(), m_match.clashes.begin(), m_match.clashes.end());
        if (m_match.likeliest == noIndex)
            return;
        const bool countsNodes = m_file.edges.empty();
        const size_t shared = m_match.sharedRows;
        const auto besides = [shared](size_t count) { return count - std::min(count, shared); };
        report.overlaps.push_back({m_file.fileName, likeliest().file, likeliest().time, shared,
                                   besides(countsNodes ? m_file.nodes.size() : m_file.edges.size()),
                                   besides((countsNodes ? likeliest().nodes : likeliest().edges).size()),
                                   m_match.repeatedRows, m_differing + m_match.keysApart[Kind::Edge].size(),
                                   countsNodes});
    }

    QStringList warnings() const
    {
        QStringList lines = m_file.warnings;
        const auto tell = [&lines](size_t count, const QString& one, const QString& many) {
            if (count > 0)
                lines << counted(count, one, many);
        };
        if (!m_match.clashes.empty()) {
            lines << describeClashes(m_match.clashes) + u' ' +
                         (m_run.choices.joinsClashes ? QObject::tr("They were taken to be the same nodes.")
                                                     : QObject::tr("They were kept apart."));
        }
        if (m_run.isUpdate() && m_match.likeliest == noIndex)
            lines << QObject::tr("No earlier import is like this file, so nothing was removed.");
        tell(m_edgesAlreadyThere, QObject::tr("%1 edge was imported before, and was left as it is."),
             QObject::tr("%1 edges were imported before, and were left as they are."));
        tell(m_match.repeatedRows,
             QObject::tr("%1 row equals one of an earlier import, and was added as a further edge."),
             QObject::tr("%1 rows equal ones of an earlier import, and were added as further edges."));
        tell(m_stayDeleted, QObject::tr("%1 node or edge that was deleted from the graph stays deleted."),
             QObject::tr("%1 nodes and edges that were deleted from the graph stay deleted."));
        tell(m_broughtBack, QObject::tr("%1 deleted node was brought back, because new rows link to it."),
             QObject::tr("%1 deleted nodes were brought back, because new rows link to them."));
        tell(m_differing,
             QObject::tr("%1 node or edge has other values in the file. The graph's were kept; an update would take "
                         "the file's."),
             QObject::tr("%1 nodes and edges have other values in the file. The graph's were kept; an update would "
                         "take the file's."));
        tell(m_editsKept, QObject::tr("%1 node or edge has a value that was edited in the graph. The edit was kept."),
             QObject::tr("%1 nodes and edges have values that were edited in the graph. The edits were kept."));
        tell(m_editedAndKept,
             QObject::tr("%1 node or edge is no longer in the file, but was edited in the graph, and was kept."),
             QObject::tr("%1 nodes and edges are no longer in the file, but were edited in the graph, and were kept."));
        return lines;
    }

    ImportRun& m_run;
    const Snapshot& m_graph;
    const ImportedGraph& m_file;
    const EarlierImports& m_earlier;
    FileMatch m_match;
    ProvenanceWriter m_provenance;
    std::vector<bool> m_isLeftOut; // by node
    PerKind<absl::flat_hash_set<Name>> m_fieldsOfFile;
    size_t m_edgesAlreadyThere = 0;
    size_t m_stayDeleted = 0;
    size_t m_broughtBack = 0;
    size_t m_differing = 0;
    size_t m_editsKept = 0;
    size_t m_editedAndKept = 0;
};

void removeDroppedNodes(ImportRun& run)
{
    const SnapshotPtr after = run.graph();
    for (const Uuid& id : run.nodesDropped) {
        const ElementRef node = after->find(Kind::Node, id);
        bool hasEdges = false;
        after->forEachEdgeOf(node.index, [&](const Version&) { hasEdges = true; });
        if (!hasEdges && run.nodesMentioned.insert(id).second)
            run.write(after->change(node).asDeletion(), Mark::Removed);
    }
}

size_t bytesInFolder(const ChangeSet& changes)
{
    // The ids, stamp and field names of a record, as measured.
    constexpr size_t nodeBytes = 230;
    constexpr size_t edgeBytes = 330;
    size_t bytes = 0;
    for (const Change& change : changes.changes())
        bytes += (change.kind == Kind::Edge ? edgeBytes : nodeBytes) + change.key.size() +
                 change.content.packed().size() * 3 / 2;
    return bytes;
}

} // namespace

Result<ImportPlan> ImportPlan::of(const Snapshot& graph, std::span<const ImportedGraph> files,
                                  const ImportChoices& choices, ProgressSpan progress)
{
    constexpr size_t toMilliseconds = 23;
    // Borrowed: no snapshot made from it outlives this call.
    ImportRun run{SnapshotPtr(SnapshotPtr(), &graph), choices,
                  formatTimestamp(systemTime()).substr(0, toMilliseconds) + 'Z'};
    ImportReport& report = run.plan.report;
    EarlierImports earlier(graph);
    for (size_t at = 0; at < files.size(); ++at) {
        const ImportedGraph& file = files[at];
        // Each file meets the graph as those before it leave it.
        const SnapshotPtr current = run.graph();
        earlier.follow(*current);
        SKEIN_LET(warnings, FilePlanner(run, *current, earlier, file).plan(progressOfStep(progress, at, files.size())));
        for (const QString& warning : warnings)
            report.warnings << (files.size() > 1 ? file.fileName + ": " + warning : warning);
        report.rows += file.rows;
        report.blankRows += file.blankRows;
        if (!file.rejected.empty())
            report.rejected.push_back({file.fileName, file.columns, file.rejected});
    }
    if (!run.nodesDropped.empty())
        removeDroppedNodes(run);
    if (report.tally.of(Mark::Removed) > 0)
        EarlierImports::markAsUpdate(run.plan.changes, run.time);
    report.bytes = bytesInFolder(run.plan.changes);
    return std::move(run.plan);
}

SnapshotPtr withChanges(const SnapshotPtr& graph, const ChangeSet& changes)
{
    if (changes.isEmpty())
        return graph;
    GraphBuilder builder(graph);
    return snapshotWith(builder, changes.changes());
}

} // namespace skein
