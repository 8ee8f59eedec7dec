#include "model/layout/weighted_graph.h"

#include "storage/parallel.h"

#include <numeric>

namespace skein {

Grouping Grouping::fromLabels(std::vector<Index> labels)
{
    std::vector<Index> numbers(labels.size(), noIndex);
    Index count = 0;
    for (Index& label : labels) {
        if (numbers[label] == noIndex)
            numbers[label] = count++;
        label = numbers[label];
    }
    return {std::move(labels), count};
}

GroupMembers::GroupMembers(const Grouping& grouping) : m_starts(grouping.count + 2), m_members(grouping.groupOf.size())
{
    for (const Index group : grouping.groupOf)
        ++m_starts[group + 2];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    for (Index node = 0; node < grouping.groupOf.size(); ++node)
        m_members[m_starts[grouping.groupOf[node] + 1]++] = node;
}

WeightedGraph WeightedGraph::among(const Snapshot& graph, std::span<const Index> nodes)
{
    std::vector<Index> rank(graph.indexLimit(Kind::Node), noIndex);
    for (Index position = 0; position < nodes.size(); ++position)
        rank[nodes[position]] = position;
    // Gathered first, since the loops below wait on memory and get through more at once when they are short.
    constexpr size_t sliceSize = 65536;
    std::vector<std::vector<std::pair<Index, Index>>> slices(sliceCount(graph.indexLimit(Kind::Edge), sliceSize));
    parallelSlices(graph.indexLimit(Kind::Edge), sliceSize, [&](size_t begin, size_t end) {
        std::vector<std::pair<Index, Index>> ends;
        graph.forEachLive(Kind::Edge, begin, end, [&](const Version& edge) {
            if (edge.from != edge.to && rank[edge.from] != noIndex && rank[edge.to] != noIndex)
                ends.emplace_back(rank[edge.from], rank[edge.to]);
        });
        slices[begin / sliceSize] = std::move(ends);
    });
    const auto forEachArc = [&](const auto& visit) {
        for (const auto& slice : slices) {
            for (const auto& [from, to] : slice) {
                visit(from, to);
                visit(to, from);
            }
        }
    };
    std::vector<Index> starts(nodes.size() + 2);
    forEachArc([&](Index from, Index) { ++starts[from + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    WeightedGraph result;
    result.neighbours.resize(starts.back());
    Index* const rows = result.neighbours.data();
    forEachArc([&](Index from, Index to) { rows[starts[from + 1]++] = to; });
    slices.clear();

    std::vector<Index> degrees(nodes.size());
    parallelSlices(nodes.size(), 4096, [&](size_t begin, size_t end) {
        for (size_t node = begin; node < end; ++node) {
            Index* const row = rows + starts[node];
            std::sort(row, rows + starts[node + 1]);
            degrees[node] = Index(std::unique(row, rows + starts[node + 1]) - row);
        }
    });
    for (size_t node = 0; node < nodes.size(); ++node) {
        if (result.starts.back() != starts[node])
            std::copy_n(rows + starts[node], degrees[node], rows + result.starts.back());
        result.starts.push_back(result.starts.back() + degrees[node]);
        result.volume.push_back(float(degrees[node]));
    }
    result.neighbours.resize(result.starts.back());
    result.mass.assign(nodes.size(), 1);
    return result;
}

WeightedGraph WeightedGraph::contracted(const Grouping& grouping) const
{
    const GroupMembers members(grouping);
    const size_t sliceSize = std::max<size_t>(grouping.count / 8 + 1, neighbours.size() < 50'000 ? grouping.count : 1);
    std::vector<WeightedGraph> slices(sliceCount(grouping.count, sliceSize));
    parallelSlices(grouping.count, sliceSize, [&](size_t begin, size_t end) {
        WeightedGraph slice;
        std::vector<float> weightTo(grouping.count);
        for (auto group = Index(begin); group < end; ++group) {
            float groupMass = 0;
            float groupVolume = 0;
            for (const Index node : members[group]) {
                groupMass += mass[node];
                groupVolume += volume[node];
                for (size_t arc = starts[node]; arc < starts[node + 1]; ++arc) {
                    const Index other = grouping.groupOf[neighbours[arc]];
                    if (other == group)
                        continue;
                    if (weightTo[other] == 0)
                        slice.neighbours.push_back(other);
                    weightTo[other] += weight(arc);
                }
            }
            for (size_t arc = slice.starts.back(); arc < slice.neighbours.size(); ++arc)
                slice.weights.push_back(std::exchange(weightTo[slice.neighbours[arc]], 0.0F));
            slice.starts.push_back(slice.neighbours.size());
            slice.mass.push_back(groupMass);
            slice.volume.push_back(groupVolume);
        }
        slices[begin / sliceSize] = std::move(slice);
    });

    WeightedGraph result;
    const auto appendAll = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
    for (const WeightedGraph& slice : slices) {
        for (Index row = 0; row < slice.size(); ++row)
            result.starts.push_back(result.neighbours.size() + slice.starts[row + 1]);
        appendAll(result.neighbours, slice.neighbours);
        appendAll(result.weights, slice.weights);
        appendAll(result.mass, slice.mass);
        appendAll(result.volume, slice.volume);
    }
    return result;
}

Grouping WeightedGraph::components() const
{
    Grouping grouping{std::vector<Index>(size(), noIndex), 0};
    std::vector<Index> queue;
    for (Index first = 0; first < size(); ++first) {
        if (grouping.groupOf[first] != noIndex)
            continue;
        queue.assign(1, first);
        grouping.groupOf[first] = grouping.count;
        for (size_t at = 0; at < queue.size() && queue.size() < size(); ++at) {
            for (size_t arc = starts[queue[at]]; arc < starts[queue[at] + 1]; ++arc) {
                if (std::exchange(grouping.groupOf[neighbours[arc]], grouping.count) == noIndex)
                    queue.push_back(neighbours[arc]);
            }
        }
        ++grouping.count;
    }
    return grouping;
}

WeightedGraph WeightedGraph::part(std::span<const Index> members, std::span<const Index> rank) const
{
    WeightedGraph result;
    for (const Index node : members) {
        for (size_t arc = starts[node]; arc < starts[node + 1]; ++arc) {
            result.neighbours.push_back(rank[neighbours[arc]]);
            if (!weights.empty())
                result.weights.push_back(weights[arc]);
        }
        result.starts.push_back(result.neighbours.size());
        result.mass.push_back(mass[node]);
        result.volume.push_back(volume[node]);
    }
    return result;
}

} // namespace skein
