#include "model/story/checking/checks.h"

#include "model/find/text_folding.h"
#include "model/story/checking/ways_out.h"
#include "storage/exchange/story/markup/scanner.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

using FindingCode = StoryFinding::Code;
using StoryFindings = std::vector<StoryFinding>;

std::string looseName(std::string_view name)
{
    std::string loose = folded(name);
    std::erase(loose, ' ');
    return loose;
}

void checkLinks(const Story& story, StoryFindings& findings)
{
    absl::flat_hash_map<std::string, Index> byLooseName;
    for (const Story::Passage& passage : story.passages()) {
        for (const Link& link : passage.markup->links) {
            if (story.isComputed(passage, link))
                findings.push_back({FindingCode::ComputedJump, passage.node, link.target,
                                    std::string(markup::shortened(link.target.in(passage.text), 200))});
            if (!story.isBroken(passage, link))
                continue;
            for (size_t at = byLooseName.empty() ? 0 : story.passages().size(); at < story.passages().size(); ++at)
                byLooseName.try_emplace(looseName(story.passages()[at].name), story.passages()[at].node);
            findings.push_back({FindingCode::BrokenLink, passage.node, link.target, link.name});
            if (const auto near = byLooseName.find(looseName(link.name)); near != byLooseName.end())
                findings.back().others = {near->second};
        }
    }
}

void checkPassages(const Story& story, StoryFindings& findings)
{
    Index first = noIndex;
    for (const Story::Passage& passage : story.passages()) {
        const auto namesakes = story.named(passage.name);
        if (namesakes.size() > 1 && namesakes[0] == passage.node && std::ranges::any_of(namesakes, [&](Index node) {
                return !story.passageAt(node)->isInGroup && !story.passageAt(node)->isCode;
            }))
            findings.push_back(
                {FindingCode::DuplicateName, passage.node, {}, {}, {namesakes.begin(), namesakes.end()}});
        if (passage.isSpecial)
            continue;
        first = first == noIndex ? passage.node : first;
        // Without a start every passage would be blamed. A group is blamed once.
        if (!passage.isReachable && !story.entries().empty() && (!passage.isInGroup || namesakes[0] == passage.node))
            findings.push_back({FindingCode::Unreachable, passage.node});
    }
    if (story.entries().empty() && first != noIndex)
        findings.push_back({FindingCode::NoStart, first});
}

/// Scripts are not parsed, so any word in one may be a variable that it sets.
absl::flat_hash_set<std::string_view> wordsInScripts(const Story& story)
{
    absl::flat_hash_set<std::string_view> words;
    const auto add = [&](std::string_view code) {
        for (size_t begin = 0, end = 0; begin < code.size(); begin = ++end) {
            while (end < code.size() && markup::isWordByte(code[end]))
                ++end;
            words.insert(code.substr(begin, end - begin));
        }
    };
    for (const Story::Passage& passage : story.passages()) {
        if (passage.isCode &&
            std::ranges::contains(passageTags(story.graph()->content({Kind::Node, passage.node})), "script"))
            add(passage.text);
    }
    return words;
}

void checkVariables(const Story& story, StoryFindings& findings)
{
    absl::flat_hash_set<std::string_view> set = {"args"}; // which SugarCube gives to a widget
    for (const Story::Passage& passage : story.passages()) {
        for (const VariableUse& use : passage.markup->variables) {
            if (use.isSet)
                set.insert(use.name.in(passage.text));
        }
    }
    std::optional<absl::flat_hash_set<std::string_view>> scripted;
    const std::string sigil = story.dialect() == Dialect::Chapbook ? "" : "$";
    for (const Story::Passage& passage : story.passages()) {
        absl::flat_hash_set<std::string> told;
        const auto check = [&](std::string_view name, TextSpan span) {
            if (set.contains(name))
                return;
            if (!scripted)
                scripted = wordsInScripts(story);
            if (!scripted->contains(name) && told.emplace(name).second)
                findings.push_back({FindingCode::UnsetVariable, passage.node, span, sigil + std::string(name)});
        };
        for (const VariableUse& use : passage.markup->variables)
            check(use.name.in(passage.text), use.name);
        if (!passage.isInGroup)
            continue;
        for (const std::string& command : conditionCommandsOf(story.graph()->content({Kind::Node, passage.node}))) {
            for (const VariableUse& use : Markup::of(command, Dialect::Yarn).variables)
                check(use.name.in(command), {});
        }
    }
}

/// Findings of one passage mostly follow each other down its text, so counting goes on from the last.
void numberLines(const Story& story, StoryFindings& findings)
{
    const StoryFinding* last = nullptr;
    for (StoryFinding& finding : findings) {
        if (finding.span == TextSpan())
            continue;
        const bool goesOn = last && last->passage == finding.passage && last->span.begin <= finding.span.begin;
        const TextSpan passed(goesOn ? last->span.begin : 0, finding.span.begin);
        finding.line = (goesOn ? last->line : 1) +
                       size_t(std::ranges::count(passed.in(story.passageAt(finding.passage)->text), '\n'));
        last = &finding;
    }
}

} // namespace

std::string_view StoryFinding::codeName() const
{
    static constexpr std::array<std::string_view, 8> names = {"broken-link",    "duplicate-name", "no-start",
                                                              "unreachable",    "closed-loop",    "dead-end",
                                                              "unset-variable", "computed-jump"};
    return names[size_t(code)];
}

StoryChecks StoryChecks::of(StoryPtr story)
{
    StoryChecks checks{std::move(story)};
    const Story& checked = *checks.story;
    const auto nameOf = [&](Index node) { return checked.passageAt(node)->name; };
    StoryFindings& findings = checks.findings;
    checkLinks(checked, findings);
    checkPassages(checked, findings);
    checkVariables(checked, findings);
    WaysOut ways = WaysOut::of(checked);
    for (const Index passage : ways.deadEnds)
        findings.push_back({FindingCode::DeadEnd, passage});
    for (std::vector<Index>& loop : ways.closedLoops) {
        std::ranges::sort(loop, {}, nameOf);
        const Index first = loop[0];
        findings.push_back({FindingCode::Loop, first, {}, {}, std::move(loop)});
    }
    std::ranges::stable_sort(findings, {},
                             [&](const StoryFinding& one) { return std::pair(one.code, nameOf(one.passage)); });
    numberLines(checked, findings);
    checks.computedJumps = size_t(std::ranges::count(findings, FindingCode::ComputedJump, &StoryFinding::code));
    return checks;
}

QString StoryChecks::titleOf(const StoryFinding& finding) const
{
    static constexpr std::array titles = {QT_TRANSLATE_NOOP("QObject", "Broken link"),
                                          QT_TRANSLATE_NOOP("QObject", "Duplicate name"),
                                          QT_TRANSLATE_NOOP("QObject", "No start"),
                                          QT_TRANSLATE_NOOP("QObject", "Unreachable"),
                                          QT_TRANSLATE_NOOP("QObject", "Loop with no way out"),
                                          QT_TRANSLATE_NOOP("QObject", "Dead end"),
                                          QT_TRANSLATE_NOOP("QObject", "Variable never set"),
                                          QT_TRANSLATE_NOOP("QObject", "Computed jump")};
    return QObject::tr(titles.at(size_t(finding.code)));
}

QString StoryChecks::messageOf(const StoryFinding& finding) const
{
    const QString name = inQuotes(story->passageAt(finding.passage)->name);
    const QString subject = inQuotes(finding.subject);
    switch (finding.code) {
    case FindingCode::BrokenLink:
        return QObject::tr("%1 links to %2, which does not exist.").arg(name, subject);
    case FindingCode::DuplicateName:
        return QObject::tr("%1 passages are called %2.").arg(groupedNumber(finding.others.size()), name);
    case FindingCode::NoStart:
        return QObject::tr("No passage is marked as the start or as an entry.");
    case FindingCode::Unreachable:
        return QObject::tr("No route leads to %1.").arg(name);
    case FindingCode::Loop:
        return finding.others.size() == 1
                   ? QObject::tr("%1 leads only to itself.").arg(name)
                   : counted(finding.others.size() - 1, QObject::tr("%2 and %1 other passage lead only to each other."),
                             QObject::tr("%2 and %1 other passages lead only to each other."))
                         .arg(name);
    case FindingCode::DeadEnd:
        return QObject::tr("%1 leads nowhere, and is not marked as an ending.").arg(name);
    case FindingCode::UnsetVariable:
        return QObject::tr("%1 reads %2, which no passage sets.").arg(name, subject);
    case FindingCode::ComputedJump:
        break;
    }
    return QObject::tr("%1 goes to wherever %2 says.").arg(name, subject);
}

QString StoryChecks::adviceOn(const StoryFinding& finding) const
{
    switch (finding.code) {
    case FindingCode::BrokenLink:
        return finding.others.empty() ? QObject::tr("Create the passage, or correct the link.")
                                      : QObject::tr("Did you mean %1? Capitals, accents and spaces count.")
                                            .arg(inQuotes(story->passageAt(finding.others[0])->name));
    case FindingCode::DuplicateName:
        return story->dialect() == Dialect::Yarn
                   ? QObject::tr("Rename all but one, or give each a “when” header to make them a group.")
                   : QObject::tr("The game will use only one of them. Rename or delete the others.");
    case FindingCode::NoStart:
        return QObject::tr("Mark where the game may begin, and Skein can tell which passages no route leads to.");
    case FindingCode::Unreachable:
        return QObject::tr("Link to it, or mark it as an entry if the game or a script goes there.") +
               (computedJumps == 0
                    ? QString()
                    : u' ' + counted(computedJumps, QObject::tr("The story has %1 computed jump, which may lead here."),
                                     QObject::tr("The story has %1 computed jumps, which may lead here.")));
    case FindingCode::Loop:
        return QObject::tr("Add a link out, or mark one of them as an ending.");
    case FindingCode::DeadEnd:
        return QObject::tr("Add a link, or mark it as an ending.");
    case FindingCode::UnsetVariable:
        return QObject::tr("Check its spelling, or set it before it is read.");
    case FindingCode::ComputedJump:
        break;
    }
    return QObject::tr("This is no fault. Skein runs nothing, so it cannot tell where the jump leads.");
}

} // namespace skein
