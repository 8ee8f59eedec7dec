#include "storage/fgraph/schema/schema.h"

#include "storage/fgraph/schema/constraints.h"
#include "storage/fgraph/values/digest.h"

namespace skein::fgraph {
namespace {

struct ObservedAttribute {
    std::string name;
    Declaration declared;
    std::set<std::string_view> types = {};
    int64_t facts = 0;
    int64_t entities = 0;
};

std::vector<ObservedAttribute> observeAttributes(const View& view, const AttributeFilter& filter)
{
    std::vector<ObservedAttribute> found;
    for (Rows names = view.sql().select("SELECT id,name FROM fgraph_ids WHERE name>=? AND +created_tx<=? ORDER BY name",
                                        filter.prefix, view.basis());
         names.next();) {
        const std::string_view name = names.bytes(1);
        if (!name.starts_with(filter.prefix))
            break;
        if (!isAttributeName(name) || (name.starts_with("fgraph/") && !filter.includesSystem))
            continue;
        const Id id = names.integer(0);
        ObservedAttribute attribute{std::string(name), view.declaration(id)};
        for (Rows kinds = view.select("t,count(*)", "a=?2 AND t BETWEEN 0 AND 10 GROUP BY t", id); kinds.next();) {
            attribute.types.insert(typeName(Tag(kinds.integer(0))));
            attribute.facts += kinds.integer(1);
        }
        if (Rows owners = view.select("count(DISTINCT e)", "a=?2", id); owners.next())
            attribute.entities = owners.integer(0);
        found.push_back(std::move(attribute));
    }
    return found;
}

Json effectiveDeclaration(const Declaration& declared)
{
    Json effective;
    for (const auto& [field, key] : declarationFields)
        effective.set(key, declared.wire(field));
    effective.set("many", declared.isMany());
    effective.set("unique", declared.isUnique());
    effective.set("nohistory", declared.dropsHistory());
    return effective;
}

Json describeShapes(const View& view)
{
    const auto sortedLabels = [&](const std::set<Id>& ids) {
        Json::Array labels;
        for (const Id id : ids)
            labels.push_back(view.ids().label(id));
        std::ranges::sort(labels, {},
                          [](const Json& label) { return label.isText() ? label.text() : label.canonical(); });
        return labels;
    };
    Json shapes = Json::array();
    ShapeChecker checker(view);
    for (const Id id : checker.shapes()) {
        const Shape& shape = checker.shape(id);
        shapes.push(Json::object({{"name", view.ids().label(id)},
                                  {"required", sortedLabels(shape.required)},
                                  {"allowed", sortedLabels(shape.allowed)},
                                  {"closed", shape.isClosed}}));
    }
    return shapes;
}

} // namespace

std::string digestOf(const Json& value)
{
    return "sha256:" + hexText(sha256(value.canonical()));
}

Json attributes(const View& view, const AttributeFilter& filter)
{
    Json summaries = Json::array();
    for (const ObservedAttribute& attribute : observeAttributes(view, filter)) {
        std::set<std::string_view> types = attribute.types;
        if (attribute.declared.hasType())
            types.insert(attribute.declared.type());
        Json summary = Json::object(
            {{"name", attribute.name}, {"types", Json::Array(types.begin(), types.end())}, {"facts", attribute.facts}});
        const Json effective = effectiveDeclaration(attribute.declared);
        for (const auto& [key, value] : effective.members()) {
            if (key != "type" && !value.isNull())
                summary.set(key, value);
        }
        summaries.push(std::move(summary));
    }
    return summaries;
}

Json schema(const View& view, const AttributeFilter& filter)
{
    Json digested = Json::array();
    Json described = Json::array();
    for (const ObservedAttribute& attribute : observeAttributes(view, filter)) {
        Json entry = Json::object({{"name", attribute.name},
                                   {"declared", Json::object()},
                                   {"effective", effectiveDeclaration(attribute.declared)}});
        for (const auto& [field, key] : declarationFields) {
            if (attribute.declared.find(field))
                entry.slot("declared").set(key, attribute.declared.wire(field));
        }
        digested.push(entry);
        entry.set("observed", Json::object({{"types", Json::Array(attribute.types.begin(), attribute.types.end())},
                                            {"live_facts", attribute.facts},
                                            {"entities", attribute.entities}}));
        described.push(std::move(entry));
    }
    Json result = Json::object({{"attributes", std::move(digested)}, {"shapes", describeShapes(view)}});
    result.set("digest", digestOf(result));
    result.set("attributes", std::move(described));
    result.set("basis_tx", view.basis());
    return result;
}

} // namespace skein::fgraph
