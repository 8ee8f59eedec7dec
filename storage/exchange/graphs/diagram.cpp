#include "storage/exchange/graphs/diagram.h"

#include <map>
#include <set>

namespace skein {

Diagram::Diagram(const Snapshot& graph, Spot usualSize, double spread)
    : m_graph(graph), m_looks(graph), m_usualSize(usualSize), m_spread(spread),
      m_isGrouped(graph.indexLimit(Kind::Node))
{
    size_t sized = 0;
    graph.forEachLive(Kind::Node,
                      [&](const Version& node) { sized += lookOf({Kind::Node, node.element}).size.has_value(); });
    if (2 * sized >= graph.count(Kind::Node))
        m_spread = 1;
    nestGroups();
    measureGroups();
}

void Diagram::nestGroups()
{
    // Deeper groups stand beside the others, so that the file stays within what readers accept.
    constexpr int deepest = 100;
    std::map<Uuid, std::pair<size_t, int>> placeAndDepth;
    std::set<std::string> taken;
    for (NodeGroup& saved : NodeGroup::allOf(m_graph)) {
        const bool keepsKey = !saved.key.empty() && !m_graph.isLive(m_graph.find(Kind::Node, saved.key)) &&
                              taken.insert(saved.key).second;
        const auto [parent, depth] = saved.parent ? placeAndDepth.at(*saved.parent) : std::pair(size_t(0), deepest);
        placeAndDepth[saved.id] = {m_groups.size(), depth < deepest ? depth + 1 : 0};
        (depth < deepest ? m_groups[parent].inner : m_outermost).push_back(m_groups.size());
        std::string id = keepsKey ? saved.key : saved.id.toString();
        Group& group = m_groups.emplace_back(Group{std::move(saved), std::move(id)});
        for (const Uuid& member : group.saved.members) {
            if (const ElementRef node = m_graph.find(Kind::Node, member);
                m_graph.isLive(node) && !m_isGrouped[node.index]) {
                m_isGrouped[node.index] = true;
                group.nodes.push_back(node.index);
            }
        }
    }
}

void Diagram::measureGroups()
{
    constexpr double margin = 24;
    for (auto group = m_groups.rbegin(); group != m_groups.rend(); ++group) {
        std::optional<CardBox> content;
        const auto include = [&](const std::optional<CardBox>& box) {
            if (box)
                content = content.value_or(*box).joinedWith(*box);
        };
        for (const Uuid& member : group->saved.members)
            include(boxOf(lookOf(m_graph.find(Kind::Node, member))));
        for (const size_t inner : group->inner)
            include(m_groups[inner].box);
        group->box = boxOf(group->saved.look);
        if (content && !(group->box && group->box->contains(*content)))
            group->box = {{content->low.x - margin, content->low.y - 2 * margin},
                          {content->high.x + margin, content->high.y + margin}};
    }
}

std::optional<CardBox> Diagram::boxOf(const Look& node) const
{
    if (!node.centre)
        return std::nullopt;
    return CardBox::around({node.centre->x * m_spread, node.centre->y * m_spread}, node.size.value_or(m_usualSize));
}

void Diagram::walk(const Visitor& visitor) const
{
    for (Index node = 0; node < m_isGrouped.size(); ++node) {
        if (!m_isGrouped[node] && m_graph.isLive({Kind::Node, node}) && !visitor.node(node))
            return;
    }
    for (const size_t group : m_outermost) {
        if (!walk(m_groups[group], visitor))
            return;
    }
}

bool Diagram::walk(const Group& group, const Visitor& visitor) const
{
    visitor.enter(group);
    const bool goesOn = std::all_of(group.nodes.begin(), group.nodes.end(), visitor.node) &&
                        std::all_of(group.inner.begin(), group.inner.end(),
                                    [&](size_t inner) { return walk(m_groups[inner], visitor); });
    visitor.leave();
    return goesOn;
}

} // namespace skein
