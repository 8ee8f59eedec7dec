#include "storage/crystal/replication.h"

#include "storage/json/json_writer.h"
#include "storage/limits.h"

namespace skein::crystal {

Result<std::vector<sync::FileStatus>> Streamer::statuses() const
{
    SKEIN_LET(entries, m_files.list(m_root));
    std::vector<sync::FileStatus> statuses(2);
    for (const sync::DirectoryEntry& entry : entries) {
        if (entry.name == snapshotName || entry.name == walName)
            statuses[entry.name == walName ? WalFile : SnapshotFile] = entry.status;
    }
    return statuses;
}

Status Streamer::sendStatus(const Write& write) const
{
    const LogPosition position = m_position.value_or(LogPosition());
    return write(R"({"kind":"status","version":1,"lsn":)" + std::to_string(position.lsn) + R"(,"snapshot_lsn":)" +
                 std::to_string(position.head.lsn.value_or(0)) + "}\n");
}

Status Streamer::catchUp(const Write& write)
{
    SKEIN_LET(now, statuses());
    if (m_position && now == m_seen)
        return {};
    const QString walPath = m_root + u'/' + walName;
    const auto bytes = m_position && now[SnapshotFile] == m_seen[SnapshotFile]
                           ? appendedSince(m_files, walPath, *m_position)
                           : std::nullopt;
    const auto scan = bytes && m_position ? WalScan::of(*bytes, m_position->order) : Error();
    m_seen = now;
    if (!m_position || !scan || !scan->damage.empty())
        return startOver(write);
    m_position->walEnd += scan->end;
    SKEIN_TRY(sendTransactions(scan->records, write));
    m_position->lsn = m_sent.value_or(0);
    return LogWriter(m_files, m_root, *m_position).markLog();
}

Status Streamer::startOver(const Write& write)
{
    const QString walPath = m_root + u'/' + walName;
    Dialect dialect;
    auto position = recoverGraph(m_files, m_root, dialect);
    SKEIN_LET(log, m_files.exists(walPath) ? m_files.readAll(walPath, limits::inputFileBytes) : std::string());
    SKEIN_LET(after, statuses());
    // The log may grow meanwhile, but a checkpoint means reading again.
    if (const auto before = std::exchange(m_seen, after);
        after[SnapshotFile] != before[SnapshotFile] || after[WalFile].fileId != before[WalFile].fileId)
        return startOver(write);
    if (!position)
        return position.error();
    const auto& [graph, found] = *position;
    m_position = found;
    m_position->marks = {{}, FileMark::ofBytes(std::string_view(log).substr(0, found.walEnd))};
    m_seen[WalFile] = {};
    SKEIN_TRY(sendStatus(write));

    SKEIN_LET(scan, WalScan::of(std::string_view(log).substr(0, found.walEnd)));
    const bool isInLog = std::any_of(scan.records.begin(), scan.records.end(),
                                     [&](const WalRecord& record) { return record.transaction == m_sent; });
    if (m_sent && (isInLog || m_sent == found.head.lsn) && m_sent >= found.head.lsn)
        return sendTransactions(scan.records, write);

    std::string lines = R"({"kind":"snapshot","lsn":)" + std::to_string(found.lsn) + "}\n";
    const std::vector<VersionRef> entities = entitiesOf(*graph);
    SKEIN_TRY(spellEntities(*graph, entities, dialect, [&](size_t at, std::string_view entity) {
        lines += entities[at].kind == Kind::Edge ? R"({"kind":"edge","entity":)" : R"({"kind":"vertex","entity":)";
        lines.append(entity) += "}\n";
        return lines.size() > (1 << 20) ? write(std::exchange(lines, {})) : Status();
    }));
    m_sent = found.lsn;
    return write(lines + R"({"kind":"snapshot-end"})" + '\n');
}

Status Streamer::sendTransactions(std::span<const WalRecord> records, const Write& write)
{
    std::string changes;
    for (const WalRecord& record : records) {
        if (record.transaction <= m_sent.value_or(0))
            continue;
        changes.append(changes.empty() ? "" : ",")
            .append(record.kind == Kind::Edge ? R"({"kind":"edge",)" : R"({"kind":"vertex",)");
        if (record.deletes)
            json::appendString(changes += R"("op":"delete","id":)", record.data);
        else
            changes.append(R"("op":"put","entity":)").append(record.data);
        changes += '}';
        // What is too much for a line goes in a snapshot instead.
        if (constexpr size_t otherFieldsBytes = 100; changes.size() + otherFieldsBytes > limits::streamLineBytes) {
            m_sent.reset();
            return startOver(write);
        }
        if (!record.commits)
            continue;
        // In JSON a line break can only be white space.
        std::replace(changes.begin(), changes.end(), '\n', ' ');
        SKEIN_TRY(write(R"({"kind":"transaction","lsn":)" + std::to_string(record.transaction) + R"(,"after":)" +
                        std::to_string(m_sent.value_or(0)) + R"(,"changes":[)" + std::exchange(changes, {}) + "]}\n"));
        m_sent = record.transaction;
    }
    return {};
}

} // namespace skein::crystal
