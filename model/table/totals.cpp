#include "model/table/totals.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

Result<Totals> Totals::of(const Snapshot& graph, Kind kind, const TableColumn& groupedBy, Name summed,
                          ProgressSpan progress)
{
    using Source = TableColumn::Source;
    Totals totals;
    absl::flat_hash_map<std::string_view, size_t> positions;
    graph.forEachLive(kind, [&](const Version& version) {
        const ElementRef element{kind, version.element};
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
        const auto [position, isNew] = positions.try_emplace(key, totals.groups.size());
        Group& group =
            isNew ? totals.groups.emplace_back(Group{groupedBy.text(graph, element)}) : totals.groups[position->second];
        group.elements.push_back(element.index);
        const ValueView value = content.find(summed).value_or(ValueView());
        group.sum.add(value);
        totals.sum.add(value);
        ++totals.count;
    });
    SKEIN_TRY(progress.check());
    std::stable_sort(totals.groups.begin(), totals.groups.end(), [](const Group& a, const Group& b) {
        return std::pair(a.sum.toDouble(), a.elements.size()) > std::pair(b.sum.toDouble(), b.elements.size());
    });
    return totals;
}

} // namespace skein
