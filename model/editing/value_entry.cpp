#include "model/editing/value_entry.h"

#include "model/display/display_text.h"
#include "storage/exchange/cell_spellings.h"
#include "storage/json/json_writer.h"
#include "storage/json/line_parser.h"
#include "storage/json/plain_value.h"
#include "storage/wording.h"

namespace skein {

namespace {

bool isListOfLines(ValueView value)
{
    const auto items = value.items();
    return (value.kind() == ValueKind::List || value.kind() == ValueKind::Several) &&
           std::all_of(items.begin(), items.end(), [](ValueView item) {
               const QString text = toQString(item.text());
               return item.kind() == ValueKind::Text && !text.isEmpty() && text == text.trimmed() &&
                      !text.contains(u'\n') && !text.startsWith(u'[') && !text.startsWith(u'{');
           });
}

std::vector<Value> textItems(const QString& text, QChar separator)
{
    std::vector<Value> items;
    for (const QString& item : text.split(separator)) {
        if (!item.trimmed().isEmpty())
            items.push_back(Value::text(item.trimmed().toStdString()));
    }
    return items;
}

std::optional<Value> parseNumber(ValueKind kind, const std::string& text)
{
    // Values are shown with a point, so what is valid that way means that.
    const char mark = QLocale().decimalPoint() == u"," ? ',' : '.';
    auto number = isValidSpelling(ValueKind::Decimal, text) ? text : readNumberCell(text, mark);
    number = number ? number : readNumberCell(text, mark == ',' ? '.' : ',');
    if (!number)
        return std::nullopt;
    if (kind == ValueKind::Float)
        return Value::number(toQString(*number).toDouble());
    // A whole number may grow decimals without being given another kind first.
    if (kind == ValueKind::Integer)
        return isValidSpelling(ValueKind::BigInteger, *number) ? LineParser::parseValue(*number)
                                                               : Value::spelled(ValueKind::Decimal, *number);
    return Value::spelled(kind, *number);
}

std::optional<Value> parseAs(ValueKind kind, const QString& entry)
{
    const QString trimmed = entry.trimmed();
    const std::string text = trimmed.toStdString();
    switch (kind) {
    case ValueKind::Null:
        return text.empty() ? Value() : Value::text(text);
    case ValueKind::Text:
        return Value::text(entry.toStdString());
    case ValueKind::Boolean: {
        const auto flag =
            readBooleanCell(trimmed.toLower().replace("yes", "true").replace("no", "false").toStdString());
        return flag ? std::optional(Value::boolean(*flag)) : std::nullopt;
    }
    case ValueKind::Integer:
    case ValueKind::Float:
    case ValueKind::BigInteger:
    case ValueKind::Decimal:
    case ValueKind::Float128:
    case ValueKind::Duration:
        return parseNumber(kind, text);
    case ValueKind::Date:
    case ValueKind::Instant: {
        const auto dayFirst = readDateCell(text, true);
        const auto monthFirst = readDateCell(text, false);
        const std::string date = dayFirst.value_or(monthFirst.value_or(text));
        if (dayFirst && monthFirst && dayFirst != monthFirst)
            return std::nullopt;
        return Value::spelled(date.size() > 10 ? ValueKind::Instant : ValueKind::Date, date);
    }
    case ValueKind::Geo:
        return Value::spelled(kind, QString(trimmed).remove(u' ').toStdString());
    case ValueKind::List:
    case ValueKind::Several:
        if (!trimmed.startsWith(u'[') && !trimmed.startsWith(u'{'))
            return Value::ofItems(kind, textItems(trimmed, u'\n'));
        [[fallthrough]];
    default:
        return isSpelledAsText(kind) ? Value::spelled(kind, text)
                                     : LineParser::parseValue(QString(trimmed).replace(u'\n', u' ').toStdString());
    }
}

} // namespace

QString entryText(ValueView value)
{
    if (isListOfLines(value)) {
        QStringList lines;
        for (const ValueView item : value.items())
            lines << toQString(item.text());
        return lines.join(u'\n');
    }
    if (value.kind() == ValueKind::Null)
        return {};
    return isSpelledAsText(value.kind()) ? toQString(value.text()) : toQString(json::toText(value));
}

Result<Value> parseEntry(ValueKind kind, const QString& text)
{
    if (auto value = parseAs(kind, text))
        return std::move(*value);
    return Error{ErrorCode::BadInput, QObject::tr("%1 is not clear as a value of the kind “%2”. Write it like this: %3")
                                          .arg(inQuotes(text), displayKind(kind), entryHint(kind))};
}

std::optional<Value> parseLabels(const QString& text)
{
    const std::vector<Value> labels = textItems(text, u',');
    return labels.empty() ? std::nullopt : std::optional(Value::ofItems(ValueKind::List, labels));
}

QString entryHint(ValueKind kind)
{
    switch (kind) {
    case ValueKind::Null:
    case ValueKind::Text:
        return {};
    case ValueKind::Boolean:
        return QObject::tr("true or false");
    case ValueKind::Integer:
    case ValueKind::BigInteger:
        return QStringLiteral("1200");
    case ValueKind::Float:
    case ValueKind::Decimal:
    case ValueKind::Float128:
    case ValueKind::Duration:
        return QStringLiteral("1200.50");
    case ValueKind::Date:
        return QObject::tr("2024-12-31, 2024-12 or 2024");
    case ValueKind::Instant:
        return QStringLiteral("2024-12-31 14:30");
    case ValueKind::Time:
        return QStringLiteral("14:30");
    case ValueKind::Geo:
        return QStringLiteral("59.91, 10.75");
    case ValueKind::Url:
        return QStringLiteral("https://example.org");
    case ValueKind::Uuid:
        return QStringLiteral("550e8400-e29b-41d4-a716-446655440000");
    case ValueKind::Hash:
        return QStringLiteral("9f86d081");
    case ValueKind::List:
    case ValueKind::Several:
        return QObject::tr("one item on each line");
    default:
        return QObject::tr(R"({"key": "value"}, in JSON)");
    }
}

} // namespace skein
