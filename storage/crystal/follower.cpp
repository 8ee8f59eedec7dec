#include "storage/crystal/crystal_files.h"
#include "storage/crystal/replication.h"
#include "storage/json/document.h"
#include "storage/json/json_slices.h"
#include "storage/json/line_parser.h"
#include "storage/limits.h"

#include <charconv>

namespace skein::crystal {

namespace {

constexpr QLatin1String incomingName("/graph.json.incoming.tmp");

Error badStreamLine()
{
    return {ErrorCode::BadInput, QObject::tr("This is not a line of “crystal stream”.")};
}

std::optional<uint64_t> countIn(std::string_view text)
{
    uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Empty if the text is no object. Absent members read as empty.
std::map<std::string_view, std::string_view> membersOf(std::string_view text)
{
    std::map<std::string_view, std::string_view> members;
    return json::forEachSlice(text, [&](std::string_view key, std::string_view value) { members[key] = value; })
               ? members
               : decltype(members)();
}

/// Only that it can be read again, which is no judgement of its content.
Status checkReadable(std::string_view entity, Kind kind)
{
    EntityBatch batch;
    SKEIN_TRY(parseEntities(entity, kind, batch));
    return batch.entities.size() == 1 ? Status() : badStreamLine();
}

/// While the files are being replaced, they are at no position.
Status writeMarker(FileSystem& files, const QString& root, bool needsSnapshot)
{
    return files.writeWhole(root + u'/' + followerName,
                            documentText({{"version", 1}, {"needs_snapshot", needsSnapshot}}), true);
}

bool needsSnapshot(FileSystem& files, const QString& root)
{
    const auto text = files.readAll(root + u'/' + followerName, limits::documentBytes);
    const Json marker = parseDocument(text ? *text : "");
    return !marker.is_object() || marker.value("needs_snapshot", Json()) != Json(false);
}

Result<LogPosition> positionIn(FileSystem& files, const QString& root)
{
    return recover(files, {{root + u'/' + snapshotName, root + u'/' + walName}, FileMarks(2)}, {}, nullptr, {});
}

} // namespace

Result<std::optional<uint64_t>> Follower::positionOf(FileSystem& files, const QString& root)
{
    if (needsSnapshot(files, root))
        return std::optional<uint64_t>();
    const auto position = positionIn(files, root);
    if (!position && position.error().code == ErrorCode::Io)
        return position.error();
    return position ? std::optional(position->lsn) : std::nullopt;
}

Result<std::unique_ptr<Follower>> Follower::open(FileSystem& files, const QString& root, qint64 maxWalBytes)
{
    if (!files.exists(root + u'/' + followerName)) {
        Dialect dialect;
        const auto own = files.exists(root + u'/' + walName) ? recoverGraph(files, root, dialect) : Error();
        const bool isUnused = own && own->second.lsn == 0 && own->first->indexLimit(Kind::Node) == 0;
        if (const Status made = isUnused ? Status() : files.makeFreshDirectory(root); !made) {
            return made.error().code != ErrorCode::AlreadyExists
                       ? made.error()
                       : Error{ErrorCode::AlreadyExists,
                               QObject::tr("This is no follower, and following would replace what it holds. Choose a "
                                           "new directory."),
                               root};
        }
        SKEIN_TRY(writeMarker(files, root, true));
    }
    auto follower = std::make_unique<Follower>(files, root, maxWalBytes);
    SKEIN_LET(lock, files.lock(root + "/.follower.lock", false));
    if (!lock)
        return Error{ErrorCode::Contested, QObject::tr("Another program is following into this directory."), root};
    follower->m_lock = std::move(lock);
    auto position = needsSnapshot(files, root) ? Error() : positionIn(files, root);
    const auto size = files.size(root + u'/' + walName);
    if (position && size) {
        follower->m_position = std::move(*position);
        follower->m_position.marks[WalFile].size = *size;
        SKEIN_TRY(LogWriter(files, root, follower->m_position).cutTail());
    }
    return follower;
}

Status Follower::take(std::string_view line)
{
    Members members = membersOf(line);
    const std::string_view kind = members["kind"];
    if (kind == R"("status")") {
        m_snapshot.reset();
        return members["version"] == "1"
                   ? Status()
                   : Error{ErrorCode::Unsupported, QObject::tr("The stream comes from a newer Skein.")};
    }
    if (const auto lsn = countIn(members["lsn"]); lsn && kind == R"("snapshot")") {
        m_snapshot.emplace(m_files, m_root + incomingName, SnapshotHead{m_snapshotLsn = *lsn});
        return {};
    }
    if (!m_snapshot)
        return kind == R"("transaction")" ? takeTransaction(members) : badStreamLine();
    if (kind == R"("snapshot-end")") {
        SKEIN_TRY(m_snapshot->finish());
        m_snapshot.reset();
        return installSnapshot();
    }
    const Kind entityKind = kind == R"("edge")" ? Kind::Edge : Kind::Node;
    if (entityKind == Kind::Node && kind != R"("vertex")")
        return badStreamLine();
    SKEIN_TRY(checkReadable(members["entity"], entityKind));
    return m_snapshot->add(entityKind, members["entity"]);
}

Status Follower::installSnapshot()
{
    const std::string header = walHeader(ByteOrder::Little);
    const auto replaceLog = [&] { return m_files.writeWhole(m_root + u'/' + walName, header, true); };
    // Either way round, the files are never a new snapshot under a log that it does not cover.
    const bool coversLog = !m_position.marks.empty() && m_position.lsn <= m_snapshotLsn;
    SKEIN_TRY(writeMarker(m_files, m_root, true));
    if (!coversLog)
        SKEIN_TRY(replaceLog());
    SKEIN_TRY(m_files.rename(m_root + incomingName, m_root + u'/' + snapshotName, true));
    SKEIN_TRY(m_files.syncDirectory(m_root));
    if (coversLog)
        SKEIN_TRY(replaceLog());
    m_position = {FileMarks(2), {m_snapshotLsn}, ByteOrder::Little, header.size(), m_snapshotLsn, m_snapshotLsn};
    return writeMarker(m_files, m_root, false);
}

Status Follower::takeTransaction(Members& members)
{
    const auto lsn = countIn(members["lsn"]);
    const auto after = countIn(members["after"]);
    if (!lsn || !after || *lsn <= *after)
        return badStreamLine();
    if (!m_position.marks.empty() && *lsn <= m_position.lsn)
        return {};
    if (m_position.marks.empty() || *after != m_position.lsn)
        return Error{ErrorCode::Contested, QObject::tr("The stream goes on after transaction %1, which this follower "
                                                       "has not reached. Start it without --after.")
                                               .arg(*after)};

    std::vector<std::string_view> changes;
    if (!json::forEachSlice(members["changes"],
                            [&](std::string_view, std::string_view change) { changes.push_back(change); }) ||
        changes.empty())
        return badStreamLine();
    std::string bytes;
    for (const std::string_view& text : changes) {
        Members change = membersOf(text);
        WalRecord record{*lsn, change["kind"] == R"("edge")" ? Kind::Edge : Kind::Node, change["op"] == R"("delete")",
                         &text == &changes.back(), change["entity"]};
        const Value id = record.deletes ? LineParser::parseValue(change["id"]).value_or(Value()) : Value();
        if (record.deletes)
            record.data = id.view().kind() == ValueKind::Text ? id.view().text() : "";
        else
            SKEIN_TRY(checkReadable(record.data, record.kind));
        if (record.data.empty())
            return badStreamLine();
        appendWalRecord(bytes, record, m_position.order);
    }
    SKEIN_TRY(LogWriter(m_files, m_root, m_position).append(*lsn, std::move(bytes)));
    return qint64(m_position.walEnd) >= m_maxWalBytes ? checkpoint() : Status();
}

Status Follower::checkpoint()
{
    Dialect dialect;
    SKEIN_LET(own, recoverGraph(m_files, m_root, dialect));
    return LogWriter(m_files, m_root, m_position)
        .checkpoint(
            m_position.lsn,
            [&, &own = own](SnapshotWriter& writer) { return addGraph(writer, *own.first, dialect, {}); },
            [] { return Status(); });
}

} // namespace skein::crystal
