#include "storage/crystal/log_writer.h"

namespace skein::crystal {

Status LogWriter::cutTail()
{
    if (m_position.marks[WalFile].size > qint64(m_position.walEnd))
        SKEIN_TRY(m_files.truncate(walPath(), qint64(m_position.walEnd)));
    m_position.marks[WalFile].size = std::min(m_position.marks[WalFile].size, qint64(m_position.walEnd));
    return {};
}

Status LogWriter::append(uint64_t lsn, std::string bytes)
{
    if (m_position.walEnd == 0)
        bytes.insert(0, walHeader(m_position.order));
    // A failure leaves a torn tail, which is cut before the next write.
    SKEIN_TRY(m_files.write(walPath(), bytes, FileSystem::WriteMode::Append));
    if (m_position.walEnd == 0)
        SKEIN_TRY(m_files.syncDirectory(m_root));
    m_position.walEnd += bytes.size();
    m_position.lsn = m_position.lastUsed = lsn;
    return {};
}

Status LogWriter::markLog()
{
    SKEIN_LET(mark, FileMark::of(m_files, walPath(), qint64(m_position.walEnd)));
    m_position.marks[WalFile] = mark;
    return {};
}

Status LogWriter::checkpoint(uint64_t lsn, const std::function<Status(SnapshotWriter&)>& fill,
                             const std::function<Status()>& checkUnchanged)
{
    const QString path = m_root + u'/' + snapshotName;
    const QString staged = path + ".skein.tmp";
    SnapshotHead head{lsn, m_position.head.unknownFields};
    const auto replace = [&]() -> Result<FileMark> {
        SnapshotWriter writer(m_files, staged, head);
        SKEIN_TRY(fill(writer));
        SKEIN_TRY(writer.finish());
        SKEIN_LET(mark, FileMark::of(m_files, staged));
        SKEIN_TRY(checkUnchanged());
        SKEIN_TRY(m_files.rename(staged, path, true));
        return mark;
    };
    const auto mark = replace();
    if (!mark) {
        std::ignore = m_files.remove(staged);
        return mark.error();
    }
    SKEIN_TRY(m_files.syncDirectory(m_root));

    // What another program has appended meanwhile is not in the snapshot.
    const std::string header = walHeader(m_position.order);
    std::string log = header;
    const qint64 known = std::max<qint64>(qint64(m_position.walEnd), m_position.marks[WalFile].size);
    if (const auto size = m_files.size(walPath()); size && *size > known && known > 0)
        SKEIN_TRY(m_files.read(walPath(), known, size_t(*size - known), log));
    SKEIN_TRY(m_files.writeWhole(walPath(), log, true));
    m_position = {{*mark, FileMark::ofBytes(header)}, std::move(head), m_position.order, header.size(), lsn, lsn};
    return {};
}

std::optional<std::string> encodeTransaction(const Snapshot& graph, std::span<const VersionRef> versions, uint64_t lsn,
                                             ByteOrder order, const Dialect& dialect, size_t tooManyBytes)
{
    const auto rowOf = [&](const VersionRef& one) -> const Version& {
        return graph.table(one.kind).versions[one.version];
    };
    std::vector<VersionRef> entities;
    std::set<ElementRef> owners; // of changed vectors, which travel inside them
    for (const VersionRef& one : versions) {
        if (one.kind != Kind::Vector)
            entities.push_back(one);
        else if (const ElementRef owner = graph.ownerOf({Kind::Vector, rowOf(one).element}))
            owners.insert(owner);
    }
    for (size_t at = 0; at < entities.size() && !owners.empty(); ++at)
        owners.erase({entities[at].kind, rowOf(entities[at]).element});
    for (const ElementRef owner : owners)
        entities.push_back({owner.kind, graph.liveVersion(owner)});
    const auto rank = [&](const VersionRef& one) { return one.kind != Kind::Edge ? 1 : rowOf(one).deleted ? 0 : 2; };
    if (!std::ranges::is_sorted(entities, {}, rank))
        std::ranges::stable_sort(entities, {}, rank);

    // No record is shorter than its frame and the names of its fields.
    constexpr size_t leastDeletionBytes = 22;
    constexpr size_t leastPutBytes = 69;
    size_t leastBytes = 0;
    for (const VersionRef& one : entities)
        leastBytes += rowOf(one).deleted ? leastDeletionBytes : leastPutBytes;
    std::string bytes;
    const auto add = [&](size_t at, std::string_view data) {
        appendWalRecord(
            bytes, {lsn, entities[at].kind, bool(rowOf(entities[at]).deleted), at + 1 == entities.size(), data}, order);
        return bytes.size() < tooManyBytes ? Status() : Error{ErrorCode::TooLarge, {}};
    };
    if (leastBytes >= tooManyBytes || !spellEntities(graph, entities, dialect, add))
        return std::nullopt;
    return bytes;
}

Status addGraph(SnapshotWriter& writer, const Snapshot& graph, const Dialect& dialect, ProgressSpan progress)
{
    const std::vector<VersionRef> entities = entitiesOf(graph);
    return spellEntities(graph, entities, dialect, [&](size_t at, std::string_view entity) {
        progress.report(at, entities.size());
        return writer.add(entities[at].kind, entity);
    });
}

} // namespace skein::crystal
