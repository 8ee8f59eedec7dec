#include "model/export/private_fields.h"

#include "model/display/display_text.h"
#include "model/duplicates/merging.h"
#include "model/views/style_rules.h"
#include "storage/exchange/graphs/conventions.h"
#include "storage/exchange/provenance.h"
#include "storage/exchange/story/passage.h"
#include "storage/graph/graph_builder.h"
#include "storage/json/json_writer.h"

namespace skein {

namespace {

constexpr std::string_view privatePrefix = "private/";

std::string privateMarkKey(Name field)
{
    return std::string(privatePrefix).append(field.text());
}

bool isSpeltIn(std::string_view id, ValueView value)
{
    if (hasItems(value.kind())) {
        const auto items = value.items();
        return std::any_of(items.begin(), items.end(), [&](ValueView item) { return isSpeltIn(id, item); });
    }
    // A short value turns up in many ids by chance.
    constexpr size_t shortestPart = 4;
    const std::string text = isSpelledAsText(value.kind()) ? std::string(value.text()) : json::toText(value);
    return text.size() < shortestPart ? id == text : id.contains(text);
}

} // namespace

bool isPrivateField(const Snapshot& graph, Name field)
{
    return graph.count(Kind::Property) > 0 && graph.isLive(graph.find(Kind::Property, privateMarkKey(field)));
}

std::vector<Name> privateFieldsOf(const Snapshot& graph)
{
    std::vector<Name> fields;
    graph.forEachLive(Kind::Property, [&](const Version& mark) {
        if (const std::string_view key = graph.table(Kind::Property).key(mark.element); key.starts_with(privatePrefix))
            fields.emplace_back(key.substr(privatePrefix.size()));
    });
    std::sort(fields.begin(), fields.end(), [](Name a, Name b) { return a.text() < b.text(); });
    return fields;
}

void markPrivate(ChangeSet& changes, Name field, bool isPrivate)
{
    const std::string key = privateMarkKey(field);
    if (isPrivate)
        changes.add(Change{.kind = Kind::Property}.named(key), Content().set(keys::value(), Value::boolean(true)));
    else
        changes.remove(Kind::Property, key);
}

std::vector<FieldUse> fieldsIn(const Snapshot& graph)
{
    absl::flat_hash_map<Name, size_t> counts;
    const auto count = [&](ContentView content) {
        for (const Property& property : content)
            ++counts[property.key];
    };
    for (const Kind kind : {Kind::Node, Kind::Edge})
        graph.forEachLive(kind, [&](const Version& version) { count(version.content()); });
    graph.forEachLive(Kind::Vector, [&](const Version& vector) { ++counts[vector.type()]; });
    graph.forEachLive(Kind::Property, [&](const Version& version) {
        if (graph.table(Kind::Property).key(version.element).starts_with(fileFieldsPrefix))
            count(version.content());
    });
    for (const NodeGroup& group : NodeGroup::allOf(graph))
        count(ContentView(group.fields.packed()));
    std::vector<FieldUse> fields;
    for (const auto& [field, uses] : counts) {
        if (!isProvenanceKey(field) && field != keys::directed())
            fields.push_back({field, uses});
    }
    std::sort(fields.begin(), fields.end(),
              [](const FieldUse& a, const FieldUse& b) { return a.field.text() < b.field.text(); });
    return fields;
}

Redaction::Redaction(const Snapshot& present, const std::vector<Name>& ticked, bool keepsSources)
    : m_private(privateFieldsOf(present)), m_keepsSources(keepsSources)
{
    for (const Name field : ticked)
        std::erase(m_private, field);
    const auto& known = present.propertyKeys(Kind::Node);
    const auto isNameKey = [](Name field) {
        return nameKeyOf(ContentView(Content().set(field, {}).packed())) == field;
    };
    const bool hidesName = std::any_of(m_private.begin(), m_private.end(), isNameKey);
    // These repeat what another field holds.
    for (const auto& [echo, isTelling] : {std::pair(otherNamesKey(), hidesName),
                                          {keys::spelledHeader(), !m_private.empty()},
                                          {keys::spelledBody(), isPrivate(keys::text())}}) {
        if (isTelling && !isPrivate(echo) && std::count(known.begin(), known.end(), echo) > 0)
            m_private.push_back(echo);
    }
}

bool Redaction::withholds(Name field) const
{
    return isPrivate(field) || (!m_keepsSources && isProvenanceKey(field));
}

bool Redaction::withholdsVector(Name property) const
{
    return std::any_of(m_private.begin(), m_private.end(), [&](Name field) {
        return property == field || property.text().starts_with(std::string(field.text()) + '_');
    });
}

ContentView Redaction::applyTo(ContentView content, std::string& scratch) const
{
    scratch.assign(content.packed().data(), content.forEachLabel([](Name) {}));
    for (const auto& [key, value] : content) {
        if (!withholds(key)) {
            packing::putKey(scratch, key);
            scratch += value.packed();
        }
    }
    return ContentView(scratch);
}

bool Redaction::hidesId(const Snapshot& graph, ElementRef element) const
{
    if (m_private.empty())
        return false;
    const ElementTable& table = graph.table(element.kind);
    const std::string_view key = table.key(element.index);
    for (Index version = key.empty() ? noIndex : table.lastArrived[element.index]; version != noIndex;
         version = table.versions[version].arrivedAfter) {
        const ContentView content = table.versions[version].content();
        for (const auto& [field, value] : content) {
            if (isPrivate(field) &&
                ((element.kind == Kind::Node && field == nameKeyOf(content)) || isSpeltIn(key, value)))
                return true;
        }
    }
    return false;
}

SnapshotPtr Redaction::masked(const SnapshotPtr& graph) const
{
    if (m_private.empty())
        return graph;
    GraphBuilder builder(graph);
    const Stamp stamp = builder.nextStamp(0, {});
    std::string scratch;
    std::string renamed;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        graph->forEachLive(kind, [&](const Version& version) {
            const ElementRef element{kind, version.element};
            ContentView content = applyTo(version.content(), scratch);
            // Without a name, a node shows its id.
            const Name nameKey = kind == Kind::Node ? nameKeyOf(version.content()) : Name();
            const auto name = version.content().find(nameKey);
            if (kind == Kind::Node && ((name && isPrivate(nameKey)) ||
                                       (name.value_or(ValueView()).text().empty() && hidesId(*graph, element))))
                content = ContentView(renamed = Content(content).set(keys::name(), Value::text(hiddenName)).packed());
            if (content.packed() == version.content().packed())
                return;
            Change change = graph->change(element);
            change.content = content;
            builder.add({change, stamp.time, stamp.counter, {}, {}});
        });
    }
    // The legend spells out a rule.
    ChangeSet rules;
    for (const StyleRule& rule : StyleRule::allOf(*graph)) {
        if (std::ranges::any_of(rule.filter.conditions, [this](const Condition& one) { return isPrivate(one.key); }))
            rule.removeFrom(rules);
    }
    for (const Change& change : rules.changes())
        builder.add({change, stamp.time, stamp.counter, {}, {}});
    return builder.snapshot();
}

} // namespace skein
