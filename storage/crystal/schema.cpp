#include "storage/crystal/schema.h"

#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>
#include <cmath>

namespace skein::crystal {

namespace {

struct ValueType {
    std::string_view name;
    std::string_view otherNames;
    const char* title;
    bool (*accepts)(ValueView);
};

constexpr std::array<ValueType, 8> valueTypeTable = {{
    {"any", "", QT_TRANSLATE_NOOP("QObject", "anything"), [](ValueView) { return true; }},
    {"string", "text", QT_TRANSLATE_NOOP("QObject", "text"),
     [](ValueView value) { return value.kind() == ValueKind::Text; }},
    {"int", "integer int64", QT_TRANSLATE_NOOP("QObject", "a whole number"),
     [](ValueView value) {
         // JSON has one kind of number, so 2.0 is whole.
         const double number = value.toNumber().value_or(0);
         return value.kind() == ValueKind::Integer || value.kind() == ValueKind::BigInteger ||
                (value.kind() == ValueKind::Float && std::isfinite(number) && number == std::trunc(number));
     }},
    {"float", "number float64 double", QT_TRANSLATE_NOOP("QObject", "a number"),
     [](ValueView value) { return value.toNumber().has_value(); }},
    {"bool", "boolean", QT_TRANSLATE_NOOP("QObject", "yes or no"),
     [](ValueView value) { return value.kind() == ValueKind::Boolean; }},
    {"time", "datetime date timestamp", QT_TRANSLATE_NOOP("QObject", "a date"),
     [](ValueView value) {
         return value.kind() == ValueKind::Date || value.kind() == ValueKind::Instant ||
                (value.kind() == ValueKind::Text && parseTimestamp(value.text()));
     }},
    {"array", "list", QT_TRANSLATE_NOOP("QObject", "a list"),
     [](ValueView value) { return value.kind() == ValueKind::List; }},
    {"object", "map", QT_TRANSLATE_NOOP("QObject", "a set of fields"),
     [](ValueView value) { return value.kind() == ValueKind::Map; }},
}};

const ValueType* valueTypeNamed(const QString& name)
{
    const auto* found = std::find_if(valueTypeTable.begin(), valueTypeTable.end(), [&](const ValueType& type) {
        return name == toQString(type.name) || toQString(type.otherNames).split(u' ').contains(name);
    });
    return found == valueTypeTable.end() ? nullptr : found;
}

class RuleChecker {
public:
    explicit RuleChecker(const Schema& schema)
    {
        for (const Schema::Rule& rule : schema.rules)
            m_rules[rule.kind][Name(rule.type.toStdString())].emplace_back(
                Name(rule.key.toStdString()), valueTypeNamed(rule.valueType), rule.isRequired);
    }

    /// Empty if the element keeps every rule.
    QString breachBy(const Change& change) const
    {
        const auto rules =
            m_rules[change.kind].find(change.kind == Kind::Node ? change.content.firstLabel() : change.type);
        if (change.deleted || rules == m_rules[change.kind].end())
            return {};
        for (const auto& [key, valueType, isRequired] : rules->second) {
            const ValueView value = change.content.find(key).value_or(ValueView());
            const bool isAbsent = value.kind() == ValueKind::Null;
            if (isAbsent ? !isRequired : !valueType || valueType->accepts(value))
                continue;
            const auto name = change.content.find(keys::name()).value_or(ValueView()).text();
            const QString element = !name.empty()         ? inQuotes(name)
                                    : !change.key.empty() ? inQuotes(change.key)
                                                          : inQuotes(change.id.toString());
            return isAbsent ? QObject::tr("By the schema, every %1 needs %2, and %3 has none.")
                                  .arg(inQuotes(rules->first.text()), inQuotes(key.text()), element)
                            : QObject::tr("By the schema, %2 of every %1 is %4, and that of %3 is not.")
                                  .arg(inQuotes(rules->first.text()), inQuotes(key.text()), element,
                                       QObject::tr(valueType->title));
        }
        return {};
    }

private:
    PerKind<absl::flat_hash_map<Name, std::vector<std::tuple<Name, const ValueType*, bool>>>> m_rules;
};

constexpr std::array<std::pair<Kind, const char*>, 2> schemaSections = {
    {{Kind::Node, "vertices"}, {Kind::Edge, "edges"}}};

Status addRules(Schema& schema, Kind kind, const std::string& type, const Json& declared)
{
    const auto refusal = [&](const QString& cause) {
        return Error{ErrorCode::BadInput, QObject::tr("The schema of %1: %2").arg(inQuotes(type), cause)};
    };
    if (!declared.is_object())
        return refusal(QObject::tr("It is not an object."));
    const Json wrapped = declared.value("properties", Json());
    const bool isWrapped = wrapped.is_object() && !wrapped.empty() &&
                           std::all_of(wrapped.begin(), wrapped.end(), [](const Json& one) { return one.is_object(); });
    for (const auto& [key, rule] : (isWrapped ? wrapped : declared).items()) {
        if (!rule.is_object() || !rule.value("type", Json("")).is_string() ||
            !rule.value("required", Json(false)).is_boolean())
            return refusal(
                QObject::tr("%1 must have a “type” as text, and “required” as true or false.").arg(inQuotes(key)));
        const QString valueType = toQString(textField(rule, "type"));
        if (!valueTypeNamed(valueType))
            return refusal(
                QObject::tr("%1 has the type %2, which Skein does not know.").arg(inQuotes(key), inQuotes(valueType)));
        schema.rules.push_back({kind, toQString(type), toQString(key), valueType, rule.value("required", false)});
    }
    return {};
}

} // namespace

std::vector<std::pair<QString, QString>> Schema::valueTypes()
{
    std::vector<std::pair<QString, QString>> types;
    types.reserve(valueTypeTable.size());
    for (const ValueType& type : valueTypeTable)
        types.emplace_back(toQString(type.name), QObject::tr(type.title));
    return types;
}

QString Schema::mainSpellingOf(const QString& valueType)
{
    const ValueType* type = valueTypeNamed(valueType);
    return type ? toQString(type->name) : valueType;
}

Result<Schema> Schema::read(FileSystem& files, const QString& path, bool isConfiguration)
{
    SKEIN_LET(text, files.readAll(path, limits::documentBytes));
    Json document = parseDocument(text);
    if (!document.is_object())
        return Error{ErrorCode::BadInput, QObject::tr("This is not a JSON object."), path};
    if (isConfiguration && document.contains("schema"))
        document = Json(document["schema"]);
    if (!document.is_object() || (isConfiguration && !document.contains("vertices") && !document.contains("edges")))
        return Error{ErrorCode::BadInput, QObject::tr("There is no “schema” with “vertices” or “edges” here."), path};
    Schema schema;
    for (const auto& [kind, section] : schemaSections) {
        const Json types = document.value(section, Json());
        if (!types.is_object() && !types.is_null())
            return Error{ErrorCode::BadInput,
                         QObject::tr("%1 is not an object.").arg(inQuotes(std::string_view(section))), path};
        for (const auto& [type, declared] : types.items()) {
            if (const Status added = addRules(schema, kind, type, declared); !added)
                return Error{ErrorCode::BadInput, added.error().message, path};
        }
    }
    return schema;
}

std::string Schema::toText() const
{
    Json document = {{"vertices", Json::object()}, {"edges", Json::object()}};
    for (const Rule& rule : rules)
        document[schemaSections.at(size_t(rule.kind)).second][rule.type.toStdString()][rule.key.toStdString()] = {
            {"type", rule.valueType.toStdString()}, {"required", rule.isRequired}};
    return documentText(document);
}

Status Schema::check(const ChangeSet& changes) const
{
    if (rules.empty())
        return {};
    const RuleChecker checker(*this);
    for (const Change& change : changes.changes()) {
        if (const QString breach = checker.breachBy(change); !breach.isEmpty())
            return Error{ErrorCode::BadInput, breach};
    }
    return {};
}

std::vector<Notice> Schema::violationsIn(const Snapshot& graph) const
{
    constexpr size_t mostListed = 200;
    const RuleChecker checker(*this);
    std::vector<Notice> violations;
    size_t count = 0;
    for (const auto& section : schemaSections) {
        graph.forEachLive(section.first, 0, rules.empty() ? 0 : graph.indexLimit(section.first),
                          [&](const Version& version) {
                              const ElementRef element{section.first, version.element};
                              if (const QString breach = checker.breachBy(graph.change(element));
                                  !breach.isEmpty() && ++count <= mostListed)
                                  violations.push_back({NoticeCode::BrokenRule, breach, {}, 0, element});
                          });
    }
    if (count > mostListed)
        violations.push_back({NoticeCode::BrokenRule,
                              QObject::tr("Another %1 break the schema.").arg(groupedNumber(count - mostListed))});
    return violations;
}

} // namespace skein::crystal
