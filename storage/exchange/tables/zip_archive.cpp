#include "storage/exchange/tables/zip_archive.h"

#include "storage/limits.h"
#include "storage/parallel.h"
#include "storage/wording.h"

#include <QFileInfo>
#include <cstring>
#include <future>
#include <zip.h>

namespace skein {

namespace {

std::optional<zip_stat_t> statOfMember(zip_t* archive, const std::string& member)
{
    zip_stat_t stat;
    return zip_stat(archive, member.c_str(), ZIP_FL_NOCASE, &stat) == 0 ? std::optional(stat) : std::nullopt;
}

Result<size_t> sizeOfMember(const ZipMember& member, ProgressSpan progress)
{
    std::vector<Result<size_t>> sizes(member.pieceCount, size_t(0));
    parallelTasks(sizes.size(), [&](size_t number, size_t) {
        sizes[number] = [&]() -> Result<size_t> {
            SKEIN_TRY(progress.check());
            SKEIN_LET(piece, member.piece(number));
            return piece.size();
        }();
    });
    size_t total = 0;
    for (const Result<size_t>& size : sizes) {
        SKEIN_TRY(size);
        total += *size;
    }
    return total;
}

/// Hands a member's pieces to libzip as it asks for them.
struct MemberFeed {
    const ZipMember* member;
    ProgressSpan progress;
    size_t size = 0;
    size_t given = 0;
    size_t nextPiece = 0;
    std::string piece = {};
    size_t offset = 0;
    std::future<Result<std::string>> coming = {};

    zip_int64_t read(char* out, size_t room)
    {
        if (offset == piece.size() && given < size) {
            auto next = coming.valid() ? coming.get() : member->piece(nextPiece);
            if (++nextPiece < member->pieceCount)
                coming = std::async(std::launch::async, member->piece, nextPiece);
            if (!next || progress.isCancelled())
                return -1;
            piece = std::move(*next);
            offset = 0;
            progress.report(given, size);
        }
        const size_t count = piece.copy(out, room, offset);
        offset += count;
        given += count;
        return zip_int64_t(count);
    }

    static zip_int64_t answer(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command)
    {
        auto& feed = *static_cast<MemberFeed*>(self);
        switch (command) {
        case ZIP_SOURCE_READ:
            return feed.read(static_cast<char*>(data), length);
        case ZIP_SOURCE_STAT: {
            auto* stat = static_cast<zip_stat_t*>(data);
            zip_stat_init(stat);
            stat->size = feed.size;
            stat->valid = ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        }
        case ZIP_SOURCE_ERROR: {
            const std::array<int, 2> codes = {ZIP_ER_READ, 0};
            std::memcpy(data, codes.data(), sizeof(codes));
            return sizeof(codes);
        }
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_READABLE;
        default:
            return 0;
        }
    }
};

Status pack(std::span<MemberFeed> feeds, zip_source_t* into)
{
    zip_t* archive = zip_open_from_source(into, ZIP_TRUNCATE, nullptr);
    if (!archive)
        return Error{ErrorCode::Io, QObject::tr("There is not enough memory.")};
    zip_source_keep(into);
    const auto add = [archive](MemberFeed& feed) {
        zip_source_t* source = zip_source_function(archive, MemberFeed::answer, &feed);
        const zip_int64_t index = zip_file_add(archive, feed.member->name.c_str(), source, 0);
        if (index < 0)
            zip_source_free(source);
        return index >= 0 && zip_set_file_compression(archive, zip_uint64_t(index), ZIP_CM_DEFLATE, 1) == 0;
    };
    if (std::all_of(feeds.begin(), feeds.end(), add) && zip_close(archive) == 0)
        return {};
    const Error error{ErrorCode::Io, QString::fromUtf8(zip_strerror(archive)) + u'.'};
    zip_discard(archive);
    return error;
}

} // namespace

Result<ZipReader> ZipReader::open(const QString& path)
{
    if (QFile file(path); !file.open(QIODevice::ReadOnly))
        return Error{file.exists() ? ErrorCode::Io : ErrorCode::NotFound, file.errorString() + u'.', path};
    if (QFileInfo(path).size() == 0)
        return Error{ErrorCode::BadInput, QObject::tr("The file is empty."), path};
    zip_t* archive = zip_open(path.toUtf8().constData(), ZIP_RDONLY, nullptr);
    if (!archive) {
        return Error{ErrorCode::BadInput,
                     QObject::tr("The file is damaged, locked with a password, or of an older kind. Save it again as "
                                 "an .xlsx workbook without a password."),
                     path};
    }
    ZipReader reader;
    reader.m_path = path;
    reader.m_zip.reset(archive, zip_discard);
    return reader;
}

bool ZipReader::has(const std::string& member) const
{
    return statOfMember(m_zip.get(), member).has_value();
}

Status ZipReader::readXml(const std::string& member, XmlReader& reader, ProgressSpan progress) const
{
    const auto problem = [&](ErrorCode code, const QString& text) {
        return Error{code, text.arg(inQuotes(member)), m_path};
    };
    const auto stat = statOfMember(m_zip.get(), member);
    if (!stat)
        return problem(ErrorCode::BadInput, QObject::tr("Its part %1 is missing."));
    if (stat->size > limits::zipMemberBytes)
        return problem(
            ErrorCode::TooLarge,
            QObject::tr("Its part %2 is larger than the limit of %1 GiB.").arg(limits::zipMemberBytes >> 30));
    if (stat->size > limits::documentBytes && stat->size / limits::zipMemberRatio > stat->comp_size)
        return problem(ErrorCode::TooLarge,
                       QObject::tr("Its part %2 would unpack to more than the limit of %1 times its size.")
                           .arg(limits::zipMemberRatio));
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(m_zip.get(), stat->index, 0),
                                                                 zip_fclose);
    size_t done = 0;
    const ByteSource source = [&, size = stat->size](std::span<char> buffer) -> Result<size_t> {
        SKEIN_TRY(progress.check());
        const zip_int64_t count = file ? zip_fread(file.get(), buffer.data(), buffer.size()) : -1;
        done += size_t(std::max<zip_int64_t>(count, 0));
        if (count < 0 || done > size)
            return problem(ErrorCode::BadInput, QObject::tr("Its part %1 is damaged."));
        progress.report(done, size);
        return size_t(count);
    };
    return reader.read(source, QStringLiteral("%1, %2").arg(m_path, toQString(member)));
}

Status writeZip(std::span<const ZipMember> members, const std::function<Status(std::string_view)>& write,
                ProgressSpan progress)
{
    // Sizes are found first: without them libzip writes Zip64 headers, which some spreadsheets refuse.
    std::vector<MemberFeed> feeds;
    size_t total = 0;
    for (const ZipMember& member : members) {
        MemberFeed& feed = feeds.emplace_back(MemberFeed{&member, {}});
        SKEIN_LET(size, sizeOfMember(member, progress));
        feed.size = size;
        total += feed.size;
    }
    size_t before = 0;
    for (MemberFeed& feed : feeds) {
        feed.progress = progress.part(double(before) / double(total), double(before + feed.size) / double(total));
        before += feed.size;
    }
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> packed(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    if (const Status outcome = pack(feeds, packed.get()); !outcome || progress.isCancelled())
        return progress.isCancelled() ? progress.check() : outcome;
    std::string buffer(1 << 20, '\0');
    for (zip_int64_t count = zip_source_open(packed.get()); count >= 0;) {
        count = zip_source_read(packed.get(), buffer.data(), buffer.size());
        if (count == 0)
            return {};
        if (count > 0)
            SKEIN_TRY(write({buffer.data(), size_t(count)}));
    }
    return Error{ErrorCode::Io, QObject::tr("There is not enough memory.")};
}

} // namespace skein
