#include "storage/fgraph/schema/schema.h"
#include "storage/fgraph/writing/commit.h"

#include <set>

namespace skein::fgraph {
namespace {

using ItemsByName = std::map<std::string, Json>;

constexpr std::array<Id, 3> shapeFields = {sys::ShapeRequired, sys::ShapeAllowed, sys::ShapeClosed};

bool suitsField(std::string_view key, const Json& value)
{
    if (key == "type")
        return isTypeName(value.text());
    if (key == "dims")
        return value.integer() > 0;
    if (key == "vector_model")
        return !isBlank(value.text());
    return key == "doc" ? value.isText() : value.isBool() && (key == "many" || key == "unique" || key == "nohistory");
}

Json normalAttribute(const Json& item)
{
    if (!item.hasExactly({"name", "declared"}) || !item["declared"].isObject())
        fail(Fault::Schema, "An attribute of a manifest has a name and an object called declared, and nothing else.");
    checkAttributeName(item["name"]);
    for (const auto& [key, value] : item["declared"].members()) {
        if (!suitsField(key, value))
            fail(Fault::Schema, item["name"].brief(), " cannot declare ", Json(key).brief(), " as ", value.brief(),
                 ".");
    }
    return item;
}

Json normalShape(const Json& shape)
{
    if (!shape.hasExactly({"name", "required", "allowed", "closed"}) || !shape["name"].isText() ||
        !shape["required"].isArray() || !shape["allowed"].isArray() || !shape["closed"].isBool())
        fail(Fault::Schema,
             "A shape has a name, the arrays required and allowed, the boolean closed, and nothing else.");
    checkEntityName(shape["name"].text());
    const auto namesIn = [](const Json& list) {
        std::set<std::string> names;
        for (const Json& name : list.items()) {
            checkAttributeName(name);
            names.insert(name.text());
        }
        return names;
    };
    const std::set<std::string> required = namesIn(shape["required"]);
    std::set<std::string> allowed = namesIn(shape["allowed"]);
    if (shape["closed"].isTrue())
        allowed.insert(required.begin(), required.end());
    Json normal = shape;
    normal.set("required", Json::Array(required.begin(), required.end()));
    normal.set("allowed", Json::Array(allowed.begin(), allowed.end()));
    return normal;
}

Json normalList(const Json* list, Json (*normalise)(const Json&))
{
    Json sorted = Json::array();
    if (!list)
        return sorted;
    if (!list->isArray())
        fail(Fault::Schema, "The attributes and shapes of a manifest are arrays.");
    ItemsByName items;
    for (const Json& item : list->items()) {
        if (!items.emplace(item["name"].text(), normalise(item)).second)
            fail(Fault::Schema, "The manifest lists ", item["name"].brief(), " twice.");
    }
    for (auto& [name, item] : items) {
        if (!item.find("declared") || item["declared"].size() > 0)
            sorted.push(std::move(item));
    }
    return sorted;
}

Json normalManifest(const Json& manifest)
{
    if (!manifest["fgraph"].is("schema/1") || !manifest.hasKeysAmong({"fgraph", "digest", "attributes", "shapes"}))
        fail(Fault::Schema,
             R"(A manifest has "fgraph":"schema/1", and besides that only digest, attributes and shapes.)");
    Json normal = Json::object({{"fgraph", "schema/1"},
                                {"attributes", normalList(manifest.find("attributes"), normalAttribute)},
                                {"shapes", normalList(manifest.find("shapes"), normalShape)}});
    normal.set("digest", digestOf(normal));
    return normal;
}

/// For each name in either list, what it is in the first and in the second.
std::map<std::string, std::array<Json, 2>> pairByName(const Json& before, const Json& after)
{
    std::map<std::string, std::array<Json, 2>> pairs;
    for (const Json* list : {&before, &after}) {
        for (const Json& item : list->items())
            pairs[item["name"].text()][list == &after] = item.find("declared") ? item["declared"] : item;
    }
    return pairs;
}

Json declarationRecord(const Json& name, const Json& fields)
{
    Json record = Json::object({{"id", name}});
    for (const auto& [field, key] : declarationFields) {
        if (!fields[key].isNull())
            record.set(systemName(field), fields[key]);
    }
    return record;
}

Json shapeRecord(const Json& shape)
{
    Json record = Json::object({{"id", shape["name"]}, {systemName(sys::ShapeClosed), shape["closed"]}});
    for (const auto& [field, key] :
         {std::pair(sys::ShapeRequired, "required"), std::pair(sys::ShapeAllowed, "allowed")}) {
        for (const Json& name : shape[key].items())
            record.slot(systemName(field)).push(Json::object({{"ref", name}}));
    }
    return record;
}

Json replacingOperations(const Json& current, const Json& desired)
{
    Json operations = Json::array();
    for (const auto& [name, versions] : pairByName(current["attributes"], desired["attributes"])) {
        for (const auto& [field, key] : declarationFields)
            operations.push(Json::array("retract", name, systemName(field)));
    }
    for (const Json& attribute : desired["attributes"].items())
        operations.push(declarationRecord(attribute["name"], attribute["declared"]));
    for (const auto& [name, versions] : pairByName(current["shapes"], desired["shapes"])) {
        for (const Id field : shapeFields)
            operations.push(Json::array("retract", name, systemName(field)));
    }
    for (const Json& shape : desired["shapes"].items())
        operations.push(shapeRecord(shape));
    return operations;
}

} // namespace

Report declare(Database& database, const std::string& attribute, const Json& fields, const Guards& guards)
{
    checkAttributeName(attribute);
    Json patch = fields;
    if (fields["ref"].isTrue()) {
        if (!fields["type"].isNull() && !fields["type"].is("ref"))
            fail(Fault::Schema, "An attribute cannot be both a ref and of another type.");
        patch.set("type", "ref");
    }
    for (const char* key : {"type", "vector_model"}) {
        if (!patch[key].isNull() && !suitsField(key, patch[key]))
            fail(Fault::Schema, patch[key].brief(), " is not a valid ", key, ".");
    }
    const Json record = declarationRecord(attribute, patch);
    if (record.size() == 1)
        fail(Fault::Schema, "Give at least one thing to declare, such as a type.");
    return transact(database, record, {guards});
}

Report declareShape(Database& database, const Json& shape, const Guards& guards)
{
    const Json none;
    return transact(database, replacingOperations(none, Json::object({{"shapes", Json::array(normalShape(shape))}})),
                    {guards});
}

Json exportManifest(const View& view)
{
    const Json described = schema(view);
    Json manifest = Json::object({{"fgraph", "schema/1"}, {"shapes", described["shapes"]}});
    for (const Json& attribute : described["attributes"].items())
        manifest.slot("attributes")
            .push(Json::object({{"name", attribute["name"]}, {"declared", attribute["declared"]}}));
    return normalManifest(manifest);
}

Json checkManifest(const View& view, const Json& manifest)
{
    const Json desired = normalManifest(manifest);
    const Json current = exportManifest(view);
    Json changes = Json::array();
    for (const std::string kind : {"attribute", "shape"}) {
        for (const auto& [name, versions] : pairByName(current[kind + 's'], desired[kind + 's'])) {
            if (versions[0].canonical() != versions[1].canonical())
                changes.push(
                    Json::object({{"kind", kind}, {"name", name}, {"before", versions[0]}, {"after", versions[1]}}));
        }
    }
    return Json::object({{"basis_tx", view.basis()},
                         {"valid", changes.size() == 0},
                         {"current_digest", current["digest"]},
                         {"desired_digest", desired["digest"]},
                         {"changes", changes}});
}

Report applyManifest(Database& database, const Json& manifest, const Guards& guards)
{
    const Json desired = normalManifest(manifest);
    return guardedWrite(
        database, guards,
        [&] { return Json::object({{"operation", "schema-apply"}, {"manifest", desired}}).canonical(); },
        [&](const View& view, const OperationKey& key) {
            Request request(view);
            request.add(replacingOperations(exportManifest(view), desired));
            return commit(request, {}, key);
        });
}

} // namespace skein::fgraph
