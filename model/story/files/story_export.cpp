#include "model/story/files/story_export.h"

#include "model/display/display_text.h"
#include "model/export/exporting.h"
#include "model/history/conflicts.h"
#include "model/story/files/passage_merge.h"
#include "model/story/story.h"
#include "storage/exchange/story/source_text.h"
#include "storage/exchange/story/story_files.h"
#include "storage/io/file_system.h"
#include "storage/io/saved_file.h"
#include "storage/wording.h"

#include <QDir>
#include <QRegularExpression>
#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

constexpr auto storyFormats = std::to_array<StoryFormat>({
    {"twee", "twee", QT_TRANSLATE_NOOP("QObject", "Twee story"),
     QT_TRANSLATE_NOOP("QObject", "For Twine and Tweego: every passage, without the cast and chapters."),
     StorySyntax::Twee},
    {"yarn-project", "yarnproject", QT_TRANSLATE_NOOP("QObject", "Yarn project"),
     QT_TRANSLATE_NOOP("QObject", "For Yarn Spinner: every node, each in the file that it came from."),
     StorySyntax::Yarn, true},
    {"yarn", "yarn", QT_TRANSLATE_NOOP("QObject", "Yarn, in one file"),
     QT_TRANSLATE_NOOP("QObject", "For Yarn Spinner: every node, without the cast and chapters."), StorySyntax::Yarn},
});

/// Whatever a passage's "file" says, it stays inside the project's folder.
std::string safeYarnPath(std::string_view name)
{
    QStringList parts = toQString(name).replace(u'\\', u'/').replace(u':', u'-').split(u'/', Qt::SkipEmptyParts);
    parts.removeIf([](const QString& part) { return part == u".." || part == u"."; });
    const QString path = parts.join(u'/');
    return (path.isEmpty() || path.endsWith(u".yarn", Qt::CaseInsensitive) ? path : path + ".yarn").toStdString();
}

/// Puts the store's story in the order and files that its last import had.
class OutgoingStory {
    using Role = SourcePiece::Role;

public:
    OutgoingStory(const Snapshot& graph, const Redaction& redaction, StorySource& story, std::vector<Uuid>& ids)
        : m_graph(graph), m_redaction(redaction), m_story(story), m_ids(ids)
    {
    }

    void gather(const QString& storeName)
    {
        const bool isSameSyntax = syntaxOf(m_story.facts) == m_story.syntax;
        if (!isSameSyntax)
            m_story.warnings << QObject::tr(
                "The story was not written for this format. Its links and macros are as they were, not translated.");
        m_layout = isSameSyntax ? SourceRecord::latestImportIn(m_graph).value_or(SourceRecord()) : SourceRecord();
        if (const ElementRef start = m_graph.find(Kind::Node, m_story.facts.start.value_or(Uuid()));
            m_graph.isLive(start))
            m_story.start = displayName(m_graph, start).toStdString();
        for (const SourceRecord::Entry& entry : m_layout.entries) {
            if (entry.hasContent())
                add(m_graph.find(entry.kind(), entry.id), entry.file, entry.gap, isSameSyntax);
            else if (!has(entry.role))
                insert(m_ids.size(), {entry.role, entry.file, {}, entry.gap}, {});
        }
        for (const ElementRef element : storyElementsOf(m_graph))
            add(element, noIndex, "\n\n", isSameSyntax);
        if (m_story.syntax == StorySyntax::Twee)
            completeFacts(storeName);
    }

    void arrangeInOneFile(const std::string& name)
    {
        std::vector<SourceFile> files = m_layout.files;
        const auto first = std::find_if(files.begin(), files.end(), std::not_fn(std::mem_fn(&SourceFile::isProject)));
        SourceFile only = first == files.end() ? SourceFile() : *first;
        only.name = name;
        auto current = Index(first - files.begin());
        for (size_t at = 0; at < m_story.pieces.size(); ++at) {
            const Index file = std::exchange(m_story.pieces[at].file, 0);
            if (file == noIndex || file == current)
                continue;
            // In Twee, anything between two passages would become part of the first.
            std::string& place =
                at > 0 && m_story.syntax == StorySyntax::Yarn ? m_story.pieces[at - 1].gap : only.opening;
            if (const std::string between =
                    std::exchange(only.closing, files[file].closing) + withoutFileTags(files[file].opening);
                !source::trimmed(between).empty())
                place += (place.ends_with('\n') || &place == &only.opening ? "" : "\n") + between;
            current = file;
        }
        m_story.files = {only};
    }

    /// `project` is empty if only the folder was named.
    void arrangeAsProject(const std::string& project, const QString& storeName)
    {
        std::vector<bool> isInUse(m_layout.files.size());
        for (size_t at = 0; at < m_story.pieces.size(); ++at) {
            SourcePiece& piece = m_story.pieces[at];
            if (piece.file != noIndex)
                isInUse[piece.file] = true;
            std::string name = fileOf(m_graph.find(Kind::Node, m_ids[at]));
            if (name.empty())
                name = m_story.files.empty()
                           ? safeYarnPath(QString(storeName).replace(u'/', u'-').toStdString() + ".yarn")
                           : m_story.files[0].name;
            piece.file = fileCalled(name);
        }
        std::optional<SourceFile> kept;
        for (size_t file = 0; file < isInUse.size(); ++file) {
            // A file whose nodes were all deleted is written too, or the game would go on finding them.
            if (m_layout.files[file].isProject())
                kept = m_layout.files[file];
            else if (const std::string name = safeYarnPath(m_layout.files[file].name); !isInUse[file] && !name.empty())
                fileCalled(name);
        }
        if (!kept && project.empty())
            return;
        m_story.files.push_back(
            kept.value_or(SourceFile{.opening = "{\n  \"projectFileVersion\": 3,\n  \"sourceFiles\": "
                                                "[\"**/*.yarn\"],\n  \"baseLanguage\": \"en\"\n}\n"}));
        std::string& name = m_story.files.back().name;
        name = project.empty() ? name.substr(name.find_last_of("/\\:") + 1) : project;
    }

private:
    bool has(Role role) const
    {
        return std::any_of(m_story.pieces.begin(), m_story.pieces.end(),
                           [&](const SourcePiece& piece) { return piece.role == role; });
    }

    void insert(size_t at, SourcePiece piece, const Uuid& id)
    {
        m_story.pieces.insert(m_story.pieces.begin() + ptrdiff_t(at), std::move(piece));
        m_ids.insert(m_ids.begin() + ptrdiff_t(at), id);
    }

    void add(ElementRef element, Index file, const std::string& gap, bool keepsSpelling)
    {
        const bool isCode = element.kind == Kind::Property;
        if (!m_graph.isLive(element) ||
            (isCode ? m_story.syntax == StorySyntax::Yarn : !isPassage(m_graph.content(element))) ||
            !m_added.insert(m_graph.uuid(element)).second)
            return;
        Content content(m_graph.content(element));
        if (textIn(content, keys::name()).empty())
            content.set(keys::name(), Value::text(m_graph.id(element)));
        bool withholds = false;
        std::erase_if(content.properties, [&](const auto& entry) {
            const bool isPrivate = isFiledKey(entry.first, m_story.syntax) && m_redaction.withholds(entry.first);
            withholds |= isPrivate;
            return isPrivate;
        });
        if (withholds || !keepsSpelling)
            std::erase_if(content.properties,
                          [&](const auto& entry) { return !isFiledKey(entry.first, m_story.syntax); });
        noteOddities(content);
        insert(m_ids.size(), {isCode ? Role::Code : Role::Passage, file, std::move(content), gap},
               m_graph.uuid(element));
    }

    void noteOddities(const Content& content)
    {
        static const QRegularExpression yarnTitle(R"(^[^\s\d\x21-\x2f:-@\[-^`{-~][^\s\x21-\x2d/:-@\[-^`{-~]*$)");
        const std::string_view name = textIn(content, keys::name());
        const auto tags = textsIn(content, keys::tags());
        if (m_story.syntax == StorySyntax::Yarn && !yarnTitle.match(toQString(name)).hasMatch())
            m_story.warnings << QObject::tr("Yarn Spinner will refuse the title %1. Use letters, digits and "
                                            "underscores, and start with a letter.")
                                    .arg(inQuotes(name));
        if (m_story.syntax == StorySyntax::Twee && (name == "StoryTitle" || name == "StoryData"))
            m_story.warnings << QObject::tr(
                                    "Twee has its own use for the name %1, so other programs may drop that passage.")
                                    .arg(inQuotes(name));
        if (name != source::asOneLine(name))
            m_story.warnings << QObject::tr("The line break in the name %1 became a space.").arg(inQuotes(name));
        if (std::any_of(tags.begin(), tags.end(), [](std::string_view tag) { return tag != source::asOneWord(tag); }))
            m_story.warnings << QObject::tr("Spaces in the tags of %1 became hyphens.").arg(inQuotes(name));
    }

    /// A file that came without a title or data goes back without, unless there is now something to say.
    void completeFacts(const QString& storeName)
    {
        StoryFacts& facts = m_story.facts;
        if (m_layout.entries.empty() && facts.title.empty())
            facts.title = storeName.toStdString();
        if (m_layout.entries.empty() && !findIn(facts.others, keys::ifid())) {
            // The same at every export, and shaped as the random UUID that Twine expects.
            std::string ifid =
                toQString(
                    Uuid::fromHash(facts.start.value_or(m_ids.empty() ? Uuid() : m_ids[0]).toString(), 0).toString())
                    .toUpper()
                    .toStdString();
            ifid[14] = '4';
            facts.others.set(keys::ifid(), Value::text(ifid));
        }
        const bool hasData = !facts.format.empty() || findIn(facts.others, keys::ifid()) ||
                             (!m_story.start.empty() && m_story.start != "Start");
        if (hasData && !has(Role::Data))
            insert(0, {Role::Data, noIndex}, {});
        if (!facts.title.empty() && !has(Role::Title))
            insert(0, {Role::Title, noIndex}, {});
    }

    std::string withoutFileTags(std::string_view opening)
    {
        std::string kept;
        while (!opening.empty()) {
            const std::string_view line = source::takeLine(opening);
            const bool isTag = m_story.syntax == StorySyntax::Yarn && source::trimmed(line).starts_with('#');
            if (isTag)
                m_story.warnings << QObject::tr("The file tag %1 became a comment. A Yarn project would keep it.")
                                        .arg(inQuotes(line));
            kept.append(isTag ? "// " : "").append(line) += '\n';
        }
        return kept;
    }

    /// A node that was made in Skein goes beside one that it is linked with.
    std::string fileOf(ElementRef node) const
    {
        const auto ownFile = [&](Index other) {
            const ContentView content = m_graph.content({Kind::Node, other});
            return isPassage(content) ? safeYarnPath(content.find(keys::sourceFile()).value_or(ValueView()).text())
                                      : std::string();
        };
        std::string name = ownFile(node.index);
        m_graph.forEachEdgeOf(node.index, [&](const Version& edge) {
            if (name.empty())
                name = ownFile(edge.otherEnd(node.index));
        });
        return name;
    }

    Index fileCalled(const std::string& name)
    {
        const auto [known, isNew] = m_fileNumbers.try_emplace(name, Index(m_story.files.size()));
        if (isNew) {
            const auto old = std::find_if(m_layout.files.begin(), m_layout.files.end(),
                                          [&](const SourceFile& file) { return file.name == name; });
            m_story.files.push_back(old == m_layout.files.end() ? SourceFile{name} : *old);
        }
        return known->second;
    }

    const Snapshot& m_graph;
    const Redaction& m_redaction;
    StorySource& m_story;
    std::vector<Uuid>& m_ids;
    SourceRecord m_layout;
    absl::flat_hash_set<Uuid, UuidHash> m_added;
    std::map<std::string, Index> m_fileNumbers;
};

} // namespace

std::span<const StoryFormat> StoryFormat::all()
{
    return storyFormats;
}

const StoryFormat* StoryFormat::of(const QString& path, std::string_view id)
{
    if (id.empty() && path.endsWith(u".tw", Qt::CaseInsensitive))
        id = "twee";
    for (const StoryFormat& format : storyFormats) {
        if (id.empty() ? path.endsWith(u'.' + QString::fromLatin1(format.extension), Qt::CaseInsensitive)
                       : id == format.id)
            return &format;
    }
    return nullptr;
}

QStringList unsettledIn(const SnapshotPtr& graph)
{
    QStringList lines;
    for (const ElementRef element : storyElementsOf(*graph)) {
        const ContentView content = graph->content(element);
        if (hasClashMarks(passageText(content)))
            lines << QObject::tr("%1 still shows both sides of a clash, between ▼▼▼ and ▲▲▲.")
                         .arg(inQuotes(passageName(content)));
    }
    const Conflicts conflicts = Conflicts::of(graph);
    for (const Conflict& conflict : conflicts.all) {
        const Record lost = conflict.lostRecord(*graph);
        if (conflict.element.kind == Kind::Node &&
            (isPassage(lost.change.content) || isPassage(conflict.keptRecord(*graph).change.content)))
            lines << QObject::tr("%1 lacks a change by %2 that lost to another.")
                         .arg(inQuotes(displayName(*graph, conflict.element)), displayAuthor(lost.origin.author));
    }
    return lines;
}

Result<StoryExport> StoryExport::of(const Snapshot& graph, const Redaction& redaction, const StoryFormat& format,
                                    const StoreInfo& store, const QString& path)
{
    SKEIN_TRY(checkExportPlace(store, path));
    if (redaction.withholds(keys::name()) || redaction.withholds(keys::text()))
        return Error{
            ErrorCode::Unsupported,
            QObject::tr(
                "The field “name” or “text” is private, and a story is nothing without them. Include it this time."),
            path};
    StoryExport made;
    const auto facts = StoryFacts::of(graph);
    made.m_story = {
        .syntax = format.syntax, .name = fileNameOf(QDir::cleanPath(path)), .facts = facts.value_or(StoryFacts())};
    made.m_appDataPath = store.appDataPath;
    made.m_named = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    OutgoingStory outgoing(graph, redaction, made.m_story, made.m_ids);
    outgoing.gather(store.name);
    if (!facts && made.passageCount() == 0)
        return Error{ErrorCode::Unsupported,
                     QObject::tr("This graph holds no story, so there are no passages to write."), path};
    const bool isFolder = format.isProject && StoryFormat::of(path) != &format;
    if (format.isProject)
        outgoing.arrangeAsProject(isFolder ? "" : made.m_story.name.toStdString(), store.name);
    else
        outgoing.arrangeInOneFile(made.m_story.name.toStdString());
    const QDir folder(isFolder ? made.m_named : parentOf(made.m_named));
    for (const SourceFile& file : made.m_story.files)
        made.m_paths << folder.filePath(toQString(file.name));
    if (!QFileInfo(parentOf(made.m_named)).isDir())
        return Error{ErrorCode::NotFound, QObject::tr("There is no such folder."), parentOf(made.m_named)};
    graph.forEachLive(Kind::Edge, [&](const Version& edge) {
        made.m_linkCount +=
            isPassage(graph.content({Kind::Node, edge.from})) && isPassage(graph.content({Kind::Node, edge.to}));
    });
    SKEIN_LET(texts, writeStoryFiles(made.m_story));
    made.m_texts = std::move(texts);
    return made;
}

QStringList StoryExport::replacedFiles() const
{
    QStringList replaced;
    for (qsizetype at = 0; at < m_paths.size(); ++at) {
        const std::string& text = m_texts[size_t(at)];
        if (m_paths[at] == m_named || !QFileInfo::exists(m_paths[at]))
            continue;
        if (const auto there = FileSystem::real().readAll(m_paths[at], text.size()); !there || *there != text)
            replaced << m_paths[at];
    }
    return replaced;
}

Status StoryExport::save(ProgressSpan progress)
{
    SKEIN_TRY(progress.check());
    for (qsizetype at = 0; at < m_paths.size(); ++at) {
        SKEIN_TRY(FileSystem::real().makePath(parentOf(m_paths[at])));
        SKEIN_TRY(saveFile(m_paths[at], [&](const ByteSink& sink) { return sink(m_texts[size_t(at)]); }));
        progress.report(size_t(at), m_texts.size());
    }
    SourceRecord record = SourceRecord::of(m_story, m_ids);
    record.isExport = true;
    if (const Status noted = record.saveAsExport(m_appDataPath); !noted)
        m_story.warnings << QObject::tr(
                                "The export could not be remembered, so importing it again may find more clashes. %1")
                                .arg(noted.error().text());
    return {};
}

} // namespace skein
