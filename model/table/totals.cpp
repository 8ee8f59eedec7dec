#include "model/table/totals.h"
#include "model/layout/weighted_graph.h"
#include "model/ordering.h"
#include "storage/parallel.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

Result<Totals> Totals::of(const Snapshot& graph, Kind kind, const TableColumn& groupedBy, Name summed,
                          ProgressSpan progress)
{
    using Source = TableColumn::Source;
    Totals totals;
    absl::flat_hash_map<std::string, Index> numbers;
    Grouping grouping;
    std::vector<std::pair<Index, ValueView>> rows;
    rows.reserve(graph.count(kind));
    graph.forEachLive(kind, [&](const Version& version) {
        const ContentView content = version.content();
        const std::string_view labels(content.packed().data(), content.forEachLabel([](Name) {}));
        const std::string_view key = groupedBy.source == Source::Property
                                         ? content.find(groupedBy.key).value_or(ValueView()).packed()
                                     : groupedBy.source == Source::From   ? packing::bytesOf(version.from)
                                     : groupedBy.source == Source::To     ? packing::bytesOf(version.to)
                                     : groupedBy.source == Source::Type   ? version.type().text()
                                     : groupedBy.source == Source::Labels ? labels
                                                                          : packing::bytesOf(version.element);
        if (progress.isCancelled())
            return;
        grouping.groupOf.push_back(
            numbers.try_emplace(absl::string_view(key.data(), key.size()), Index(numbers.size())).first->second);
        totals.sum.add(rows.emplace_back(version.element, content.find(summed).value_or(ValueView())).second);
    });
    SKEIN_TRY(progress.check());
    totals.count = rows.size();
    grouping.count = Index(numbers.size());

    const GroupMembers members(grouping);
    std::vector<Group> groups(grouping.count);
    std::vector<std::pair<double, size_t>> sizes(grouping.count);
    parallelSlices(groups.size(), groups.size() / 64 + 1, [&](size_t begin, size_t end) {
        for (auto number = Index(begin); number < end && !progress.isCancelled(); ++number) {
            Group& group = groups[number];
            group.elements.reserve(members[number].size());
            for (const Index row : members[number])
                group.elements.push_back(rows[row].first);
            for (const Index row : members[number])
                group.sum.add(rows[row].second);
            group.title = groupedBy.text(graph, {kind, group.elements[0]});
            sizes[number] = {group.sum.toDouble(), group.elements.size()};
        }
    });
    SKEIN_TRY(progress.check());
    totals.groups.reserve(groups.size());
    for (const Index number : positionsBy(groups.size(), [&](Index one) { return sizes[one]; }, std::greater()))
        totals.groups.push_back(std::move(groups[number]));
    return totals;
}

} // namespace skein
