#include "model/table/table_column.h"

#include "model/display/display_text.h"
#include "storage/exchange/provenance.h"
#include "storage/wording.h"

namespace skein {

std::vector<TableColumn> TableColumn::allFor(const Snapshot& graph, Kind kind)
{
    constexpr size_t mostColumns = 2000;
    std::vector<TableColumn> columns =
        kind == Kind::Node ? std::vector<TableColumn>{{Source::Name}, {Source::Labels}, {Source::Degree}}
                           : std::vector<TableColumn>{{Source::From}, {Source::Type}, {Source::To}};
    for (const Name key : graph.propertyKeys(kind)) {
        if (columns.size() == mostColumns)
            break;
        if (!isProvenanceKey(key) && (kind != Kind::Node || key != keys::name()))
            columns.push_back({Source::Property, key});
    }
    columns.insert(columns.end(), {{Source::Author}, {Source::Time}, {Source::Id}});
    return columns;
}

QString TableColumn::title() const
{
    static constexpr std::array titles = {QT_TRANSLATE_NOOP("QObject", "Name"),
                                          QT_TRANSLATE_NOOP("QObject", "Labels"),
                                          QT_TRANSLATE_NOOP("QObject", "Edges"),
                                          QT_TRANSLATE_NOOP("QObject", "From"),
                                          QT_TRANSLATE_NOOP("QObject", "Type"),
                                          QT_TRANSLATE_NOOP("QObject", "To"),
                                          "",
                                          QT_TRANSLATE_NOOP("QObject", "Changed by"),
                                          QT_TRANSLATE_NOOP("QObject", "Changed"),
                                          QT_TRANSLATE_NOOP("QObject", "Id")};
    return source == Source::Property ? displayKey(key) : QObject::tr(titles.at(size_t(source)));
}

QString TableColumn::text(const Snapshot& graph, ElementRef element) const
{
    const Version& version = graph.version(element);
    switch (source) {
    case Source::Name:
        return displayName(graph, element);
    case Source::Labels:
        return displayLabels(version.content());
    case Source::From:
    case Source::To:
        return displayName(graph, {Kind::Node, source == Source::From ? version.from : version.to});
    case Source::Type:
        return onOneLine(toQString(version.type().text()));
    case Source::Property: {
        const auto value = version.content().find(key);
        return value ? onOneLine(displayValue(*value, 200)) : QString();
    }
    case Source::Author:
        return onOneLine(toQString(graph.origin(version).author.text()));
    case Source::Time:
        return displayTime(version.time);
    case Source::Id:
        return onOneLine(toQString(graph.id(element)));
    default:
        return {};
    }
}

std::vector<uint32_t> nodeDegrees(const Snapshot& graph)
{
    std::vector<uint32_t> degrees(graph.indexLimit(Kind::Node));
    // Reading a batch of ends before counting any lets the reads overlap, which nearly halves the time.
    std::array<std::pair<Index, Index>, 1024> ends;
    const size_t limit = graph.indexLimit(Kind::Edge);
    for (size_t begin = 0; begin < limit; begin += ends.size()) {
        size_t count = 0;
        graph.forEachLive(Kind::Edge, begin, std::min(begin + ends.size(), limit),
                          [&](const Version& edge) { ends[count++] = {edge.from, edge.to}; });
        for (const auto& [from, to] : std::span(ends).first(count)) {
            ++degrees[from];
            ++degrees[to];
        }
    }
    return degrees;
}

} // namespace skein
