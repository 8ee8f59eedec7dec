#include "storage/graph/frontier.h"

#include "storage/io/frame_log.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

namespace {

constexpr uint64_t frontierVersion = 1;

/// The same in every copy of the store.
std::pair<Micros, uint64_t> tickOf(const Snapshot& graph, const Version& version)
{
    const Micros firstTime = graph.origin(version).firstTime;
    return firstTime != 0 ? std::pair(firstTime, uint64_t(0)) : std::pair(version.time, version.counter);
}

uint64_t fingerprintOf(const Snapshot& graph)
{
    uint64_t sum = 0;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        graph.forEachLive(kind, [&](const Version& version) {
            const auto [time, counter] = tickOf(graph, version);
            sum += (uint64_t(graph.uuid({kind, version.element}).hash()) * 2 + 1) * (uint64_t(time) * 31 + counter);
        });
    }
    return sum;
}

} // namespace

Frontier::Stream Frontier::streamOf(const Snapshot& graph, Kind kind, const Version& version, bool isOneShard)
{
    const uint32_t shard = isOneShard ? graph.uuid({kind, version.element}).firstByte() + 1U : 0;
    return {graph.origin(version).writer.number(), shard << 4 | uint32_t(kind) << 1 | version.deleted};
}

Frontier Frontier::of(const Snapshot& graph, const std::vector<Batch>& batches)
{
    Frontier frontier;
    PerKind<std::vector<bool>> isBatched;
    for (const Kind kind : graphKinds)
        isBatched[kind].resize(graph.table(kind).versions.size());
    for (const Batch& batch : batches) {
        absl::flat_hash_map<Stream, std::pair<Tick, Tick>> spans;
        batch.versions->forEach([&](Kind kind, Index index) {
            if (index >= isBatched[kind].size())
                return;
            isBatched[kind][index] = true;
            const Version& version = graph.table(kind).versions[index];
            const Tick tick = tickOf(graph, version);
            auto& span = spans.try_emplace(streamOf(graph, kind, version, batch.isOneShard), tick, tick).first->second;
            span = {std::min(span.first, tick), std::max(span.second, tick)};
        });
        for (const auto& [stream, span] : spans)
            frontier.m_streams[stream].push_back(span);
    }
    for (const Kind kind : graphKinds) {
        const ElementTable& table = graph.table(kind);
        for (Index index = 0; index < table.versions.size(); ++index) {
            const Version& version = table.versions[index];
            if (!graph.isWhole(version))
                frontier.m_partialTransactions.insert(graph.origin(version).transaction);
            if (isBatched[kind][index])
                continue;
            const Tick tick = tickOf(graph, version);
            if (Spans& spans = frontier.m_streams[streamOf(graph, kind, version, false)];
                spans.empty() || spans.back().first != tick)
                spans.emplace_back(tick, tick);
        }
    }
    for (auto& [stream, spans] : frontier.m_streams) {
        std::sort(spans.begin(), spans.end());
        Spans apart;
        for (const auto& span : spans) {
            if (!apart.empty() && span.first <= apart.back().second)
                apart.back().second = std::max(apart.back().second, span.second);
            else
                apart.push_back(span);
        }
        spans = std::move(apart);
    }
    frontier.m_fingerprint = fingerprintOf(frontier.m_partialTransactions.empty() ? graph : *frontier.applyTo(graph));
    return frontier;
}

void Frontier::cutAt(const Snapshot& graph, const Stamp& last)
{
    // What a merge brought in afterwards is later, however early it first happened.
    std::map<uint32_t, Tick> mergedLater;
    for (const Kind kind : graphKinds) {
        const Column<Version>& versions = graph.table(kind).versions;
        for (Index index = 0; index < versions.size(); ++index) {
            const Origin& origin = graph.origin(versions[index]);
            if (origin.firstTime == 0 || graph.stamp(versions[index]) <= last)
                continue;
            const Tick before{origin.firstTime - 1, 0};
            Tick& earliest = mergedLater.try_emplace(origin.writer.number(), before).first->second;
            earliest = std::min(earliest, before);
        }
    }
    for (auto& [stream, spans] : m_streams) {
        const bool takesLastTick = Name::fromNumber(stream.first).text() <= last.writer.text();
        Tick end =
            takesLastTick ? Tick{last.time, last.counter} : Tick{last.time - (last.counter == 0), last.counter - 1};
        if (const auto later = mergedLater.find(stream.first); later != mergedLater.end())
            end = std::min(end, later->second);
        std::erase_if(spans, [&](const auto& span) { return span.first > end; });
        if (!spans.empty())
            spans.back().second = std::min(spans.back().second, end);
    }
    m_fingerprint = fingerprintOf(*applyTo(graph));
}

bool Frontier::holds(Stream stream, Tick tick) const
{
    const auto found = m_streams.find(stream);
    if (found == m_streams.end())
        return false;
    const auto span = std::partition_point(found->second.begin(), found->second.end(),
                                           [&](const auto& one) { return one.second < tick; });
    return span != found->second.end() && span->first <= tick;
}

SnapshotPtr Frontier::applyTo(const Snapshot& graph) const
{
    return graph.restrictedTo([&](Kind kind, const Version& version) {
        const Tick tick = tickOf(graph, version);
        return (holds(streamOf(graph, kind, version, false), tick) ||
                holds(streamOf(graph, kind, version, true), tick)) &&
               !m_partialTransactions.contains(graph.origin(version).transaction);
    });
}

bool Frontier::isMetBy(const Snapshot& applied) const
{
    return fingerprintOf(applied) == m_fingerprint;
}

std::string Frontier::toBytes() const
{
    std::string bytes;
    for (const uint64_t number : {frontierVersion, m_fingerprint, uint64_t(m_partialTransactions.size())})
        packing::putNumber(bytes, number);
    for (const uint64_t transaction : m_partialTransactions)
        packing::putNumber(bytes, transaction);
    for (const auto& [stream, spans] : m_streams) {
        packing::putBytes(bytes, Name::fromNumber(stream.first).text());
        packing::putNumber(bytes, stream.second);
        packing::putNumber(bytes, spans.size());
        uint64_t time = 0;
        for (const auto& [first, last] : spans) {
            for (const Tick& tick : {first, last}) {
                packing::putNumber(bytes, uint64_t(tick.first) - std::exchange(time, uint64_t(tick.first)));
                packing::putNumber(bytes, tick.second);
            }
        }
    }
    return bytes;
}

std::optional<Frontier> Frontier::fromBytes(std::string_view bytes)
{
    LabelReader in(bytes);
    if (in.number() != frontierVersion)
        return std::nullopt;
    Frontier frontier;
    frontier.m_fingerprint = in.number();
    for (uint64_t left = in.number(); left > 0 && !in.atEnd(); --left)
        frontier.m_partialTransactions.insert(in.number());
    while (!in.atEnd()) {
        Spans& spans = frontier.m_streams[Stream{Name(in.bytes()).number(), uint32_t(in.number())}];
        uint64_t time = 0;
        const auto takeTick = [&] { return Tick{Micros(time += in.number()), in.number()}; };
        for (uint64_t left = in.number(); left > 0; --left) {
            if (in.atEnd())
                return std::nullopt;
            const Tick first = takeTick();
            spans.emplace_back(first, takeTick());
        }
    }
    return frontier;
}

} // namespace skein
