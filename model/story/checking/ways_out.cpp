#include "model/story/checking/ways_out.h"
#include "storage/graph/buckets.h"

#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

using PassageMarks = std::vector<uint8_t>; // by node

/// Pairs of nodes, listed by the first of each.
class PassagePairs {
public:
    using Pairs = std::vector<std::pair<Index, Index>>;

    PassagePairs(const Pairs& pairs, size_t nodeCount, bool isReversed)
        : m_ends(nodeCount, [&](const auto& put) {
              for (const auto& [from, to] : pairs)
                  isReversed ? put(to, from) : put(from, to);
          })
    {
    }

    /// Marks `start` and all that it leads to through unmarked nodes, and returns those.
    std::vector<Index> spread(std::vector<Index> start, PassageMarks& marks) const
    {
        for (const Index node : start)
            marks[node] = true;
        for (size_t done = 0; done < start.size(); ++done) {
            for (const Index end : m_ends[start[done]]) {
                if (std::exchange(marks[end], true) == 0)
                    start.push_back(end);
            }
        }
        return start;
    }

private:
    Buckets<Index> m_ends;
};

absl::flat_hash_set<std::string_view> widgetsWithLinks(const Story& story)
{
    absl::flat_hash_set<std::string_view> names;
    for (const Story::Passage& passage : story.passages()) {
        const Markup& markup = *passage.markup;
        for (size_t at = 0; at < markup.macrosDefined.size() && !markup.links.empty(); ++at)
            names.insert(markup.macrosDefined[at].in(passage.text));
    }
    return names;
}

bool usesAnyOf(const absl::flat_hash_set<std::string_view>& widgets, const Story::Passage& passage)
{
    return !widgets.empty() && std::ranges::any_of(passage.markup->hidden, [&](const Markup::Hidden& hidden) {
        const std::string_view code = hidden.span.in(passage.text);
        return code.starts_with("<<") && widgets.contains(code.substr(2, code.find_first_of(" \t\n>") - 2));
    });
}

/// The sets without a way out, among the nodes that `isFree` leaves.
std::vector<std::vector<Index>> closedSets(const Story& story, const PassagePairs& ahead, const PassagePairs& behind,
                                           const PassageMarks& isFree)
{
    // A search backwards that starts later than another cannot lead into it, so the last to start is in a closed set.
    std::vector<Index> starts;
    PassageMarks seen = isFree;
    for (const Story::Passage& passage : story.passages()) {
        if (passage.isReachable && seen[passage.node] == 0)
            starts.push_back(behind.spread({passage.node}, seen)[0]);
    }
    std::vector<std::vector<Index>> sets;
    PassageMarks leadsToASet = isFree;
    seen = isFree;
    for (auto start = starts.rbegin(); start != starts.rend(); ++start) {
        if (leadsToASet[*start] != 0)
            continue;
        behind.spread({*start}, leadsToASet);
        sets.push_back(ahead.spread({*start}, seen));
    }
    return sets;
}

} // namespace

WaysOut WaysOut::of(const Story& story)
{
    if (story.passages().empty())
        return {};
    const size_t nodeCount = story.graph()->indexLimit(Kind::Node);
    const auto widgets = widgetsWithLinks(story);
    PassagePairs::Pairs moves;
    PassagePairs::Pairs embeds;
    std::vector<Index> leading; // on, or to an ending
    std::vector<Index> exits;
    PassageMarks isPlayed(nodeCount); // and not only embedded
    for (const Index entry : story.entries())
        isPlayed[entry] = true;
    for (const Story::Passage& passage : story.passages()) {
        // A Yarn group hands back to the game, which picks the next of its nodes.
        bool isExit = passage.isEnding || passage.isInGroup || passage.markup->stops || usesAnyOf(widgets, passage);
        bool movesOn = false;
        for (const Link& link : passage.markup->links) {
            const auto targets = story.targetsOf(passage, link);
            const bool comesBack = link.kind == LinkKind::Embed || link.kind == LinkKind::Detour;
            if (targets.size() == 1) {
                (comesBack ? embeds : moves).emplace_back(passage.node, targets[0]);
                isPlayed[targets[0]] |= !comesBack;
                movesOn |= !comesBack;
            } else {
                isExit |= link.kind != LinkKind::External;
            }
        }
        if (isExit || movesOn)
            leading.push_back(passage.node);
        if (isExit || passage.markup->mayRunOut)
            exits.push_back(passage.node);
    }

    WaysOut ways;
    PassageMarks leadsOn(nodeCount);
    PassagePairs(embeds, nodeCount, true).spread(std::move(leading), leadsOn);
    for (const Story::Passage& passage : story.passages()) {
        if (leadsOn[passage.node] != 0)
            continue;
        exits.push_back(passage.node);
        if (passage.isReachable && !passage.isSpecial && isPlayed[passage.node] != 0)
            ways.deadEnds.push_back(passage.node);
    }
    std::ranges::copy_if(embeds, std::back_inserter(moves),
                         [&](const auto& embed) { return leadsOn[embed.second] != 0; });
    const PassagePairs behind(moves, nodeCount, true);
    PassageMarks isFree(nodeCount);
    behind.spread(std::move(exits), isFree);
    ways.closedLoops = closedSets(story, PassagePairs(moves, nodeCount, false), behind, isFree);
    return ways;
}

} // namespace skein
