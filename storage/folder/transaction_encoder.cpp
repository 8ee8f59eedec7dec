#include "storage/folder/transaction_encoder.h"

#include "storage/io/compression.h"
#include "storage/limits.h"
#include "storage/parallel.h"
#include "storage/pipeline.h"
#include "storage/wording.h"
#include "sync/file_names.h"

namespace skein {
namespace {

struct PartDraft {
    RecordPlace place;
    std::vector<size_t> positions = {};
    size_t contentBytes = 0;
};

Status checkVector(const Change& change)
{
    const std::string_view property = change.type.text();
    if (!isVectorPropertyName(property) || (!change.deleted && sync::isRefusedByServices(toQString(property)))) {
        return Error{ErrorCode::BadInput,
                     QObject::tr("%1 cannot name a vector. It becomes a folder, so use lower-case letters, digits and "
                                 "underscores, and no name that Windows or OneDrive reserves.")
                         .arg(inQuotes(property))};
    }
    if (!change.deleted && change.content.find(keys::value()).value_or(ValueView()).text().empty())
        return Error{ErrorCode::BadInput, QObject::tr("The vector %1 has no numbers.").arg(inQuotes(property))};
    return {};
}

Result<std::vector<PartDraft>> draftParts(const std::vector<Change>& changes)
{
    constexpr size_t mostRecords = 4096;
    constexpr size_t mostContentBytes = 1 << 20;
    std::vector<PartDraft> drafts;
    std::map<std::string, size_t> open; // by directory
    size_t current = 0;
    for (size_t position = 0; position < changes.size(); ++position) {
        const Change& change = changes[position];
        if (change.kind == Kind::Vector)
            SKEIN_TRY(checkVector(change));
        const RecordPlace place = RecordPlace::of(change);
        if (drafts.empty() || drafts[current].place != place) {
            current = open.try_emplace(place.directory(), drafts.size()).first->second;
            if (current == drafts.size())
                drafts.push_back({place});
        }
        if (drafts[current].positions.size() == mostRecords || drafts[current].contentBytes > mostContentBytes) {
            current = open[place.directory()] = drafts.size();
            drafts.push_back({place});
        }
        drafts[current].positions.push_back(position);
        drafts[current].contentBytes += change.content.packed().size();
    }
    // Nodes first, so that a reader is less likely to meet edges without them.
    std::stable_sort(drafts.begin(), drafts.end(), [](const PartDraft& a, const PartDraft& b) {
        return std::pair(a.place.holdsTombstones, a.place.kind) < std::pair(b.place.holdsTombstones, b.place.kind);
    });
    return drafts;
}

} // namespace

Record FolderTransaction::record(size_t position) const
{
    Record record{changes.changes()[position], stamp.time, stamp.counter, origin, {}};
    if (const ElementRef element = before.find(record.change.kind, record.change.id)) {
        const ElementTable& table = before.table(element.kind);
        if (const Index winner = table.winner[element.index]; winner != noIndex)
            record.replaces = before.stamp(table.versions[winner]);
        if (element.kind != Kind::Vector && record.change.key.empty())
            record.change.key = table.key(element.index);
    }
    return record;
}

Result<std::vector<EncodedPart>> FolderTransaction::encode(ProgressSpan progress) const
{
    SKEIN_LET(drafts, draftParts(changes.changes()));
    std::vector<EncodedPart> parts(drafts.size());
    std::vector<std::string> buffers(workerCount());
    std::atomic<bool> tooLong = false;
    std::atomic<bool> notText = false;
    parallelTasks(drafts.size(), [&](size_t index, size_t worker) {
        if (progress.isCancelled())
            return;
        std::string lines = std::move(buffers[worker]);
        lines.clear();
        RecordWriter writer;
        for (const size_t position : drafts[index].positions) {
            const size_t start = lines.size();
            writer.append(lines, record(position));
            if (lines.size() - start > limits::lineBytes)
                tooLong = true;
        }
        if (!isValidUtf8(lines))
            notText = true;
        parts[index] = {drafts[index].place, compress(lines), lines.size()};
        buffers[worker] = std::move(lines);
        progress.report(index, drafts.size());
    });
    SKEIN_TRY(progress.check());
    if (tooLong) {
        return Error{ErrorCode::TooLarge,
                     QObject::tr("A node or edge is larger than the limit of %1 MiB.").arg(limits::lineBytes >> 20)};
    }
    if (notText)
        return Error{ErrorCode::BadInput, QObject::tr("Some text is not valid UTF-8.")};
    return parts;
}

Status encodeVersions(const Snapshot& graph, const VersionSet& versions,
                      const std::function<Status(const std::vector<EncodedPart>&)>& take)
{
    constexpr size_t partBytes = 256 << 10;
    constexpr size_t bytesTogether = 16 << 20;
    constexpr size_t usualLineBytes = 250;
    struct Run {
        RecordPlace place;
        Kind kind;
        std::vector<Index> versions = {};
        size_t bytes = 0;
    };
    std::vector<Run> runs;
    versions.forEach([&](Kind kind, Index version) {
        const Version& row = graph.table(kind).versions[version];
        const RecordPlace place = RecordPlace::of({.kind = kind, .deleted = bool(row.deleted), .type = row.type()});
        if (runs.empty() || runs.back().place != place || runs.back().kind != kind || runs.back().bytes > partBytes)
            runs.push_back({place, kind});
        runs.back().versions.push_back(version);
        runs.back().bytes += usualLineBytes + row.content().packed().size();
    });

    const auto encode = [&](size_t at) {
        const Run& run = runs[at];
        // Gathered first, so that their waits for memory overlap.
        std::vector<Record> records;
        records.reserve(run.versions.size());
        for (const Index version : run.versions)
            records.push_back(graph.record(run.kind, version));
        std::string lines;
        lines.reserve(run.bytes + run.bytes / 2);
        RecordWriter writer;
        for (const Record& record : records)
            writer.append(lines, record);
        return EncodedPart{run.place, compress(lines), lines.size()};
    };
    std::vector<EncodedPart> parts;
    size_t bytes = 0;
    return inOrder(runs.size(), encode, [&](size_t at, EncodedPart part) {
        bytes += part.lineBytes;
        parts.push_back(std::move(part));
        if (bytes < bytesTogether && at + 1 < runs.size())
            return Status();
        bytes = 0;
        return take(std::exchange(parts, {}));
    });
}

QString refusalInFolder(const Change& change)
{
    const Status held = change.kind == Kind::Vector ? checkVector(change) : Status();
    return held ? QString() : held.error().message;
}

} // namespace skein
