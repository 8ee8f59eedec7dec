#include "model/story/writing/renaming.h"

#include "model/story/writing/passage_edits.h"
#include "model/story/writing/redraft.h"
#include "storage/wording.h"

namespace skein {

namespace {

/// A few words on either side, within the line.
TextSpan surroundingsOf(TextSpan span, std::string_view text)
{
    constexpr size_t reach = 24;
    const auto isInside = [&](size_t at) { return (uint8_t(text[at]) & 0xc0) == 0x80; };
    TextSpan around = span;
    while (around.begin > 0 && text[around.begin - 1] != '\n' &&
           (span.begin - around.begin < reach || isInside(around.begin)))
        --around.begin;
    while (around.end < text.size() && text[around.end] != '\n' &&
           (around.end - span.end < reach || isInside(around.end)))
        ++around.end;
    return around;
}

size_t timesNamed(const Markup& markup, std::string_view name)
{
    return size_t(std::ranges::count(markup.links, name, &Link::name) +
                  std::ranges::count(markup.mentions, name, &Mention::name));
}

class Renamer {
public:
    Renamer(const Story& story, const Renaming::Request& request)
        : m_story(story), m_request(request), m_former(story.passageAt(request.passage)->name), m_redraft(story)
    {
    }

    Result<Renaming> plan()
    {
        const auto namesakes = m_story.named(m_former);
        const bool movesAll = namesakes.size() == 1 || std::ranges::all_of(namesakes, [&](Index node) {
                                  return m_story.passageAt(node)->isInGroup;
                              });
        for (const Index node : movesAll ? namesakes : std::span(&m_request.passage, 1)) {
            m_redraft.set(node, keys::name(), Value::text(m_request.name));
            ++m_plan.headers;
        }
        for (size_t at = 0; movesAll && !m_former.empty() && at < m_story.passages().size(); ++at)
            SKEIN_TRY(renameIn(m_story.passages()[at]));
        m_redraft.addTo(m_plan.changes);
        // A start that was known only by its name stays the start.
        if (m_story.start() != noIndex && movesAll && m_story.passageAt(m_story.start())->name == m_former) {
            StoryFacts facts = m_story.facts().value_or(StoryFacts());
            facts.start = m_story.graph()->uuid({Kind::Node, m_story.start()});
            facts.addTo(m_plan.changes);
        }
        return std::move(m_plan);
    }

private:
    void note(Index passage, std::string_view text, TextSpan shown, TextSpan target, const std::string& spelled)
    {
        m_plan.references.push_back(
            {passage, std::string(shown.in(text)),
             std::string(shown.in(text)).replace(target.begin - shown.begin, target.end - target.begin, spelled)});
    }

    Status renameIn(const Story::Passage& passage)
    {
        if (passage.isInGroup)
            renameInConditions(passage.node);
        const size_t count = timesNamed(*passage.markup, m_former);
        if (count == 0)
            return {};
        for (const Link& link : passage.markup->links) {
            if (link.name != m_former)
                continue;
            std::string spelled = spelledFor(link.quoting, m_request.name);
            m_plan.touchesLabels |= link.showsTarget;
            if (link.showsTarget && m_request.keepsLabels) {
                const std::string quote(link.quoting == Quoting::Bare ? 0 : 1, passage.text[link.target.end]);
                spelled.insert(0, std::string(link.target.in(passage.text))
                                      .append(quote)
                                      .append(quote.empty() ? "->" : ", ")
                                      .append(quote));
            }
            const bool isShort = link.whole.end - link.whole.begin < 200;
            note(passage.node, passage.text, isShort ? link.whole : surroundingsOf(link.target, passage.text),
                 link.target, spelled);
            m_redraft.replace(passage.node, link.target, spelled);
        }
        for (const Mention& mention : passage.markup->mentions) {
            if (mention.name != m_former)
                continue;
            const std::string spelled = spelledFor(mention.quoting, m_request.name);
            note(passage.node, passage.text, surroundingsOf(mention.target, passage.text), mention.target, spelled);
            m_redraft.replace(passage.node, mention.target, spelled);
        }
        if (timesNamed(Markup::of(m_redraft.textOf(passage.node), m_story.dialect()), m_request.name) !=
            count + timesNamed(*passage.markup, m_request.name))
            return Error{
                ErrorCode::BadInput,
                QObject::tr(
                    "The links in %1 cannot hold this name. Leave out brackets, bars, arrows and spaces at its ends.")
                    .arg(inQuotes(passage.name))};
        return {};
    }

    void renameInConditions(Index passage)
    {
        const size_t known = m_plan.references.size();
        std::vector<Value> conditions;
        for (std::string command : conditionCommandsOf(m_story.graph()->content({Kind::Node, passage}))) {
            const std::vector<Mention> mentions = Markup::of(command, Dialect::Yarn).mentions;
            const auto inner = [&] { return TextSpan(command.find(' ') + 1, command.size() - 2); };
            for (auto mention = mentions.rbegin(); mention != mentions.rend(); ++mention) {
                if (mention->name != m_former)
                    continue;
                note(passage, command, inner(), mention->target, m_request.name);
                command.replace(mention->target.begin, mention->target.end - mention->target.begin, m_request.name);
            }
            conditions.push_back(Value::text(inner().in(command)));
        }
        if (m_plan.references.size() > known)
            m_redraft.set(passage, keys::when(), Value::ofItems(ValueKind::List, conditions));
    }

    const Story& m_story;
    const Renaming::Request& m_request;
    std::string_view m_former;
    Redraft m_redraft;
    Renaming m_plan;
};

} // namespace

Result<Renaming> Renaming::plan(const Story& story, const Request& request)
{
    if (!story.passageAt(request.passage))
        return passageIsGone();
    SKEIN_TRY(checkNewName(story, request.name));
    return Renamer(story, request).plan();
}

} // namespace skein
