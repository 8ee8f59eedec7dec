#include "storage/fgraph/store/mapping.h"

#include "storage/fgraph/values/digest.h"
#include "storage/graph/timestamp.h"
#include "storage/json/json_writer.h"
#include "storage/json/line_parser.h"

#include <charconv>
#include <cmath>

namespace skein::fgraph {

namespace {

constexpr std::array<std::string_view, 3> keySpaces = {"skein.prop/", "skein.ref/", "skein.vector/"};
constexpr std::string_view exactField = "$skein";

bool isLetterOrDigit(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
}

std::string_view namePrefixOf(Kind kind)
{
    return kind == Kind::Edge ? "edge-" : kind == Kind::Property ? "property-" : "";
}

std::optional<Atom> nativeAtom(ValueView value)
{
    switch (value.kind()) {
    case ValueKind::Boolean:
        return Atom::boolean(value.toBool());
    case ValueKind::Integer:
        return Atom{Tag::Int, value.toInteger()};
    case ValueKind::Float: {
        const double number = value.toNumber().value_or(0);
        return std::isfinite(number) && (number != 0 || !std::signbit(number))
                   ? std::optional(Atom{Tag::Float, 0, number})
                   : std::nullopt;
    }
    case ValueKind::Text:
        return Atom::text(std::string(value.text()));
    case ValueKind::Bytes:
        return Atom::fromWire(Json::object({{"bytes", base64Text(value.text())}}), {});
    case ValueKind::Instant: {
        const Micros time = parseTimestamp(value.text()).value_or(0);
        return formatTimestamp(time) == value.text() ? std::optional(Atom::instant(time)) : std::nullopt;
    }
    default:
        return std::nullopt;
    }
}

} // namespace

std::string attributeFor(KeyUse use, std::string_view key, size_t dimensions)
{
    if (isAttributeName(key) && !key.starts_with("fgraph/") && !key.starts_with("skein/") && !key.starts_with("skein."))
        return std::string(key);
    return escapedAttributeFor(use, key, dimensions);
}

std::string escapedAttributeFor(KeyUse use, std::string_view key, size_t dimensions)
{
    std::string attribute(keySpaces.at(size_t(use)));
    if (key.empty() || !isLetterOrDigit(key[0]))
        attribute += "x.";
    for (const char c : key)
        attribute += isLetterOrDigit(c) || c == '-' ? std::string(1, c) : '_' + hexText({&c, 1});
    // An attribute holds vectors of one size only.
    return use == KeyUse::Vector ? attribute + ".." + std::to_string(dimensions) : attribute;
}

std::string keyOfAttribute(std::string_view attribute)
{
    const auto* space = std::find_if(keySpaces.begin(), keySpaces.end(),
                                     [&](std::string_view one) { return attribute.starts_with(one); });
    if (space == keySpaces.end())
        return std::string(attribute);
    std::string_view body = attribute.substr(space->size());
    body = body.substr(0, body.rfind(".."));
    body.remove_prefix(body.starts_with("x.") ? 2 : 0);
    std::string key;
    for (size_t at = 0; at < body.size(); ++at) {
        uint8_t byte = 0;
        const bool isEscape = body[at] == '_' && at + 2 < body.size() &&
                              std::from_chars(&body[at + 1], &body[at + 2] + 1, byte, 16).ec == std::errc();
        key += isEscape ? char(byte) : body[at];
        at += isEscape ? 2 : 0;
    }
    return isUtf8(key) ? key : std::string(attribute);
}

std::string typeOfAttribute(std::string_view attribute)
{
    const std::string key = keyOfAttribute(attribute);
    return key.empty() ? std::string(attribute) : key;
}

std::string entityNameFor(Kind kind, const Uuid& id)
{
    return std::string(namePrefixOf(kind)) + id.toString();
}

Uuid uuidOf(const Identity& identity, Kind kind)
{
    const std::string_view name = identity.name;
    return name.empty()
               ? identity.gid
               : Uuid::forId(name.starts_with(namePrefixOf(kind)) ? name.substr(namePrefixOf(kind).size()) : name);
}

Uuid idOfRef(const Uuid& from, uint64_t attributeHash, const Uuid& to)
{
    return Uuid::fromHash(packing::bytesOf(std::array{from, to}), attributeHash);
}

Id entityOf(const View& view, Kind kind, const Uuid& id, std::string_view key)
{
    Identities& ids = view.ids();
    if (const Id named = ids.idOf(entityNameFor(kind, id)); named || kind > Kind::Edge)
        return named;
    // Other programs name their entities as they like, or not at all.
    const Identity* found = !key.empty() && isPlainName(key) ? ids.byName(key) : nullptr;
    found = found ? found : ids.byGid(id);
    if (!found || (kind == Kind::Edge && !view.select("id", "e=?2 AND a=?3", found->id, ids.idOf(own::from)).next()))
        return 0;
    return found->id;
}

ElementRef elementOf(const View& view, const Snapshot& graph, const Json& reference)
{
    const Json& inner = reference.only("ref") ? reference["ref"] : reference;
    const Identity* identity = inner.isText()      ? view.ids().byName(inner.text())
                               : inner.isInteger() ? view.ids().byId(inner.integer())
                                                   : nullptr;
    for (const Kind kind : {Kind::Edge, Kind::Node}) {
        if (const ElementRef element = identity ? graph.find(kind, uuidOf(*identity, kind)) : ElementRef();
            graph.isLive(element) &&
            entityOf(view, kind, graph.uuid(element), graph.table(kind).key(element.index)) == identity->id)
            return element;
    }
    return {};
}

QString refusalOf(const Change& change)
{
    if (change.kind == Kind::View)
        return {};
    const auto suitsAttribute = [](KeyUse use, Name key, size_t dimensions = 0) {
        // Escaping makes a key at most three times as long.
        constexpr size_t surelyShort = 128;
        return key.text().size() < surelyShort || isPlainName(attributeFor(use, key.text(), dimensions));
    };
    if (change.kind == Kind::Vector) {
        const std::vector<float> numbers = change.content.find(keys::value()).value_or(ValueView()).toVector();
        const bool fits =
            !numbers.empty() && numbers.size() * sizeof(float) <= maxValueBytes &&
            suitsAttribute(KeyUse::Vector, change.type, numbers.size()) &&
            std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
        return fits ? QString()
                    : QObject::tr("In an fgraph file, a vector has a short name and from 1 to 262,144 finite numbers.");
    }
    for (const auto& [key, value] : change.content) {
        if (!suitsAttribute(KeyUse::Property, key))
            return QObject::tr("In an fgraph file, a key has at most 512 bytes once it is spelt as an attribute.");
        const bool isSurelySmall = value.packed().size() < maxValueBytes / 16;
        if (!isSurelySmall && !attempt([&, &value = value] { return atomOf(value, {}); }))
            return QObject::tr("In an fgraph file, a value has at most 1 MiB.");
    }
    return {};
}

Value valueOf(const Atom& atom)
{
    switch (atom.tag) {
    case Tag::Bool:
        return Value::boolean(atom.integer != 0);
    case Tag::Ref:
    case Tag::Int:
        return Value::integer(atom.integer);
    case Tag::Float:
        return Value::number(atom.real);
    case Tag::Instant:
        return Value::spelled(ValueKind::Instant, formatTimestamp(atom.integer)).value_or(Value::integer(atom.integer));
    case Tag::Bytes:
    case Tag::LongBytes:
        return Value::bytes(atom.data);
    case Tag::Vector:
        return Value::vector(atom.floats());
    case Tag::Json: {
        const Value value = LineParser::parseValue(atom.data).value_or(Value());
        const auto exact = value.view().items().size() == 2 ? value.view().member(exactField) : std::nullopt;
        return exact && exact->kind() == ValueKind::Text ? LineParser::parseValue(exact->text()).value_or(value)
                                                         : value;
    }
    default:
        return Value::text(atom.data);
    }
}

Atom atomOf(ValueView value, const Declaration& declared)
{
    if (const auto number = value.toNumber(); number && declared.type() == "float" && std::isfinite(*number))
        return {Tag::Float, 0, *number};
    if (declared.type() == "instant" && (value.kind() == ValueKind::Instant || value.kind() == ValueKind::Date))
        return Atom::instant(
            (value.kind() == ValueKind::Date ? parsePartialDate(value.text()) : parseTimestamp(value.text()))
                .value_or(0));
    if (auto native = declared.type() == "json" ? std::nullopt : nativeAtom(value))
        return std::move(*native);
    // Canonical JSON sorts keys and writes 1.0 as 1.
    const std::string text = json::toText(value);
    if (auto plain = attempt([&] { return Atom::json(Json::parse(text)); }); plain && valueOf(*plain).view() == value)
        return std::move(*plain);
    return Atom::json(Json::object({{exactField, text}}));
}

} // namespace skein::fgraph
