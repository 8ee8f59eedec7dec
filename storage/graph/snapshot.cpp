#include "storage/graph/snapshot.h"

#include "storage/json/record_json.h"
#include "storage/parallel.h"

namespace skein {

std::string Snapshot::id(ElementRef element) const
{
    const std::string_view key = table(element.kind).key(element.index);
    if (element.kind != Kind::Vector)
        return key.empty() ? uuid(element).toString() : std::string(key);
    const auto owner = packing::load<Uuid>(key.data());
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        if (const ElementRef found = find(kind, owner))
            return id(found);
    }
    return owner.toString();
}

std::vector<ElementRef> Snapshot::vectorsOf(const Uuid& owner) const
{
    std::vector<ElementRef> vectors;
    for (const Name property : vectorProperties()) {
        if (const ElementRef vector = find(Kind::Vector, Change::vectorOf(owner, property).id); isLive(vector))
            vectors.push_back(vector);
    }
    return vectors;
}

ElementRef Snapshot::ownerOf(ElementRef vector) const
{
    const auto owner = packing::load<Uuid>(table(Kind::Vector).key(vector.index).data());
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        if (const ElementRef found = find(kind, owner); isLive(found))
            return found;
    }
    return {};
}

Change Snapshot::changeOf(Kind kind, Index version) const
{
    const ElementTable& elements = table(kind);
    const Version& row = elements.versions[version];
    Change change{.kind = kind, .deleted = bool(row.deleted), .id = elements.ids[row.element]};
    change.content = row.content();
    if (kind == Kind::Vector) {
        change.type = row.type();
        change.from = packing::load<Uuid>(elements.key(row.element).data());
        return change;
    }
    change.key = elements.key(row.element);
    if (kind == Kind::Edge && !row.deleted) {
        change.type = row.type();
        change.from = table(Kind::Node).ids[row.from];
        change.to = table(Kind::Node).ids[row.to];
    }
    return change;
}

Record Snapshot::record(Kind kind, Index version) const
{
    const Version& row = table(kind).versions[version];
    return {changeOf(kind, version), row.time, row.counter, origin(row), row.replaces()};
}

bool Snapshot::beats(Kind kind, Index version, Index other) const
{
    const Version& a = table(kind).versions[version];
    const Version& b = table(kind).versions[other];
    if (a.time != b.time)
        return a.time > b.time;
    if (const auto order = stamp(a) <=> stamp(b); std::is_neq(order))
        return std::is_gt(order);
    if (a.deleted != b.deleted)
        return a.deleted;
    if (origin(a).schema != origin(b).schema)
        return origin(a).schema > origin(b).schema;
    return tieBreakLine(record(kind, version)) > tieBreakLine(record(kind, other));
}

std::vector<Index> Snapshot::versionsOf(ElementRef element) const
{
    std::vector<Index> versions;
    const ElementTable& elements = table(element.kind);
    if (element.index >= indexLimit(element.kind))
        return versions;
    for (Index at = elements.lastArrived[element.index]; at != noIndex; at = elements.versions[at].arrivedAfter)
        versions.push_back(at);
    std::reverse(versions.begin(), versions.end());
    const auto isOlder = [&](Index a, Index b) { return a != b && beats(element.kind, b, a); };
    if (!std::is_sorted(versions.begin(), versions.end(), isOlder))
        std::sort(versions.begin(), versions.end(), isOlder);
    return versions;
}

void Snapshot::updateLiveness(ElementRef element, Index formerWinner)
{
    ElementTable& elements = m_tables[element.kind];
    const auto stands = [&](Index version) { return version != noIndex && !elements.versions[version].deleted; };
    const Index winner = elements.winner[element.index];
    bool live = stands(winner);
    if (element.kind == Kind::Edge) {
        m_standingEdges = m_standingEdges + size_t(live) - size_t(stands(formerWinner));
        live = live && (hasOnlyLiveNodes() || (isLive({Kind::Node, elements.versions[winner].from}) &&
                                               isLive({Kind::Node, elements.versions[winner].to})));
    }
    const Index was = elements.live[element.index];
    if (const Index now = live ? winner : noIndex; now != was) {
        elements.liveCount = elements.liveCount + size_t(live) - size_t(was != noIndex);
        elements.live.edit(element.index) = now;
    }
}

SnapshotPtr Snapshot::restrictedTo(const std::function<bool(Kind, const Version&)>& accept) const
{
    auto past = std::make_shared<Snapshot>(*this);
    for (const Kind kind : graphKinds) {
        const ElementTable& elements = table(kind);
        std::vector<Index> winners(indexLimit(kind), noIndex);
        for (Index version = 0; version < elements.versions.size(); ++version) {
            Index& winner = winners[elements.versions[version].element];
            if (accept(kind, elements.versions[version]) && (winner == noIndex || beats(kind, version, winner)))
                winner = version;
        }
        for (Index element = 0; element < winners.size(); ++element) {
            if (winners[element] != elements.winner[element])
                past->m_tables[kind].winner.edit(element) = winners[element];
            past->updateLiveness({kind, element}, elements.winner[element]);
        }
    }
    return past;
}

SnapshotPtr Snapshot::narrowedTo(std::span<const uint8_t> nodes, std::span<const uint8_t> edges) const
{
    auto part = std::make_shared<Snapshot>(*this);
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        constexpr size_t blockSize = Column<Index>::blockSize;
        const ElementTable& whole = table(kind);
        ElementTable& elements = part->m_tables[kind];
        const std::span<const uint8_t> marks = kind == Kind::Node ? nodes : edges;
        const bool checksEnds = kind == Kind::Edge && !nodes.empty();
        std::atomic<size_t> dropped = 0;
        // Marks fall at random, so each block is worked out without branching on them.
        const auto narrowBlock = [&](size_t first, size_t size) {
            std::array<Index, blockSize> narrowed;
            const Index* const live = &whole.live[first];
            size_t count = 0;
            for (size_t at = 0; at < size; ++at) {
                bool stays = first + at >= marks.size() || marks[first + at] != 0;
                if (checksEnds && live[at] != noIndex) {
                    const Version& edge = whole.versions[live[at]];
                    stays &= nodes[edge.from] != 0;
                    stays &= nodes[edge.to] != 0;
                }
                narrowed[at] = live[at] | (Index(stays) - 1);
                count += narrowed[at] != live[at];
            }
            if (count > 0)
                std::copy_n(narrowed.begin(), size, &elements.live.edit(first));
            dropped += count;
        };
        parallelSlices(marks.empty() && !checksEnds ? 0 : indexLimit(kind), 16 * blockSize,
                       [&](size_t begin, size_t end) {
                           for (size_t first = begin; first < end; first += blockSize)
                               narrowBlock(first, std::min(blockSize, end - first));
                       });
        elements.liveCount -= dropped;
        part->m_standingEdges -= kind == Kind::Edge ? dropped.load() : 0;
    }
    return part;
}

Change Snapshot::stateOf(ElementRef element) const
{
    if (isLive(element))
        return change(element);
    const Index any = table(element.kind).lastArrived[element.index];
    return any == noIndex ? Change{.kind = element.kind, .deleted = true, .id = uuid(element)}
                          : changeOf(element.kind, any).asDeletion();
}

SnapshotPtr Snapshot::joinedWith(const Snapshot& other) const
{
    const auto versionCount = [](const Snapshot& graph) {
        return graph.table(Kind::Node).versions.size() + graph.table(Kind::Edge).versions.size();
    };
    auto joined = std::make_shared<Snapshot>(versionCount(other) > versionCount(*this) ? other : *this);
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        ElementTable& elements = joined->m_tables[kind];
        for (Index index = 0; index < joined->indexLimit(kind); ++index) {
            const ElementRef element{kind, index};
            const Index wanted = isLive(element) ? liveVersion(element) : other.liveVersion(element);
            if (wanted != noIndex && wanted != elements.live[index])
                joined->updateLiveness(element, std::exchange(elements.winner.edit(index), wanted));
        }
    }
    return joined;
}

std::vector<Index> Snapshot::edgesOfDeletedNodes() const
{
    std::vector<Index> found;
    const ElementTable& nodes = table(Kind::Node);
    const ElementTable& edges = table(Kind::Edge);
    for (Index edge = 0; danglingCount() > 0 && edge < edges.live.size(); ++edge) {
        if (edges.live[edge] != noIndex || edges.winner[edge] == noIndex)
            continue;
        const Version& version = edges.versions[edges.winner[edge]];
        if (!version.deleted && nodes.winner[version.from] != noIndex && nodes.winner[version.to] != noIndex)
            found.push_back(edge);
    }
    return found;
}

Index Snapshot::predecessor(Kind kind, Index version, std::optional<Index> before) const
{
    const ElementTable& elements = table(kind);
    const Version& row = elements.versions[version];
    const std::optional<Stamp> replaced = row.replaces();
    if (!replaced && origin(row).transaction != 0)
        return noIndex;
    if (!replaced && before)
        return *before;
    for (const Index likely : {row.arrivedAfter, before.value_or(noIndex)}) {
        if (likely != noIndex && replaced == stamp(elements.versions[likely]))
            return likely;
    }
    Index latest = noIndex;
    for (Index at = elements.lastArrived[row.element]; at != noIndex; at = elements.versions[at].arrivedAfter) {
        if (replaced == stamp(elements.versions[at]) && at != version)
            return at;
        if (at != version && beats(kind, version, at) && (latest == noIndex || beats(kind, at, latest)))
            latest = at;
    }
    return latest;
}

Index Snapshot::lastContent(ElementRef element) const
{
    const ElementTable& elements = table(element.kind);
    if (const Index last = winner(element); last != noIndex && !elements.versions[last].deleted)
        return last;
    Index latest = noIndex;
    for (Index at = elements.lastArrived[element.index]; at != noIndex; at = elements.versions[at].arrivedAfter) {
        if (!elements.versions[at].deleted && (latest == noIndex || beats(element.kind, at, latest)))
            latest = at;
    }
    return latest;
}

} // namespace skein
