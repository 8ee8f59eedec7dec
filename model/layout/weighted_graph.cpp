#include "model/layout/weighted_graph.h"

#include "storage/parallel.h"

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

GroupMembers::GroupMembers(const Grouping& grouping)
    : Buckets(grouping.count, [&](const auto& put) {
          for (Index node = 0; node < grouping.groupOf.size(); ++node)
              put(grouping.groupOf[node], node);
      })
{
}

Buckets<Index> targetsAmong(const Snapshot& graph, std::span<const Index> nodes, Arcs arcs)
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
    const auto forEachArc = [&](const auto& put) {
        for (const auto& slice : slices) {
            for (const auto& [from, to] : slice) {
                put(from, to);
                if (arcs == Arcs::BothWays)
                    put(to, from);
            }
        }
    };
    return {nodes.size(), forEachArc};
}

WeightedGraph WeightedGraph::among(const Snapshot& graph, std::span<const Index> nodes)
{
    Buckets<Index> rows = targetsAmong(graph, nodes, Arcs::BothWays);
    std::vector<Index> degrees(nodes.size());
    parallelSlices(nodes.size(), 4096, [&](size_t begin, size_t end) {
        for (size_t node = begin; node < end; ++node) {
            const std::span row = rows[node];
            std::sort(row.begin(), row.end());
            degrees[node] = Index(std::unique(row.begin(), row.end()) - row.begin());
        }
    });
    WeightedGraph result;
    for (size_t node = 0; node < nodes.size(); ++node) {
        if (Index* const free = rows[0].data() + result.starts.back(); free != rows[node].data())
            std::copy_n(rows[node].data(), degrees[node], free);
        result.starts.push_back(result.starts.back() + degrees[node]);
        result.volume.push_back(float(degrees[node]));
    }
    result.neighbours = std::move(rows).all();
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
    Grouping grouping;
    walkingOrder(grouping);
    return grouping;
}

std::vector<Index> WeightedGraph::walkingOrder(Grouping& components) const
{
    components = {std::vector<Index>(size(), noIndex), 0};
    std::vector<Index> order;
    order.reserve(size());
    for (Index first = 0; first < size(); ++first) {
        if (components.groupOf[first] != noIndex)
            continue;
        order.push_back(first);
        components.groupOf[first] = components.count;
        for (size_t at = order.size() - 1; at < order.size() && order.size() < size(); ++at) {
            for (size_t arc = starts[order[at]]; arc < starts[order[at] + 1]; ++arc) {
                if (std::exchange(components.groupOf[neighbours[arc]], components.count) == noIndex)
                    order.push_back(neighbours[arc]);
            }
        }
        ++components.count;
    }
    return order;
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
