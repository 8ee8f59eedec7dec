#include "tests/support/written_story.h"

#include "model/display/display_text.h"
#include "model/story/linking.h"
#include "storage/graph/graph_builder.h"
#include "tests/support/put.h"

namespace skein::test {

ChangeSet writtenStory(const std::string& format, const std::vector<WrittenPassage>& passages)
{
    ChangeSet changes;
    double x = 0;
    for (const WrittenPassage& passage : passages) {
        Content content;
        content.labels = {passageLabel()};
        content.set(keys::name(), Value::text(passage.name)).set(keys::text(), Value::text(passage.text));
        content.set(keys::position(), positionValue({x += 200, 100}));
        if (!passage.tag.empty())
            content.set(keys::tags(), Value::ofItems(ValueKind::List, {Value::text(passage.tag)}));
        putNode(changes, passage.name, content);
    }
    StoryFacts{"Tale", format, Uuid::forId(passages.front().name)}.addTo(changes);
    addLinkEdges(changes, *GraphBuilder().snapshot());
    return changes;
}

void rewritePassage(Store& store, const char* id, const std::string& text)
{
    const Edit edit = [&](const Snapshot& graph) -> Result<ChangeSet> {
        const Change passage = graph.change(graph.find(Kind::Node, id));
        ChangeSet changes;
        changes.add(passage, Content(passage.content).set(keys::text(), Value::text(text)));
        return changes;
    };
    must(store.commit(withLinkEdges(edit), Name("Ben"), {}));
    must(store.publish({}));
}

QString arrowsIn(const Snapshot& graph)
{
    QStringList arrows;
    graph.forEachLive(Kind::Edge, [&](const Version& edge) {
        arrows << displayName(graph, {Kind::Node, edge.from}) + u'>' + displayName(graph, {Kind::Node, edge.to});
    });
    arrows.sort();
    return arrows.join(u' ');
}

QString textNamed(const SnapshotPtr& graph, const char* name)
{
    const StoryPtr story = Story::of(graph);
    return story->named(name).empty() ? QStringLiteral("(none)")
                                      : toQString(story->passageAt(story->named(name)[0])->text);
}

} // namespace skein::test
