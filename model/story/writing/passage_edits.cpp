#include "model/story/writing/passage_edits.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/layout/pins.h"
#include "model/story/linking.h"
#include "model/story/story_watch.h"
#include "model/story/writing/redraft.h"
#include "storage/exchange/story/markup/scanner.h"
#include "storage/wording.h"
#include <cmath>

namespace skein {

namespace {

constexpr double cardSide = 2 * double(cardRadius);
constexpr double cardPitch = 150;

Content newPassage(std::string_view name, std::optional<Spot> corner)
{
    Content content;
    content.labels = {passageLabel()};
    content.set(keys::name(), Value::text(name)).set(keys::text(), Value::text(""));
    if (corner)
        content.set(keys::position(), positionValue(*corner));
    return content;
}

Spot cornerFor(Point centre)
{
    return {double(centre.x) - cardSide / 2, double(centre.y) - cardSide / 2};
}

/// The nearest place in the row below a card that no other card covers. Nothing if the card has no place of its own.
std::optional<Spot> freeSpotBelow(const Story& story, Index passage)
{
    const auto cornerOf = [&](Index node) { return passagePosition(story.graph()->content({Kind::Node, node})); };
    const std::optional<Spot> above = story.passageAt(passage) ? cornerOf(passage) : std::nullopt;
    if (!above)
        return std::nullopt;
    constexpr double clearance = cardSide * 1.2;
    for (int row = 1;; ++row) {
        const double y = above->y + row * cardPitch;
        std::vector<double> taken;
        for (const Story::Passage& other : story.passages()) {
            if (const auto corner = cornerOf(other.node); corner && std::abs(corner->y - y) < clearance)
                taken.push_back(corner->x);
        }
        // Each row looks twice as far aside as the last, so that a crowded map takes few of them.
        for (int column = 0; column <= 2 << row; column = column > 0 ? -column : 1 - column) {
            const double aside = column * cardPitch;
            if (std::ranges::none_of(taken, [&](double x) { return std::abs(x - above->x - aside) < clearance; }))
                return Spot{above->x + aside, y};
        }
    }
}

QString quotedName(const Document& document, Index node)
{
    return inQuotes(displayName(*document.graph(), {Kind::Node, node}));
}

} // namespace

Error passageIsGone()
{
    return {ErrorCode::BadInput, QObject::tr("The passage has just been deleted.")};
}

void editStory(Document& document, const QString& name, const StoryEdit& edit, const Document::Done& done)
{
    const auto onStory = [edit, earlier = StoryWatch::of(document).story()](const Snapshot& graph) {
        return edit(*Story::of(std::make_shared<const Snapshot>(graph), earlier.get()));
    };
    document.edit(name, onStory, done);
}

ChangeSet newStory(const std::string& title, const std::string& format)
{
    StoryFacts facts{title, format, Uuid::random()};
    if (dialectOf(format) != Dialect::Yarn)
        facts.others.set(keys::ifid(), Value::text(toQString(Uuid::random().toString()).toUpper().toStdString()));
    ChangeSet changes;
    changes.add(Change{.id = facts.start.value_or(Uuid())}, newPassage("Start", Spot{400, 100}));
    facts.addTo(changes);
    return changes;
}

Status checkNewName(const Story& story, std::string_view name)
{
    const auto refuse = [](const QString& why) { return Error{ErrorCode::BadInput, why}; };
    const auto isYarnByte = [](char c) { return markup::isWordByte(c) || uint8_t(c) >= 0x80; };
    if (toQString(name).trimmed().isEmpty() || name.find_first_of("\r\n") != std::string_view::npos)
        return refuse(QObject::tr("A passage needs a name, on one line."));
    if (!story.named(name).empty())
        return refuse(QObject::tr("There is already a passage called %1.").arg(inQuotes(name)));
    if (story.dialect() != Dialect::Yarn && (name == "StoryTitle" || name == "StoryData"))
        return refuse(QObject::tr("Twee keeps the name %1 for itself.").arg(inQuotes(name)));
    if (story.dialect() == Dialect::Yarn &&
        (!std::ranges::all_of(name, isYarnByte) || (name[0] >= '0' && name[0] <= '9')))
        return refuse(
            QObject::tr("In Yarn a name has only letters, digits and underscores, and starts with no digit."));
    return {};
}

void addPassage(Document& document, const QString& name, std::optional<Point> centre, Index linkedFrom)
{
    const Uuid id = Uuid::random();
    const auto edit = [=, title = name.toStdString(),
                       isInView = document.views().isNamed()](const Story& story) -> Result<ChangeSet> {
        SKEIN_TRY(checkNewName(story, title));
        ChangeSet changes;
        // A named view has places of its own.
        const Index neighbour = linkedFrom == noIndex ? story.start() : linkedFrom;
        changes.add(Change{.id = id},
                    newPassage(title, centre && !isInView ? cornerFor(*centre) : freeSpotBelow(story, neighbour)));
        if (centre && isInView)
            addPin(changes, id, *centre);
        Redraft redraft(story);
        if (story.passageAt(linkedFrom)) {
            SKEIN_TRY(redraft.appendLink(linkedFrom, title));
        }
        redraft.addTo(changes);
        return changes;
    };
    editStory(document, QObject::tr("Add %1").arg(inQuotes(name)), edit,
              [&document, id](const Commit& commit) { document.select(commit.after->find(Kind::Node, id)); });
}

void createLinkedPassage(Document& document, const QString& name, Index source, const Document::Done& done)
{
    const auto edit = [source, title = name.toStdString()](const Story& story) -> Result<ChangeSet> {
        SKEIN_TRY(checkNewName(story, title));
        ChangeSet changes;
        changes.add(Change{.id = Uuid::random()}, newPassage(title, freeSpotBelow(story, source)));
        return changes;
    };
    editStory(document, QObject::tr("Add %1").arg(inQuotes(name)), edit, done);
}

void linkPassages(Document& document, Index from, Index to)
{
    const auto edit = [=](const Story& story) -> Result<ChangeSet> {
        if (!story.passageAt(from) || !story.passageAt(to))
            return passageIsGone();
        Redraft redraft(story);
        SKEIN_TRY(redraft.appendLink(from, story.passageAt(to)->name));
        ChangeSet changes;
        redraft.addTo(changes);
        return changes;
    };
    editStory(document, QObject::tr("Link %1 to %2").arg(quotedName(document, from), quotedName(document, to)), edit,
              [&document](const Commit& commit) {
                  for (const Change& change : commit.written.changes()) {
                      if (change.kind == Kind::Edge && !change.deleted)
                          document.select(commit.after->find(Kind::Edge, change.id));
                  }
              });
}

Result<std::vector<Index>> takeOutLinks(ChangeSet& changes, const Story& story, const Selection& selection,
                                        bool reverses)
{
    const Snapshot& graph = *story.graph();
    Redraft redraft(story);
    std::vector<Index> others;
    std::vector<std::pair<Index, Index>> reversed;
    for (const Index edge : selection.edges()) {
        if (!graph.isLive({Kind::Edge, edge}))
            continue;
        const Version& version = graph.version({Kind::Edge, edge});
        const bool losesAnEnd = !reverses && (selection.contains({Kind::Node, version.from}) ||
                                              selection.contains({Kind::Node, version.to}));
        const Link* link = losesAnEnd ? nullptr : linkOf(story, edge);
        if (!link) {
            others.push_back(edge);
            continue;
        }
        redraft.unlink(version.from, *link);
        changes.add(graph.change({Kind::Edge, edge}).asDeletion());
        if (reverses)
            reversed.emplace_back(version.to, version.from);
    }
    for (const auto& [from, to] : reversed)
        SKEIN_TRY(redraft.appendLink(from, story.passageAt(to)->name));
    redraft.addTo(changes);
    return others;
}

Content withFreeName(ContentView content, std::set<std::string>& names)
{
    Content pasted(content);
    const std::string original(passageName(content));
    std::string name = original;
    // One more node of a Yarn group keeps the group's name.
    for (int number = 2; !names.insert(name).second && !content.find(keys::when()); ++number)
        name = original + (original.contains(' ') ? ' ' : '_') + std::to_string(number);
    return pasted.set(keys::name(), Value::text(name));
}

void markStart(Document& document, Index passage)
{
    editStory(document, QObject::tr("Start the story at %1").arg(quotedName(document, passage)),
              [passage](const Story& story) -> Result<ChangeSet> {
                  if (!story.passageAt(passage))
                      return passageIsGone();
                  StoryFacts facts = story.facts().value_or(StoryFacts());
                  facts.start = story.graph()->uuid({Kind::Node, passage});
                  ChangeSet changes;
                  facts.addTo(changes);
                  return changes;
              });
}

void markPassages(Document& document, const Selection& passages, Name mark, bool isSet)
{
    const QString step = mark == keys::ending()
                             ? (isSet ? QObject::tr("Mark %1 as an ending") : QObject::tr("Unmark %1 as an ending"))
                             : (isSet ? QObject::tr("Mark %1 as an entry") : QObject::tr("Unmark %1 as an entry"));
    editStory(document, step.arg(describeSelection(*document.graph(), passages)),
              [=](const Story& story) -> Result<ChangeSet> {
                  Redraft redraft(story);
                  for (const Index node : passages.nodes()) {
                      if (!story.passageAt(node))
                          continue;
                      // A tag may make it an ending, unless the mark says otherwise.
                      const bool overridesTag =
                          mark == keys::ending() && !passageTags(story.graph()->content({Kind::Node, node})).empty();
                      redraft.set(node, mark,
                                  isSet || overridesTag ? std::optional(Value::boolean(isSet)) : std::nullopt);
                  }
                  ChangeSet changes;
                  redraft.addTo(changes);
                  return changes;
              });
}

void setTags(Document& document, Index passage, const QString& tags)
{
    std::vector<Value> items;
    for (const QString& tag : tags.simplified().split(u' ', Qt::SkipEmptyParts))
        items.push_back(Value::text(tag.toStdString()));
    editStory(document, QObject::tr("Tag %1").arg(quotedName(document, passage)),
              [=](const Story& story) -> Result<ChangeSet> {
                  if (!story.passageAt(passage))
                      return passageIsGone();
                  Redraft redraft(story);
                  redraft.set(passage, keys::tags(),
                              items.empty() ? std::nullopt : std::optional(Value::ofItems(ValueKind::List, items)));
                  ChangeSet changes;
                  redraft.addTo(changes);
                  return changes;
              });
}

} // namespace skein
