#include "model/views/erased_values.h"

#include "model/display/display_text.h"
#include "model/find/text_folding.h"
#include "model/views/filters.h"
#include "model/views/named_views.h"
#include "model/views/style_rules.h"

#include <map>
#include <set>

namespace skein {

namespace {

std::vector<std::string> valuesNamedIn(std::string_view key, ContentView content)
{
    std::vector<std::string> named;
    if (key == Filters::key) {
        for (const Facet& facet : Filters::from(content).facets) {
            for (const Value& value : facet.chosen)
                named.push_back(foldedText(value));
        }
    } else if (key.starts_with(StyleRule::keyPrefix)) {
        for (const Condition& condition : StyleRule::from({}, content).filter.conditions)
            named.push_back(folded(condition.text.trimmed().toStdString()));
    }
    std::erase(named, "");
    return named;
}

void forEachFoldedText(ValueView value, const std::function<void(const std::string&)>& visit)
{
    for (const ValueView item : value.items())
        forEachFoldedText(item, visit);
    if (!hasItems(value.kind()))
        visit(foldedText(value));
}

} // namespace

std::vector<Uuid> viewsNamingValuesOf(const Snapshot& graph, const Selection& erased)
{
    const ElementTable& views = graph.table(Kind::View);
    std::map<std::string, std::set<Uuid>> namers;
    for (size_t at = 0; at < views.versions.size(); ++at) {
        const Version& view = views.versions[at];
        for (const std::string& text : valuesNamedIn(keyOutsideView(views.key(view.element)), view.content()))
            namers[text].insert(views.ids[view.element]);
    }
    if (namers.empty())
        return {};

    decltype(namers) exposed;
    erased.forEach([&](ElementRef element) {
        for (const Index version : graph.versionsOf(element)) {
            for (const Property& property : graph.table(element.kind).versions[version].content())
                forEachFoldedText(property.value,
                                  [&](const std::string& text) { exposed.insert(namers.extract(text)); });
        }
    });
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        graph.forEachLive(kind, [&](const Version& version) {
            if (exposed.empty() || erased.contains({kind, version.element}))
                return;
            for (const Property& property : version.content())
                forEachFoldedText(property.value, [&](const std::string& text) { exposed.erase(text); });
        });
    }

    std::set<Uuid> ids;
    for (const auto& entry : exposed)
        ids.insert(entry.second.begin(), entry.second.end());
    return {ids.begin(), ids.end()};
}

} // namespace skein
