#include "model/story/checking/walk.h"

#include "storage/wording.h"

#include <QStringList>

namespace skein {

namespace {

QString bothConditions(const QString& first, const QString& second)
{
    return first.isEmpty() || second.isEmpty() ? first + second : QObject::tr("%1, and %2").arg(first, second);
}

class PageMaker {
public:
    explicit PageMaker(const Story& story) : m_story(story) {}

    void add(const Story::Passage& passage, const QString& condition)
    {
        m_open.push_back(passage.node);
        Reading reading{passage};
        for (const Link& link : passage.markup->links) {
            addText(reading, link.whole.begin, {});
            const QString guard = bothConditions(condition, toQString(passage.markup->conditionOf(link, passage.text)));
            const auto targets = m_story.targetsOf(passage, link);
            if (link.kind == LinkKind::Embed && targets.size() == 1 && mayEmbed(targets[0])) {
                addText(reading, link.whole.end, {});
                add(*m_story.passageAt(targets[0]), guard);
                continue;
            }
            const size_t first = page.choices.size();
            addChoices(passage, link, guard);
            if (link.label.empty() || m_story.dialect() == Dialect::Yarn || page.choices.size() == first)
                continue;
            // A macro's label is among its arguments, so the prose lacks it.
            if (!addText(reading, link.whole.end, first))
                page.runs.push_back({toQString(link.label), first});
        }
        addText(reading, passage.text.size(), {});
        m_open.pop_back();
    }

    WalkPage page;

private:
    static constexpr size_t mostBytes = 200'000;
    static constexpr size_t mostEmbeds = 100;
    static constexpr size_t mostChoices = 1000;

    struct Reading {
        const Story::Passage& passage;
        size_t done = 0;
        size_t nextHidden = 0;
    };

    bool mayEmbed(Index target)
    {
        return std::count(m_open.begin(), m_open.end(), target) == 0 && ++m_embeds <= mostEmbeds;
    }

    /// True if any of it is prose.
    bool addText(Reading& reading, size_t end, std::optional<size_t> choice)
    {
        const std::vector<Markup::Hidden>& hidden = reading.passage.markup->hidden;
        bool hasProse = false;
        while (reading.done < end && m_bytes <= mostBytes) {
            const TextSpan next =
                reading.nextHidden < hidden.size() ? hidden[reading.nextHidden].span : TextSpan(end, end);
            const bool isMarkup = next.begin <= reading.done;
            const size_t stop = std::min<size_t>(end, isMarkup ? next.end : next.begin);
            const std::string_view text =
                reading.passage.text.substr(reading.done, stop - std::min(stop, reading.done));
            page.runs.push_back({toQString(text.substr(0, mostBytes)), isMarkup ? std::nullopt : choice, isMarkup});
            hasProse |= !isMarkup && !page.runs.back().text.trimmed().isEmpty();
            reading.nextHidden += isMarkup && stop == next.end;
            reading.done = std::max(reading.done, stop);
            m_bytes += text.size();
            if (m_bytes > mostBytes)
                page.runs.push_back({QObject::tr("… The rest is too long to show here.")});
        }
        return hasProse;
    }

    void addChoices(const Story::Passage& passage, const Link& link, const QString& condition)
    {
        using enum WalkChoice::Way;
        const auto targets = m_story.targetsOf(passage, link);
        if (page.choices.size() >= mostChoices)
            return;
        WalkChoice choice{Open, link.kind, noIndex, toQString(link.label), toQString(link.name), condition};
        if (targets.empty()) {
            choice.way = link.kind == LinkKind::Back       ? Back
                         : link.kind == LinkKind::External ? External
                         : link.isComputed                 ? Computed
                                                           : Broken;
            if (choice.way != Broken)
                choice.destination = toQString(link.target.in(passage.text));
            page.choices.push_back(choice);
        }
        for (const Index target : targets.first(std::min(targets.size(), mostChoices))) {
            choice.target = target;
            choice.condition = bothConditions(condition, groupConditionOf(m_story, target));
            page.choices.push_back(choice);
        }
    }

    const Story& m_story;
    std::vector<Index> m_open;
    size_t m_embeds = 0;
    size_t m_bytes = 0;
};

} // namespace

void Walkthrough::take(const WalkChoice& choice)
{
    if (m_steps.empty() || !choice.canBeTaken())
        return;
    const size_t caller = m_steps.back().caller;
    if (choice.way == WalkChoice::Way::Back)
        goBack();
    else if (choice.way == WalkChoice::Way::Return && caller != SIZE_MAX)
        m_steps.push_back({m_steps[caller].passage, m_steps[caller].caller});
    else
        m_steps.push_back({choice.target, choice.kind == LinkKind::Detour || choice.kind == LinkKind::Embed
                                              ? m_steps.size() - 1
                                              : SIZE_MAX});
}

void Walkthrough::goBack()
{
    if (m_steps.size() > 1)
        m_steps.pop_back();
}

void Walkthrough::fitTo(const Story& story)
{
    m_steps.erase(
        std::find_if(m_steps.begin(), m_steps.end(), [&](const Step& step) { return !story.passageAt(step.passage); }),
        m_steps.end());
}

std::vector<Index> Walkthrough::route() const
{
    std::vector<Index> passages(m_steps.size());
    std::transform(m_steps.begin(), m_steps.end(), passages.begin(), std::mem_fn(&Step::passage));
    return passages;
}

WalkPage Walkthrough::page(const Story& story) const
{
    PageMaker maker(story);
    const Story::Passage* passage = story.passageAt(current());
    if (!passage)
        return {};
    maker.add(*passage, {});
    if (const size_t caller = m_steps.back().caller; caller != SIZE_MAX) {
        const Index target = m_steps[caller].passage;
        maker.page.choices.push_back({.way = WalkChoice::Way::Return,
                                      .target = target,
                                      .destination = toQString(story.passageAt(target)->name)});
    }
    return std::move(maker.page);
}

Selection selectionAlong(const Story& story, std::span<const Index> route)
{
    std::vector<Index> edges;
    for (size_t at = 1; at < route.size(); ++at) {
        // A link to a group has its edge to only one member.
        const std::string_view name = story.passageAt(route[at])->name;
        story.graph()->forEachEdgeOf(route[at - 1], [&](const Version& edge) {
            if (const Story::Passage* to = story.passageAt(edge.to);
                edge.from == route[at - 1] && to && to->name == name)
                edges.push_back(edge.element);
        });
    }
    return {{route.begin(), route.end()}, std::move(edges)};
}

QString groupConditionOf(const Story& story, Index passage)
{
    QString condition;
    if (!story.passageAt(passage)->isInGroup)
        return condition;
    const Content content(story.graph()->content({Kind::Node, passage}));
    for (const std::string_view line : textsIn(content, keys::when())) {
        if (line != "always")
            condition = bothConditions(condition, line == "once" ? QObject::tr("not seen before") : toQString(line));
    }
    return condition;
}

} // namespace skein
