#include "model/facts/fact_schema.h"

#include "model/display/display_text.h"
#include "storage/fgraph/schema/constraints.h"
#include "storage/fgraph/schema/schema.h"
#include "storage/fgraph/store/mapping.h"
#include "storage/wording.h"

namespace skein {

namespace {

using Item = FactSchema::Item;

QString listed(const fgraph::Json& names)
{
    QStringList list;
    for (const fgraph::Json& name : names.items())
        list << toQString(name.isText() ? name.text() : name.canonical());
    return list.join(u", ");
}

Item attributeItem(const fgraph::Json& attribute)
{
    const fgraph::Json& rules = attribute["effective"];
    const fgraph::Json& seen = attribute["observed"];
    const QString facts =
        counted(size_t(seen["live_facts"].integer()), QObject::tr("%1 fact"), QObject::tr("%1 facts"));
    const QString type = rules["type"].isText() ? toQString(rules["type"].text()) : listed(seen["types"]);
    Item item{Item::Sort::Attribute, toQString(attribute["name"].text()), type.isEmpty() ? facts : type + ", " + facts};
    item.details = {
        {QObject::tr("Meaning"), toQString(rules["doc"].text())},
        {QObject::tr("Type"), rules["type"].isText()
                                  ? type
                                  : QObject::tr("Any. So far: %1").arg(type.isEmpty() ? QObject::tr("none") : type)},
        {QObject::tr("Values"),
         rules["many"].isTrue() ? QObject::tr("Several for an entity") : QObject::tr("One for an entity")},
        {QObject::tr("Unique"), rules["unique"].isTrue() ? QObject::tr("No two entities share a value") : QString()},
        {QObject::tr("History"), rules["nohistory"].isTrue() ? QObject::tr("Old values are not kept") : QString()},
        {QObject::tr("Dimensions"), rules["dims"].isNull() ? QString() : QString::number(rules["dims"].integer())},
        {QObject::tr("Model"), toQString(rules["vector_model"].text())},
        {QObject::tr("In use"), QObject::tr("%1 about %2")
                                    .arg(facts, counted(size_t(seen["entities"].integer()), QObject::tr("%1 entity"),
                                                        QObject::tr("%1 entities")))}};
    return item;
}

Item shapeItem(const fgraph::Json& shape)
{
    const bool isClosed = shape["closed"].isTrue();
    return {Item::Sort::Shape,
            listed(fgraph::Json::array(shape["name"])),
            isClosed ? QObject::tr("A closed shape") : QObject::tr("An open shape"),
            {{QObject::tr("Requires"), listed(shape["required"])},
             {QObject::tr("Allows"), isClosed ? listed(shape["allowed"]) : QObject::tr("Anything else")}}};
}

void addViolations(std::vector<Item>& items, const fgraph::View& view, const Snapshot& graph)
{
    const auto nameOf = [&](fgraph::Id id) { return listed(fgraph::Json::array(view.ids().label(id))); };
    const std::array wordings = {QObject::tr("Its shape requires %1 but does not allow it"), QObject::tr("Lacks %1"),
                                 QObject::tr("May not have %1")};
    fgraph::ShapeChecker checker(view);
    for (const fgraph::Id entity : checker.shapedEntities()) {
        for (const fgraph::Violation& violation : checker.violations(entity)) {
            const ElementRef element = fgraph::elementOf(view, graph, view.ids().label(entity));
            const QString problem = wordings.at(size_t(violation.kind)).arg(nameOf(violation.attribute));
            items.push_back({Item::Sort::Violation,
                             element ? displayName(graph, element) : nameOf(entity),
                             problem,
                             {{QObject::tr("Problem"), problem}, {QObject::tr("Shape"), nameOf(violation.shape)}},
                             element});
        }
    }
}

/// The most used attribute that holds one of those types, or nothing.
QString commonest(const fgraph::Json& attributes, std::initializer_list<std::string_view> types)
{
    const fgraph::Json* best = nullptr;
    for (const fgraph::Json& attribute : attributes.items()) {
        const fgraph::Json& seen = attribute["observed"];
        const bool suits =
            seen["types"].size() == 1 && std::count(types.begin(), types.end(), seen["types"][size_t(0)].text()) > 0;
        if (suits && !attribute["name"].text().starts_with("skein/") &&
            (!best || seen["live_facts"].integer() >= (*best)["observed"]["live_facts"].integer()))
            best = &attribute;
    }
    return best ? toQString((*best)["name"].text()) : QString();
}

std::vector<FactSchema::Example> examplesFor(const fgraph::Json& attributes)
{
    std::vector<FactSchema::Example> examples;
    const auto add = [&](const QString& attribute, const QString& title, const char* query) {
        if (!attribute.isEmpty())
            examples.push_back({title.arg(toQString(fgraph::keyOfAttribute(attribute.toStdString()))),
                                QString(query).replace(u'\'', u'"').replace(u'@', attribute)});
    };
    const QString text = commonest(attributes, {"text"});
    const QString ref = commonest(attributes, {"ref"});
    add(text, QObject::tr("Everything with %1"),
        "{'find': ['?e', '?value'],\n 'where': [['?e', '@', '?value']],\n 'order': [['?value', 'asc']]}");
    add(text, QObject::tr("Where %1 contains a word"),
        "{'find': ['?e', '?value'],\n 'where': [['?e', '@', '?value'],\n           ['contains', '?value', 'a']]}");
    add(commonest(attributes, {"int", "float"}), QObject::tr("The ten highest %1"),
        "{'find': ['?e', '?value'],\n 'where': [['?e', '@', '?value']],\n 'order': [['?value', 'desc']], 'limit': 10}");
    add(ref, QObject::tr("Pairs joined by %1"), "{'find': ['?from', '?to'],\n 'where': [['?from', '@', '?to']]}");
    add(ref, QObject::tr("How many %1 point to each"),
        "{'find': ['?to', ['count', '?from']],\n 'where': [['?from', '@', '?to']]}");
    add(ref, QObject::tr("Chains of %1, of any length"),
        "{'find': ['?from', '?to'],\n 'where': [{'rule': ['reach', '?from', '?to']}],\n 'rules': [\n"
        "  {'head': ['reach', '?a', '?b'], 'body': [['?a', '@', '?b']]},\n"
        "  {'head': ['reach', '?a', '?b'],\n   'body': [['?a', '@', '?c'], {'rule': ['reach', '?c', '?b']}]}]}");
    return examples;
}

} // namespace

Result<FactSchema> FactSchema::of(Store& store, ProgressSpan progress)
{
    FactSchema result;
    const auto read = [&, graph = store.snapshot()](const fgraph::View& view) {
        const fgraph::Json schema = fgraph::schema(view);
        addViolations(result.items, view, *graph);
        for (const fgraph::Json& shape : schema["shapes"].items())
            result.items.push_back(shapeItem(shape));
        for (const fgraph::Json& attribute : schema["attributes"].items())
            result.items.push_back(attributeItem(attribute));
        result.examples = examplesFor(schema["attributes"]);
    };
    SKEIN_TRY(store.facts()->read(read, progress));
    return result;
}

} // namespace skein
