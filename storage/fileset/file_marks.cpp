#include "storage/fileset/file_marks.h"

#include "storage/graph/uuid.h"
#include "storage/limits.h"

#include <QObject>

namespace skein {

namespace {

// Marks are stored, so this is part of the format of app data.
constexpr size_t markBlockBytes = 256 << 10;

void addBlockTo(FileMark& mark, std::string_view block)
{
    mark = {mark.size + qint64(block.size()), block.empty() ? mark.hash : hashBytes(block, mark.hash)};
}

} // namespace

Result<FileMark> FileMark::of(FileSystem& files, const QString& path, qint64 most)
{
    FileMark mark{0, 0};
    std::string block;
    do {
        block.clear();
        if (const Status read = files.read(path, mark.size, std::min(markBlockBytes, size_t(most - mark.size)), block);
            !read)
            return read.error().code == ErrorCode::NotFound ? Result<FileMark>(FileMark()) : read.error();
        addBlockTo(mark, block);
    } while (block.size() == markBlockBytes);
    return mark;
}

FileMark FileMark::ofBytes(std::string_view bytes)
{
    FileMark mark{0, 0};
    while (size_t(mark.size) < bytes.size())
        addBlockTo(mark, bytes.substr(size_t(mark.size), markBlockBytes));
    return mark;
}

Result<FileMarks> MarkCache::marksOf(FileSystem& files, const QStringList& paths,
                                     const std::vector<sync::DirectoryEntry>& listing)
{
    FileMarks marks;
    for (const QString& path : paths) {
        const auto entry =
            std::find_if(listing.begin(), listing.end(), [&](const auto& one) { return one.name == fileNameOf(path); });
        if (entry == listing.end()) {
            marks.emplace_back();
            continue;
        }
        if (size_t(entry->status.size) > limits::inputFileBytes)
            return Error{ErrorCode::TooLarge,
                         QObject::tr("The file is larger than the limit of %1 GiB.").arg(limits::inputFileBytes >> 30),
                         path};
        if (const auto known = m_known.constFind(path); known == m_known.cend() || known->first != entry->status) {
            SKEIN_LET(mark, FileMark::of(files, path));
            m_known[path] = {entry->status, mark};
        }
        marks.push_back(m_known[path].second);
    }
    return marks;
}

} // namespace skein
