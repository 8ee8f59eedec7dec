#include "model/story/linking.h"

#include "storage/parallel.h"

#include <absl/container/flat_hash_set.h>
#include <map>

namespace skein {

namespace {

constexpr std::array linkedKinds = {LinkKind::Choice, LinkKind::Jump, LinkKind::Embed, LinkKind::Detour};

bool isLinkType(Name type)
{
    return std::ranges::any_of(linkedKinds, [&](LinkKind kind) { return edgeTypeOf(kind) == type; });
}

/// Where a link leads and how.
struct Arrow {
    Uuid to;
    uint32_t type; // of a Name

    Uuid idFrom(const Uuid& from, size_t ordinal) const
    {
        return Uuid::fromHash(packing::bytesOf(std::array{from, to}),
                              hashBytes(Name::fromNumber(type).text(), ordinal));
    }
    friend auto operator<=>(const Arrow&, const Arrow&) = default;
};

template <class T>
using ById = absl::flat_hash_map<Uuid, T, UuidHash>;

/// The story as it will be once some changes are made.
class Relinker {
public:
    Relinker(const Snapshot& graph, const ChangeSet& changes, Dialect dialect) : m_graph(graph), m_dialect(dialect)
    {
        for (const Change& change : changes.changes()) {
            if (change.kind == Kind::Node)
                m_nodes.insert_or_assign(change.id, &change);
            else if (change.kind == Kind::Edge)
                m_edges.insert_or_assign(change.id, &change);
        }
    }

    void suspect(const Uuid& node) { m_suspects.insert(node); }
    void suspectAll()
    {
        forEachPassage([&](const Uuid& id, ContentView) { suspect(id); });
    }

    void suspectChanged()
    {
        std::vector<std::string_view> names;
        for (const auto& [id, change] : m_nodes) {
            const ElementRef node = m_graph.find(Kind::Node, id);
            const auto before = m_graph.isLive(node) && isPassage(m_graph.content(node))
                                    ? std::optional(m_graph.content(node))
                                    : std::nullopt;
            const auto after = passageAfter(id);
            const bool keepsName = before && after && passageName(*before) == passageName(*after);
            if (after && !keepsName)
                names.push_back(passageName(*after));
            if (before && !keepsName) {
                // Whatever led here may lead to a namesake now, or nowhere.
                m_graph.forEachEdgeOf(node.index, [&](const Version& edge) { suspectSourceOf(edge); });
            }
            if (after &&
                (!keepsName || passageText(*before) != passageText(*after) || holdsCode(*before) != holdsCode(*after)))
                suspect(id);
        }
        for (const auto& [id, change] : m_edges) {
            if (const ElementRef edge = m_graph.find(Kind::Edge, id); m_graph.isLive(edge))
                suspectSourceOf(m_graph.version(edge));
            if (!change->deleted && isLinkType(change->type) && passageAfter(change->from))
                suspect(change->from);
        }
        suspectNaming(names);
    }

    std::vector<Change> relink()
    {
        if (m_suspects.empty())
            return {};
        m_named.reserve(m_graph.count(Kind::Node) + m_nodes.size());
        forEachPassage([&](const Uuid& id, ContentView content) {
            Uuid& first = m_named.try_emplace(passageName(content), id).first->second;
            first = std::min(first, id);
        });
        for (const auto& [id, change] : m_edges) {
            if (!change->deleted && isLinkType(change->type))
                m_edgesPut[change->from].push_back(change);
        }
        std::vector<Uuid> sources(m_suspects.begin(), m_suspects.end());
        std::sort(sources.begin(), sources.end());
        constexpr size_t sliceSize = 256;
        std::vector<std::vector<Change>> slices(sliceCount(sources.size(), sliceSize));
        parallelSlices(sources.size(), sliceSize, [&](size_t begin, size_t end) {
            for (size_t at = begin; at < end; ++at)
                relink(sources[at], slices[begin / sliceSize]);
        });
        std::vector<Change> all;
        for (const auto& slice : slices)
            all.insert(all.end(), slice.begin(), slice.end());
        // An edge that was turned round is deleted at one passage, and then put back at the other.
        std::stable_partition(all.begin(), all.end(), [](const Change& change) { return change.deleted; });
        return all;
    }

private:
    std::optional<ContentView> passageAfter(const Uuid& id) const
    {
        std::optional<ContentView> content;
        if (const auto changed = m_nodes.find(id); changed != m_nodes.end())
            content = changed->second->deleted ? content : changed->second->content;
        else if (const ElementRef node = m_graph.find(Kind::Node, id); m_graph.isLive(node))
            content = m_graph.content(node);
        return content && isPassage(*content) ? content : std::nullopt;
    }

    template <class Visit>
    void forEachPassage(const Visit& visit) const
    {
        m_graph.forEachLive(Kind::Node, [&](const Version& node) {
            if (const Uuid& id = m_graph.uuid({Kind::Node, node.element});
                isPassage(node.content()) && !m_nodes.contains(id))
                visit(id, node.content());
        });
        for (const auto& [id, change] : m_nodes) {
            if (!change->deleted && isPassage(change->content))
                visit(id, change->content);
        }
    }

    void suspectSourceOf(const Version& edge)
    {
        if (isLinkEdge(m_graph, edge))
            suspect(m_graph.uuid({Kind::Node, edge.from}));
    }

    void suspectNaming(const std::vector<std::string_view>& names)
    {
        constexpr size_t mostSought = 4; // beyond which reading every passage is quicker
        if (names.size() > mostSought)
            return suspectAll();
        for (std::string_view name : names) {
            name = name.substr(0, name.find_first_of("\\\"'&<>")); // these may be escaped
            const std::boyer_moore_horspool_searcher searcher(name.begin(), name.end());
            forEachPassage([&](const Uuid& id, ContentView content) {
                if (const std::string_view text = passageText(content);
                    searcher(text.begin(), text.end()).first != text.end())
                    suspect(id);
            });
        }
    }

    /// The link edges that would leave the passage, and the deletion of those left hanging that it no longer names.
    std::vector<std::pair<Arrow, Change>> edgesFrom(const Uuid& source, const Markup& markup,
                                                    std::vector<Change>& out) const
    {
        std::vector<std::pair<Arrow, Change>> edges;
        const Index node = m_graph.find(Kind::Node, source).index;
        if (node != noIndex) {
            m_graph.adjacency().forEachVersion(node, [&](Index version) {
                const Version& row = m_graph.table(Kind::Edge).versions[version];
                if (row.from != node || !isLinkType(row.type()) || m_graph.winner({Kind::Edge, row.element}) != version)
                    return;
                const Change edge = m_graph.changeOf(Kind::Edge, version);
                if (m_edges.contains(edge.id))
                    return;
                if (m_graph.isLive({Kind::Node, row.to}) || m_nodes.contains(edge.to))
                    edges.emplace_back(Arrow{edge.to, edge.type.number()}, edge);
                else if (!stillNames(markup, {Kind::Node, row.to}))
                    out.push_back(edge.asDeletion());
            });
        }
        if (const auto put = m_edgesPut.find(source); put != m_edgesPut.end()) {
            for (const Change* edge : put->second)
                edges.emplace_back(Arrow{edge->to, edge->type.number()}, *edge);
        }
        std::sort(edges.begin(), edges.end(), [](const auto& a, const auto& b) {
            return std::pair(a.first, a.second.id) < std::pair(b.first, b.second.id);
        });
        return edges;
    }

    /// An edge to a passage that a colleague deleted is a conflict for as long as its link is there.
    bool stillNames(const Markup& markup, ElementRef gone) const
    {
        if (m_graph.winner(gone) == noIndex || m_graph.lastContent(gone) == noIndex)
            return true;
        const std::string_view name = passageName(m_graph.changeOf(Kind::Node, m_graph.lastContent(gone)).content);
        return !m_named.contains(name) &&
               std::ranges::any_of(markup.links, [&](const Link& link) { return link.name == name; });
    }

    void relink(const Uuid& source, std::vector<Change>& out) const
    {
        const auto content = passageAfter(source);
        const Markup markup = content ? markupOf(*content, m_dialect) : Markup();
        std::map<Arrow, std::pair<size_t, std::vector<Change>>> arrows; // how many are wanted, and those there
        for (const Link& link : markup.links) {
            if (const auto target = link.name.empty() ? m_named.end() : m_named.find(std::string_view(link.name));
                target != m_named.end())
                ++arrows[{target->second, edgeTypeOf(link.kind).number()}].first;
        }
        for (const auto& [arrow, edge] : edgesFrom(source, markup, out))
            arrows[arrow].second.push_back(edge);
        for (const auto& [arrow, tally] : arrows) {
            if (tally.first != tally.second.size())
                settle(source, arrow, tally.first, tally.second, out);
        }
    }

    /// Edges with other ids, such as those of a converted store, stay for as long as their number is right.
    void settle(const Uuid& source, const Arrow& arrow, size_t wanted, const std::vector<Change>& present,
                std::vector<Change>& out) const
    {
        absl::flat_hash_set<Uuid, UuidHash> spare;
        for (const Change& edge : present)
            spare.insert(edge.id);
        for (size_t ordinal = 0; ordinal < wanted; ++ordinal) {
            if (const Uuid id = arrow.idFrom(source, ordinal); spare.erase(id) == 0)
                out.push_back({Kind::Edge, false, Name::fromNumber(arrow.type), id, source, arrow.to});
        }
        for (const Change& edge : present) {
            if (spare.contains(edge.id))
                out.push_back(edge.asDeletion());
        }
    }

    const Snapshot& m_graph;
    Dialect m_dialect;
    ById<const Change*> m_nodes;
    ById<const Change*> m_edges;
    ById<std::vector<const Change*>> m_edgesPut; // by the node that they start from
    absl::flat_hash_set<Uuid, UuidHash> m_suspects;
    absl::flat_hash_map<std::string_view, Uuid> m_named;
};

std::optional<Dialect> dialectIn(const Change& facts)
{
    if (facts.deleted)
        return std::nullopt;
    return dialectOf(facts.content.find(Name("format")).value_or(ValueView()).text());
}

std::optional<Dialect> dialectIn(const Snapshot& graph)
{
    const ElementRef facts = graph.find(Kind::Property, StoryFacts::key);
    return graph.isLive(facts) ? dialectIn(graph.change(facts)) : std::nullopt;
}

} // namespace

Name edgeTypeOf(LinkKind kind)
{
    static const std::array types = {Name("leads to"), Name("jumps to"), Name("embeds"), Name("detours to")};
    return size_t(kind) < types.size() ? types[size_t(kind)] : Name();
}

bool isLinkEdge(const Snapshot& graph, const Version& edge)
{
    return isLinkType(edge.type()) && graph.isLive({Kind::Node, edge.from}) &&
           isPassage(graph.content({Kind::Node, edge.from}));
}

const Link* linkOf(const Story& story, Index edge)
{
    const Snapshot& graph = *story.graph();
    const Version& chosen = graph.version({Kind::Edge, edge});
    const Story::Passage* source = story.passageAt(chosen.from);
    if (!source)
        return nullptr;
    // Edges that run side by side are alike, so any fixed order pairs them with their links.
    size_t rank = 0;
    graph.forEachEdgeOf(chosen.from, [&](const Version& other) {
        rank += other.from == chosen.from && other.to == chosen.to && other.type() == chosen.type() &&
                graph.uuid({Kind::Edge, other.element}) < graph.uuid({Kind::Edge, edge});
    });
    for (const Link& link : source->markup->links) {
        const auto targets = story.targetsOf(*source, link);
        if (!targets.empty() && targets[0] == chosen.to && edgeTypeOf(link.kind) == chosen.type() && rank-- == 0)
            return &link;
    }
    return nullptr;
}

void addLinkEdges(ChangeSet& changes, const Snapshot& graph)
{
    static const Uuid factsId = Uuid::forId(StoryFacts::key);
    const std::optional<Dialect> before = dialectIn(graph);
    std::optional<Dialect> after = before;
    for (const Change& change : changes.changes()) {
        if (change.kind == Kind::Property && change.id == factsId)
            after = dialectIn(change);
    }
    if (!after)
        return;
    Relinker relinker(graph, changes, *after);
    relinker.suspectChanged();
    if (before != after)
        relinker.suspectAll();
    for (const Change& change : relinker.relink())
        changes.add(change);
}

Edit withLinkEdges(Edit edit)
{
    return [edit = std::move(edit)](const Snapshot& graph) {
        Result<ChangeSet> changes = edit(graph);
        if (changes)
            addLinkEdges(*changes, graph);
        return changes;
    };
}

std::vector<Index> passagesAtOdds(const Story& story)
{
    const Snapshot& graph = *story.graph();
    // The sum of a passage's links, each mixed from its end and type, less that of its edges.
    std::vector<uint64_t> balance(story.exists() ? graph.indexLimit(Kind::Node) : 0);
    std::vector<bool> isArriving(balance.size());
    const auto mixed = [](Index to, Name type) { return hashBytes(packing::bytesOf(to), type.number()); };
    graph.forEachLive(Kind::Edge, 0, story.exists() ? graph.indexLimit(Kind::Edge) : 0, [&](const Version& edge) {
        if (isLinkType(edge.type()))
            balance[edge.from] -= mixed(edge.to, edge.type());
        if (!graph.isWhole(edge))
            isArriving[edge.from] = true;
    });
    std::vector<Index> atOdds;
    for (const Story::Passage& passage : story.passages()) {
        bool isWhole = !isArriving[passage.node] && graph.isWhole(graph.version({Kind::Node, passage.node}));
        for (const Link& link : passage.markup->links) {
            if (const auto targets = story.targetsOf(passage, link); !targets.empty()) {
                balance[passage.node] += mixed(targets[0], edgeTypeOf(link.kind));
                isWhole = isWhole && graph.isWhole(graph.version({Kind::Node, targets[0]}));
            }
        }
        if (balance[passage.node] != 0 && isWhole)
            atOdds.push_back(passage.node);
    }
    return atOdds;
}

Edit relinkEdit(std::vector<Index> passages)
{
    return [passages = std::move(passages)](const Snapshot& graph) -> Result<ChangeSet> {
        ChangeSet changes;
        if (const std::optional<Dialect> dialect = dialectIn(graph)) {
            Relinker relinker(graph, changes, *dialect);
            for (const Index passage : passages)
                relinker.suspect(graph.uuid({Kind::Node, passage}));
            for (const Change& change : relinker.relink())
                changes.add(change);
        }
        return changes;
    };
}

Result<Commit> commitEdit(Store& store, Edit edit, Name author, ProgressSpan progress)
{
    return store.commit(withLinkEdges(std::move(edit)), author, progress);
}

} // namespace skein
