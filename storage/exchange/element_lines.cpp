#include "storage/exchange/element_lines.h"

#include "storage/exchange/pieces.h"
#include "storage/json/json_writer.h"
#include "storage/json/line_parser.h"
#include "storage/json/plain_value.h"
#include "storage/wording.h"

namespace skein {

void appendElementLine(std::string& out, const Snapshot& graph, ElementRef element)
{
    const Version& version = graph.version(element);
    out.append(R"({"kind":")").append(kindName(element.kind));
    json::appendId(out += R"(","id":)", graph, element);
    if (element.kind == Kind::Vector) {
        out += R"(,"property":)";
        json::appendString(out, version.type().text());
        out += R"(,"values":)";
        json::appendValue(out, fromPlain(plainFloats(version.content().find(keys::value()).value_or(ValueView()))));
        out += "}\n";
        return;
    }
    if (element.kind == Kind::Node) {
        out += R"(,"labels":)";
        json::appendLabels(out, version.content());
    } else if (element.kind == Kind::Edge) {
        out += R"(,"type":)";
        json::appendString(out, version.type().text());
        json::appendId(out += R"(,"from":)", graph, {Kind::Node, version.from});
        json::appendId(out += R"(,"to":)", graph, {Kind::Node, version.to});
    }
    out += R"(,"props":)";
    json::appendProperties(out, version.content());
    out += "}\n";
}

namespace {

Error badLine(const QString& message)
{
    return {ErrorCode::BadInput, message};
}

Result<std::string_view> requiredText(const LineParser& line, Field field)
{
    if (const auto text = line.text(field); text && !text->empty())
        return *text;
    return badLine(QObject::tr("The field %1 must be given, as text.").arg(inQuotes(fieldName(field))));
}

Status addVectorLine(const LineParser& line, std::string_view owner, bool deletes, ChangeSet& changes)
{
    SKEIN_LET(property, requiredText(line, Field::Property));
    const Change change = Change::vectorOf(Uuid::forId(owner), Name(property));
    if (deletes)
        changes.add(change.asDeletion());
    else if (const auto values = vectorFromPlain(line.plain(Field::Values)))
        changes.add(change, Content().set(keys::value(), *values));
    else
        return badLine(QObject::tr("The field “values” must be a list of numbers that fit 32-bit floats."));
    return {};
}

Status addElementLine(LineParser& line, ChangeSet& changes)
{
    if (line.has(Field::Unknown))
        return badLine(
            QObject::tr("The field %1 is not known. Properties go in “props”.").arg(inQuotes(line.unknownName())));
    const auto kind = kindNamed(line.text(Field::Kind).value_or(""));
    if (!kind)
        return badLine(QObject::tr("The field “kind” must be “node”, “edge” or “vector”."));
    SKEIN_LET(id, requiredText(line, Field::Id));
    if (line.has(Field::Delete) && line.plain(Field::Delete).kind() != ValueKind::Boolean)
        return badLine(QObject::tr("The field “delete” must be true or false."));
    const bool deletes = line.plain(Field::Delete).toBool();
    if (*kind == Kind::Vector)
        return addVectorLine(line, id, deletes, changes);
    if (deletes) {
        changes.remove(*kind, id);
        return {};
    }

    const auto content = line.content(*kind == Kind::Node);
    if (!content)
        return badLine(QObject::tr("The field “labels” must be a list of text, and “props” an object."));
    Change change{.kind = *kind, .content = *content};
    if (*kind == Kind::Edge) {
        SKEIN_LET(type, requiredText(line, Field::Type));
        SKEIN_LET(from, requiredText(line, Field::From));
        SKEIN_LET(to, requiredText(line, Field::To));
        change.type = Name(type);
        change.from = Uuid::forId(from);
        change.to = Uuid::forId(to);
    }
    changes.add(change.named(id));
    return {};
}

} // namespace

Status writeElementLines(const Snapshot& graph, std::span<const Kind> kinds,
                         const std::function<Status(std::string_view)>& write)
{

    for (const Kind kind : kinds) {
        std::vector<std::pair<Uuid, Index>> order;
        order.reserve(graph.count(kind));
        graph.forEachLive(kind, [&](const Version& version) {
            const ElementRef element{kind, version.element};
            if (kind != Kind::Vector || graph.ownerOf(element))
                order.emplace_back(graph.uuid(element), element.index);
        });
        std::sort(order.begin(), order.end());
        const auto spell = [&](size_t begin, size_t end, std::string& out) {
            for (size_t at = begin; at < end; ++at)
                appendElementLine(out, graph, {kind, order[at].second});
        };
        SKEIN_TRY(writeInPieces(order.size(), elementsPerPiece(graph, kind), spell, write));
    }
    return {};
}

Result<ElementLines> parseElementLines(std::string text, const QString& source)
{
    const size_t size = text.size();
    text.append(LineParser::padding, ' ');
    ElementLines result;
    LineParser parser;
    qint64 number = 0;
    for (std::string_view rest(text.data(), size); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        ++number;
        if (line.find_first_not_of(" \t\r") == std::string_view::npos)
            continue;
        if (!parser.parse(line))
            return Error{ErrorCode::BadInput, parser.problem(), source, number};
        if (const Status added = addElementLine(parser, result.changes); !added)
            return Error{ErrorCode::BadInput, added.error().message, source, number};
        result.lineOfChange.push_back(number);
    }
    return result;
}

} // namespace skein
