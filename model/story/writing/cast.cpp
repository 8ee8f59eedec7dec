#include "model/story/writing/cast.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/story/story_watch.h"
#include "model/story/writing/text_search.h"
#include "model/views/exploring.h"
#include "storage/wording.h"

namespace skein {

namespace {

Name tieType()
{
    static const Name type("appears in");
    return type;
}

/// Two writers who make the same tie make the same edge.
void addTie(ChangeSet& changes, const Uuid& member, const Uuid& scene)
{
    const Uuid id = Uuid::fromHash(packing::bytesOf(std::array{member, scene}), hashBytes(tieType().text()));
    changes.add(Change{Kind::Edge, false, tieType(), id, member, scene});
}

/// An edge of any type ties a member to a passage.
Selection scenesOf(const Snapshot& graph, Index member)
{
    std::vector<Index> scenes;
    graph.forEachEdgeOf(member, [&](const Version& edge) {
        if (isLivePassage(graph, edge.otherEnd(member)))
            scenes.push_back(edge.otherEnd(member));
    });
    return {std::move(scenes), {}};
}

} // namespace

Name labelOf(CastRole role)
{
    static const std::array labels = {Name("Character"), Name("Place"), Name("Item")};
    return labels[size_t(role)];
}

std::optional<CastRole> roleOf(const Snapshot& graph, Index node)
{
    std::optional<CastRole> found;
    if (!graph.isLive({Kind::Node, node}) || isLivePassage(graph, node))
        return found;
    graph.content({Kind::Node, node}).forEachLabel([&](Name label) {
        for (const CastRole role : allCastRoles)
            found = !found && label == labelOf(role) ? role : found;
    });
    return found;
}

std::vector<CastMember> CastMember::allOf(const Snapshot& graph)
{
    std::vector<CastMember> cast;
    graph.forEachLive(Kind::Node, [&](const Version& node) {
        if (const auto role = roleOf(graph, node.element))
            cast.push_back(
                {node.element, *role, displayName(graph, {Kind::Node, node.element}), scenesOf(graph, node.element)});
    });
    std::ranges::stable_sort(cast, [](const CastMember& a, const CastMember& b) {
        return a.role != b.role ? a.role < b.role : a.name.compare(b.name, Qt::CaseInsensitive) < 0;
    });
    return cast;
}

Selection CastMember::untiedMentionsIn(const Story& story) const
{
    std::vector<Index> passages;
    // A character called Will or Rose is not every will or rose.
    for (const TextSearch::Match& match : TextSearch{name, role == CastRole::Character, true}.in(story)) {
        if (!scenes.contains({Kind::Node, match.passage}))
            passages.push_back(match.passage);
    }
    return {std::move(passages), {}};
}

void addCastMember(Document& document, CastRole role, const QString& name, const Selection& scenes)
{
    document.edit(QObject::tr("Add %1").arg(inQuotes(name)), [=](const Snapshot& graph) -> Result<ChangeSet> {
        const Uuid id = Uuid::random();
        Content content;
        content.labels = {labelOf(role)};
        ChangeSet changes;
        changes.add(Change{.id = id}, content.set(keys::name(), Value::text(name.toStdString())));
        for (const Index scene : scenes.nodes()) {
            if (isLivePassage(graph, scene))
                addTie(changes, id, graph.uuid({Kind::Node, scene}));
        }
        return changes;
    });
}

void setInScenes(Document& document, Index member, const Selection& scenes, bool appears)
{
    const Snapshot& shown = *document.graph();
    const QString step = (appears ? QObject::tr("Put %1 in %2") : QObject::tr("Take %1 out of %2"))
                             .arg(inQuotes(displayName(shown, {Kind::Node, member})), describeSelection(shown, scenes));
    document.edit(step, [=](const Snapshot& graph) -> Result<ChangeSet> {
        ChangeSet changes;
        const Selection present = scenesOf(graph, member);
        for (const Index scene : appears ? scenes.nodes() : std::span<const Index>()) {
            if (isLivePassage(graph, scene) && !present.contains({Kind::Node, scene}))
                addTie(changes, graph.uuid({Kind::Node, member}), graph.uuid({Kind::Node, scene}));
        }
        graph.forEachEdgeOf(member, [&](const Version& edge) {
            if (const ElementRef other{Kind::Node, edge.otherEnd(member)};
                !appears && scenes.contains(other) && present.contains(other))
                changes.add(graph.change({Kind::Edge, edge.element}).asDeletion());
        });
        return changes;
    });
}

void showScenes(Document& document, const CastMember& member)
{
    const ElementRef node{Kind::Node, member.node};
    refillView(document,
               {"scenes-" + document.graph()->uuid(node).toString(), QObject::tr("Scenes with %1").arg(member.name)},
               member.scenes);
}

} // namespace skein
