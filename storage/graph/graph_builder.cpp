#include "storage/graph/graph_builder.h"

namespace skein {
namespace {

void appendName(std::shared_ptr<const std::vector<Name>>& names, Name name, bool isShared)
{
    if (isShared)
        names = std::make_shared<std::vector<Name>>(*names);
    std::const_pointer_cast<std::vector<Name>>(names)->push_back(name);
}

} // namespace

GraphBuilder::GraphBuilder()
{
    m_graph.m_bytes = std::make_shared<Arena>();
    m_graph.m_vectorProperties = std::make_shared<std::vector<Name>>();
    for (auto& keys : m_graph.m_propertyKeys.items)
        keys = std::make_shared<std::vector<Name>>();
    m_published = std::make_shared<const Snapshot>(m_graph);
    for (ElementTable& table : m_graph.m_tables.items)
        table.freeze();
}

GraphBuilder::GraphBuilder(const SnapshotPtr& base)
    : m_graph(*base), m_published(base), m_arrivals(base->m_origins.size())
{
    m_graph.m_base = base;
    m_graph.m_bytes = std::make_shared<Arena>();
    for (const Kind kind : allKinds) {
        const Column<Version>& versions = base->table(kind).versions;
        for (size_t version = 0; version < versions.size(); ++version)
            m_greatest = std::max(m_greatest, {versions[version].time, versions[version].counter});
        for (const Name name : kind == Kind::Vector ? base->vectorProperties() : base->propertyKeys(kind))
            isFirstUse(kind, name);
    }
}

GraphBuilder::Added GraphBuilder::add(const Record& record)
{
    const Kind kind = record.change.kind;
    const Index known = m_graph.indexLimit(kind);
    const ElementRef element{kind, elementFor(kind, record.change.id)};
    ElementTable& table = m_graph.m_tables[kind];
    noteKey(record.change, element.index);
    const Index former = table.winner[element.index];
    if (former != noIndex) {
        if (const Index repeat = findRepeat(record, element.index); repeat != noIndex)
            return {repeat, false};
    }

    const Index version = append(record, element.index);
    const bool wins = former == noIndex || m_graph.beats(kind, version, former);
    if (former != noIndex) {
        const Index loser = wins ? former : version;
        m_losers[kind].emplace(fingerprint(m_graph.record(kind, loser), element.index), loser);
    }
    if (wins) {
        const bool wasLive = m_graph.isLive(element);
        table.winner.edit(element.index) = version;
        m_graph.updateLiveness(element, former);
        if (kind == Kind::Node && element.index < known && wasLive != m_graph.isLive(element))
            m_nodesChanged.push_back(element.index);
    }
    return {version, true};
}

GraphBuilder::Added GraphBuilder::addInLine(Record record)
{
    const ElementRef element = m_graph.find(record.change.kind, record.change.id);
    if (const Index latest = m_graph.winner(element); latest != noIndex)
        record.replaces = m_graph.stamp(m_graph.table(element.kind).versions[latest]);
    return add(record);
}

void GraphBuilder::prefetch(const Change& later, const Change& sooner) const
{
    const ElementTable& nodes = m_graph.table(Kind::Node);
    m_graph.table(later.kind).ids.prefetch(later.id);
    if (later.kind == Kind::Edge) {
        nodes.ids.prefetch(later.from);
        nodes.ids.prefetch(later.to);
    }
    if (sooner.kind == Kind::Edge) {
        const Index from = nodes.ids.prefetchLikely(sooner.from);
        const Index to = nodes.ids.prefetchLikely(sooner.to);
        if (!m_graph.hasOnlyLiveNodes()) {
            nodes.live.prefetch(from);
            nodes.live.prefetch(to);
        }
    }
}

void GraphBuilder::reserve(Kind kind, size_t more)
{
    m_graph.m_tables[kind].ids.reserve(m_graph.indexLimit(kind) + more);
}

SnapshotPtr GraphBuilder::snapshot()
{
    if (std::all_of(allKinds.begin(), allKinds.end(), [&](Kind kind) {
            return m_graph.table(kind).versions.size() == m_published->table(kind).versions.size();
        }))
        return m_published;
    m_graph.m_adjacency.catchUp(m_graph.table(Kind::Edge).versions, m_graph.indexLimit(Kind::Node));
    reviseEdgesOfChangedNodes();
    for (ElementTable& table : m_graph.m_tables.items)
        table.freeze();
    m_graph.m_origins.freeze();
    m_graph.m_partialOrigins = m_partial.empty() ? nullptr : std::make_shared<const std::set<Index>>(m_partial);
    m_published = std::make_shared<const Snapshot>(m_graph);
    return m_published;
}

Stamp GraphBuilder::nextStamp(Micros now, Name writer) const
{
    const auto [time, counter] = m_greatest;
    if (now > time)
        return {now, 0, writer};
    if (counter == std::numeric_limits<uint64_t>::max())
        return {time + 1, 0, writer};
    return {time, counter + 1, writer};
}

std::vector<std::pair<Origin, size_t>> GraphBuilder::partialTransactions() const
{
    std::vector<std::pair<Origin, size_t>> partial;
    partial.reserve(m_partial.size());
    for (const Index index : m_partial)
        partial.emplace_back(m_graph.m_origins[index], m_graph.m_origins[index].transactionSize - m_arrivals[index]);
    return partial;
}

Index GraphBuilder::elementFor(Kind kind, const Uuid& id)
{
    ElementTable& table = m_graph.m_tables[kind];
    const Index element = table.ids.add(id);
    if (element == table.live.size()) {
        table.lastArrived.append(noIndex);
        table.winner.append(noIndex);
        table.live.append(noIndex);
    }
    return element;
}

Index GraphBuilder::originFor(const Origin& origin)
{
    if (m_recentOrigin != noIndex && m_graph.m_origins[m_recentOrigin] == origin)
        return m_recentOrigin;
    const auto [found, isNew] = m_originIndices.try_emplace(origin, Index(m_arrivals.size()));
    if (isNew) {
        m_graph.m_origins.append(origin);
        m_arrivals.push_back(0);
    }
    return m_recentOrigin = found->second;
}

Index GraphBuilder::findRepeat(const Record& record, Index element) const
{
    const ElementTable& table = m_graph.table(record.change.kind);
    const Index winner = table.winner[element];
    if (record.time > table.versions[winner].time)
        return noIndex;
    if (isRepeat(record, winner))
        return winner;
    const auto& losers = m_losers[record.change.kind];
    const auto found = losers.find(fingerprint(record, element));
    return found != losers.end() && isRepeat(record, found->second) ? found->second : noIndex;
}

bool GraphBuilder::isRepeat(const Record& record, Index version) const
{
    if (m_graph.table(record.change.kind).versions[version].time != record.time)
        return false;
    const Record known = m_graph.record(record.change.kind, version);
    return known.change.id == record.change.id && known.stamp() == record.stamp() && known.origin == record.origin &&
           known.change.isSameAs(record.change) && known.change.content.packed() == record.change.content.packed();
}

uint64_t GraphBuilder::fingerprint(const Record& record, Index element)
{
    const Change& change = record.change;
    return hashBytes(change.content.packed(),
                     absl::HashOf(element, record.time, record.counter, record.origin, change.deleted, change.type,
                                  change.from.low, change.to.low));
}

const char* GraphBuilder::keepCounted(std::string_view bytes, std::string_view after)
{
    std::string count;
    packing::putNumber(count, bytes.size());
    char* const kept = m_graph.m_bytes->allocate(count.size() + bytes.size() + after.size());
    char* out = kept;
    for (const char byte : count)
        *out++ = byte;
    std::ranges::copy(after, std::ranges::copy(bytes, out).out);
    return kept;
}

Index GraphBuilder::append(const Record& record, Index element)
{
    const Change& change = record.change;
    const char* payload = "\1"; // one byte: no labels
    if (change.content.packed().size() > 1 || record.replaces) {
        payload = keepCounted(change.content.packed(), record.replaces ? packing::bytesOf(*record.replaces) : "");
    }

    ElementTable& table = m_graph.m_tables[change.kind];
    Version row;
    row.time = record.time;
    row.counter = record.counter;
    row.payload = payload;
    row.element = element;
    row.arrivedAfter = table.lastArrived[element];
    row.origin = originFor(record.origin);
    row.typeNumber = (change.kind == Kind::Node ? change.content.firstLabel() : change.type).number() & 0x1fffffffU;
    row.deleted = change.deleted;
    row.namesReplaced = record.replaces.has_value();
    if (change.kind == Kind::Edge && !change.deleted) {
        row.from = elementFor(Kind::Node, change.from);
        row.to = elementFor(Kind::Node, change.to);
        row.undirected = !change.content.isDirected();
    }
    const auto version = Index(table.versions.size());
    table.versions.append(row);
    table.lastArrived.edit(element) = version;

    noteNames(change);
    if (record.origin.transactionSize > 1)
        countArrival(row.origin);
    m_greatest = std::max(m_greatest, {record.time, record.counter});
    return version;
}

// The key belongs to the element, so it outlives an edit by a program that drops unknown fields.
void GraphBuilder::noteKey(const Change& change, Index element)
{
    const std::string_view key = change.kind == Kind::Vector ? packing::bytesOf(change.from) : change.key;
    ElementTable& table = m_graph.m_tables[change.kind];
    if (key.empty() || !table.key(element).empty())
        return;

    table.keys.growTo(element + 1, nullptr);
    table.keys.edit(element) = keepCounted(key);
}

bool GraphBuilder::isFirstUse(Kind kind, Name name)
{
    auto& known = m_knownKeys[kind];
    if (name.number() >= known.size())
        known.resize(size_t(name.number()) * 2 + 1);
    const bool first = !known[name.number()];
    if (first)
        known[name.number()] = true;
    return first;
}

void GraphBuilder::noteNames(const Change& change)
{
    if (change.kind == Kind::Vector) {
        auto& names = m_graph.m_vectorProperties;
        if (isFirstUse(change.kind, change.type))
            appendName(names, change.type, names == m_published->m_vectorProperties);
        return;
    }
    for (const Property& property : change.content) {
        auto& names = m_graph.m_propertyKeys[change.kind];
        if (isFirstUse(change.kind, property.key))
            appendName(names, property.key, names == m_published->m_propertyKeys[change.kind]);
    }
}

void GraphBuilder::countArrival(Index origin)
{
    const size_t arrived = ++m_arrivals[origin];
    const uint64_t size = m_graph.m_origins[origin].transactionSize;
    if (arrived == size)
        m_partial.erase(origin);
    else if (arrived == 1 && size > 1)
        m_partial.insert(origin);
}

void GraphBuilder::reviseEdgesOfChangedNodes()
{
    std::sort(m_nodesChanged.begin(), m_nodesChanged.end());
    m_nodesChanged.erase(std::unique(m_nodesChanged.begin(), m_nodesChanged.end()), m_nodesChanged.end());
    const ElementTable& edges = m_graph.table(Kind::Edge);
    for (const Index node : m_nodesChanged) {
        m_graph.m_adjacency.forEachVersion(node, [&](Index version) {
            if (const Index edge = edges.versions[version].element; edges.winner[edge] == version)
                m_graph.updateLiveness({Kind::Edge, edge}, version);
        });
    }
    m_nodesChanged.clear();
}

} // namespace skein
