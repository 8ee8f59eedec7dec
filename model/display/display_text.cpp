#include "model/display/display_text.h"

#include "model/analysis/measures.h"
#include "model/editing/fields.h"
#include "model/find/text_folding.h"
#include "storage/json/json_writer.h"
#include "storage/wording.h"

#include <QDateTime>

namespace skein {
namespace {

/// The live version, or else the last that was not a deletion.
const Version* lastContentOf(const Snapshot& graph, ElementRef element)
{
    const Index version = graph.lastContent(element);
    return version == noIndex ? nullptr : &graph.table(element.kind).versions[version];
}

const std::array<Name, 6>& nameKeys()
{
    static const std::array all = {keys::name(),  Name("Name"),  Name("title"),
                                   Name("Title"), Name("label"), Name("Label")};
    return all;
}

QString joinedItems(ValueView value, QStringView separator, qsizetype longest)
{
    QString text;
    for (const ValueView item : value.items()) {
        if (text.size() > longest)
            break;
        if (!text.isEmpty())
            text += separator;
        const auto timed = value.kind() == ValueKind::Timed ? item.member("value") : std::nullopt;
        text += displayValue(timed.value_or(item), longest);
        if (timed) {
            const auto end = [&](const char* key) { return toQString(item.member(key).value_or(ValueView()).text()); };
            text += QStringLiteral(" (%1 – %2)").arg(end("start"), end("end"));
        }
    }
    return text;
}

QString uncutValue(ValueView value, qsizetype longest)
{
    switch (value.kind()) {
    case ValueKind::Null:
        return QObject::tr("(none)");
    case ValueKind::Boolean:
        return value.toBool() ? QObject::tr("true") : QObject::tr("false");
    case ValueKind::Float:
        if (!std::isfinite(*value.toNumber()))
            return QString::number(*value.toNumber());
        [[fallthrough]];
    case ValueKind::Integer:
    case ValueKind::Map:
        return toQString(json::toText(value));
    case ValueKind::Instant:
        return toQString(value.text()).replace(u'T', u' ').replace(".000000Z", "Z").replace(u'Z', " UTC");
    case ValueKind::Duration:
        return QObject::tr("%1 s").arg(toQString(value.text()));
    case ValueKind::Bytes:
        return counted(value.text().size(), QObject::tr("%1 byte"), QObject::tr("%1 bytes"));
    case ValueKind::Vector:
        return counted(value.text().size() / sizeof(float), QObject::tr("vector of %1 number"),
                       QObject::tr("vector of %1 numbers"));
    case ValueKind::List:
        return joinedItems(value, u", ", longest);
    case ValueKind::Several:
    case ValueKind::Timed:
        return joinedItems(value, u"; ", longest);
    default:
        return toQString(value.text().substr(0, size_t(longest) * 4 + 4));
    }
}

QString cutTo(const QString& text, qsizetype longest)
{
    if (text.size() <= longest)
        return text;
    return text.left(text[longest - 1].isHighSurrogate() ? longest - 1 : longest) + u'…';
}

} // namespace

std::string_view nodeName(const Snapshot& graph, Index node, std::string& scratch)
{
    if (const Version* version = lastContentOf(graph, {Kind::Node, node})) {
        for (size_t choice = 0; choice <= nameKeys().size(); ++choice) {
            const Name key = choice < nameKeys().size() ? nameKeys()[choice] : nameKeyOf(version->content());
            auto value = version->content().find(key);
            if (value && hasItems(value->kind()) && value->kind() != ValueKind::Map && !value->text().empty())
                value = value->items().front();
            if (!value || value->kind() == ValueKind::Null)
                continue;
            if (!isSpelledAsText(value->kind()))
                return scratch = displayValue(*value).toStdString();
            if (!value->text().empty())
                return value->text();
        }
    }
    const std::string_view key = graph.table(Kind::Node).key(node);
    return key.empty() ? std::string_view(scratch = graph.id({Kind::Node, node})) : key;
}

Name nameKeyOf(ContentView content)
{
    const auto* key =
        std::find_if(nameKeys().begin(), nameKeys().end(), [&](Name one) { return content.find(one).has_value(); });
    if (key != nameKeys().end())
        return *key;
    // Keys with a namespace, such as "person/name".
    for (const Property& property : content) {
        if (const std::string_view text = property.key.text();
            text.ends_with("/name") || text.ends_with("/title") || text.ends_with("/label"))
            return property.key;
    }
    return keys::name();
}

QString displayName(const Snapshot& graph, ElementRef element)
{
    if (element.kind == Kind::Node) {
        std::string scratch;
        return onOneLine(toQString(nodeName(graph, element.index, scratch).substr(0, 1024)));
    }
    const Version* version = lastContentOf(graph, element);
    if (const ElementRef owner = element.kind == Kind::Vector && version ? graph.ownerOf(element) : ElementRef())
        return QObject::tr("%1 of %2").arg(displayKey(version->type()), displayName(graph, owner));
    if (element.kind != Kind::Edge || !version)
        return onOneLine(toQString(graph.id(element)));
    return displayName(graph, {Kind::Node, version->from}) + QString(version->undirected ? " — " : " → ") +
           displayName(graph, {Kind::Node, version->to});
}

QString displayValue(ValueView value, qsizetype longest)
{
    return cutTo(uncutValue(value, longest), longest);
}

std::string foldedText(ValueView value)
{
    return isSpelledAsText(value.kind()) ? folded(value.text()) : folded(displayValue(value).toStdString());
}

QString displayPath(const Snapshot& graph, std::span<const Index> nodes)
{
    QStringList names;
    for (const Index node : nodes)
        names << displayName(graph, {Kind::Node, node});
    return names.join(u" – ");
}

QString displayKey(Name key)
{
    if (fields::isBuiltIn(key))
        return QObject::tr(key.text().data() + 1);
    if (const MeasureKind* measure = measureWithKey(key))
        return QObject::tr(measure->title);
    if (key == keys::directed())
        return QObject::tr("Has a direction");
    return key == keys::weight() ? QObject::tr("Edge weight") : onOneLine(toQString(key.text()));
}

QString displayKind(ValueKind kind)
{
    static constexpr std::array names = {QT_TRANSLATE_NOOP("QObject", "Nothing"),
                                         QT_TRANSLATE_NOOP("QObject", "True or false"),
                                         QT_TRANSLATE_NOOP("QObject", "Whole number"),
                                         QT_TRANSLATE_NOOP("QObject", "Number"),
                                         QT_TRANSLATE_NOOP("QObject", "Text"),
                                         QT_TRANSLATE_NOOP("QObject", "Long whole number"),
                                         QT_TRANSLATE_NOOP("QObject", "Exact amount"),
                                         QT_TRANSLATE_NOOP("QObject", "Precise number"),
                                         QT_TRANSLATE_NOOP("QObject", "Date"),
                                         QT_TRANSLATE_NOOP("QObject", "Date and time"),
                                         QT_TRANSLATE_NOOP("QObject", "Time of day"),
                                         QT_TRANSLATE_NOOP("QObject", "Duration"),
                                         QT_TRANSLATE_NOOP("QObject", "UUID"),
                                         QT_TRANSLATE_NOOP("QObject", "Hash"),
                                         QT_TRANSLATE_NOOP("QObject", "Place"),
                                         QT_TRANSLATE_NOOP("QObject", "Web address"),
                                         QT_TRANSLATE_NOOP("QObject", "Bytes"),
                                         QT_TRANSLATE_NOOP("QObject", "Vector"),
                                         QT_TRANSLATE_NOOP("QObject", "List"),
                                         QT_TRANSLATE_NOOP("QObject", "Several values"),
                                         QT_TRANSLATE_NOOP("QObject", "Values over time"),
                                         QT_TRANSLATE_NOOP("QObject", "Structured data")};
    return QObject::tr(names.at(size_t(kind)));
}

QString displayLabels(ContentView content)
{
    QStringList labels;
    content.forEachLabel([&](Name label) { labels << toQString(label.text()); });
    return onOneLine(labels.join(u", "));
}

QString displayTime(Micros time)
{
    return QLocale().toString(QDateTime::fromMSecsSinceEpoch(time / 1000), QObject::tr("d MMM yyyy, HH:mm"));
}

QString displayAuthor(Name author)
{
    return author.isEmpty() ? QObject::tr("Someone") : onOneLine(toQString(author.text()), 80);
}

QString onOneLine(const QString& text, qsizetype longest)
{
    QString line = cutTo(text, longest);
    for (QChar& c : line) {
        if (c.unicode() < 0x20 || c == QChar::LineSeparator || c == QChar::ParagraphSeparator)
            c = u' ';
    }
    return line;
}

QString displayField(const Snapshot& graph, Name field, const std::optional<Value>& value, qsizetype longest)
{
    if (!value || field != fields::ends())
        return value ? displayValue(*value, longest) : QString();
    QStringList names;
    for (const Uuid& end : fields::endsIn(*value)) {
        const ElementRef node = graph.find(Kind::Node, end);
        names << (node ? displayName(graph, node) : toQString(end.toString()));
    }
    return names.join(QStringLiteral(" → "));
}

} // namespace skein
