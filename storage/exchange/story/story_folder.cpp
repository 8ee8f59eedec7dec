#include "storage/exchange/story/story_folder.h"

#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QDirIterator>

namespace skein {

namespace {

/// Hidden folders and links to folders are not entered.
Result<QStringList> filesUnder(const QString& folder, const QStringList& patterns, ProgressSpan progress)
{
    QStringList found;
    size_t seen = 0;
    for (QDirIterator entries(folder, QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
         entries.hasNext();) {
        const QFileInfo entry = entries.nextFileInfo();
        if (patterns.contains(entry.suffix(), Qt::CaseInsensitive) && entry.isFile())
            found << QDir::cleanPath(entry.absoluteFilePath());
        SKEIN_TRY(progress.check());
        if (++seen > limits::storyFolderEntries)
            return Error{ErrorCode::TooLarge,
                         QObject::tr("The folder holds more than %1 files. Choose the one with just the story.")
                             .arg(groupedNumber(limits::storyFolderEntries)),
                         folder};
    }
    found.sort();
    return found;
}

/// Matches by marking how far into the path each part of the pattern can get, so no pattern can take long.
bool matchesGlob(QStringView pattern, QStringView path)
{
    std::vector<bool> reached(size_t(path.size()) + 1);
    reached[0] = true;
    while (!pattern.isEmpty()) {
        const bool isFolders = pattern.startsWith(u"**/");
        const bool isDeep = pattern.startsWith(u"**");
        std::vector<bool> next(reached.size());
        bool isOpen = false;
        for (qsizetype at = 0; at <= path.size(); ++at) {
            const bool followsSlash = at > 0 && path[at - 1] == u'/';
            isOpen = reached[at] || (isOpen && (isDeep || !followsSlash));
            if (pattern[0] == u'*')
                next[at] = isFolders ? reached[at] || (isOpen && followsSlash) : isOpen;
            else if (at < path.size() && reached[at])
                next[at + 1] = pattern[0] == u'?' || pattern[0].toLower() == path[at].toLower();
        }
        reached = std::move(next);
        pattern = pattern.sliced(isFolders ? 3 : isDeep ? 2 : 1);
    }
    return reached.back();
}

QStringList patternsIn(const Json& project, const char* key, const QDir& root)
{
    QStringList patterns;
    for (const Json& pattern : listField(project, key)) {
        if (pattern.is_string())
            patterns << QDir::cleanPath(
                root.absoluteFilePath(toQString(pattern.get<std::string>()).replace(u'\\', u'/')));
    }
    return patterns;
}

} // namespace

Result<QStringList> sourcesOfYarnProject(const QString& path, std::string_view text, ProgressSpan progress)
{
    const Json project = parseDocument(text);
    if (project.is_null())
        return Error{ErrorCode::BadInput,
                     QObject::tr("A Yarn project must be a whole JSON object. You can also import its .yarn files."),
                     path};
    const QDir root = QFileInfo(path).absoluteDir();
    const QStringList excluded = patternsIn(project, "excludeFiles", root);
    QStringList included = patternsIn(project, "sourceFiles", root);
    if (!project.contains("sourceFiles"))
        included << root.absoluteFilePath("**/*.yarn");
    QStringList sources;
    QHash<QString, QStringList> listed;
    for (const QString& pattern : included) {
        const QString fixed = pattern.section(u'*', 0, 0).section(u'?', 0, 0);
        if (fixed == pattern && pattern.endsWith(u".yarn", Qt::CaseInsensitive)) {
            sources << pattern;
            continue;
        }
        const QString folder = fixed.left(fixed.lastIndexOf(u'/') + 1);
        if (!listed.contains(folder)) {
            SKEIN_LET(files, filesUnder(folder, {"yarn"}, progress));
            listed[folder] = files;
        }
        std::copy_if(listed[folder].begin(), listed[folder].end(), std::back_inserter(sources),
                     [&](const QString& file) { return matchesGlob(pattern, file); });
    }
    sources.removeIf([&](const QString& file) {
        return std::any_of(excluded.begin(), excluded.end(), [&](const QString& pattern) {
            return matchesGlob(pattern, file) || file.startsWith(pattern + u'/');
        });
    });
    sources.sort();
    sources.removeDuplicates();
    if (sources.isEmpty())
        return Error{ErrorCode::BadInput, QObject::tr("No .yarn file matches the project’s “sourceFiles”."), path};
    return sources;
}

Result<QStringList> storyFilesIn(const QString& folder, ProgressSpan progress)
{
    const QFileInfoList projects = QDir(folder).entryInfoList({"*.yarnproject"}, QDir::Files);
    if (projects.size() == 1)
        return QStringList{projects[0].absoluteFilePath()};
    if (projects.size() > 1)
        return Error{ErrorCode::BadInput,
                     QObject::tr("The folder holds several Yarn projects. Choose one .yarnproject file."), folder};
    SKEIN_LET(files, filesUnder(folder, {"yarn", "twee", "tw"}, progress));
    if (files.isEmpty())
        return Error{ErrorCode::NotFound, QObject::tr("The folder holds no Twee or Yarn files."), folder};
    return files;
}

} // namespace skein
