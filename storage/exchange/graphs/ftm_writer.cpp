#include "storage/exchange/graphs/attribute_type.h"
#include "storage/exchange/graphs/ftm_schemata.h"
#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/graphs/writers.h"
#include "storage/json/json_writer.h"
#include "storage/wording.h"

#include <map>

namespace skein {

namespace {

class EntityWriter {
public:
    explicit EntityWriter(GraphOutput& out) : m_out(out), m_graph(out.graph) {}

    void write(Kind kind, const Version& version)
    {
        if (kind == Kind::Node)
            writeNode(version);
        else if (!isOnlyAReference(version))
            writeEdge(version);
    }

    size_t unknownNodes() const { return m_unknownNodes; }

private:
    static bool isOnlyAReference(const Version& edge)
    {
        return edge.content().begin() == ContentView::end() && ftm::isReference(edge.type().text());
    }

    /// Where the property's next value goes.
    std::string& placeFor(std::string_view property)
    {
        for (auto& [name, values] : std::span(m_properties).first(m_propertyCount)) {
            if (name == property)
                return values += ',';
        }
        if (m_propertyCount == m_properties.size())
            m_properties.emplace_back();
        auto& [name, values] = m_properties[m_propertyCount++];
        name = property;
        values.clear();
        return values;
    }

    void add(std::string_view property, std::string_view text) { json::appendString(placeFor(property), text); }
    void addReference(std::string_view property, Index node)
    {
        json::appendId(placeFor(property), m_graph, {Kind::Node, node});
    }

    /// `own` holds members for "skein", each after a comma.
    void writeEntity(ElementRef element, std::string_view schema, const std::string& own,
                     const ftm::EdgeSchema* link = nullptr)
    {
        json::appendId((m_out << R"({"id":)").text, m_graph, element);
        appendMember(m_out.text, "schema", schema);
        for (const auto& [key, value] : m_graph.content(element)) {
            std::string_view name = key.text();
            if (name.starts_with(ftm::outerFieldPrefix)) {
                name.remove_prefix(ftm::outerFieldPrefix.size());
                if (name != "id" && name != "schema" && name != "properties" && name != "skein")
                    appendMember(m_out.text, name, value);
            } else if (key != keys::directed()) {
                // An email's subject must not read as an end of its link.
                if (link && (name == link->source || name == link->target))
                    name = Name(std::string(name) + '_').text();
                for (const ValueView one : ftm::valuesUnder(value))
                    add(key == keys::weight() ? "weight" : name, AttributeType().spell(one, m_out.scratch));
            }
        }
        m_out << R"(,"properties":{)";
        for (const auto& [property, values] : std::span(m_properties).first(std::exchange(m_propertyCount, 0))) {
            json::appendString(m_out.text += m_out.text.ends_with('{') ? "" : ",", property);
            m_out << ":[" << values << "]";
        }

        if (!own.empty())
            m_out << R"(},"skein":{)" << std::string_view(own).substr(1);
        m_out << "}}\n";
    }

    void writeNode(const Version& node)
    {
        const ContentView content = node.content();
        const std::vector<Name> labels = content.labels();
        std::string_view schema = memberOf(content, std::string(ftm::outerFieldPrefix) + "schema").text();
        for (auto label = labels.begin(); schema.empty() && label != labels.end(); ++label)
            schema = ftm::nodeSchemaNamed(label->text());
        m_unknownNodes += schema.empty();
        schema = schema.empty() ? "LegalEntity" : schema;
        std::string own;
        if (labels.size() != 1 || labels[0].text() != schema)
            json::appendLabels(own += R"(,"labels":)", content);
        m_graph.forEachEdgeOf(node.element, [&](const Version& edge) {
            if (edge.from == node.element && isOnlyAReference(edge))
                addReference(edge.type().text(), edge.to);
        });
        writeEntity({Kind::Node, node.element}, schema, own);
    }

    void writeEdge(const Version& edge)
    {
        const auto [known, isNew] = m_schemata.try_emplace(edge.type().number());
        if (isNew)
            known->second = ftm::edgeSchemaNamed(edge.type().text());
        static const ftm::EdgeSchema* const unknown = ftm::edgeSchemaNamed("UnknownLink");
        static const Name role("role");
        const ftm::EdgeSchema& schema = *(known->second ? known->second : unknown);
        addReference(schema.source, edge.from);
        addReference(schema.target, edge.to);
        std::string own;
        if (edge.type().text() != schema.name)
            appendMember(own, "type", edge.type().text());
        if (!known->second && !edge.content().find(role))
            add("role", edge.type().text());
        if (schema.isDirected == bool(edge.undirected))
            appendMember(own, "directed", Value::boolean(!edge.undirected));
        writeEntity({Kind::Edge, edge.element}, schema.name, own, &schema);
    }

    GraphOutput& m_out;
    const Snapshot& m_graph;
    std::vector<std::pair<std::string_view, std::string>> m_properties; // each with its values in JSON
    size_t m_propertyCount = 0;                                         // those beyond are kept for their buffers
    std::map<uint32_t, const ftm::EdgeSchema*> m_schemata;
    size_t m_unknownNodes = 0;
};

} // namespace

void writeFollowTheMoney(GraphOutput& out)
{
    std::atomic<size_t> unknownNodes = 0;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        out.inPieces(kind, out.graph.indexLimit(kind), [&](GraphOutput& piece, size_t begin, size_t end) {
            EntityWriter writer(piece);
            out.graph.forEachLive(kind, begin, end, [&](const Version& version) { writer.write(kind, version); });
            unknownNodes += writer.unknownNodes();
        });
    }
    if (unknownNodes > 0) {
        out.warnings << counted(
            unknownNodes,
            QObject::tr("%1 node has no label that FollowTheMoney knows, and was written as a LegalEntity."),
            QObject::tr("%1 nodes have no label that FollowTheMoney knows, and were written as LegalEntity."));
    }
}

} // namespace skein
