#include "model/duplicates/merging.h"

#include "model/display/display_text.h"
#include "model/history/moment.h"
#include "model/import/likeness.h"
#include "model/views/named_views.h"
#include "storage/exchange/provenance.h"
#include "storage/exchange/story/passage.h"
#include "storage/wording.h"
#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <map>

namespace skein {

namespace {

constexpr std::string_view mergedPrefix = "merged/";
constexpr std::string_view movedEdgesPrefix = "merged-edges/";
constexpr std::string_view apartPrefix = "apart/";

ValueView valueIn(ContentView content, std::string_view key)
{
    return content.find(Name(key)).value_or(ValueView());
}

Value contentAsValue(const Content& content)
{
    std::vector<Value> labels;
    labels.reserve(content.labels.size());
    for (const Name label : content.labels)
        labels.push_back(Value::text(label.text()));
    return Value::ofItems(ValueKind::List, {Value::ofItems(ValueKind::List, labels), content.asMap()});
}

Content contentFromValue(ValueView value)
{
    std::vector<ValueView> parts = value.items();
    parts.resize(2);
    Content content = Content::fromMap(parts[1]);
    for (const ValueView label : parts[0].items())
        content.labels.emplace_back(label.text());
    return content;
}

Value valueOfKey(const Content& content, Name key)
{
    const auto found = std::find_if(content.properties.begin(), content.properties.end(),
                                    [&](const auto& one) { return one.first == key; });
    return found == content.properties.end() ? Value() : found->second;
}

std::vector<Value> separateValues(ValueView value)
{
    if (value.kind() != ValueKind::Several && value.kind() != ValueKind::List)
        return value.kind() == ValueKind::Null ? std::vector<Value>() : std::vector<Value>{value};
    const std::vector<ValueView> items = value.items();
    return {items.begin(), items.end()};
}

void setValues(Content& content, Name key, const std::vector<Value>& values, bool asList)
{
    if (values.empty())
        content.remove(key);
    else
        content.set(key, values.size() == 1 && !asList
                             ? values[0]
                             : Value::ofItems(asList ? ValueKind::List : ValueKind::Several, values));
}

/// Labels and separate values, of which those that are alike count as one.
class Holdings {
public:
    void add(const Content& content)
    {
        m_labels.insert(content.labels.begin(), content.labels.end());
        for (const auto& [key, values] : content.properties) {
            for (const Value& value : separateValues(values))
                add(key, value);
        }
    }
    /// False if it was there already.
    bool add(Name key, ValueView value) { return m_values.emplace(key, likenessKey(value)).second; }
    bool has(Name key, ValueView value) const { return m_values.contains(std::pair(key, likenessKey(value))); }
    bool has(Name label) const { return m_labels.contains(label); }

private:
    absl::flat_hash_set<Name> m_labels;
    absl::flat_hash_set<std::pair<Name, std::string>> m_values;
};

/// What the merged nodes have brought to one node between them.
Holdings broughtTo(const Snapshot& graph, const Uuid& into, const Uuid& except = {})
{
    Holdings brought;
    for (const MergedNode& merged : MergedNode::allOf(graph)) {
        if (merged.into == into && merged.id != except)
            brought.add(merged.brought);
    }
    return brought;
}

/// The kept node, as it takes in one other after another.
class Heir {
public:
    Heir(const Snapshot& graph, const Change& node) : m_content(node.content), m_brought(broughtTo(graph, node.id))
    {
        m_held.add(m_content);
    }

    /// Returns what `other` brings.
    Content absorb(const Content& other, const std::vector<Value>& otherNames)
    {
        Content brought;
        for (const Name label : other.labels) {
            const bool isNew = !std::ranges::contains(m_content.labels, label);
            if (isNew)
                m_content.labels.push_back(label);
            if (isNew || m_brought.has(label))
                brought.labels.push_back(label);
        }
        setValues(brought, otherNamesKey(), take(otherNamesKey(), Value::ofItems(ValueKind::Several, otherNames)),
                  true);
        const Name nameKey = nameKeyOf(ContentView(other.packed()));
        for (const auto& [key, value] : other.properties) {
            if (key != nameKey && key != otherNamesKey() && !isProvenanceKey(key))
                setValues(brought, key, take(key, value), true);
        }
        m_brought.add(brought);
        return brought;
    }

    Content finish()
    {
        for (const auto& [key, grown] : m_grown)
            setValues(m_content, key, grown.values, grown.isList);
        return std::move(m_content);
    }

private:
    struct Grown {
        std::vector<Value> values;
        bool isList = false;
    };

    /// Returns those of the values that are not the kept node's own.
    std::vector<Value> take(Name key, ValueView offered)
    {
        std::vector<Value> foreign;
        for (const Value& value : separateValues(offered)) {
            const bool isNew = m_held.add(key, value);
            if (isNew)
                growing(key, offered).values.push_back(value);
            if (isNew || m_brought.has(key, value))
                foreign.push_back(value);
        }
        return foreign;
    }

    Grown& growing(Name key, ValueView offered)
    {
        const auto [entry, isNew] = m_grown.try_emplace(key);
        Grown& grown = entry->second;
        if (isNew) {
            const Value present = valueOfKey(m_content, key);
            grown.values = separateValues(present);
            grown.isList = (grown.values.empty() ? offered : present.view()).kind() == ValueKind::List;
            m_content.set(key, {}); // which fixes its place among the properties
        }
        return grown;
    }

    Content m_content;
    Holdings m_held;
    Holdings m_brought;
    absl::flat_hash_map<Name, Grown> m_grown;
};

std::vector<Value> namesOf(const Snapshot& graph, Index node)
{
    const ContentView content = graph.content({Kind::Node, node});
    std::vector<Value> names = separateValues(content.find(nameKeyOf(content)).value_or(ValueView()));
    if (const std::string_view key = graph.table(Kind::Node).key(node); names.empty() && !key.empty())
        names.push_back(Value::text(key));
    for (const Value& name : separateValues(content.find(otherNamesKey()).value_or(ValueView())))
        names.push_back(name);
    return names;
}

std::string movedEdgesPrefixOf(const Uuid& merged)
{
    return std::string(movedEdgesPrefix) + merged.toString() + '/';
}

/// In pieces, so that no record grows with a hub, and colleagues' notes never replace one another.
void noteMovedEdges(ChangeSet& changes, const Uuid& merged, std::span<const Change> edges)
{
    constexpr size_t pieceSize = 1000;
    for (size_t begin = 0; begin < edges.size(); begin += pieceSize) {
        std::vector<Value> starts;
        std::vector<Value> ends;
        for (const Change& edge : edges.subspan(begin, std::min(pieceSize, edges.size() - begin))) {
            if (edge.from == merged)
                starts.push_back(Value::text(edge.id.toString()));
            if (edge.to == merged)
                ends.push_back(Value::text(edge.id.toString()));
        }
        const Value startList = Value::ofItems(ValueKind::List, starts);
        const Value endList = Value::ofItems(ValueKind::List, ends);
        const uint64_t hash = hashBytes(std::string(startList.view().packed()).append(endList.view().packed()));
        changes.add(Change{.kind = Kind::Property}.named(movedEdgesPrefixOf(merged) + toHex(hash)),
                    Content().set(Name("starts"), startList).set(Name("ends"), endList));
    }
}

void takePlacesInViews(ChangeSet& changes, const Snapshot& graph, const Uuid& kept, std::span<const Index> others)
{
    for (const NamedView& view : NamedView::allOf(graph)) {
        const std::string own = keyInView(view.id, viewKey(ViewPart::Pin, kept));
        for (const Index other : graph.isLive(graph.find(Kind::View, own)) ? std::span<const Index>() : others) {
            if (const ElementRef pin =
                    graph.find(Kind::View, keyInView(view.id, viewKey(ViewPart::Pin, graph.uuid({Kind::Node, other}))));
                graph.isLive(pin))
                changes.add(graph.change(pin).named(own));
        }
    }
    std::vector<NodeGroup> groups = NodeGroup::allOf(graph);
    if (std::ranges::any_of(groups, [&](const NodeGroup& group) { return std::ranges::contains(group.members, kept); }))
        return;
    const absl::flat_hash_set<Index> merged(others.begin(), others.end());
    for (NodeGroup& group : groups) {
        if (std::ranges::any_of(group.members, [&](const Uuid& member) {
                return merged.contains(graph.find(Kind::Node, member).index);
            })) {
            group.members.push_back(kept);
            group.addTo(changes);
            return;
        }
    }
}

/// An embedding that the kept node lacks goes with the value that it stands for. The record gets them all.
void takeVectors(ChangeSet& changes, const Snapshot& graph, const Uuid& from, const Uuid& to, Content& record)
{
    Content own;
    std::vector<Value> lent;
    for (const ElementRef vector : graph.vectorsOf(from)) {
        Change copy = Change::vectorOf(to, graph.version(vector).type());
        copy.content = graph.content(vector);
        own.set(copy.type, Content(copy.content).asMap());
        if (!graph.isLive(graph.find(Kind::Vector, copy.id))) {
            changes.add(copy);
            lent.push_back(Value::text(copy.type.text()));
        }
    }
    record.set(Name("vectors"), own.asMap()).set(Name("lent"), Value::ofItems(ValueKind::List, lent));
}

void returnVectors(ChangeSet& changes, const Snapshot& graph, const MergedNode& merged)
{
    const ContentView record = graph.content(graph.find(Kind::Property, mergeRecordId(merged.id)));
    const auto own = record.find(Name("vectors"));
    if (!own) {
        // Older records leave them to the history.
        for (const Name property : graph.vectorProperties()) {
            const ElementRef vector = graph.find(Kind::Vector, Change::vectorOf(merged.id, property).id);
            if (const Index last = vector ? graph.lastContent(vector) : noIndex; last != noIndex)
                changes.add(graph.changeOf(Kind::Vector, last));
        }
        return;
    }
    const std::vector<Value> lent = separateValues(valueIn(record, "lent"));
    for (const auto& [property, map] : Content::fromMap(*own).properties) {
        const Content content = Content::fromMap(map);
        changes.add(Change::vectorOf(merged.id, property), content);
        const ElementRef copy = graph.find(Kind::Vector, Change::vectorOf(merged.into, property).id);
        if (std::ranges::contains(lent, Value::text(property.text())) && graph.isLive(copy) &&
            graph.content(copy).isSameAs(ContentView(content.packed())))
            changes.add(graph.change(copy).asDeletion());
    }
}

template <class Visit>
void forEachPairKeptApart(const Snapshot& graph, const Visit& visit)
{
    forEachStoreProperty(graph, apartPrefix, [&](ElementRef mark, std::string_view ids) {
        const size_t slash = std::min(ids.find('/'), ids.size());
        const auto heir = [&](std::string_view id) {
            return liveHeirOf(graph, Uuid::parse(id).value_or(Uuid())).index;
        };
        const NodePair pair =
            std::minmax({heir(ids.substr(0, slash)), heir(ids.substr(std::min(slash + 1, ids.size())))});
        if (pair.second != noIndex && pair.first != pair.second)
            visit(mark, pair);
    });
}

} // namespace

Name otherNamesKey()
{
    static const Name key("other names");
    return key;
}

Uuid mergeRecordId(const Uuid& merged)
{
    return Uuid::forId(std::string(mergedPrefix) + merged.toString());
}

std::optional<MergedNode> MergedNode::of(const Snapshot& graph, const Uuid& id)
{
    const ElementRef record =
        graph.count(Kind::Property) > 0 ? graph.find(Kind::Property, mergeRecordId(id)) : ElementRef();
    if (!graph.isLive(record) || graph.isLive(graph.find(Kind::Node, id)))
        return std::nullopt;
    const ContentView content = graph.content(record);
    const auto into = Uuid::parse(valueIn(content, "into").text());
    return into ? std::optional(MergedNode{id, *into, std::string(valueIn(content, "key").text()),
                                           contentFromValue(valueIn(content, "node")),
                                           contentFromValue(valueIn(content, "brought"))})
                : std::nullopt;
}

std::vector<MergedNode> MergedNode::allOf(const Snapshot& graph)
{
    std::multimap<Stamp, Uuid, std::greater<>> ids;
    forEachStoreProperty(graph, mergedPrefix, [&](ElementRef record, std::string_view id) {
        ids.emplace(graph.stamp(graph.version(record)), Uuid::parse(id).value_or(Uuid()));
    });
    std::vector<MergedNode> all;
    for (const auto& entry : ids) {
        if (auto merged = of(graph, entry.second))
            all.push_back(std::move(*merged));
    }
    return all;
}

QString MergedNode::name() const
{
    const std::vector<Value> names = separateValues(valueOfKey(content, nameKeyOf(ContentView(content.packed()))));
    return onOneLine(!names.empty() ? displayValue(names[0]) : toQString(key.empty() ? id.toString() : key));
}

Result<ChangeSet> mergeNodes(const Snapshot& graph, Index kept, std::span<const Index> others)
{
    std::set<Index> merged(others.begin(), others.end());
    merged.insert(kept);
    for (const Index node : merged) {
        const QString name = inQuotes(displayName(graph, {Kind::Node, node}));
        if (!graph.isLive({Kind::Node, node}))
            return Error{ErrorCode::NotFound, QObject::tr("%1 has just been deleted or merged.").arg(name)};
        if (isPassage(graph.content({Kind::Node, node})) && holdsStory(graph))
            return Error{ErrorCode::Unsupported,
                         QObject::tr("%1 is a passage, whose links come from its text.").arg(name)};
    }
    merged.erase(kept);
    const Change heir = graph.change({Kind::Node, kept});
    const std::vector<Value> keptNames = namesOf(graph, kept);
    const Value keptName = keptNames.empty() ? Value() : keptNames[0];
    Heir absorbing(graph, heir);
    ChangeSet changes;
    for (const Index node : merged) {
        const Change other = graph.change({Kind::Node, node});
        std::vector<Value> names = namesOf(graph, node);
        std::erase(names, keptName);

        Content record;
        record.set(Name("into"), Value::text(heir.id.toString()))
            .set(Name("key"), Value::text(other.key))
            .set(Name("node"), contentAsValue(Content(other.content)))
            .set(Name("brought"), contentAsValue(absorbing.absorb(Content(other.content), names)));
        takeVectors(changes, graph, other.id, heir.id, record);
        changes.add(Change{.kind = Kind::Property}.named(std::string(mergedPrefix) + other.id.toString()), record);

        std::vector<Change> edges;
        graph.forEachEdgeOf(node, [&](const Version& edge) {
            Change moved = edges.emplace_back(graph.change({Kind::Edge, edge.element}));
            moved.from = merged.contains(edge.from) ? heir.id : moved.from;
            moved.to = merged.contains(edge.to) ? heir.id : moved.to;
            changes.add(moved);
        });
        noteMovedEdges(changes, other.id, edges);

        changes.add(other.asDeletion());
    }
    changes.add(heir, absorbing.finish());
    takePlacesInViews(changes, graph, heir.id, others);
    return changes;
}

Result<ChangeSet> takeApart(const Snapshot& graph, const Uuid& id)
{
    const auto merged = MergedNode::of(graph, id);
    const ElementRef heir = merged ? graph.find(Kind::Node, merged->into) : ElementRef();
    if (!merged || !graph.isLive(heir))
        return Error{ErrorCode::NotFound, QObject::tr("That merge has just been changed. Look at it once more.")};
    ChangeSet changes;
    changes.add(Change{.id = id, .key = merged->key}, merged->content);
    changes.remove(Kind::Property, std::string(mergedPrefix) + id.toString());
    returnVectors(changes, graph, *merged);

    const Holdings stays = broughtTo(graph, merged->into, id);
    Holdings leaving;
    leaving.add(merged->brought);
    Content content(graph.content(heir));
    for (const Name label : merged->brought.labels) {
        if (!stays.has(label))
            std::erase(content.labels, label);
    }
    for (const auto& property : merged->brought.properties) {
        const Name key = property.first;
        const Value present = valueOfKey(content, key);
        std::vector<Value> values = separateValues(present);
        if (std::erase_if(values,
                          [&](const Value& value) { return leaving.has(key, value) && !stays.has(key, value); }) > 0)
            setValues(content, key, values, present.view().kind() == ValueKind::List);
    }
    changes.add(graph.change(heir), content);

    std::map<Index, Change> edges;
    forEachStoreProperty(graph, movedEdgesPrefixOf(id), [&](ElementRef note, std::string_view) {
        for (const auto& [list, end] : {std::pair("starts", &Change::from), {"ends", &Change::to}}) {
            for (const ValueView edgeId : valueIn(graph.content(note), list).items()) {
                if (const ElementRef edge = graph.find(Kind::Edge, edgeId.text());
                    graph.isLive(edge) && graph.change(edge).*end == merged->into)
                    edges.try_emplace(edge.index, graph.change(edge)).first->second.*end = id;
            }
        }
        changes.add(graph.change(note).asDeletion());
    });
    for (const auto& entry : edges)
        changes.add(entry.second);
    keepApart(changes, id, merged->into);
    return changes;
}

ElementRef liveHeirOf(const Snapshot& graph, const Uuid& node)
{
    Uuid id = node;
    // Colleagues can merge two nodes each way round.
    for (std::set<Uuid> passed; passed.insert(id).second;) {
        if (const ElementRef found = graph.find(Kind::Node, id); graph.isLive(found))
            return found;
        if (const auto merged = MergedNode::of(graph, id))
            id = merged->into;
    }
    return {};
}

void followMerges(ChangeSet& changes, const Snapshot& graph, Change edge)
{
    if (!liveHeirOf(graph, edge.from) || !liveHeirOf(graph, edge.to))
        return;
    for (const auto end : {&Change::from, &Change::to}) {
        while (const auto merged = MergedNode::of(graph, edge.*end)) {
            noteMovedEdges(changes, merged->id, std::span(&edge, 1));
            edge.*end = merged->into;
        }
    }
    changes.add(edge);
}

std::set<NodePair> pairsKeptApart(const Snapshot& graph)
{
    std::set<NodePair> pairs;
    forEachPairKeptApart(graph, [&](ElementRef, NodePair pair) { pairs.insert(pair); });
    return pairs;
}

void keepApart(ChangeSet& changes, const Uuid& one, const Uuid& other)
{
    changes.add(Change{.kind = Kind::Property}.named(std::string(apartPrefix) + std::min(one, other).toString() + '/' +
                                                     std::max(one, other).toString()),
                Content().set(keys::value(), Value::boolean(true)));
}

void stopKeepingApart(ChangeSet& changes, const Snapshot& graph, NodePair pair)
{
    forEachPairKeptApart(graph, [&](ElementRef mark, NodePair marked) {
        if (marked == pair)
            changes.add(graph.change(mark).asDeletion());
    });
}

} // namespace skein
