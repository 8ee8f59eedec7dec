#include "model/views/grouping.h"

#include "storage/wording.h"

#include <map>

namespace skein {

namespace {

/// Apart from the group, so that folding never undoes a colleague's change of its members.
std::string foldKey(const Uuid& group)
{
    return "folded/" + group.toString();
}

/// Changes a list of groups, and writes only those that have changed.
void editGroups(Document& document, const QString& step,
                const std::function<void(const Snapshot&, std::vector<NodeGroup>&)>& change)
{
    document.views().edit(step, [change](const Snapshot& graph) -> Result<ChangeSet> {
        std::vector<NodeGroup> groups = NodeGroup::allOf(graph);
        std::map<Uuid, bool> hadContent;
        for (const NodeGroup& group : groups) {
            hadContent[group.id] = !group.members.empty();
            if (group.parent)
                hadContent[*group.parent] = true;
        }
        change(graph, groups);
        std::set<Uuid> parents;
        for (const NodeGroup& group : groups)
            parents.insert(group.parent.value_or(Uuid()));
        ChangeSet changes;
        for (const NodeGroup& group : groups) {
            if (!group.members.empty() || parents.contains(group.id) || !hadContent[group.id]) {
                group.addTo(changes);
                hadContent.erase(group.id);
            }
        }
        for (const auto& gone : hadContent) {
            changes.remove(Kind::View, NodeGroup::keyOf(gone.first));
            changes.remove(Kind::View, foldKey(gone.first));
        }
        return changes;
    });
}

std::set<Uuid> idsOfNodes(const Snapshot& graph, const Selection& nodes)
{
    std::set<Uuid> ids;
    for (const Index node : nodes.nodes())
        ids.insert(graph.uuid({Kind::Node, node}));
    return ids;
}

} // namespace

void groupNodes(Document& document, const QString& name, const Selection& nodes)
{
    editGroups(document, QObject::tr("Group as %1").arg(inQuotes(name)),
               [name, nodes](const Snapshot& graph, std::vector<NodeGroup>& groups) {
                   std::set<Uuid> loose = idsOfNodes(graph, nodes);
                   std::set<Uuid> touched;
                   std::set<Uuid> partlyOutside;
                   for (auto group = groups.rbegin(); group != groups.rend(); ++group) {
                       for (const Uuid& member : group->members) {
                           if (loose.contains(member) || graph.isLive(graph.find(Kind::Node, member)))
                               (loose.contains(member) ? touched : partlyOutside).insert(group->id);
                       }
                       for (std::set<Uuid>* marked : {&touched, &partlyOutside}) {
                           if (group->parent && marked->contains(group->id))
                               marked->insert(*group->parent);
                       }
                   }
                   const auto isWhole = [&](const std::optional<Uuid>& id) {
                       return id && touched.contains(*id) && !partlyOutside.contains(*id);
                   };
                   NodeGroup made{.id = Uuid::random(), .name = name.toStdString()};
                   std::set<std::optional<Uuid>> surroundings;
                   for (NodeGroup& group : groups) {
                       const bool goesInside = isWhole(group.id);
                       std::erase_if(group.members, [&](const Uuid& member) {
                           if (loose.erase(member) == 0 || goesInside)
                               return false;
                           made.members.push_back(member);
                           surroundings.insert(group.id);
                           return true;
                       });
                       if (goesInside && !isWhole(group.parent))
                           surroundings.insert(std::exchange(group.parent, made.id));
                   }
                   if (loose.empty() && surroundings.size() == 1)
                       made.parent = *surroundings.begin();
                   made.members.insert(made.members.end(), loose.begin(), loose.end());
                   groups.push_back(made);
               });
}

void moveToGroup(Document& document, const QString& step, const Selection& nodes, const std::optional<Uuid>& target)
{
    editGroups(document, step, [nodes, target](const Snapshot& graph, std::vector<NodeGroup>& groups) {
        const std::set<Uuid> ids = idsOfNodes(graph, nodes);
        for (NodeGroup& group : groups) {
            std::erase_if(group.members, [&](const Uuid& member) { return ids.contains(member); });
            if (group.id == target)
                group.members.insert(group.members.end(), ids.begin(), ids.end());
        }
    });
}

void renameGroup(Document& document, const Uuid& id, const QString& name)
{
    editGroups(document, QObject::tr("Rename to %1").arg(inQuotes(name)),
               [id, name](const Snapshot&, std::vector<NodeGroup>& groups) {
                   for (NodeGroup& group : groups)
                       group.name = group.id == id ? name.toStdString() : group.name;
               });
}

void dissolveGroup(Document& document, const QString& step, const Uuid& id)
{
    editGroups(document, step, [id](const Snapshot&, std::vector<NodeGroup>& groups) {
        const auto found =
            std::find_if(groups.begin(), groups.end(), [&](const NodeGroup& one) { return one.id == id; });
        if (found == groups.end())
            return;
        const NodeGroup gone = std::move(*found);
        groups.erase(found);
        for (NodeGroup& group : groups) {
            group.parent = group.parent == id ? gone.parent : group.parent;
            if (group.id == gone.parent)
                group.members.insert(group.members.end(), gone.members.begin(), gone.members.end());
        }
    });
}

void foldGroups(Document& document, const QString& step, const std::vector<Uuid>& groups, bool folds)
{
    document.views().edit(step, [groups, folds](const Snapshot&) -> Result<ChangeSet> {
        ChangeSet changes;
        for (const Uuid& group : groups)
            changes.add(Change{.kind = Kind::View, .deleted = !folds}.named(foldKey(group)));
        return changes;
    });
}

bool isFolded(const Snapshot& graph, const Uuid& group)
{
    return graph.isLive(graph.find(Kind::View, foldKey(group)));
}

} // namespace skein
