#include "model/story/files/story_import.h"

#include "model/story/files/passage_match.h"
#include "model/story/story.h"
#include "storage/exchange/provenance.h"
#include "storage/exchange/story/story_files.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

using NewNames = absl::flat_hash_map<std::string, std::string>;

std::string withNamesOf(const NewNames& names, std::string_view text, Dialect dialect)
{
    std::string renamed(text);
    if (names.empty())
        return renamed;
    const Markup markup = Markup::of(text, dialect);
    std::vector<Mention> mentions = markup.mentions;
    mentions.insert(mentions.end(), markup.links.begin(), markup.links.end());
    std::sort(mentions.begin(), mentions.end(),
              [](const Mention& a, const Mention& b) { return a.target.begin > b.target.begin; });
    for (const Mention& mention : mentions) {
        if (const auto found = names.find(mention.name); found != names.end())
            renamed.replace(mention.target.begin, mention.target.end - mention.target.begin,
                            spelledFor(mention.quoting, found->second));
    }
    return renamed;
}

Status checkSameStory(const StoryFacts& stored, const StorySource& story, bool overlaps, bool isSaidSame)
{

    if (syntaxOf(stored) != story.syntax)
        return Error{ErrorCode::Unsupported,
                     QObject::tr("A graph holds one story, and a Yarn story cannot be merged with a Twine one."),
                     story.name};
    const bool haveIfids = !ifidOf(stored).isEmpty() && !ifidOf(story.facts).isEmpty();
    const bool titlesDiffer = !stored.title.empty() && !story.facts.title.empty() && stored.title != story.facts.title;
    if (isSaidSame || !(haveIfids ? ifidOf(stored) != ifidOf(story.facts) : titlesDiffer && !overlaps))
        return {};
    return Error{ErrorCode::AlreadyExists,
                 QObject::tr("A graph holds one story. By its %1, this is not %2.")
                     .arg(haveIfids ? QObject::tr("IFID") : QObject::tr("title"),
                          stored.title.empty() ? QObject::tr("the one that is there") : inQuotes(stored.title)),
                 story.name};
}

/// The store's story as if it had just been exported.
SourceRecord presentRecordOf(const Snapshot& graph, StorySyntax syntax)
{
    SourceRecord record;
    std::map<std::string, Index> files;
    for (const ElementRef element : storyElementsOf(graph)) {
        const Content content(graph.content(element));
        const auto [file, isNew] = files.try_emplace(
            std::string(syntax == StorySyntax::Yarn ? textIn(content, keys::sourceFile()) : ""), Index(files.size()));
        if (isNew)
            record.files.push_back({file->first});
        record.entries.push_back({element.kind == Kind::Node ? SourcePiece::Role::Passage : SourcePiece::Role::Code,
                                  file->second, graph.uuid(element), PassageHashes::of(content, syntax)});
    }
    return record;
}

class StoryImporter {
    using Role = SourcePiece::Role;
    using Entry = SourceRecord::Entry;

public:
    StoryImporter(const Snapshot& graph, const StorySource& story, const StoryChoices& choices)
        : m_graph(graph), m_story(story), m_choices(choices), m_stored(StoryFacts::of(graph)),
          m_ids(story.pieces.size()), m_incoming(SourceRecord::of(story, m_ids)),
          m_present(presentRecordOf(graph, story.syntax)),
          m_dialect(dialectOf(story.facts.format.empty() && m_stored ? m_stored->format : story.facts.format))
    {
        m_plan.report.passages = story.passageCount();
        m_plan.report.warnings = story.warnings;
        for (const SourcePiece& piece : story.pieces) {
            for (const auto& entry : piece.content.properties)
                m_keysInFiles.insert(entry.first);
        }
    }

    Result<StoryImport> plan(const QString& appDataPath, ProgressSpan progress)
    {
        chooseBase(appDataPath);
        PassageMatch match(m_story, m_incoming, m_base);
        if (m_stored)
            SKEIN_TRY(checkSameStory(*m_stored, m_story, match.coversAny(), m_choices.isSameStory));
        match.pairSimilar(m_graph);
        findIds(match);
        findFileNames(match);
        findNewNames(match);
        for (size_t piece = 0; piece < m_ids.size(); ++piece) {
            if (m_story.pieces[piece].hasContent())
                mergePiece(piece, match.baseOf(piece));
            progress.report(piece, m_ids.size());
            SKEIN_TRY(progress.check());
        }
        for (size_t entry = 0; entry < m_base.entries.size(); ++entry) {
            if (match.wasDeleted(entry))
                remove(m_base.entries[entry]);
        }
        keepTheRest(match);
        mergeFacts();
        if (!m_plan.changes.isEmpty() || match.distance() > 0)
            recordOf(match).addAsImport(m_plan.changes, m_graph);
        return std::move(m_plan);
    }

private:
    void chooseBase(const QString& appDataPath)
    {
        std::vector<SourceRecord> records = SourceRecord::importsIn(m_graph);
        // Exports of a story that has since been undone say nothing about this one.
        for (SourceRecord& record :
             m_present.entries.empty() ? std::vector<SourceRecord>() : SourceRecord::exportsIn(appDataPath))
            records.push_back(std::move(record));
        std::stable_sort(records.begin(), records.end(), [](const auto& a, const auto& b) { return a.time < b.time; });
        for (auto record = records.rbegin(); record != records.rend(); ++record)
            m_plan.report.bases.emplace_back(record->time, record->title());
        const auto chosen = std::find_if(records.begin(), records.end(),
                                         [&](const SourceRecord& one) { return one.time == m_choices.base; });
        if (m_choices.replaces) {
            m_base = m_present;
        } else if (const SourceRecord* base =
                       chosen != records.end() ? &*chosen : likeliestBase(m_graph, m_story, m_incoming, records)) {
            m_base = *base;
            m_plan.report.base = base->time;
        }
    }

    /// A piece that the base lacks may still be a passage of the store: both sides added it, or it changed files.
    void findIds(const PassageMatch& match)
    {
        for (size_t piece = 0; piece < m_ids.size(); ++piece) {
            if (const Entry* base = match.baseOf(piece)) {
                m_incoming.entries[piece].role = base->role;
                m_claimed.insert(m_ids[piece] = base->id);
            }
        }
        for (size_t entry = 0; entry < m_base.entries.size(); ++entry) {
            if (match.wasDeleted(entry))
                m_claimed.insert(m_base.entries[entry].id);
        }
        absl::flat_hash_map<uint64_t, std::vector<const Entry*>> namesakes;
        for (const Entry& entry : m_present.entries) {
            if (!m_claimed.contains(entry.id))
                namesakes[entry.hashes[PassagePart::Name]].push_back(&entry);
        }
        for (size_t piece = 0; piece < m_ids.size(); ++piece) {
            Entry& incoming = m_incoming.entries[piece];
            if (match.baseOf(piece) || !incoming.hasContent())
                continue;
            const bool isInGroup = findIn(m_story.pieces[piece].content, keys::when()).has_value();
            std::vector<const Entry*>& others = namesakes[incoming.hashes[PassagePart::Name]];
            const auto same = std::find_if(others.begin(), others.end(), [&](const Entry* other) {
                return other->role == incoming.role &&
                       (!isInGroup || (other->hashes[PassagePart::Others] == incoming.hashes[PassagePart::Others] &&
                                       other->hashes[PassagePart::Text] == incoming.hashes[PassagePart::Text]));
            });
            m_claimed.insert(m_ids[piece] = same == others.end() ? freshId(piece) : (*same)->id);
            if (same != others.end())
                others.erase(same);
        }
    }

    /// Made from the name, so that two writers who import the same file get the same passages.
    Uuid freshId(size_t piece)
    {
        const Entry& entry = m_incoming.entries[piece];
        const std::string_view name = textIn(m_story.pieces[piece].content, keys::name());
        const bool isInGroup = findIn(m_story.pieces[piece].content, keys::when()).has_value();
        const uint64_t seed = isInGroup ? entry.hashes[PassagePart::Text] + entry.hashes[PassagePart::Others] : 0;
        for (uint64_t& tries = m_tries[seed + entry.hashes[PassagePart::Name]];; ++tries) {
            Uuid id = Uuid::fromHash(name, seed + tries);
            if (entry.role == Role::Code) {
                const std::string key = std::string(storyCodePrefix) + id.toString();
                m_codeKeys[id = Uuid::forId(key)] = key;
            }
            if (!m_claimed.contains(id) && !m_graph.isLive(m_graph.find(entry.kind(), id)))
                return id;
        }
    }

    /// A copy of one of a project's files under another name still stands for that file.
    void findFileNames(const PassageMatch& match)
    {
        std::vector<std::set<Index>> origins(m_incoming.files.size());
        for (size_t piece = 0; piece < m_ids.size(); ++piece) {
            if (const Entry* base = match.baseOf(piece))
                origins[m_incoming.entries[piece].file].insert(base->file);
        }
        const auto isAmong = [](const std::vector<SourceFile>& files, const std::string& name) {
            return std::any_of(files.begin(), files.end(), [&](const SourceFile& file) { return file.name == name; });
        };
        for (size_t file = 0; file < origins.size(); ++file) {
            std::string& name = m_incoming.files[file].name;
            const bool isKnown = m_story.isWhole || isAmong(m_present.files, name);
            const std::string origin = origins[file].size() == 1 ? m_base.files[*origins[file].begin()].name : "";
            if (!isKnown && !origin.empty() && m_story.syntax == StorySyntax::Yarn &&
                !isAmong(m_incoming.files, origin))
                name = origin;
            m_takesNodes.push_back(isKnown);
        }
    }

    ClashChoice choiceFor(const Uuid& passage) const
    {
        const auto found = m_choices.byPassage.find(passage);
        return found == m_choices.byPassage.end() ? m_choices.onClash : found->second;
    }

    /// Each side's new links have to follow what the other side renamed.
    void findNewNames(const PassageMatch& match)
    {
        absl::flat_hash_set<std::string> held;
        for (size_t piece = 0; piece < m_ids.size(); ++piece) {
            const std::string theirs(textIn(m_story.pieces[piece].content, keys::name()));
            const ElementRef node = m_graph.find(Kind::Node, m_ids[piece]);
            const std::string ours(m_graph.isLive(node) ? passageName(m_graph.content(node)) : theirs);
            const Entry* base = match.baseOf(piece);
            if (ours == theirs || !base) {
                held.insert(ours);
                continue;
            }
            const uint64_t before = base->hashes[PassagePart::Name];
            const bool fileWins =
                m_incoming.entries[piece].hashes[PassagePart::Name] != before &&
                (PassageHashes::of(Content(m_graph.content(node)), m_story.syntax)[PassagePart::Name] == before ||
                 choiceFor(base->id) == ClashChoice::File);
            (fileWins ? m_renamedByFile[ours] : m_renamedInStore[theirs]) = fileWins ? theirs : ours;
            held.insert(fileWins ? theirs : ours);
        }
        for (const Entry& entry : m_present.entries) {
            if (!m_claimed.contains(entry.id))
                held.emplace(passageName(m_graph.content(m_graph.find(entry.kind(), entry.id))));
        }
        for (NewNames* names : {&m_renamedByFile, &m_renamedInStore})
            absl::erase_if(*names, [&](const auto& renaming) { return held.contains(renaming.first); });
    }

    void giveNewNames(Content& content, const NewNames& names) const
    {
        if (!names.empty() && codeTagOf(content).empty() && findIn(content, keys::text()))
            content.set(keys::text(), Value::text(withNamesOf(names, textIn(content, keys::text()), m_dialect)));
    }

    bool fileCanHold(Name key) const
    {
        if (m_story.syntax == StorySyntax::Yarn || partOf(key) < PassagePart::Position)
            return true;
        return m_keysInFiles.contains(key == twineKey("size") ? keys::position() : key);
    }

    void noteClash(const Uuid& id, const Content& content, const QString& what, bool isDeletion)
    {
        m_plan.report.clashes.push_back({id, toQString(textIn(content, keys::name())), what, isDeletion});
    }

    /// Whether it has work that a deletion must not take with it. Twine itself drops fields and moves cards.
    bool isRewritten(const PassageHashes& now, const PassageHashes& base) const
    {
        return std::any_of(allPassageParts.begin(), allPassageParts.end(), [&](PassagePart part) {
            return now[part] != base[part] && (part < PassagePart::Position ||
                                               (part == PassagePart::Others && m_story.syntax == StorySyntax::Yarn));
        });
    }

    void mergePiece(size_t piece, const Entry* base)
    {
        const Entry& incoming = m_incoming.entries[piece];
        const Content& filed = m_story.pieces[piece].content;
        const Uuid& id = m_ids[piece];
        const ElementRef element = m_graph.find(incoming.kind(), id);
        Content content;
        if (m_graph.isLive(element)) {
            content = merged(element, filed, base);
        } else if (base && m_graph.winner(element) != noIndex && !isRewritten(incoming.hashes, base->hashes)) {
            ++m_plan.report.kept;
            return;
        } else {
            if (base && m_graph.winner(element) != noIndex) {
                noteClash(id, filed, QObject::tr("Deleted here, but changed in the file"), true);
                if (choiceFor(id) == ClashChoice::Store)
                    return;
            }
            content = filed;
            content.labels = incoming.kind() == Kind::Node ? std::vector{passageLabel()} : std::vector<Name>();
            giveNewNames(content, m_renamedInStore);
        }
        const std::string& file = m_incoming.files[incoming.file].name;
        const bool changedFile = m_takesNodes[incoming.file] && (!base || m_base.files[base->file].name != file);
        if (m_story.syntax == StorySyntax::Yarn && (changedFile || !findIn(content, keys::sourceFile())))
            content.set(keys::sourceFile(), Value::text(file));
        keepSpelling(content, filed, base && base->hashes[PassagePart::Text] == incoming.hashes[PassagePart::Text]);
        m_plan.report.kept +=
            incoming.kind() == Kind::Node && isRewritten(PassageHashes::of(content, m_story.syntax), incoming.hashes);
        put(element, id, content);
    }

    Content merged(ElementRef element, const Content& filed, const Entry* base)
    {
        const Uuid& id = m_graph.uuid(element);
        const auto withNewNames = [&](std::string_view text) {
            return element.kind == Kind::Node
                       ? withNamesOf(m_renamedByFile, withNamesOf(m_renamedInStore, text, m_dialect), m_dialect)
                       : std::string(text);
        };
        // Twine keeps no name for a script, and makes one up.
        const bool isNameMadeUp =
            element.kind == Kind::Property && textIn(filed, keys::name()) == twineCodeName(codeTagOf(filed));
        const auto canHold = [&](Name key) { return fileCanHold(key) && !(isNameMadeUp && key != keys::text()); };
        PassageMerge merge =
            PassageMerge::of({m_graph, element, filed, base ? std::optional(base->hashes) : std::nullopt,
                              m_story.syntax, canHold, withNewNames, choiceFor(id)});
        if (!merge.clashes.isEmpty())
            noteClash(id, merge.content, merge.clashes.join(u"; "), false);
        const uint64_t text = PassageHashes::ofText(textIn(merge.content, keys::text()));
        if (text != PassageHashes::ofText(passageText(m_graph.content(element))))
            giveNewNames(merge.content, m_renamedInStore);
        if (text != PassageHashes::ofText(textIn(filed, keys::text())))
            giveNewNames(merge.content, m_renamedByFile);
        return std::move(merge.content);
    }

    /// Where the merge differs from the file, the file's text stays with the passage as the next merge's base.
    void keepSpelling(Content& content, const Content& filed, bool isInHistory) const
    {
        const auto copy = [&](Name key) {
            if (const auto spelled = findIn(filed, key))
                content.set(key, *spelled);
            else if (m_story.isSpelled)
                content.remove(key);
        };
        copy(keys::spelledHeader());
        const std::string_view text = textIn(filed, keys::text());
        if (PassageHashes::ofText(text) == PassageHashes::ofText(textIn(content, keys::text())))
            copy(keys::spelledBody());
        else if (!isInHistory)
            content.set(keys::spelledBody(), Value::text(bodyOf(text, m_story.syntax)));
    }

    void put(ElementRef element, const Uuid& id, const Content& content)
    {
        Change change = m_graph.winner(element) == noIndex ? Change{.kind = element.kind, .id = id}
                                                           : m_graph.stateOf(element).asDeletion();
        if (const auto key = m_codeKeys.find(id); key != m_codeKeys.end())
            change.named(key->second);
        const std::string packed = content.packed();
        change.deleted = false;
        change.content = ContentView(packed);
        const bool isLive = m_graph.isLive(element);
        if (isLive && change.isSameAs(m_graph.change(element)))
            return;
        m_plan.changes.add(change);
        StoryImportReport& report = m_plan.report;
        if (isLive && isSameButForProvenance(change, m_graph.change(element)))
            return;
        if (element.kind != Kind::Node) {
            report.changesMore = true;
        } else if (!isLive) {
            ++report.added;
        } else {
            const auto before = PassageHashes::of(Content(m_graph.content(element)), m_story.syntax);
            const auto after = PassageHashes::of(content, m_story.syntax);
            ++(isRewritten(after, before) || after == before ? report.changed : report.moved);
            report.renamed += after[PassagePart::Name] != before[PassagePart::Name];
        }
    }

    void remove(const Entry& base)
    {
        const ElementRef element = m_graph.find(base.kind(), base.id);
        if (!m_graph.isLive(element))
            return;
        const Content content(m_graph.content(element));
        if (isRewritten(PassageHashes::of(content, m_story.syntax), base.hashes)) {
            noteClash(base.id, content, QObject::tr("Changed here, but deleted in the file"), true);
            if (choiceFor(base.id) != ClashChoice::File)
                return;
        }
        m_plan.changes.add(m_graph.change(element).asDeletion());
        m_removed.insert(base.id);
        m_plan.report.removed += element.kind == Kind::Node;
        m_plan.report.changesMore |= element.kind != Kind::Node;
    }

    void keepTheRest(const PassageMatch& match)
    {
        absl::flat_hash_set<Uuid, UuidHash> elsewhere;
        for (const Entry& entry : m_base.entries) {
            if (!match.covers(entry.file))
                elsewhere.insert(entry.id);
        }
        for (const Entry& entry : m_present.entries) {
            if (m_claimed.contains(entry.id) || entry.role != Role::Passage)
                continue;
            m_plan.report.kept += !elsewhere.contains(entry.id);
            const ElementRef node = m_graph.find(Kind::Node, entry.id);
            Content content(m_graph.content(node));
            giveNewNames(content, m_renamedByFile);
            put(node, entry.id, content);
        }
    }

    void mergeFacts()
    {
        StoryFacts facts = m_stored.value_or(StoryFacts());
        const Content filed = factFieldsOf(m_story, m_ids);
        for (const auto& [key, value] : filed.properties) {
            const auto base = m_base.facts.find(std::string(key.text()));
            const bool isStart = key.text() == "start";
            if (m_stored && base != m_base.facts.end() && base->second == hashBytes(value.view().packed()) &&
                !(isStart && facts.start && m_removed.contains(*facts.start)))
                continue;
            if (isStart)
                facts.start = Uuid::forId(value.view().text());
            else if (key.text() == "title" || key.text() == "format")
                (key.text() == "title" ? facts.title : facts.format) = value.view().text();
            else
                facts.others.set(key, value);
        }
        // Twine drops the fields that it does not know, but this one only when it is empty.
        if (const Name colours = twineKey("tag-colors"); findIn(filed, keys::ifid()) && !findIn(filed, colours) &&
                                                         m_base.facts.contains(std::string(colours.text())))
            facts.others.remove(colours);
        ChangeSet change;
        facts.addTo(change);
        if (!m_stored || !change.changes()[0].isSameAs(m_graph.change(m_graph.find(Kind::Property, StoryFacts::key)))) {
            facts.addTo(m_plan.changes);
            m_plan.report.changesMore = true;
        }
    }

    /// The story's other files stay in it as they were.
    SourceRecord recordOf(const PassageMatch& match) const
    {
        SourceRecord record{.name = m_incoming.name,
                            .time = m_incoming.time,
                            .facts = m_story.isWhole ? decltype(m_base.facts)() : m_base.facts};
        for (const auto& [key, value] : factFieldsOf(m_story, m_ids).properties)
            record.facts[std::string(key.text())] = hashBytes(value.view().packed());
        const SourceRecord others = m_choices.replaces ? SourceRecord() : m_base;
        std::vector<Index> places(others.files.size(), noIndex);
        for (Index file = 0; file < others.files.size(); ++file) {
            if (!match.covers(file)) {
                places[file] = Index(record.files.size());
                record.files.push_back(others.files[file]);
            }
        }
        for (Entry entry : others.entries) {
            entry.file = places[entry.file];
            if (entry.file != noIndex && !m_claimed.contains(entry.id))
                record.entries.push_back(std::move(entry));
        }
        for (size_t piece = 0; piece < m_ids.size(); ++piece) {
            Entry& entry = record.entries.emplace_back(m_incoming.entries[piece]);
            entry.id = m_ids[piece];
            entry.file += Index(record.files.size());
        }
        record.files.insert(record.files.end(), m_incoming.files.begin(), m_incoming.files.end());
        return record;
    }

    const Snapshot& m_graph;
    const StorySource& m_story;
    const StoryChoices& m_choices;
    std::optional<StoryFacts> m_stored;
    std::vector<Uuid> m_ids; // by piece
    SourceRecord m_incoming;
    SourceRecord m_present;
    SourceRecord m_base;
    Dialect m_dialect;
    absl::flat_hash_set<Name> m_keysInFiles;
    absl::flat_hash_set<Uuid, UuidHash> m_claimed; // by a piece, or as deleted from the files
    absl::flat_hash_set<Uuid, UuidHash> m_removed;
    absl::flat_hash_map<uint64_t, uint64_t> m_tries;
    std::map<Uuid, std::string> m_codeKeys;
    std::vector<bool> m_takesNodes; // by file: whether a node that is found in it has moved there
    NewNames m_renamedByFile;
    NewNames m_renamedInStore;
    StoryImport m_plan;
};

} // namespace

QString StoryImportReport::summary() const
{
    QStringList parts;
    for (const auto& [count, phrase] : {std::pair(added, QObject::tr("%1 added")),
                                        {changed - renamed, QObject::tr("%1 changed")},
                                        {renamed, QObject::tr("%1 renamed")},
                                        {removed, QObject::tr("%1 removed")},
                                        {moved, QObject::tr("%1 moved")}}) {
        if (count > 0)
            parts << phrase.arg(parts.isEmpty() ? countedPassages(count) : groupedNumber(count));
    }
    return !parts.isEmpty() ? parts.join(u", ")
           : changesMore    ? QObject::tr("Only the story’s details or scripts changed")
                            : QObject::tr("Nothing new");
}

Result<StoryImport> StoryImport::of(const Snapshot& graph, const StorySource& story, const QString& appDataPath,
                                    const StoryChoices& choices, ProgressSpan progress)
{
    return StoryImporter(graph, story, choices).plan(appDataPath, progress);
}

} // namespace skein
