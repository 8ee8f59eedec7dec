#include "model/views/filters.h"

#include "model/display/display_text.h"
#include "model/editing/fields.h"
#include "storage/wording.h"

namespace skein {

namespace {

Value recordOf(const std::vector<std::pair<const char*, Value>>& members)
{
    std::vector<Value> items;
    for (const auto& [key, value] : members)
        items.insert(items.end(), {Value::text(key), value});
    return Value::ofItems(ValueKind::Map, items);
}

ValueView memberOf(ValueView record, const char* key)
{
    return record.member(key).value_or(ValueView());
}

TimeSpan rangeIn(ValueView record)
{
    return {memberOf(record, "from").toNumber().value_or(-HUGE_VAL),
            memberOf(record, "before").toNumber().value_or(HUGE_VAL)};
}

} // namespace

QString Facet::title() const
{
    return (kind == Kind::Node ? QObject::tr("Nodes: %1") : QObject::tr("Edges: %1")).arg(displayKey(key));
}

Filters Filters::of(const Snapshot& graph)
{
    const ElementRef element = graph.find(Kind::View, key);
    return graph.isLive(element) ? from(graph.content(element)) : Filters();
}

Filters Filters::from(ContentView content)
{
    const auto field = [&](const char* name) { return content.find(Name(name)).value_or(ValueView()); };
    Filters filters{.hidesUnconnected = field("hides_unconnected").toBool()};
    for (const ValueView facet : field("facets").items()) {
        const std::vector<ValueView> chosen = memberOf(facet, "chosen").items();
        const Kind kind = memberOf(facet, "kind").text() == "edge" ? Kind::Edge : Kind::Node;
        const ValueView property = memberOf(facet, "key");
        const Name builtIn = kind == Kind::Edge ? fields::type() : fields::labels();
        if (filters.facets.size() < mostFacets)
            filters.facets.push_back({kind,
                                      property.kind() == ValueKind::Text ? Name(property.text()) : builtIn,
                                      {chosen.begin(), chosen.end()},
                                      rangeIn(facet)});
    }
    if (const ValueView time = field("time"); time.kind() == ValueKind::Map)
        filters.time = {{Name(memberOf(time, "key").text()), Name(memberOf(time, "until").text())},
                        rangeIn(time),
                        memberOf(time, "shows_undated").toBool()};
    return filters;
}

void Filters::addTo(ChangeSet& changes) const
{
    std::vector<Value> items;
    items.reserve(facets.size());
    for (const Facet& facet : facets)
        items.push_back(recordOf({{"kind", Value::text(kindName(facet.kind))},
                                  {"key", fields::isBuiltIn(facet.key) ? Value() : Value::text(facet.key.text())},
                                  {"chosen", Value::ofItems(ValueKind::List, facet.chosen)},
                                  {"from", Value::number(facet.range.start)},
                                  {"before", Value::number(facet.range.end)}}));
    Content content;
    content.set(Name("facets"), Value::ofItems(ValueKind::List, items))
        .set(Name("hides_unconnected"), Value::boolean(hidesUnconnected));
    if (time)
        content.set(Name("time"), recordOf({{"key", Value::text(time->fields.key.text())},
                                            {"until", Value::text(time->fields.until.text())},
                                            {"from", Value::number(time->range.start)},
                                            {"before", Value::number(time->range.end)},
                                            {"shows_undated", Value::boolean(time->showsUndated)}}));
    if (*this == Filters())
        changes.remove(Kind::View, key);
    else
        changes.add(Change{.kind = Kind::View}.named(key), content);
}

bool Filters::restricts() const
{
    return hidesUnconnected || (time && time->range != TimeSpan()) ||
           std::any_of(facets.begin(), facets.end(), std::mem_fn(&Facet::restricts));
}

bool Filters::has(const Facet& facet) const
{
    return std::any_of(facets.begin(), facets.end(),
                       [&](const Facet& one) { return one.kind == facet.kind && one.key == facet.key; });
}

Filters Filters::opened() const
{
    Filters open{facets, time};
    for (Facet& facet : open.facets)
        facet = {facet.kind, facet.key};
    if (open.time)
        open.time->range = {};
    return open;
}

} // namespace skein
