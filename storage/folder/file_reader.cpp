#include "storage/folder/file_reader.h"

#include "storage/limits.h"
#include "storage/pipeline.h"
#include "storage/wording.h"
#include "sync/placeholders.h"

namespace skein {
namespace {

constexpr qint64 sliceBytes = 256 << 10;

/// Owns the lines that start in its range, however far they run on.
struct FileSlice {
    size_t file = 0;
    qint64 begin = 0;
    qint64 end = 0;
};

class SliceReader {
public:
    void read(FileSystem& files, const QString& path, const RecordFile& file, const FileSlice& slice)
    {
        batch.clear();
        endsTorn = false;
        const Status status = readLines(files, path, file, slice);
        failure = status ? std::nullopt : std::optional(status.error());
    }

    RecordBatch batch;
    bool endsTorn = false;
    std::optional<Error> failure;

private:
    Status readLines(FileSystem& files, const QString& path, const RecordFile& file, const FileSlice& slice)
    {
        constexpr auto none = std::string::npos;
        const qint64 start = std::max<qint64>(slice.begin - 1, 0);
        const auto owned = size_t(slice.end - start);
        const auto available = size_t(file.status.size - start);
        m_bytes.clear();
        SKEIN_TRY(files.read(path, start, std::min(owned + 2048, available), m_bytes));
        size_t first = 0;
        if (slice.begin > 0) {
            const size_t newline = m_bytes.find('\n');
            if (newline == none || newline + 1 >= owned)
                return {};
            first = newline + 1;
        }

        size_t last = m_bytes.find('\n', owned - 1);
        while (last == none && m_bytes.size() <= owned + limits::lineBytes) {
            const size_t had = m_bytes.size();
            SKEIN_TRY(files.read(path, start + qint64(had), std::min(had, available - had), m_bytes));
            if (m_bytes.size() == had)
                break;
            last = m_bytes.find('\n', had);
        }
        if (last == none && m_bytes.size() > owned + limits::lineBytes) {
            last = m_bytes.size() - 1; // the parser refuses it by its length
        } else if (last == none) {
            last = m_bytes.rfind('\n');
            endsTorn = m_bytes.find_first_not_of(" \t\r", last + 1) != none || available == 1;
        }
        m_bytes.append(LineParser::padding, ' ');
        batch.parse(std::string_view(m_bytes).substr(first, last + 1 - first), file.place);
        return {};
    }

    std::string m_bytes;
};

/// Gathers the slices of one file, in order.
class FileTally {
public:
    void add(const SliceReader& reader, const QString& path, FileReading& reading)
    {
        const RecordBatch& batch = reader.batch;
        reading.records += batch.records.size();
        reading.isSigned |= batch.isSigned;
        if (reader.failure)
            reading.failure = reader.failure;
        for (Notice notice : batch.skipped) {
            notice.path = path;
            notice.line += m_lines;
            if (reading.notices.size() < RecordBatch::mostNoticesKept)
                reading.notices.push_back(notice);
        }
        m_lines += batch.lineCount;
        m_skipped += batch.skippedCount;
        m_skippedRecord |= batch.skippedRecord;
        m_torn |= reader.endsTorn;
    }

    void finish(const QString& path, FileReading& reading) const
    {
        if (const size_t unlisted = m_skipped - reading.notices.size()) {
            reading.notices.push_back({m_skippedRecord ? NoticeCode::DamagedRecord : NoticeCode::JunkLine,
                                       counted(unlisted, QObject::tr("%1 more line was skipped."),
                                               QObject::tr("%1 more lines were skipped.")),
                                       path});
        }
        if (m_torn) {
            reading.notices.push_back(
                {NoticeCode::TornTail,
                 QObject::tr("Skipped. The last line is unfinished; the rest may still be syncing."), path,
                 m_lines + 1});
        }
        if (reading.failure) {
            reading.notices.push_back({NoticeCode::Unreadable,
                                       QObject::tr("This file could not be read: %1").arg(reading.failure->message),
                                       path});
        }
    }

private:
    qint64 m_lines = 0;
    size_t m_skipped = 0;
    bool m_skippedRecord = false;
    bool m_torn = false;
};

} // namespace

Result<std::vector<FileReading>> readRecordFiles(FileSystem& files, const QString& root,
                                                 const std::vector<RecordFile>& wanted,
                                                 const std::function<void(size_t, const RecordBatch&)>& merge,
                                                 ProgressSpan progress)
{
    std::vector<FileSlice> slices;
    for (size_t file = 0; file < wanted.size(); ++file) {
        const qint64 size = wanted[file].status.size;
        for (qint64 begin = 0; begin < size; begin += sliceBytes)
            slices.push_back({file, begin, std::min(begin + sliceBytes, size)});
    }

    std::vector<FileReading> readings(wanted.size());
    std::vector<FileTally> tallies(wanted.size());
    std::vector<SliceReader> readers(std::min(slices.size(), pipelineDepth()));
    pipeline(
        slices.size(),
        [&](size_t index, size_t place) {
            const RecordFile& file = wanted[slices[index].file];
            sync::setThreadFetches(file.isCloudOnly);
            if (!progress.isCancelled())
                readers[place].read(files, root + u'/' + file.path, file, slices[index]);
        },
        [&](size_t index, size_t place) {
            if (progress.isCancelled())
                return;
            const size_t file = slices[index].file;
            merge(file, readers[place].batch);
            tallies[file].add(readers[place], wanted[file].path, readings[file]);
            progress.report(index + 1, slices.size());
        });
    SKEIN_TRY(progress.check());
    for (size_t file = 0; file < wanted.size(); ++file)
        tallies[file].finish(wanted[file].path, readings[file]);
    return readings;
}

} // namespace skein
