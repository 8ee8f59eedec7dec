#include "storage/crystal/recovery.h"

#include "storage/crystal/replay.h"
#include "storage/graph/graph_builder.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_set.h>

namespace skein::crystal {

namespace {

/// Turns entities into elements, and names the vertices that edges lead to in vain.
class ElementMaker {
public:
    ElementMaker(const ElementSink& take, Dialect* dialect) : m_take(take), m_dialect(dialect) {}

    /// The entity must last until flush().
    void add(const Entity& entity)
    {
        const Change& change = entity.change;
        if (m_dialect)
            entity.noteIn(*m_dialect);
        if (change.kind == Kind::Node)
            m_vertices.insert(change.id);
        else if (change.kind == Kind::Edge)
            m_edges.push_back(&entity);
        entity.splitInto(m_changes, m_bytes);
        if (m_changes.size() >= 2048)
            flush();
    }

    void flush()
    {
        m_take(m_changes);
        for (const Entity* edge : std::span(m_edges).first(m_take.hasAllEnds() ? 0 : m_edges.size())) {
            for (const auto& [end, key] :
                 {std::pair(edge->change.from, edge->fromKey), {edge->change.to, edge->toKey}}) {
                if (!m_vertices.contains(end) && !m_awaited.contains(end))
                    m_awaited.emplace(end, key);
            }
        }
        m_edges.clear();
        m_changes.clear();
        m_bytes = {};
    }

    void finish()
    {
        flush();
        for (const auto& [id, key] : m_awaited) {
            if (!m_vertices.contains(id))
                m_changes.push_back(Change{.deleted = true}.named(key));
        }
        std::sort(m_changes.begin(), m_changes.end(), [](const Change& a, const Change& b) { return a.id < b.id; });
        flush();
    }

private:
    const ElementSink& m_take;
    Dialect* m_dialect;
    std::vector<Change> m_changes;
    std::vector<const Entity*> m_edges;
    Arena m_bytes;
    absl::flat_hash_set<Uuid, UuidHash> m_vertices;
    absl::flat_hash_map<Uuid, std::string, UuidHash> m_awaited;
};

void moveOver(LogPosition& position, const WalScan& scan)
{
    position.walEnd += scan.end;
    for (const WalRecord& record : scan.records)
        position.lsn = std::max(position.lsn, record.transaction);
    position.lastUsed = std::max({position.lastUsed, position.lsn, scan.lastKept});
}

} // namespace

Result<LogPosition> recover(FileSystem& files, const FileSource& source, const ElementSink& take, Dialect* dialect,
                            ProgressSpan progress)
{
    const QString& walPath = source.paths[WalFile];
    const QString& snapshotPath = source.paths[SnapshotFile];
    LogPosition position{source.marks.value_or(FileMarks())};
    Replay replay;
    WalScan scan;
    {
        SKEIN_LET(bytes, files.exists(walPath) ? files.readAll(walPath, limits::inputFileBytes) : std::string());
        auto scanned = WalScan::of(bytes);
        if (!scanned)
            return Error{scanned.error().code, scanned.error().message, walPath};
        scan = std::move(*scanned);
        for (Notice& unreadable : replay.parse(scan.records))
            scan.damage.push_back(std::move(unreadable));
    }
    if (!scan.damage.empty() && !source.isLenient())
        return Error{ErrorCode::Damaged, scan.damage.front().message, walPath};

    ElementMaker elements(take, dialect);
    const auto snapshotBytes = files.size(snapshotPath);
    const bool hasSnapshot = files.exists(snapshotPath);
    constexpr size_t usualBytesPerEdge = 200;
    take.expect(Kind::Edge,
                replay.count(Kind::Edge) + (snapshotBytes ? size_t(*snapshotBytes) / usualBytesPerEdge : 0));
    const auto takeOlder = [&](std::span<const Entity> entities) {
        for (const Entity& entity : entities)
            replay.touches(entity.change) ? replay.hold(entity) : elements.add(entity);
        elements.flush();
    };
    SKEIN_LET(head, hasSnapshot ? readSnapshot(files, snapshotPath, source.isLenient(), takeOlder, progress)
                                : SnapshotHead());
    position.lsn = head.lsn.value_or(0);
    const auto next = std::find_if(scan.records.begin(), scan.records.end(),
                                   [&](const WalRecord& record) { return record.transaction > position.lsn; });
    if (next != scan.records.end() && scan.firstTransaction > position.lsn + 1 && (head.lsn || !hasSnapshot) &&
        !source.isLenient()) {
        return Error{ErrorCode::MixedFiles,
                     (hasSnapshot ? QObject::tr("The log starts at transaction %1, but the snapshot ends at %2.")
                                        .arg(scan.firstTransaction)
                                        .arg(position.lsn)
                                  : QObject::tr("The file is missing, and the log starts at transaction %1.")
                                        .arg(scan.firstTransaction)),
                     snapshotPath};
    }
    replay.finish(position.lsn, [&](const Entity& entity) {
        if (!entity.change.deleted)
            elements.add(entity);
    });
    elements.finish();

    position.order = scan.order;
    moveOver(position, scan);
    for (const auto* notices : {&head.damage, &scan.damage, &scan.recoveries})
        position.notices.insert(position.notices.end(), notices->begin(), notices->end());
    position.head = std::move(head);
    return position;
}

Result<std::pair<SnapshotPtr, LogPosition>> recoverGraph(FileSystem& files, const QString& root, Dialect& dialect)
{
    GraphBuilder builder;
    SKEIN_LET(position, recover(files, {{root + u'/' + snapshotName, root + u'/' + walName}, FileMarks(2)},
                                sinkInto(builder), &dialect, {}));
    return std::pair(builder.snapshot(), std::move(position));
}

std::optional<std::string> appendedSince(FileSystem& files, const QString& walPath, const LogPosition& position)
{
    const FileMark& known = position.marks[WalFile];
    const auto size = files.size(walPath);
    std::string bytes;
    if (!size || *size < known.size || position.walEnd == 0 ||
        !files.read(walPath, qint64(position.walEnd), size_t(*size) - position.walEnd, bytes))
        return std::nullopt;
    const auto start = FileMark::of(files, walPath, known.size);
    return start && *start == known ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<ChangeSet> replayAppended(std::string_view bytes, const Snapshot& graph, LogPosition& position,
                                        Dialect* dialect)
{
    const auto scan = WalScan::of(bytes, position.order);
    Replay replay;
    if (!scan || !scan->recoveries.empty() || !scan->damage.empty() || !replay.parse(scan->records).empty() ||
        graph.danglingCount() > 0)
        return std::nullopt;
    for (const Uuid& vertex : replay.deletedVertices()) {
        if (const ElementRef node = graph.find(Kind::Node, vertex))
            graph.forEachEdgeOf(node.index,
                                [&](const Version& edge) { replay.hold({graph.change({Kind::Edge, edge.element})}); });
    }
    ChangeSet changes;
    replay.finish(position.head.lsn.value_or(0), [&](const Entity& entity) {
        // A held edge that is still there has not changed.
        if (entity.change.kind == Kind::Edge && !entity.change.deleted && entity.fromKey.empty())
            return;
        for (const ElementRef vector : graph.vectorsOf(entity.change.id))
            changes.add(graph.change(vector).asDeletion());
        std::vector<Change> elements;
        Arena contents;
        entity.splitInto(elements, contents);
        for (const Change& element : elements)
            changes.add(element);
        if (dialect)
            entity.noteIn(*dialect);
    });
    // An edge without its vertex is left to a full reading.
    if (!changes.resolveAgainst(graph))
        return std::nullopt;
    moveOver(position, *scan);
    return changes;
}

} // namespace skein::crystal
