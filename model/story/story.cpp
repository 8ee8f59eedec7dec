#include "model/story/story.h"

#include "storage/exchange/story/markup/scanner.h"
#include "storage/parallel.h"

#include <numeric>

namespace skein {

namespace {

using markup::isAnyOf;

bool isSpecialName(std::string_view name, Dialect dialect)
{
    if (dialect == Dialect::Yarn || (!name.starts_with("Story") && !name.starts_with("Passage")))
        return false;
    return isAnyOf(name, {"StoryTitle", "StoryData", "StoryIncludes", "StorySettings", "StoryAuthor"}) ||
           ((dialect == Dialect::SugarCube || dialect == Dialect::Unknown) &&
            isAnyOf(name,
                    {"StoryInit", "StoryBanner", "StoryCaption", "StoryDisplayTitle", "StoryInterface", "StoryMenu",
                     "StoryShare", "StorySubtitle", "PassageReady", "PassageDone", "PassageHeader", "PassageFooter"}));
}

bool isCodeTag(std::string_view tag)
{
    return tag == "script" || tag == "stylesheet" || tag.starts_with("Twine.");
}

bool isSpecialTag(std::string_view tag, Dialect dialect)
{
    const auto mayBe = [&](Dialect other) { return dialect == other || dialect == Dialect::Unknown; };
    return (mayBe(Dialect::SugarCube) && isAnyOf(tag, {"widget", "init"})) ||
           (mayBe(Dialect::Harlowe) &&
            isAnyOf(tag, {"header", "footer", "startup", "debug-header", "debug-footer", "debug-startup"}));
}

Story::Passage describePassage(Index node, ContentView content, Dialect dialect)
{
    Story::Passage passage{node};
    std::optional<bool> isMarkedEnding;
    for (const auto& [key, value] : content) {
        if (key == keys::name())
            passage.name = value.text();
        else if (key == keys::text())
            passage.text = value.text();
        else if (key == keys::entry())
            passage.isEntry = value.toBool();
        else if (key == keys::ending())
            isMarkedEnding = value.toBool();
        else if (key == keys::when())
            passage.isInGroup = true;
    }
    for (const std::string_view tag : passageTags(content)) {
        passage.isCode |= isCodeTag(tag);
        passage.isSpecial |= isSpecialTag(tag, dialect);
        passage.isEnding |= isAnyOf(tag, {"end", "End", "END", "ending", "Ending", "ENDING"});
    }
    passage.isEnding = isMarkedEnding.value_or(passage.isEnding);
    passage.isSpecial |= passage.isCode || isSpecialName(passage.name, dialect);
    return passage;
}

} // namespace

std::string_view passageName(ContentView content)
{
    return content.find(keys::name()).value_or(ValueView()).text();
}

bool holdsCode(ContentView content)
{
    return std::ranges::any_of(passageTags(content), isCodeTag);
}

Markup markupOf(ContentView content, Dialect dialect)
{
    return holdsCode(content) ? Markup() : Markup::of(passageText(content), dialect);
}

std::vector<std::string> conditionCommandsOf(ContentView content)
{
    std::vector<std::string> commands;
    if (const auto when = content.find(keys::when())) {
        for (const ValueView condition : hasItems(when->kind()) ? when->items() : std::vector{*when})
            commands.push_back("<<if " + std::string(condition.text()) + ">>");
    }
    return commands;
}

StoryPtr Story::of(SnapshotPtr graph, const Story* earlier)
{
    return read(std::move(graph), earlier, true);
}

StoryPtr Story::forLinks(SnapshotPtr graph)
{
    return read(std::move(graph), nullptr, false);
}

StoryPtr Story::read(SnapshotPtr graph, const Story* earlier, bool countsWords)
{
    auto story = std::make_shared<Story>();
    story->m_graph = std::move(graph);
    story->m_facts = StoryFacts::of(*story->m_graph);
    if (!story->m_facts)
        return story;
    story->m_dialect = dialectOf(story->m_facts->format);
    story->readPassages(earlier && earlier->m_dialect == story->m_dialect ? earlier : nullptr, countsWords);
    story->resolveLinks();

    const Index chosen =
        story->m_facts->start ? story->m_graph->find(Kind::Node, *story->m_facts->start).index : noIndex;
    const auto usual = story->named("Start");
    story->m_start = story->passageAt(chosen) ? chosen : usual.empty() ? noIndex : usual[0];
    if (story->m_start != noIndex)
        story->m_entries.push_back(story->m_start);
    for (const Passage& passage : story->m_passages) {
        story->m_wordCount += passage.words;
        if (passage.isEntry && passage.node != story->m_start)
            story->m_entries.push_back(passage.node);
    }
    story->findReachable();
    return story;
}

void Story::readPassages(const Story* earlier, bool countsWords)
{
    std::vector<size_t> unread;
    m_places.assign(m_graph->indexLimit(Kind::Node), noIndex);
    m_passages.reserve(earlier ? earlier->m_passages.size() + 1 : 0);
    m_graph->forEachLive(Kind::Node, [&](const Version& node) {
        const Passage* known = earlier ? earlier->passageAt(node.element) : nullptr;
        if (known && earlier->m_graph->version({Kind::Node, node.element}).payload == node.payload) {
            m_passages.push_back(*known);
            m_passages.back().isReachable = false;
        } else if (isPassage(node.content())) {
            Passage& passage = m_passages.emplace_back(describePassage(node.element, node.content(), m_dialect));
            if (known && known->isCode == passage.isCode && known->text == passage.text) {
                passage.markup = known->markup;
                passage.words = known->words;
            } else {
                unread.push_back(m_passages.size() - 1);
            }
        } else {
            return;
        }
        m_places[node.element] = Index(m_passages.size() - 1);
    });
    parallelSlices(unread.size(), 256, [&](size_t begin, size_t end) {
        for (size_t at = begin; at < end; ++at) {
            Passage& passage = m_passages[unread[at]];
            passage.markup =
                std::make_shared<const Markup>(markupOf(m_graph->content({Kind::Node, passage.node}), m_dialect));
            passage.words = passage.isCode || !countsWords ? 0 : countWords(passage.markup->proseOf(passage.text));
        }
    });
}

void Story::resolveLinks()
{
    std::vector<Index> groups;
    groups.reserve(m_passages.size());
    m_groups.reserve(m_passages.size());
    for (const Passage& passage : m_passages)
        groups.push_back(m_groups.try_emplace(passage.name, Index(m_groups.size())).first->second);
    m_members = Buckets<Index>(m_groups.size(), [&](const auto& put) {
        for (size_t at = 0; at < m_passages.size(); ++at)
            put(groups[at], m_passages[at].node);
    });
    const IdIndex& ids = m_graph->table(Kind::Node).ids;
    for (size_t group = 0; group < m_groups.size(); ++group) {
        std::ranges::sort(m_members[group], [&](Index a, Index b) { return ids[a] < ids[b]; });
    }

    for (Passage& passage : m_passages) {
        passage.firstLink = m_linkGroups.size();
        for (const Link& link : passage.markup->links) {
            const auto group = link.name.empty() ? m_groups.end() : m_groups.find(std::string_view(link.name));
            m_linkGroups.push_back(group == m_groups.end() ? noIndex : group->second);
        }
    }
}

std::span<const Index> Story::named(std::string_view name) const
{
    const auto group = m_groups.find(name);
    return membersOf(group == m_groups.end() ? noIndex : group->second);
}

void Story::findReachable()
{
    std::vector<Index> open;
    std::vector<bool> isGroupReached(m_groups.size());
    const auto reach = [&](Index group) {
        if (group == noIndex || isGroupReached[group])
            return;
        isGroupReached[group] = true;
        for (const Index node : membersOf(group)) {
            m_passages[m_places[node]].isReachable = true;
            open.push_back(node);
        }
    };
    for (const Index entry : m_entries)
        reach(m_groups.at(passageAt(entry)->name));
    for (const Passage& passage : m_passages) {
        if (passage.isSpecial)
            open.push_back(passage.node);
    }
    while (!open.empty()) {
        const Passage& passage = *passageAt(open.back());
        open.pop_back();
        for (size_t link = 0; link < passage.markup->links.size(); ++link)
            reach(m_linkGroups[passage.firstLink + link]);
    }
}

} // namespace skein
