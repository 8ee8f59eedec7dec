#include "model/views/filtering.h"

#include "model/display/display_text.h"
#include "model/find/text_folding.h"
#include "storage/parallel.h"

#include <mutex>
#include <numeric>
#include <set>

namespace skein {

namespace {

/// By version, a bit for each filter that it fails.
using Failures = std::vector<uint32_t>;
constexpr uint32_t failsTime = 1U << Filters::mostFacets;
constexpr uint32_t isAbsent = failsTime << 1;

/// Calls `visit(piece, its share of the failures)` on all cores.
template <class All, class Visit>
void forEachPiece(const FieldColumn& column, All& failures, const Visit& visit)
{
    parallelTasks(column.pieces.size(), [&](size_t piece, size_t) {
        const size_t begin = piece * FieldColumn::versionsInPiece;
        visit(column.pieces[piece],
              std::span(failures).subspan(begin, std::min(FieldColumn::versionsInPiece, failures.size() - begin)));
    });
}

void failRange(Failures& failures, uint32_t bit, const FieldColumn& column, const TimeSpan& range, bool failsWithout)
{
    forEachPiece(column, failures, [&, bit, range](const FieldColumn::Piece& piece, std::span<uint32_t> own) {
        if (failsWithout) {
            for (uint32_t& failure : own)
                failure |= bit;
        } else {
            for (const FieldColumn::Ranged& entry : piece.ranged)
                failures[entry.version] |= bit;
        }
        for (const FieldColumn::Ranged& entry : piece.ranged)
            failures[entry.version] &= ~(bit * uint32_t(entry.span.overlaps(range)));
    });
}

std::vector<uint8_t> chosenAmong(const FieldColumn& column, const Facet& facet)
{
    std::set<std::string_view> chosen;
    for (const Value& value : facet.chosen)
        chosen.insert(value.view().packed());
    std::vector<uint8_t> isChosen(column.values.size());
    for (size_t at = 0; at < isChosen.size() && !chosen.empty(); ++at)
        isChosen[at] = chosen.contains(column.values[at].view().packed());
    return isChosen;
}

void failList(Failures& failures, uint32_t bit, const FieldColumn& column, const Facet& facet)
{
    const std::vector<uint8_t> isChosen = chosenAmong(column, facet);
    forEachPiece(column, failures, [&, bit](const FieldColumn::Piece& piece, std::span<uint32_t> own) {
        for (uint32_t& failure : own)
            failure |= bit;
        for (const FieldColumn::Listed& entry : piece.listed)
            failures[entry.version] &= ~(bit * isChosen[entry.value]);
    });
}

FacetCounts countRange(const Failures& failures, uint32_t bit, const FieldColumnPtr& column)
{
    FacetCounts counts{column, std::vector<size_t>(column->axis.binCount() + 1)};
    std::mutex mutex;
    forEachPiece(*column, failures, [&, bit](const FieldColumn::Piece& piece, std::span<const uint32_t> own) {
        auto without = size_t(std::ranges::count_if(own, [&](uint32_t failure) { return (failure & ~bit) == 0; }));
        // Each span adds one where it starts and takes one away where it ends.
        std::vector<size_t> steps(counts.bins.size());
        Index previous = noIndex;
        for (const FieldColumn::Ranged& entry : piece.ranged) {
            const size_t passes = (failures[entry.version] & ~bit) == 0;
            steps[entry.firstBin] += passes;
            steps[entry.lastBin + 1] -= passes;
            without -= passes * size_t(std::exchange(previous, entry.version) != entry.version);
        }
        const std::lock_guard lock(mutex);
        counts.without += without;
        std::ranges::transform(counts.bins, steps, counts.bins.begin(), std::plus());
    });
    counts.bins.pop_back();
    std::partial_sum(counts.bins.begin(), counts.bins.end(), counts.bins.begin());
    return counts;
}

FacetCounts countList(const Failures& failures, uint32_t bit, const FieldColumnPtr& column, const Facet& facet)
{
    constexpr size_t mostListed = 200;
    // The order goes by all that the view has, so that rows stay put while other filters change.
    std::vector<size_t> passing(column->values.size());
    std::vector<size_t> present(column->values.size());
    for (const FieldColumn::Piece& piece : column->pieces) {
        for (const FieldColumn::Listed& entry : piece.listed) {
            passing[entry.value] += (failures[entry.version] & ~bit) == 0;
            present[entry.value] += (failures[entry.version] & isAbsent) == 0;
        }
    }
    const std::vector<uint8_t> isChosen = chosenAmong(*column, facet);
    const std::string wanted = folded(facet.search.trimmed().toStdString());
    std::vector<uint32_t> order;
    for (uint32_t value = 0; value < present.size(); ++value) {
        if (isChosen[value] ||
            (present[value] > 0 && (wanted.empty() || foldedText(column->values[value]).contains(wanted))))
            order.push_back(value);
    }
    const auto listed = order.begin() + ptrdiff_t(std::min(order.size(), mostListed));
    std::partial_sort(order.begin(), listed, order.end(), [&](uint32_t a, uint32_t b) {
        return std::tuple(a == 0, present[b], column->values[a].view().text(), a) <
               std::tuple(b == 0, present[a], column->values[b].view().text(), b);
    });
    FacetCounts counts{column};
    for (auto value = order.begin(); value != order.end(); ++value) {
        if (value < listed || isChosen[*value])
            counts.values.emplace_back(column->values[*value], passing[*value]);
        else
            ++counts.unlisted;
    }
    return counts;
}

class FilterPass {
public:
    FilterPass(const SnapshotPtr& graph, const Filters& filters, const std::vector<FieldColumnPtr>& earlier)
        : m_graph(*graph), m_filters(filters), m_earlier(earlier), m_result{graph, filters}
    {
    }

    Filtered run(const Selection& hidden)
    {
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            const ElementTable& table = m_graph.table(kind);
            m_failures[kind].assign(table.versions.size(), isAbsent);
            parallelSlices(table.live.size(), 65536, [&](size_t begin, size_t end) {
                uint32_t* const failures = m_failures[kind].data();
                for (size_t element = begin; element < end; ++element) {
                    if (const Index version = table.live[element]; version != noIndex)
                        failures[version] = 0;
                }
            });
        }
        hidden.liveIn(m_graph).forEach(
            [&](ElementRef element) { m_failures[element.kind][m_graph.liveVersion(element)] = isAbsent; });
        applyFacets();
        const FieldColumnPtr timeColumn = m_filters.time ? applyTime(*m_filters.time) : nullptr;
        if (!hidden.isEmpty() || m_filters.restricts())
            narrow();
        for (size_t at = 0; at < m_filters.facets.size(); ++at) {
            const FieldColumnPtr& column = m_result.columns[at];
            const Failures& failures = m_failures[column->kind];
            m_result.facets.push_back(column->isRange() ? countRange(failures, 1U << at, column)
                                                        : countList(failures, 1U << at, column, m_filters.facets[at]));
        }
        if (timeColumn)
            m_result.time = countRange(m_failures[timeColumn->kind], failsTime, timeColumn);
        return std::move(m_result);
    }

private:
    FieldColumnPtr earlierColumn(Kind kind, const TimeFields& fields, bool isOfTime) const
    {
        const auto found = std::find_if(m_earlier.begin(), m_earlier.end(), [&](const FieldColumnPtr& one) {
            return one->kind == kind && one->fields == fields && one->isOfTime == isOfTime && one->suits(m_graph);
        });
        return found == m_earlier.end() ? nullptr : *found;
    }

    void applyFacets()
    {
        for (const Facet& facet : m_filters.facets) {
            const uint32_t bit = 1U << m_result.columns.size();
            FieldColumnPtr& column = m_result.columns.emplace_back(earlierColumn(facet.kind, {facet.key}, false));
            if (!column)
                column = std::make_shared<const FieldColumn>(FieldColumn::of(m_graph, facet.kind, facet.key));
            if (column->isRange() && facet.range != TimeSpan())
                failRange(m_failures[facet.kind], bit, *column, facet.range, true);
            else if (!column->isRange() && !facet.chosen.empty())
                failList(m_failures[facet.kind], bit, *column, facet);
        }
    }

    /// Returns the column that the slider shows. Where edges have the dates, nodes need none.
    FieldColumnPtr applyTime(const TimeFilter& time)
    {
        std::array columns{earlierColumn(Kind::Node, time.fields, true), earlierColumn(Kind::Edge, time.fields, true)};
        if (!columns[0] || !columns[1]) {
            auto [nodes, edges] = FieldColumn::ofTime(m_graph, time.fields);
            columns = {std::make_shared<const FieldColumn>(std::move(nodes)),
                       std::make_shared<const FieldColumn>(std::move(edges))};
        }
        FieldColumnPtr leading = columns[1]->rangedCount() == 0 ? columns[0] : columns[1];
        for (const FieldColumnPtr& column : columns) {
            m_result.columns.push_back(column);
            if (time.range != TimeSpan() && leading->isRange())
                failRange(m_failures[column->kind], failsTime, *column, time.range,
                          column == leading && !time.showsUndated);
        }
        return leading;
    }

    void narrow()
    {
        const ElementTable& nodes = m_graph.table(Kind::Node);
        const ElementTable& edges = m_graph.table(Kind::Edge);
        Failures ofNodes(nodes.live.size(), isAbsent);
        std::vector<uint8_t> keptNodes(nodes.live.size());
        for (Index node = 0; node < ofNodes.size(); ++node) {
            ofNodes[node] = nodes.live[node] == noIndex ? isAbsent : m_failures[Kind::Node][nodes.live[node]];
            keptNodes[node] = ofNodes[node] == 0 && !m_filters.hidesUnconnected;
        }
        // Reading the ends of every edge takes longer than all the rest.
        const bool keepsAllNodes = size_t(std::ranges::count(ofNodes, 0U)) == m_graph.count(Kind::Node);
        std::vector<uint8_t> keptEdges(edges.live.size());
        parallelSlices(keptEdges.size(), 65536, [&, keepsAllNodes](size_t begin, size_t end) {
            uint32_t* const failures = m_failures[Kind::Edge].data();
            for (size_t edge = begin; edge < end; ++edge) {
                const Index version = edges.live[edge];
                if (version == noIndex)
                    continue;
                if (!keepsAllNodes)
                    failures[version] |= ofNodes[edges.versions[version].from] | ofNodes[edges.versions[version].to];
                keptEdges[edge] = failures[version] == 0;
            }
        });
        m_graph.forEachLive(Kind::Edge, 0, m_filters.hidesUnconnected ? keptEdges.size() : 0, [&](const Version& edge) {
            keptNodes[edge.from] |= keptEdges[edge.element];
            keptNodes[edge.to] |= keptEdges[edge.element];
        });
        m_result.graph = m_graph.narrowedTo(
            keepsAllNodes && !m_filters.hidesUnconnected ? std::span<uint8_t>() : keptNodes, keptEdges);
    }

    const Snapshot& m_graph;
    const Filters& m_filters;
    const std::vector<FieldColumnPtr>& m_earlier;
    Filtered m_result;
    PerKind<Failures> m_failures;
};

} // namespace

Filtered Filtered::of(const SnapshotPtr& graph, const Filters& filters, const Selection& hidden,
                      const std::vector<FieldColumnPtr>& columns)
{
    return FilterPass(graph, filters, columns).run(hidden);
}

} // namespace skein
