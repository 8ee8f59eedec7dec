#include "storage/mgraph/mgraph_files.h"

#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/mgraph/graph_reader.h"
#include "storage/mgraph/graph_writer.h"
#include "sync/file_names.h"

namespace skein::mgraph {

namespace {

// Once this file is there, the staged files count as being in place.
constexpr QLatin1String swapName(".skein-swap.tmp");

QString stagedPathOf(const QString& path)
{
    return parentOf(path) + "/." + fileNameOf(path) + ".skein.tmp";
}

std::string spelledMark(const FileMark& mark)
{
    return std::to_string(mark.size) + '/' + toHex(mark.hash);
}

/// The worst fault, since one that is damaged or unknown also fails to match the others.
Status worstOf(const Faults& faults, const QString& root)
{
    for (const ErrorCode code : {ErrorCode::Unsupported, ErrorCode::Damaged, ErrorCode::MixedFiles}) {
        for (const Error& error : faults.errors()) {
            if (error.code == code)
                return Error{code, error.message, root + u'/' + error.path};
        }
    }
    return {};
}

} // namespace

bool MgraphFiles::suits(FileSystem& files, const QString& directory)
{
    const auto entries = files.list(directory);
    return entries && std::any_of(entries->begin(), entries->end(), [](const sync::DirectoryEntry& entry) {
               return std::count(segmentNames.begin(), segmentNames.end(),
                                 sync::stubTarget(entry.name).value_or(entry.name)) > 0;
           });
}

Status MgraphFiles::create(const QString& root, const CreateOptions& options)
{
    SKEIN_TRY(options.device.files->makeFreshDirectory(root));
    SegmentDraft empty;
    empty.compression = options.compression == u"none"   ? Compression::None
                        : options.compression == u"zstd" ? Compression::Zstd
                                                         : Compression::Lz4;
    SKEIN_TRY(MgraphFiles(options.device, root).swapIn(empty.encode(), {{}, {}, FileMarks(segmentNames.size())}));
    return {};
}

QStringList MgraphFiles::names() const
{
    return {segmentNames.begin(), segmentNames.end()};
}

Result<QStringList> MgraphFiles::pathsToRead()
{
    const auto text = files().readAll(pathOf(swapName), limits::documentBytes);
    if (!text && text.error().code == ErrorCode::Io)
        return text.error();
    const Json swap = parseDocument(text ? *text : "");
    QStringList paths = ownPaths();
    for (QString& path : paths) {
        const Json& marks = listField(swap, qPrintable(fileNameOf(path)));
        if (marks.size() != 2)
            return ownPaths();
        SKEIN_LET(present, FileMark::of(files(), path));
        if (marks[1] == spelledMark(present))
            continue;
        // A file that is neither the old nor the new one is another program's later work.
        SKEIN_LET(staged, FileMark::of(files(), path = stagedPathOf(path)));
        if (marks[0] != spelledMark(present) || marks[1] != spelledMark(staged))
            return ownPaths();
    }
    return paths;
}

Result<std::vector<Notice>> MgraphFiles::read(const FileSource& source, const ElementSink& take, ProgressSpan progress)
{
    Faults faults;
    SKEIN_LET(segments, Segments::read(files(), source.paths, faults));
    if (source.isLenient() || faults.errors().empty())
        SKEIN_TRY(readElements(*segments, Vocabulary(*segments), take, faults, progress));
    if (!source.isLenient())
        SKEIN_TRY(worstOf(faults, root()));
    std::vector<Notice> notices;
    for (const Error& error : faults.errors())
        notices.push_back({error.code == ErrorCode::MixedFiles ? NoticeCode::MixedFiles : NoticeCode::DamagedFile,
                           error.message, error.path});
    return notices;
}

Status MgraphFiles::finishSwap()
{
    if (!files().exists(pathOf(swapName)))
        return {};
    SKEIN_LET(paths, pathsToRead());
    for (const QString& path : ownPaths()) {
        if (paths.contains(stagedPathOf(path)))
            SKEIN_TRY(files().rename(stagedPathOf(path), path, true));
    }
    SKEIN_TRY(files().syncDirectory(root()));
    for (const QString& path : ownPaths())
        SKEIN_TRY(files().remove(stagedPathOf(path)));
    SKEIN_TRY(files().remove(pathOf(swapName)));
    return files().syncDirectory(root());
}

Result<FileMarks> MgraphFiles::swapIn(std::span<const std::string> contents, const FileWriting& writing)
{
    const QStringList paths = ownPaths();
    FileMarks marks;
    Json swap = {{"version", 1}};
    const auto stage = [&]() -> Status {
        for (size_t at = 0; at < contents.size(); ++at) {
            const QString& path = paths[qsizetype(at)];
            marks.push_back(FileMark::ofBytes(contents[at]));
            swap[fileNameOf(path).toStdString()] = {spelledMark(writing.marks[at]), spelledMark(marks[at])};
            SKEIN_TRY(files().remove(stagedPathOf(path)));
            if (marks[at] != writing.marks[at])
                SKEIN_TRY(files().write(stagedPathOf(path), contents[at], FileSystem::WriteMode::CreateNew));
        }
        SKEIN_TRY(files().syncDirectory(root()));
        return writing.checkUnchanged();
    };
    if (const Status staged = stage(); !staged) {
        for (const QString& path : paths)
            std::ignore = files().remove(stagedPathOf(path));
        return staged.error();
    }
    SKEIN_TRY(files().write(pathOf(swapName), compactText(swap), FileSystem::WriteMode::CreateNew));
    SKEIN_TRY(files().syncDirectory(root()));
    SKEIN_TRY(finishSwap());
    // The swap is given up if another program wrote at the last moment.
    for (size_t at = 0; at < marks.size(); ++at) {
        SKEIN_LET(mark, FileMark::of(files(), paths[qsizetype(at)]));
        if (mark != marks[at])
            return Error{ErrorCode::Contested, QObject::tr("Another program is writing to the store."), root()};
    }
    return marks;
}

Result<FileMarks> MgraphFiles::write(const FileWriting& writing, ProgressSpan progress)
{
    SKEIN_TRY(finishSwap());
    Faults faults;
    SKEIN_LET(segments, Segments::read(files(), ownPaths(), faults));
    SKEIN_TRY(writing.checkUnchanged());
    if (!writing.isAfresh)
        SKEIN_TRY(worstOf(faults, root()));
    return swapIn(draftSegments(*segments, writing, progress).encode(), writing);
}

} // namespace skein::mgraph
