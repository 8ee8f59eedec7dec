#include "storage/exchange/story/story_files.h"

#include "storage/exchange/story/source_text.h"
#include "storage/exchange/story/story_folder.h"
#include "storage/exchange/story/twee.h"
#include "storage/exchange/story/twine_html.h"
#include "storage/exchange/story/yarn.h"
#include "storage/exchange/text_file.h"
#include "storage/io/file_system.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QDir>

namespace skein {

namespace {

enum class StoryFileKind { Twee, Html, Yarn, YarnProject };

constexpr std::array<std::pair<const char*, StoryFileKind>, 6> storyExtensions = {
    {{".twee", StoryFileKind::Twee},
     {".tw", StoryFileKind::Twee},
     {".html", StoryFileKind::Html},
     {".htm", StoryFileKind::Html},
     {".yarn", StoryFileKind::Yarn},
     {".yarnproject", StoryFileKind::YarnProject}}};
constexpr std::string_view utf8Mark = "\xef\xbb\xbf";

std::optional<StoryFileKind> storyKindOf(const QString& path)
{
    for (const auto& [extension, kind] : storyExtensions) {
        if (path.endsWith(QLatin1String(extension), Qt::CaseInsensitive))
            return kind;
    }
    return std::nullopt;
}

/// Its text with line feeds, and in `file` how to get its bytes back.
Result<std::string> readSourceText(const QString& path, SourceFile& file)
{
    SKEIN_LET(text, readTextFile(path));
    std::string start;
    SKEIN_TRY(FileSystem::real().read(path, 0, utf8Mark.size(), start));
    file.hasByteOrderMark = start == utf8Mark;
    file.lineEnd = source::unifyLineEnds(text);
    return std::move(text);
}

Status checkStorySize(const QStringList& paths)
{
    size_t total = 0;
    for (const QString& path : paths) {
        total += size_t(QFileInfo(path).size());
        if (total > limits::storyBytes)
            return Error{ErrorCode::TooLarge,
                         QObject::tr("The story is larger than the limit of %1 GiB.").arg(limits::storyBytes >> 30),
                         path};
    }
    return {};
}

Error inFile(Error error, const QString& path)
{
    error.path = path;
    return error;
}

Result<std::vector<StorySource>> readHtmlFile(const QString& path)
{
    SKEIN_TRY(checkStorySize({path}));
    SourceFile file;
    SKEIN_LET(text, readSourceText(path, file));
    auto stories = readTwineHtml(source::replaced(text, "\r\n", "\n"));
    if (!stories)
        return inFile(stories.error(), path);
    for (StorySource& story : *stories) {
        story.name = fileNameOf(path);
        story.files[0].name = story.name.toStdString();
    }
    return stories;
}

QString commonFolderOf(const QStringList& paths)
{
    QString common = paths.first();
    for (const QString& path : paths)
        common.truncate(std::mismatch(common.cbegin(), common.cend(), path.begin(), path.end()).first -
                        common.cbegin());
    return common.left(common.lastIndexOf(u'/') + 1);
}

void noteUnknownStart(StorySource& story)
{
    const std::string wanted = story.start.empty() ? "Start" : story.start;
    const bool exists = std::any_of(story.pieces.begin(), story.pieces.end(), [&](const SourcePiece& piece) {
        return textIn(piece.content, keys::name()) == wanted;
    });
    if (exists)
        story.start = wanted;
    else if (!story.start.empty())
        story.warnings
            << QObject::tr("The story is to start at %1, but these files have no such passage.").arg(inQuotes(wanted));
}

/// `root` is what the files' names are relative to.
Status readSources(const QStringList& paths, const QString& root, StorySource& story, ProgressSpan progress)
{
    SKEIN_TRY(checkStorySize(paths));
    const bool isYarn = storyKindOf(paths.first()) == StoryFileKind::Yarn;
    story.syntax = isYarn ? StorySyntax::Yarn : StorySyntax::Twee;
    story.facts.format = isYarn ? yarnFormat : "";
    for (const QString& path : paths) {
        if (storyKindOf(path) != (isYarn ? StoryFileKind::Yarn : StoryFileKind::Twee))
            return Error{ErrorCode::Unsupported,
                         QObject::tr("One story is Twee files, Yarn files, one Yarn project or one Twine HTML file. "
                                     "Import this by itself."),
                         path};
        SKEIN_LET(text,
                  readSourceText(path, story.files.emplace_back(SourceFile{path.mid(root.size()).toStdString()})));
        if (const Status read = isYarn ? readYarn(text, story) : readTwee(text, story); !read)
            return inFile(read.error(), path);
        progress.report(story.files.size(), size_t(paths.size()) + 1);
        SKEIN_TRY(progress.check());
    }
    if (story.pieces.empty())
        return Error{ErrorCode::BadInput,
                     isYarn ? QObject::tr("There is no Yarn node here. One starts with a line such as “title: Start”.")
                            : QObject::tr("There is no passage here. One starts with a line such as “:: Start”."),
                     paths.first()};
    noteUnknownStart(story);
    return {};
}

} // namespace

bool isStoryFile(const QString& path)
{
    return storyKindOf(path).has_value();
}

QString storyFileFilter()
{
    QStringList patterns;
    for (const auto& entry : storyExtensions)
        patterns << u'*' + QString::fromLatin1(entry.first);
    return patterns.join(u' ');
}

Result<std::vector<StorySource>> readStoryFiles(const QStringList& paths, ProgressSpan progress)
{
    if (paths.size() == 1 && storyKindOf(paths[0]) == StoryFileKind::Html)
        return readHtmlFile(paths[0]);
    QStringList files;
    for (const QString& path : paths)
        files << QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    files.removeDuplicates();
    std::vector<StorySource> stories(1);
    StorySource& story = stories[0];
    story.name = files.size() == 1 ? fileNameOf(files[0]) : QObject::tr("%1 files").arg(files.size());
    QString root = commonFolderOf(files);
    if (files.size() == 1 && QFileInfo(files[0]).isDir()) {
        root = files[0] + u'/';
        SKEIN_LET(found, storyFilesIn(files[0], progress));
        files = found;
        story.isWhole = true;
    }
    // A project that is chosen together with its files stands for them.
    const auto project = std::find_if(files.begin(), files.end(), [](const QString& path) {
        return storyKindOf(path) == StoryFileKind::YarnProject;
    });
    if (project != files.end() && std::all_of(files.begin(), files.end(), [&](const QString& path) {
            return path == *project || storyKindOf(path) == StoryFileKind::Yarn;
        })) {
        const QString& path = *project;
        SKEIN_TRY(checkStorySize({path}));
        SourceFile file{fileNameOf(path).toStdString()};
        SKEIN_LET(text, readSourceText(path, file));
        SKEIN_LET(found, sourcesOfYarnProject(path, text, progress));
        root = commonFolderOf(found + QStringList{path});
        story.isWhole = true;
        story.name = fileNameOf(path);
        file.opening = text;
        // Patterns that reach outside the project's folder would be wrong for an export.
        if (root + story.name == path)
            story.files.push_back(std::move(file));
        files = found;
    }
    SKEIN_TRY(readSources(files, root, story, progress));
    return stories;
}

Result<std::vector<std::string>> writeStoryFiles(const StorySource& story)
{
    std::vector<std::string> texts;
    texts.reserve(story.files.size());
    for (const SourceFile& file : story.files)
        texts.push_back(file.opening);
    const auto endLine = [](std::string& text) { text += text.empty() || text.ends_with('\n') ? "" : "\n"; };
    for (const SourcePiece& piece : story.pieces) {
        std::string& text = texts[piece.file];
        endLine(text);
        if (story.syntax == StorySyntax::Yarn) {
            SKEIN_TRY(appendYarn(text, piece));
        } else {
            appendTwee(text, piece, story);
        }
    }
    for (size_t at = 0; at < texts.size(); ++at) {
        const SourceFile& file = story.files[at];
        if (!file.closing.empty())
            endLine(texts[at]);
        texts[at] += file.closing;
        if (file.lineEnd != "\n")
            texts[at] = source::replaced(texts[at], "\n", file.lineEnd);
        if (file.hasByteOrderMark)
            texts[at].insert(0, utf8Mark);
    }
    return texts;
}

std::string bodyOf(std::string_view text, StorySyntax syntax)
{
    return syntax == StorySyntax::Yarn ? yarnBodyOf(text) : tweeBodyOf(text);
}

std::string textOfBody(std::string_view body, StorySyntax syntax)
{
    return syntax == StorySyntax::Yarn ? textOfYarnBody(body) : textOfTweeBody(body);
}

} // namespace skein
