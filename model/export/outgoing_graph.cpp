#include "model/export/outgoing_graph.h"

#include "model/display/display_text.h"
#include "model/history/moment.h"
#include "model/story/files/source_record.h"
#include "model/views/view_style.h"
#include "storage/exchange/graphs/conventions.h"
#include "storage/exchange/pieces.h"
#include "storage/exchange/story/passage.h"
#include "storage/graph/graph_builder.h"
#include "storage/pipeline.h"

#include <charconv>

namespace skein {

namespace {

/// So that 0.1 is written as that, and not as the nearest float.
double inFewestDigits(float coordinate)
{
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), coordinate).ptr;
    return parseDouble({digits.data(), size_t(end - digits.data())}).value_or(0);
}

class OutgoingBuilder {
public:
    OutgoingBuilder(const Excerpt& excerpt, ProgressSpan progress)
        : m_excerpt(excerpt), m_graph(*excerpt.graph), m_redaction(excerpt.redaction), m_progress(progress),
          m_looks(m_graph)
    {
    }

    Result<SnapshotPtr> build()
    {
        const std::optional<Selection> part =
            m_excerpt.part ? std::optional(withEdgesAndEnds(m_graph, *m_excerpt.part)) : std::nullopt;
        SKEIN_TRY(addElements(Kind::Node, part, m_progress.part(0, 0.2)));
        SKEIN_TRY(addElements(Kind::Edge, part, m_progress.part(0.2, 1)));
        addVectors();
        addGroups();
        addFileFields();
        addStory();
        ViewStyle style = ViewStyle::of(m_graph);
        // It might name a private field.
        style.summed = {};
        if (style != ViewStyle())
            style.addTo(m_extras);
        m_builder.addEach(m_extras.changes(), [this](const Change& change) { add(change); });
        SKEIN_TRY(m_progress.check());
        return m_builder.snapshot();
    }

private:
    struct Slice {
        ChangeSet elements;
        ChangeSet looks;
        std::string scratch;
    };

    void add(const Change& change) { m_builder.add({change, 0, 0, {}, {}}); }

    Status addElements(Kind kind, const std::optional<Selection>& part, ProgressSpan progress)
    {
        const size_t limit = m_graph.indexLimit(kind);
        const size_t perSlice = elementsPerPiece(m_graph, kind);
        m_ids[kind].resize(limit);
        m_builder.reserve(kind, part ? part->indices(kind).size() : m_graph.count(kind));
        const auto prepare = [&](size_t number) {
            Slice slice;
            slice.elements.reserve(perSlice);
            const size_t end = std::min(limit, (number + 1) * perSlice);
            for (ElementRef element{kind, Index(number * perSlice)}; element.index < end; ++element.index) {
                if (part ? part->contains(element) : m_graph.isLive(element))
                    prepareElement(element, slice);
            }
            return slice;
        };
        return inOrder(sliceCount(limit, perSlice), prepare, [&](size_t number, const Slice& slice) {
            m_builder.addEach(slice.elements.changes(), [this](const Change& change) { add(change); });
            for (const Change& look : slice.looks.changes())
                m_extras.add(look);
            progress.report(number * perSlice, limit);
            return progress.check();
        });
    }

    std::optional<Uuid> newIdOf(ElementRef element) const
    {
        return element ? m_ids[element.kind][element.index] : std::nullopt;
    }

    /// After a renaming, an id can be all that is left of the old name.
    bool isIdVisible(ElementRef element, const Change& change) const
    {
        if (element.kind != Kind::Node || change.key.empty())
            return false;
        for (const Property& property : change.content) {
            if (isSpelledAsText(property.value.kind()) && property.value.text() == change.key)
                return true;
        }
        std::string scratch;
        return nodeName(m_graph, element.index, scratch) == change.key;
    }

    /// Any thread, for different elements.
    void prepareElement(ElementRef element, Slice& slice)
    {
        Change change = m_graph.change(element);
        change.content = m_redaction.applyTo(change.content, slice.scratch);
        if (m_redaction.hidesId(m_graph, element) || (m_excerpt.isClean && !isIdVisible(element, change))) {
            change.id = Uuid::fromHash(packing::bytesOf(change.id), m_salt);
            change.key = {};
        }
        m_ids[element.kind][element.index] = change.id;
        if (element.kind == Kind::Edge) {
            change.from = *m_ids[Kind::Node][m_graph.version(element).from];
            change.to = *m_ids[Kind::Node][m_graph.version(element).to];
        }
        slice.elements.add(change);
        Look look = m_looks.hasAny(element.kind) ? Look::from(m_looks[element]) : Look();
        const NodePlace place =
            element.kind == Kind::Node && m_excerpt.placement ? (*m_excerpt.placement)[element.index] : NodePlace();
        // A node that has not moved keeps every digit that its file gave it.
        if (const Point at = place.position();
            place.isPlaced && !(look.centre && at == Point{float(look.centre->x), float(look.centre->y)}))
            look.centre = {inFewestDigits(at.x), inFewestDigits(at.y)};
        if (m_excerpt.isClean)
            look.hints = {};
        if (!look.isEmpty())
            addViewPart(slice.looks, ViewPart::Look, change.id, look);
    }

    void addVectors()
    {
        m_graph.forEachLive(Kind::Vector, [&](const Version& vector) {
            const auto owner = newIdOf(m_graph.ownerOf({Kind::Vector, vector.element}));
            if (!owner || m_redaction.withholdsVector(vector.type()))
                return;
            Change change = Change::vectorOf(*owner, vector.type());
            change.content = vector.content();
            add(change);
        });
    }

    void addGroups()
    {
        std::vector<NodeGroup> groups = NodeGroup::allOf(m_graph);
        std::set<Uuid> holdingAGroup;
        const auto renewed = [&](const Uuid& id) {
            return m_excerpt.isClean ? Uuid::fromHash(packing::bytesOf(id), m_salt) : id;
        };
        for (auto group = groups.rbegin(); group != groups.rend(); ++group) {
            const std::vector<Uuid> members = std::exchange(group->members, {});
            for (const Uuid& member : members) {
                if (const auto id = newIdOf(m_graph.find(Kind::Node, member)))
                    group->members.push_back(*id);
            }
            if (group->members.empty() && !holdingAGroup.contains(group->id) && (m_excerpt.part || !members.empty()))
                continue;
            if (group->parent) {
                holdingAGroup.insert(*group->parent);
                group->parent = renewed(*group->parent);
            }
            group->id = renewed(group->id);
            group->fields = m_excerpt.isClean
                                ? Content()
                                : Content(m_redaction.applyTo(ContentView(group->fields.packed()), m_scratch));
            if (m_redaction.withholds(keys::name()))
                group->name.clear();
            if (m_excerpt.isClean || m_redaction.withholds(keys::name()))
                group->key.clear();
            if (m_excerpt.isClean)
                group->look.hints = {};
            group->addTo(m_extras);
        }
    }

    /// They describe the whole graph, so they go with no part of it.
    void addFileFields()
    {
        m_graph.forEachLive(Kind::Property, [&](const Version& version) {
            Change change = m_graph.change({Kind::Property, version.element});
            if (!m_excerpt.isClean && !m_excerpt.part && change.key.starts_with(fileFieldsPrefix)) {
                change.content = m_redaction.applyTo(change.content, m_scratch);
                add(change);
            }
        });
    }

    /// A clean copy of a story is still one. Its scripts go only with all of it.
    void addStory()
    {
        auto story = m_excerpt.isClean ? StoryFacts::of(m_graph) : std::nullopt;
        if (!story)
            return;
        story->start = story->start ? newIdOf(m_graph.find(Kind::Node, *story->start)) : std::nullopt;
        story->addTo(m_extras);
        if (!m_excerpt.part)
            forEachStoreProperty(m_graph, storyCodePrefix,
                                 [this](ElementRef code, std::string_view) { add(m_graph.change(code)); });
    }

    const Excerpt& m_excerpt;
    const Snapshot& m_graph;
    const Redaction& m_redaction;
    ProgressSpan m_progress;
    Looks m_looks;
    uint64_t m_salt = randomNumber();                // so that a new id cannot be checked against a guess at the old
    PerKind<std::vector<std::optional<Uuid>>> m_ids; // of what leaves
    GraphBuilder m_builder;
    ChangeSet m_extras;
    std::string m_scratch;
};

} // namespace

Selection withEdgesAndEnds(const Snapshot& graph, const Selection& part)
{
    const Selection live = part.liveIn(graph);
    std::vector<Index> nodes(live.nodes().begin(), live.nodes().end());
    std::vector<Index> edges(live.edges().begin(), live.edges().end());
    std::vector<bool> isChosen(graph.indexLimit(Kind::Node));
    for (const Index node : nodes)
        isChosen[node] = true;
    for (const Index edge : edges)
        nodes.insert(nodes.end(), {graph.version({Kind::Edge, edge}).from, graph.version({Kind::Edge, edge}).to});
    graph.forEachLive(Kind::Edge, [&](const Version& edge) {
        if (isChosen[edge.from] && isChosen[edge.to])
            edges.push_back(edge.element);
    });
    return {std::move(nodes), std::move(edges)};
}

Result<SnapshotPtr> outgoingGraph(const Excerpt& excerpt, ProgressSpan progress)
{
    return OutgoingBuilder(excerpt, progress).build();
}

} // namespace skein
