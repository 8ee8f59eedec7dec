#include "storage/crystal/entity.h"

#include "storage/fileset/file_set.h"
#include "storage/json/json_writer.h"
#include "storage/wording.h"

#include <cmath>

namespace skein::crystal {

namespace {

bool isVectorField(const Property& property)
{
    return property.value.kind() == ValueKind::Vector && property.key.text().starts_with(vectorKeyPrefix) &&
           property.key.text() != vectorKeyPrefix;
}

std::string& withKey(std::string& out, std::string_view key)
{
    return out.append(",\"").append(key).append("\":");
}

void appendTypeAndLabels(std::string& out, const Change& change, const Quirks& quirks)
{
    std::vector<Name> labels = change.content.labels();
    Name type = change.kind == Kind::Property ? Name("skein:property") : Name();
    if (change.kind == Kind::Node && !labels.empty() && !labels[0].isEmpty() && !quirks.hasLabelsButNoType) {
        type = labels[0];
        labels.erase(labels.begin());
        // A reader takes the first such label for a mere repeat of the type.
        const auto repeat = size_t(std::find(labels.begin(), labels.end(), type) - labels.begin());
        if (quirks.typeAmongLabels > 0 || repeat < labels.size())
            labels.insert(labels.begin() + ptrdiff_t(std::min<size_t>(repeat, quirks.typeAmongLabels - 1)), type);
    }
    json::appendString(withKey(out, "type"), type.text());
    out += R"(,"labels":[)";
    for (const Name label : labels)
        json::appendString(out += out.back() == '[' ? "" : ",", label.text());
    out += ']';
}

} // namespace

void Entity::keepIn(Arena& bytes)
{
    for (std::string_view* text : {&change.key, &fromKey, &toKey, &quirks.unknownFields})
        *text = bytes.keep(*text);
    change.content = ContentView(bytes.keep(change.content.packed()));
}

void Entity::splitInto(std::vector<Change>& changes, Arena& bytes) const
{
    const size_t owner = changes.size();
    changes.push_back(change);
    if (!mayHaveVectors || change.kind == Kind::Property)
        return;
    Content rest(change.content);
    for (const Property& property : change.content) {
        if (!isVectorField(property))
            continue;
        rest.remove(property.key);
        changes.push_back(Change::vectorOf(change.id, Name(property.key.text().substr(vectorKeyPrefix.size()))));
        changes.back().content = ContentView(bytes.keep(Content().set(keys::value(), property.value).packed()));
    }
    changes[owner].content = ContentView(bytes.keep(rest.packed()));
}

void Entity::noteIn(Dialect& dialect) const
{
    if (change.deleted)
        return;
    if (change.kind == Kind::Edge)
        dialect.ends = ends;
    dialect.note(change.kind, change.id, quirks);
}

void Dialect::note(Kind kind, const Uuid& id, const Quirks& found)
{
    constexpr size_t entryBytes = 64;
    room -= found.isEmpty() ? 0 : std::min(room, entryBytes + found.unknownFields.size());
    if (room == 0)
        return;
    if (!found.isEmpty())
        quirks[kind][id] = {bytes.keep(found.unknownFields), found.typeAmongLabels, found.hasLabelsButNoType};
    else if (!quirks[kind].empty())
        quirks[kind].erase(id);
}

std::string entityId(const Snapshot& graph, ElementRef element)
{
    return element.kind == Kind::Property ? std::string(propertyIdPrefix) + graph.id(element) : graph.id(element);
}

void appendEntity(std::string& out, const Snapshot& graph, Kind kind, Index version, const Dialect& dialect)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> endNames = {
        {{"source", "target"}, {"source_id", "target_id"}, {"from", "to"}}};
    const Version& row = graph.table(kind).versions[version];
    const Change change{.kind = kind, .id = graph.uuid({kind, row.element}), .content = row.content()};
    const auto found = dialect.quirks[kind].find(change.id);
    const Quirks quirks = found == dialect.quirks[kind].end() ? Quirks() : found->second;
    out += R"({"id":)";
    if (kind == Kind::Property)
        json::appendString(out, entityId(graph, {kind, row.element}));
    else
        json::appendId(out, graph, {kind, row.element});
    if (kind == Kind::Edge) {
        json::appendId(withKey(out, endNames.at(size_t(dialect.ends)).first), graph, {Kind::Node, row.from});
        json::appendId(withKey(out, endNames.at(size_t(dialect.ends)).second), graph, {Kind::Node, row.to});
        json::appendString(withKey(out, "type"), row.type().text() == absentName ? "" : row.type().text());
    } else {
        appendTypeAndLabels(out, change, quirks);
    }
    out += R"(,"properties":{)";
    const size_t start = out.size();
    const auto appendProperty = [&](std::string_view key, ValueView value) {
        if (out.size() > start)
            out += ',';
        json::appendString(out, key);
        json::appendValue(out += ':', value);
    };
    std::optional<ValueView> weight;
    for (const auto& [key, value] : change.content) {
        const bool isNumber = value.kind() == ValueKind::Integer ||
                              (value.kind() == ValueKind::Float && std::isfinite(value.toNumber().value_or(0)));
        if (kind == Kind::Edge && key == keys::weight() && isNumber)
            weight = value;
        else if (key != keys::directed() || !row.undirected)
            appendProperty(key.text(), value);
    }
    for (const ElementRef vector : kind == Kind::Property ? std::vector<ElementRef>() : graph.vectorsOf(change.id))
        appendProperty(std::string(vectorKeyPrefix).append(graph.version(vector).type().text()),
                       graph.content(vector).find(keys::value()).value_or(ValueView()));
    out += '}';
    if (kind == Kind::Edge)
        out += row.undirected ? R"(,"directed":false)" : R"(,"directed":true)";
    if (weight)
        json::appendValue(out += R"(,"weight":)", *weight);
    out.append(quirks.unknownFields) += '}';
}

QString refusalOf(const Change& change)
{
    if (change.kind == Kind::Node && change.key.starts_with(propertyIdPrefix))
        return QObject::tr("In a Crystal directory, ids that start with %1 are Skein's own.")
            .arg(inQuotes(propertyIdPrefix));
    for (const Property& property : change.content) {
        if (isVectorField(property))
            return QObject::tr("In a Crystal directory, keys that start with %1 are Skein's own.")
                .arg(inQuotes(vectorKeyPrefix));
    }
    return refusalBySize(change);
}

} // namespace skein::crystal
