#include "model/facts/fact_answers.h"

#include "model/display/display_text.h"
#include "model/history/erasing.h"
#include "storage/fgraph/query/query.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/reading/search.h"
#include "storage/fgraph/store/mapping.h"
#include "storage/fgraph/writing/transact.h"
#include "storage/wording.h"

namespace skein {

namespace {

using Cell = FactAnswer::Cell;
using fgraph::Fact;
using fgraph::Id;

QString plainText(const fgraph::Json& value)
{
    return toQString(value.isText() ? value.text() : value.isNull() ? std::string() : value.canonical());
}

/// One view of the file, with the graph that gives its entities their names.
struct Reader {
    const fgraph::View& view;
    const Snapshot& graph;

    Id entityOf(ElementRef element) const
    {
        return fgraph::entityOf(view, element.kind, graph.uuid(element), graph.table(element.kind).key(element.index));
    }
    Cell entityCell(const fgraph::Json& label) const
    {
        const ElementRef element = fgraph::elementOf(view, graph, label);
        return {element ? displayName(graph, element) : plainText(label), element};
    }
    Cell cell(const fgraph::Json& value) const
    {
        if (value.only("ref"))
            return entityCell(value["ref"]);
        return {fgraph::isWrapper(value) ? displayValue(fgraph::valueOf(fgraph::Atom::fromWire(value, {})))
                                         : plainText(value)};
    }
    Cell attributeCell(const Fact& fact) const
    {
        return {toQString(fgraph::keyOfAttribute(view.ids().label(fact.attribute).text()))};
    }
    /// A plain edge is one fact of its first node.
    std::vector<Fact> factsOf(ElementRef element) const
    {
        if (const Id entity = entityOf(element); entity || element.kind != Kind::Edge)
            return view.factsOf(entity);
        const Version& edge = graph.version(element);
        std::vector<Fact> facts = view.factsOf(entityOf({Kind::Node, edge.from}));
        const Id attribute = view.ids().idOf(fgraph::attributeFor(fgraph::KeyUse::Ref, edge.type().text()));
        const fgraph::Atom target = fgraph::Atom::ref(entityOf({Kind::Node, edge.to}));
        std::erase_if(facts, [&](const Fact& fact) { return fact.attribute != attribute || fact.value != target; });
        return facts;
    }
};

Result<FactAnswer> ask(Store& store, ProgressSpan progress, const std::function<FactAnswer(const Reader&)>& question)
{
    FactAnswer answer;
    const SnapshotPtr graph = store.snapshot();
    SKEIN_TRY(store.facts()->read([&](const fgraph::View& view) { answer = question({view, *graph}); }, progress));
    return answer;
}

fgraph::Json parseQuery(const QString& text)
{
    return fgraph::Json::parse(text.toStdString(), "The query");
}

QString wayOfAccess(const fgraph::Json& access)
{
    const std::initializer_list<std::pair<const char*, QString>> ways = {
        {"eavt/exact", QObject::tr("Checks one fact")},
        {"eavt/ea", QObject::tr("Looks up one attribute of an entity")},
        {"avet", QObject::tr("Looks up a value")},
        {"eavt/e", QObject::tr("Reads all of one entity")},
        {"avet/a", QObject::tr("Reads every fact of one attribute")},
        {"value-scan", QObject::tr("Searches every fact for a value, which is slow")},
        {"scan", QObject::tr("Reads every fact, which is slow")}};
    for (const auto& [label, way] : ways) {
        if (access.is(label))
            return QStringLiteral("%1 (%2)").arg(way, label);
    }
    return QObject::tr("Works on the rows so far (%1)").arg(plainText(access));
}

} // namespace

Selection FactAnswer::elementsIn(const Snapshot& graph) const
{
    std::vector<ElementRef> elements;
    std::set<std::pair<Index, Index>> pairs;
    for (const std::vector<Cell>& row : rows) {
        const size_t first = elements.size();
        for (const Cell& cell : row) {
            if (!graph.isLive(cell.element))
                continue;
            for (size_t at = first; at < elements.size(); ++at) {
                if (elements[at].kind == Kind::Node && cell.element.kind == Kind::Node)
                    pairs.insert(std::minmax(elements[at].index, cell.element.index));
            }
            elements.push_back(cell.element);
        }
    }
    if (!pairs.empty()) {
        graph.forEachLive(Kind::Edge, [&](const Version& edge) {
            if (pairs.contains(std::minmax(edge.from, edge.to)))
                elements.push_back({Kind::Edge, edge.element});
        });
    }
    return Selection::of(elements);
}

Result<FactAnswer> runQuery(Store& store, const QString& text, ProgressSpan progress)
{
    return ask(store, progress, [&](const Reader& reader) {
        const fgraph::Json result = fgraph::query(reader.view, parseQuery(text));
        FactAnswer answer{counted(result["rows"].size(), QObject::tr("%1 row"), QObject::tr("%1 rows"))};
        for (const fgraph::Json& column : result["columns"].items())
            answer.columns << plainText(column);
        for (const fgraph::Json& row : result["rows"].items()) {
            std::vector<Cell>& cells = answer.rows.emplace_back();
            for (const fgraph::Json& value : row.items())
                cells.push_back(reader.cell(value));
        }
        return answer;
    });
}

Result<FactAnswer> explainQuery(Store& store, const QString& text)
{
    return ask(store, {}, [&](const Reader& reader) {
        const fgraph::Json query = parseQuery(text);
        const fgraph::Json plan = fgraph::explain(reader.view, query);
        FactAnswer answer{QObject::tr("The clauses, in the order they would run"),
                          {QObject::tr("Clause"), QObject::tr("How")}};
        for (const fgraph::Json& step : plan["clauses"].items())
            answer.rows.push_back(
                {{plainText(query["where"][size_t(step["ordinal"].integer())])}, {wayOfAccess(step["access"])}});
        for (const fgraph::Json& warning : plan["warnings"].items())
            answer.rows.push_back({{QObject::tr("Warning")}, {plainText(warning)}});
        return answer;
    });
}

Result<FactAnswer> findSimilar(Store& store, ElementRef element, ProgressSpan progress)
{
    constexpr int64_t mostHits = 20;
    return ask(store, progress, [&](const Reader& reader) {
        FactAnswer answer{QObject::tr("Most like %1").arg(inQuotes(displayName(reader.graph, element))),
                          {QObject::tr("Nearest first"), QObject::tr("By the vector")}};
        for (const Fact& fact : reader.factsOf(element)) {
            if (fact.value.tag != fgraph::Tag::Vector)
                continue;
            const fgraph::Json found =
                fgraph::search(reader.view, {.vector = reader.view.render(fact.value)["vector"],
                                             .vectorAttribute = reader.view.ids().label(fact.attribute).text(),
                                             .k = mostHits + 1});
            for (const fgraph::Json& hit : found["hits"].items()) {
                if (const Cell similar = reader.entityCell(hit["entity"]); similar.element != element)
                    answer.rows.push_back({similar, reader.attributeCell(fact)});
            }
        }
        return answer;
    });
}

Result<FactAnswer> whyItIsHere(Store& store, ElementRef element, Name key)
{
    return ask(store, {}, [&](const Reader& reader) {
        FactAnswer answer{{},
                          {QObject::tr("Property"), QObject::tr("Value"), QObject::tr("Added by"), QObject::tr("On"),
                           QObject::tr("Source"), QObject::tr("Details")}};
        for (const Fact& fact : reader.graph.isLive(element) ? reader.factsOf(element) : std::vector<Fact>()) {
            const Cell attribute = reader.attributeCell(fact);
            if (attribute.text == toQString(fgraph::own::node) ||
                (key != Name() && attribute.text != toQString(key.text())))
                continue;
            const fgraph::Json origin = fgraph::provenanceOf(reader.view, fact.tx);
            answer.rows.push_back({attribute,
                                   reader.cell(reader.view.render(fact.value)),
                                   {displayAuthor(Name(origin["by"].text()))},
                                   {displayTime(fgraph::originTime(origin))},
                                   {plainText(origin["source"])},
                                   {plainText(origin["meta"])}});
        }
        return answer;
    });
}

Result<FactAnswer> whatExcisingRemoves(Store& store, const Selection& elements)
{
    return ask(store, {}, [&](const Reader& reader) {
        FactAnswer answer{{}, {QObject::tr("About"), QObject::tr("Property"), QObject::tr("Value")}};
        std::set<int64_t> listed;
        QStringList names;
        withEdgesEver(reader.graph, elements).forEach([&](ElementRef element) {
            const Id entity = reader.entityOf(element);
            if (!entity)
                return;
            if (const fgraph::Json name = reader.view.ids().label(entity); name.isText() && elements.contains(element))
                names << inQuotes(name.text());
            for (const Fact& fact : fgraph::factsToExcise(reader.view.database(), entity)) {
                if (listed.insert(fact.id).second)
                    answer.rows.push_back({reader.entityCell(reader.view.ids().label(fact.entity)),
                                           reader.attributeCell(fact), reader.cell(reader.view.render(fact.value))});
            }
        });
        answer.summary = onOneLine(names.join(u", "));
        return answer;
    });
}

} // namespace skein
