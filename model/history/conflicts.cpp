#include "model/history/conflicts.h"

#include "model/duplicates/merging.h"
#include "model/editing/restoration.h"
#include "model/history/erasing.h"
#include "model/story/linking.h"
#include "storage/exchange/provenance.h"
#include <numeric>

namespace skein {

namespace {

/// A store property that says that a losing version has been dealt with.
Change settledMark(const Snapshot& graph, Kind kind, Index version, std::string& key)
{
    const Record record = graph.record(kind, version);
    key = "settled/" + record.change.id.toString() + '/' + record.stamp().toString();
    return Change{.kind = Kind::Property}.named(key);
}

/// One element's versions as a tree, each under the one that it replaced.
class Ancestry {
public:
    Ancestry(const Snapshot& graph, ElementRef element)
        : m_graph(graph), m_element(element), m_versions(graph.versionsOf(element))
    {

        m_hasChild.resize(m_versions.size());
        for (size_t at = 0; at < m_versions.size(); ++at) {
            if (const size_t parent = m_parents.emplace_back(parentOf(at)); parent != none)
                m_hasChild[parent] = true;
            m_lastForeign = isForeign(at) ? at : m_lastForeign;
        }
        for (size_t at = m_versions.size() - 1; at != none; at = m_parents[at])
            m_winnerLine.push_back(at);
    }

    void findConflicts(std::vector<Conflict>& conflicts) const
    {
        for (size_t at = 0; at + 1 < m_versions.size(); ++at) {
            if (m_hasChild[at] || (isForeign(at) && at != m_lastForeign) ||
                m_graph.stamp(row(at)) == m_graph.stamp(row(at + 1)) || isSettled(at))
                continue;
            if (const auto conflict = isForeign(at) ? foreignLoss(at) : ownLoss(at))
                conflicts.push_back(*conflict);
        }
    }

private:
    static constexpr size_t none = SIZE_MAX;

    const Version& row(size_t at) const { return m_graph.table(m_element.kind).versions[m_versions[at]]; }
    Index versionAt(size_t at) const { return at == none ? noIndex : m_versions[at]; }
    Change changeAt(size_t at) const { return m_graph.changeOf(m_element.kind, m_versions[at]); }
    Fields fieldsAt(size_t at) const { return Fields::of(m_graph, m_element.kind, versionAt(at)); }
    size_t parentOf(size_t at) const
    {
        const auto replaced = row(at).replaces();
        if (!replaced || at == 0)
            return none;
        const auto stampOf = [&](Index version) {
            return m_graph.stamp(m_graph.table(m_element.kind).versions[version]);
        };
        if (stampOf(m_versions[at - 1]) == *replaced)
            return at - 1;
        const auto older = std::span(m_versions).first(at);
        const auto after = size_t(std::ranges::upper_bound(older, *replaced, {}, stampOf) - older.begin());
        return after > 0 && stampOf(older[after - 1]) == *replaced ? after - 1 : none;
    }
    bool isForeign(size_t at) const { return m_graph.origin(row(at)).transaction == 0; }
    bool isFirst(size_t at) const { return !isForeign(at) && !row(at).namesReplaced; }
    bool isOnWinnerLine(size_t at) const
    {
        return std::binary_search(m_winnerLine.begin(), m_winnerLine.end(), at, std::greater());
    }

    bool isSettled(size_t at) const
    {
        std::string key;
        return m_graph.count(Kind::Property) > 0 &&
               m_graph.isLive(
                   m_graph.find(Kind::Property, settledMark(m_graph, m_element.kind, m_versions[at], key).id));
    }

    /// Whether one of `others` already had all that the loser changed.
    bool isContained(size_t lost, size_t base, const std::vector<size_t>& others) const
    {
        const Fields from = fieldsAt(base);
        const Fields mine = fieldsAt(lost);
        return std::any_of(others.begin(), others.end(), [&](size_t other) {
            const Fields theirs = fieldsAt(other);
            const Merge merge = Merge::of(from, mine, theirs);
            return merge.clashes.empty() && merge.merged == theirs;
        });
    }

    std::vector<size_t> laterThan(size_t at) const
    {
        std::vector<size_t> later(m_versions.size() - at - 1);
        std::iota(later.begin(), later.end(), at + 1);
        return later;
    }

    /// Where the winner's line is unknown, a version was seen if what it changed turns up after the loser.
    bool wasTakenUp(size_t at, size_t lost) const { return isContained(at, m_parents[at], laterThan(lost)); }

    size_t lastTakenUp(size_t lost) const
    {
        size_t at = m_parents[lost];
        while (at != none && !isForeign(at) && !isFirst(at) && !isSettled(at) && !wasTakenUp(at, lost))
            at = m_parents[at];
        return at;
    }

    /// The last record by another program has lost only if a record of ours went over it without naming it.
    std::optional<Conflict> foreignLoss(size_t lost) const
    {
        const auto base = std::find_if(m_winnerLine.begin(), m_winnerLine.end(), [&](size_t at) { return at < lost; });
        const auto unseen = row(m_winnerLine.back()).replaces();
        if (base == m_winnerLine.end() && unseen && *unseen >= m_graph.stamp(row(lost)))
            return std::nullopt;
        const size_t parting = base == m_winnerLine.end() ? none : *base;
        return isContained(lost, parting, laterThan(lost))
                   ? std::nullopt
                   : std::optional(Conflict{m_element, versionAt(lost), versionAt(parting)});
    }

    std::optional<Conflict> ownLoss(size_t lost) const
    {
        size_t common = lost;
        size_t oldest = lost;
        for (; common != none && !isOnWinnerLine(common); common = m_parents[common])
            oldest = common;
        if (common == none && !(isFirst(oldest) && isFirst(m_winnerLine.back()))) {
            // Whoever changed an element that we had only just made must have seen it.
            return isFirst(lost) || wasTakenUp(lost, lost)
                       ? std::nullopt
                       : std::optional(Conflict{m_element, versionAt(lost), versionAt(lastTakenUp(lost))});
        }

        const std::vector<size_t> theirs(m_winnerLine.begin(),
                                         std::find(m_winnerLine.begin(), m_winnerLine.end(), common));
        // The two sides part at the last version that was settled, or that the other side made too.
        size_t base = lost;
        while (base != common && !isSettled(base) && std::none_of(theirs.begin(), theirs.end(), [&](size_t at) {
                   return isSameButForProvenance(changeAt(at), changeAt(base));
               }))
            base = m_parents[base];
        if (base == lost || isContained(lost, base, theirs))
            return std::nullopt;
        Conflict conflict{m_element, versionAt(lost), versionAt(base)};
        const Merge merge = conflict.merge(m_graph);
        conflict.canBeRewritten =
            merge.clashes.empty() && merge.merged.exists() && m_graph.isLive(m_element) &&
            std::all_of(theirs.begin(), theirs.end(), [&](size_t at) { return m_graph.isWhole(row(at)); });
        return conflict;
    }

    const Snapshot& m_graph;
    ElementRef m_element;
    std::vector<Index> m_versions; // oldest first; the members below hold positions in it
    std::vector<size_t> m_parents;
    std::vector<bool> m_hasChild;
    std::vector<size_t> m_winnerLine; // newest first
    size_t m_lastForeign = none;
};

std::vector<ElementRef> elementsWorthChecking(const Snapshot& graph, const Conflicts* earlier)
{
    // A settlement that was undone brings back a conflict on any element.
    if (earlier && earlier->graph->table(Kind::Property).versions.size() != graph.table(Kind::Property).versions.size())
        earlier = nullptr;
    std::vector<ElementRef> elements;
    for (const Conflict& conflict : earlier ? earlier->all : std::vector<Conflict>())
        elements.push_back(conflict.element);
    for (const Kind kind : graphKinds) {
        const Column<Version>& versions = graph.table(kind).versions;
        for (size_t at = earlier ? earlier->graph->table(kind).versions.size() : 0; at < versions.size(); ++at) {
            const Version& version = versions[at];
            if (version.arrivedAfter == noIndex)
                continue;
            // Most versions simply follow the one before, and most others are both by programs that name no ancestors.
            const Version& previous = versions[version.arrivedAfter];
            const bool areForeign = graph.origin(version).transaction == 0 && graph.origin(previous).transaction == 0;
            if ((!areForeign && version.replaces() != graph.stamp(previous)) ||
                (earlier && previous.arrivedAfter != noIndex))
                elements.push_back({kind, version.element});
        }
    }
    std::sort(elements.begin(), elements.end());
    elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
    return elements;
}

/// Whether such an edge is there follows from its passage's text, so nobody is asked.
bool isBareLinkEdge(const Snapshot& graph, ElementRef element)
{
    const Column<Version>& versions = graph.table(Kind::Edge).versions;
    return element.kind == Kind::Edge && std::ranges::all_of(graph.versionsOf(element), [&](Index version) {
               const Version& edge = versions[version];
               return edge.deleted || (isLinkEdge(graph, edge) && edge.content().begin() == ContentView::end());
           });
}

void addSettlement(Restoration& restoration, const Snapshot& graph, const Conflict& conflict, const Fields& result)
{
    const ElementRef element = conflict.element;
    restoration.change(graph.stateOf(element), Fields::of(graph, element.kind, graph.winner(element)), result);
    if (result.exists())
        restoration.bringBackAttachments(element);
    std::string key;
    const Change mark = settledMark(graph, element.kind, conflict.lost, key);
    restoration.change(mark.asDeletion(), mark);
}

bool isStillOpen(const Snapshot& graph, const Conflict& conflict)
{
    std::vector<Conflict> present;
    Ancestry(graph, conflict.element).findConflicts(present);
    return std::ranges::contains(present, conflict);
}

} // namespace

Merge Conflict::merge(const Snapshot& graph) const
{
    return Merge::of(Fields::of(graph, element.kind, base), Fields::of(graph, element.kind, lost),
                     Fields::of(graph, element.kind, graph.winner(element)));
}

Record Conflict::keptRecord(const Snapshot& graph) const
{
    const ElementRef kept = deletedNode == noIndex ? element : ElementRef{Kind::Node, deletedNode};
    return graph.record(kept.kind, graph.winner(kept));
}

Conflicts Conflicts::of(const SnapshotPtr& graph, const Conflicts* earlier)
{
    Conflicts conflicts{graph, {}};
    for (const ElementRef element : elementsWorthChecking(*graph, earlier)) {
        if (element.kind == Kind::Vector ? bool(graph->ownerOf(element)) : !isBareLinkEdge(*graph, element))
            Ancestry(*graph, element).findConflicts(conflicts.all);
    }
    for (const Index edge : graph->edgesOfDeletedNodes()) {
        const Index latest = graph->winner({Kind::Edge, edge});
        const Version& version = graph->table(Kind::Edge).versions[latest];
        const Index node = graph->isLive({Kind::Node, version.from}) ? version.to : version.from;
        if (graph->isWhole(version) &&
            graph->isWhole(graph->table(Kind::Node).versions[graph->winner({Kind::Node, node})]))
            conflicts.all.push_back({{Kind::Edge, edge},
                                     latest,
                                     noIndex,
                                     node,
                                     liveHeirOf(*graph, graph->uuid({Kind::Node, version.from})) &&
                                         liveHeirOf(*graph, graph->uuid({Kind::Node, version.to}))});
    }
    const Erasures erased = conflicts.all.empty() ? Erasures() : requestedErasures(*graph);
    std::erase_if(conflicts.all, [&](const Conflict& conflict) {
        const auto cutOff = erased.cutOffs.find(graph->uuid(conflict.element));
        return cutOff != erased.cutOffs.end() && conflict.lostRecord(*graph).stamp() <= cutOff->second;
    });
    return conflicts;
}

std::vector<Conflict> Conflicts::toRewrite(const std::vector<Name>& ownWriters) const
{
    std::vector<Conflict> ours;
    for (const Conflict& conflict : all) {
        const auto isOwn = [&](const Record& record) {
            return std::count(ownWriters.begin(), ownWriters.end(), record.origin.writer) > 0;
        };
        // An edge follows a merge on the device of whoever made either. Both write the same.
        const bool isOurs = isOwn(conflict.lostRecord(*graph)) ||
                            (conflict.deletedNode != noIndex && isOwn(conflict.keptRecord(*graph)));
        if (conflict.canBeRewritten && isOurs && (ours.empty() || ours.back().element != conflict.element))
            ours.push_back(conflict);
    }
    return ours;
}

Edit settleEdit(const Conflicts& conflicts, const Conflict& conflict, Settling settling,
                const std::optional<Fields>& merged)
{
    return [seen = conflicts.graph, conflict, settling, merged](const Snapshot& graph) -> Result<ChangeSet> {
        const ElementRef element = conflict.element;
        if (graph.winner(element) != seen->winner(element))
            return Error{ErrorCode::BadInput,
                         QObject::tr("It has just been changed again. Look at the conflict once more.")};
        Restoration restoration(graph, OnClash::Overwrite);
        if (conflict.deletedNode == noIndex) {
            const Merge merge = conflict.merge(graph);
            const Fields winner = Fields::of(graph, element.kind, graph.winner(element));
            // Only what clashes is a choice; the loser's other changes are kept either way.
            const Fields chosen = settling == Settling::KeepLoser
                                      ? merge.favouring(Fields::of(graph, element.kind, conflict.lost))
                                  : merge.clashes.empty() ? winner
                                                          : merge.merged;
            addSettlement(restoration, graph, conflict, merged.value_or(chosen));
        } else if (settling == Settling::KeepLoser) {
            restoration.bringBack({Kind::Node, conflict.deletedNode});
        } else {
            restoration.change(graph.changeOf(Kind::Edge, conflict.lost), graph.stateOf(element));
        }
        return restoration.finish();
    };
}

Result<std::vector<ElementRef>> rewriteLostEdits(Store& store, const Conflicts* known)
{
    std::vector<ElementRef> rewritten;
    for (Conflicts conflicts = Conflicts::of(store.snapshot(), known);;
         conflicts = Conflicts::of(store.snapshot(), &conflicts)) {
        const std::vector<Conflict> ours = conflicts.toRewrite(store.ownWriters());
        if (ours.empty())
            return rewritten;
        const Name author = ours[0].lostRecord(*conflicts.graph).origin.author;
        const Edit edit = [&](const Snapshot& graph) {
            Restoration restoration(graph, OnClash::Overwrite);
            ChangeSet followed;
            for (const Conflict& conflict : ours) {
                const bool isLateEdge = conflict.deletedNode != noIndex;
                if (conflict.lostRecord(graph).origin.author != author ||
                    !(isLateEdge ? graph.winner(conflict.element) == conflict.lost : isStillOpen(graph, conflict)))
                    continue;
                if (isLateEdge)
                    followMerges(followed, graph, conflict.lostRecord(graph).change);
                else
                    addSettlement(restoration, graph, conflict, conflict.merge(graph).merged);
                rewritten.push_back(conflict.element);
            }
            for (const Change& change : followed.changes())
                restoration.change(change,
                                   Fields::of(graph, change.kind, graph.winner(graph.find(change.kind, change.id))),
                                   Fields(change));
            return restoration.finish();
        };
        SKEIN_LET(commit, commitEdit(store, edit, author));
        if (commit.written.isEmpty())
            return rewritten;
    }
}

} // namespace skein
