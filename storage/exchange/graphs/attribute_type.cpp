#include "storage/exchange/graphs/attribute_type.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/json/json_writer.h"
#include "storage/json/line_parser.h"

#include <bit>
#include <charconv>
#include <cmath>

namespace skein {

namespace {

constexpr std::array<std::pair<std::string_view, ValueKind>, 22> attributeKinds = {{
    {"boolean", ValueKind::Boolean},
    {"long", ValueKind::Integer},
    {"double", ValueKind::Float},
    {"string", ValueKind::Text},
    {"biginteger", ValueKind::BigInteger},
    {"decimal", ValueKind::Decimal},
    {"float128", ValueKind::Float128},
    {"date", ValueKind::Date},
    {"instant", ValueKind::Instant},
    {"time", ValueKind::Time},
    {"duration", ValueKind::Duration},
    {"uuid", ValueKind::Uuid},
    {"hash", ValueKind::Hash},
    {"geo", ValueKind::Geo},
    {"anyuri", ValueKind::Url},
    {"bool", ValueKind::Boolean},
    {"int", ValueKind::Integer},
    {"integer", ValueKind::Integer},
    {"short", ValueKind::Integer},
    {"byte", ValueKind::Integer},
    {"float", ValueKind::Float},
    {"bigdecimal", ValueKind::Decimal},
}};
constexpr std::string_view ownIdPrefix = "skein.";
constexpr std::string_view mixedTypeName = "json";

std::string_view attributeKindName(ValueKind kind)
{
    return std::find_if(attributeKinds.begin(), attributeKinds.end(),
                        [&](const auto& one) { return one.second == kind; })
        ->first;
}

std::optional<Value> wholeNumber(std::string_view text)
{
    int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? Value::integer(number)
                                                                    : Value::spelled(ValueKind::BigInteger, text);
}

std::optional<Value> jsonValueIn(std::string_view text)
{
    // Most text cannot start a JSON value, which spares the parser.
    const std::string_view bare = withoutOuterSpace(text);
    const bool mayBe = !bare.empty() && (std::string_view("\"[{-0123456789").contains(bare[0]) || bare == "true" ||
                                         bare == "false" || bare == "null");
    return mayBe ? LineParser::parseValue(text) : std::nullopt;
}

/// "[a, 'b, c']" or, before GEXF 1.3, "a|b".
std::vector<std::string_view> listItems(std::string_view text)
{
    const bool isBracketed = text.starts_with('[') && text.ends_with(']');
    const char separator = !isBracketed && text.contains('|') ? '|' : !isBracketed && text.contains(';') ? ';' : ',';
    std::vector<std::string_view> items;
    for (text = isBracketed ? text.substr(1, text.size() - 2) : text; !(text = withoutOuterSpace(text)).empty();) {
        const size_t closing = text[0] == '"' || text[0] == '\'' ? text.find(text[0], 1) : std::string_view::npos;
        const bool isQuoted = closing != std::string_view::npos;
        const size_t end = std::min(text.find(separator, isQuoted ? closing : 0), text.size());
        const std::string_view item = withoutOuterSpace(text.substr(0, end));
        items.push_back(isQuoted && item.size() == closing + 1 ? item.substr(1, closing - 1) : item);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return items;
}

} // namespace

AttributeType AttributeType::declared(std::string_view id, std::string_view typeName)
{
    const bool isOwn = id.starts_with(ownIdPrefix) && id.rfind('.') > ownIdPrefix.size();
    std::string name = asciiLower(isOwn ? id.substr(ownIdPrefix.size(), id.rfind('.') - ownIdPrefix.size()) : typeName);
    AttributeType type{
        .isList = name.starts_with("list"), .isMixed = name == mixedTypeName, .isNumeric = typeName == "double"};
    name.erase(0, type.isList ? 4 : 0);
    for (const auto& [spelling, kind] : attributeKinds) {
        if (spelling == name)
            type.kind = kind;
    }
    return type;
}

AttributeType AttributeType::holding(uint32_t kinds)
{
    constexpr uint32_t whole = kindBit(ValueKind::Integer) | kindBit(ValueKind::BigInteger);
    if (const auto only = ValueKind(std::countr_zero(kinds));
        std::has_single_bit(kinds) && only != ValueKind::Null && only <= ValueKind::Url)
        return {only, false, false, only == ValueKind::Decimal};
    if ((kinds & ~(whole | kindBit(ValueKind::Float))) == 0)
        return {ValueKind::Text, false, true, (kinds & kindBit(ValueKind::BigInteger)) == 0};
    if ((kinds & ~(whole | kindBit(ValueKind::Decimal))) == 0)
        return {ValueKind::Decimal, false, false, true};
    if (kinds == (kindBit(ValueKind::Date) | kindBit(ValueKind::Instant)))
        return {ValueKind::Date};
    return {.isMixed = true};
}

std::string AttributeType::id(size_t number) const
{
    if (!isMixed && kind <= ValueKind::Text)
        return 'a' + std::to_string(number);
    return std::string(ownIdPrefix).append(isMixed ? mixedTypeName : attributeKindName(kind)) + '.' +
           std::to_string(number);
}

std::string_view AttributeType::typeName() const
{
    return attributeKindName(isNumeric ? ValueKind::Float : std::min(kind, ValueKind::Text));
}

std::optional<Value> AttributeType::read(std::string_view text) const
{
    if (isMixed && isNumeric && !std::isfinite(parseDouble(text).value_or(0)))
        return AttributeType{ValueKind::Float}.read(text);
    if (isMixed)
        return jsonValueIn(text).value_or(Value::text(text));
    if (kind == ValueKind::Text && !isList)
        return Value::text(text);
    text = withoutOuterSpace(text);
    if (isList) {
        std::vector<Value> items;
        for (const std::string_view item : listItems(text))
            items.push_back(AttributeType{kind}.read(item).value_or(Value::text(item)));
        return Value::ofItems(ValueKind::List, items);
    }
    switch (kind) {
    case ValueKind::Boolean: {
        const auto truth = text == "1" || text == "0" ? std::optional(text == "1") : readBooleanCell(text);
        return truth ? std::optional(Value::boolean(*truth)) : std::nullopt;
    }
    case ValueKind::Integer:
        if (auto whole = wholeNumber(text))
            return whole;
        [[fallthrough]];
    case ValueKind::Float: {
        const auto number = parseDouble(text);
        return number ? std::optional(Value::number(*number)) : std::nullopt;
    }
    case ValueKind::Date:
        return dateOrText(text);
    default:
        return Value::spelled(kind, text);
    }
}

std::optional<Value> AttributeType::readOrWarn(std::string_view text, GraphCollector& collector, qint64 line) const
{
    if (auto value = read(text); value || withoutOuterSpace(text).empty())
        return value;
    collector.warn(
        QT_TRANSLATE_NOOP("QObject", "The value %2 on line %3 is not of its declared type. It was kept as text."),
        QT_TRANSLATE_NOOP("QObject",
                          "%1 values are not of their declared type, the first %2 on line %3. They were kept as text."),
        text, line);
    return Value::text(text);
}

std::string_view AttributeType::spell(ValueView value, std::string& scratch) const
{
    if (isMixed ? value.kind() == ValueKind::Text && !jsonValueIn(value.text()) : isSpelledAsText(value.kind()))
        return value.text();
    if (const double number = value.toNumber().value_or(0);
        value.kind() == ValueKind::Float && !std::isfinite(number) && (!isMixed || isNumeric))
        return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    scratch.clear();
    json::appendValue(scratch, value);
    return scratch;
}

void AttributeColumns::note(Name key, ValueView value, bool unfoldsTimed)
{
    if (key.number() >= m_positions.size())
        m_positions.resize(key.number() + 1, noIndex);
    if (m_positions[key.number()] == noIndex) {
        m_positions[key.number()] = Index(m_columns.size());
        m_columns.push_back({key});
    }
    Column& column = m_columns[m_positions[key.number()]];
    if (!unfoldsTimed || value.kind() != ValueKind::Timed) {
        column.kinds |= kindBit(value.kind());
        return;
    }
    column.isTimed = true;
    for (const ValueView item : value.items())
        column.kinds |= kindBit(item.member("value").value_or(item).kind());
}

const AttributeColumns::Column* AttributeColumns::find(Name key) const
{
    const Index position = key.number() < m_positions.size() ? m_positions[key.number()] : noIndex;
    return position == noIndex ? nullptr : &m_columns[position];
}

bool AttributeColumns::dropIfOnly(Name key, uint32_t kinds)
{
    const Column* column = find(key);
    if (!column || column->isTimed || (column->kinds & ~kinds) != 0)
        return false;
    const Index position = std::exchange(m_positions[key.number()], noIndex);
    m_columns.erase(m_columns.begin() + position);
    for (Index later = position; later < m_columns.size(); ++later)
        m_positions[m_columns[later].key.number()] = later;
    return true;
}

const std::vector<AttributeColumns::Column>& AttributeColumns::declare(size_t& next)
{
    for (Column& column : m_columns) {
        column.type = AttributeType::holding(column.kinds);
        column.id = column.type.id(next++);
    }
    return m_columns;
}

std::string AttributeColumns::freeTitle(std::string wish) const
{
    while (find(Name(wish)))
        wish += '_';
    return wish;
}

Value numberOrText(std::string_view text)
{
    return AttributeType{ValueKind::Integer}.read(text).value_or(Value::text(text));
}

Value dateOrText(std::string_view text)
{
    return Value::spelled(text.size() > 10 ? ValueKind::Instant : ValueKind::Date, text).value_or(Value::text(text));
}

std::string spellLabels(ContentView content)
{
    std::string text;
    if (const auto labels = content.labels(); labels.size() == 1 && !labels[0].text().starts_with('['))
        text = labels[0].text();
    else if (!labels.empty())
        json::appendLabels(text, content);
    return text;
}

std::vector<Name> readLabels(std::string_view text)
{
    std::vector<Name> labels;
    if (const auto list = text.starts_with('[') ? LineParser::parseValue(text) : std::nullopt) {
        for (const ValueView label : list->view().items())
            labels.emplace_back(label.text());
    } else if (!text.empty()) {
        labels.emplace_back(text);
    }
    return labels;
}

} // namespace skein
