#include "storage/exchange/graphs/attribute_type.h"
#include "storage/exchange/graphs/diagram.h"
#include "storage/exchange/graphs/writers.h"

namespace skein {

namespace {

/// Plain data for any reader, and beside it yEd's own elements, without which yEd shows no names.
class GraphMlWriter {
public:
    explicit GraphMlWriter(GraphOutput& out)
        : m_out(out), m_graph(out.graph), m_diagram(out.graph, {30, 30}, 1.5),
          m_isUndirected(hasOnlyUndirectedEdges(out.graph))
    {
    }

    void write()
    {
        m_out
            << R"(<?xml version="1.0" encoding="UTF-8"?>)"
               "\n"
               R"(<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">)"
               "\n";
        declareKeys();
        openGraph();
        writeData(m_out, Kind::Property, fileFieldsOf(m_graph, "graphml"));

        m_diagram.walk({[&](const Diagram::Group& group) { openGroup(group); },
                        [&](Index node) {
                            writeNode(node);
                            return m_out.advance();
                        },
                        [&] { m_out << "</graph></node>\n"; }});
        m_out.forEach(Kind::Edge, [&](GraphOutput& out, const Version& edge) { writeEdge(out, edge); });
        m_out << "</graph>\n</graphml>\n";
    }

private:
    static constexpr std::string_view edgeDrawingId = "skein.line";

    void declareKeys()
    {
        PerKind<bool> hasTypes;
        const auto note = [&](Kind kind, ContentView content) {
            for (const auto& [key, value] : content)
                m_columns[kind].note(key, value);
        };
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            m_graph.forEachLive(kind, [&](const Version& version) {
                hasTypes[kind] |= version.type() != (kind == Kind::Edge ? plainEdgeType() : Name());
                note(kind, version.content());
            });
        }
        for (const Diagram::Group& group : m_diagram.groups())
            note(Kind::Node, ContentView(group.saved.fields.packed()));
        note(Kind::Property, fileFieldsOf(m_graph, "graphml"));

        const auto declare = [&](std::string_view id, Kind kind, std::string_view name, std::string_view type) {
            (m_out << "<key")
                    .attribute("id", id)
                    .attribute("for", kind == Kind::Property ? "graph" : kindName(kind))
                    .attribute("attr.name", name)
                    .attribute("attr.type", type)
                << "/>\n";
        };
        // First, since it tells Skein's reader whose file this is.
        (m_out << "<key").attribute("id", attributeIds::drawing) << R"( for="node" yfiles.type="nodegraphics"/>)"
                                                                    "\n";
        (m_out << "<key").attribute("id", edgeDrawingId) << R"( for="edge" yfiles.type="edgegraphics"/>)"
                                                            "\n";
        AttributeColumns& edges = m_columns[Kind::Edge];
        edges.dropIfOnly(keys::directed(), kindBit(ValueKind::Boolean));
        if (hasTypes[Kind::Node])
            declare(attributeIds::labels, Kind::Node, m_columns[Kind::Node].freeTitle("labels"), "string");
        if (hasTypes[Kind::Edge])
            declare(attributeIds::type, Kind::Edge, edges.freeTitle("type"), "string");
        if (edges.dropIfOnly(keys::weight(), machineNumberKinds))
            declare(attributeIds::weight, Kind::Edge, edges.freeTitle("weight"), "double");
        size_t next = 0;
        for (const Kind kind : {Kind::Property, Kind::Node, Kind::Edge}) {
            for (const AttributeColumns::Column& column : m_columns[kind].declare(next))
                declare(column.id, kind, column.key.text(), column.type.typeName());
        }
    }

    void openGraph()
    {
        (m_out << "<graph").attribute("edgedefault", m_isUndirected ? "undirected" : "directed") << ">\n";
    }

    static GraphOutput& openData(GraphOutput& out, std::string_view id) { return out << "<data key=\"" << id << "\">"; }

    void writeData(GraphOutput& out, Kind kind, ContentView content) const
    {
        for (const auto& [key, value] : content) {
            if (const AttributeColumns::Column* column = m_columns[kind].find(key))
                openData(out, column->id).xml(column->type.spell(value, out.scratch)) << "</data>";
            else if (key == keys::weight())
                openData(out, attributeIds::weight).xml(AttributeType().spell(value, out.scratch)) << "</data>";
        }
    }

    /// One of yEd's style elements, with these attributes unless the look has hints for them.
    static void writeStyle(GraphOutput& out, std::string_view element, const Look& look,
                           std::initializer_list<std::pair<std::string_view, std::string_view>> usual)
    {
        out << "<y:" << element;
        for (const auto& [attribute, text] : usual) {
            const bool isFixed = look.hints.properties.empty() || (text == "none" && element == "Arrows");
            const std::string_view hint = isFixed ? "" : valueIn(look.hints, hintKey("yed", element, attribute)).text();
            out.attribute(attribute, hint.empty() ? text : hint);
        }
        out << "/>";
    }

    void writeShape(const std::optional<CardBox>& box, const Look& look, std::string_view usualShape)
    {
        if (box)
            (m_out << "<y:Geometry")
                    .attribute("x", box->low.x)
                    .attribute("y", box->low.y)
                    .attribute("width", box->size().x)
                    .attribute("height", box->size().y)
                << "/>";
        if (const auto colour = look.colour)
            (m_out << "<y:Fill").attribute("color", colourText(*colour)) << "/>";
        writeStyle(m_out, "BorderStyle", look, {{"color", "#000000"}, {"type", "line"}, {"width", "1.0"}});
        writeStyle(m_out, "Shape", look, {{"type", usualShape}});
    }

    void openGroup(const Diagram::Group& group)
    {
        (m_out << "<node").attribute("id", group.id) << R"( yfiles.foldertype="group">)";
        writeData(m_out, Kind::Node, ContentView(group.saved.fields.packed()));
        openData(m_out, attributeIds::drawing) << R"(<y:ProxyAutoBoundsNode><y:Realizers active="0"><y:GroupNode>)";
        writeShape(group.box, group.saved.look, "roundrectangle");
        (m_out << R"(<y:NodeLabel modelName="internal" modelPosition="t">)").xml(group.saved.name)
            << R"(</y:NodeLabel><y:State closed="false"/></y:GroupNode></y:Realizers></y:ProxyAutoBoundsNode></data>)";
        openGraph();
    }

    void writeNode(Index node)
    {
        const ElementRef element{Kind::Node, node};
        const ContentView content = m_graph.content(element);
        (m_out << "<node").idAttribute("id", element) << ">";
        if (const std::string labels = spellLabels(content); !labels.empty())
            openData(m_out, attributeIds::labels).xml(labels) << "</data>";
        writeData(m_out, Kind::Node, content);
        const Look look = m_diagram.lookOf(element);
        openData(m_out, attributeIds::drawing) << "<y:ShapeNode>";
        writeShape(m_diagram.boxOf(look), look, look.size ? "rectangle" : "ellipse");
        m_out << (look.size ? "<y:NodeLabel>" : R"(<y:NodeLabel modelName="sides" modelPosition="s">)");
        m_out.xml(m_out.nameOf(node)) << "</y:NodeLabel></y:ShapeNode></data></node>\n";
    }

    void writeEdge(GraphOutput& out, const Version& edge) const
    {
        const ElementRef element{Kind::Edge, edge.element};
        out.openEdgeTag(edge);
        out << (edge.undirected && !m_isUndirected ? R"( directed="false">)" : ">");
        const bool hasType = edge.type() != plainEdgeType();
        if (hasType)
            openData(out, attributeIds::type).xml(edge.type().text()) << "</data>";
        writeData(out, Kind::Edge, edge.content());
        const Look look = m_diagram.lookOf(element);
        const bool hasBoth = edge.undirected && valueIn(look.hints, keys::bothArrows()).toBool();
        openData(out, edgeDrawingId) << "<y:PolyLineEdge>";
        if (!look.isEmpty())
            writeStyle(out, "LineStyle", look,
                       {{"color", colourText(look.colour.value_or(0))}, {"type", "line"}, {"width", "1.0"}});
        writeStyle(
            out, "Arrows", look,
            {{"source", hasBoth ? "standard" : "none"}, {"target", hasBoth || !edge.undirected ? "standard" : "none"}});
        if (hasType)
            (out << "<y:EdgeLabel>").xml(edge.type().text()) << "</y:EdgeLabel>";
        out << "</y:PolyLineEdge></data></edge>\n";
    }

    GraphOutput& m_out;
    const Snapshot& m_graph;
    Diagram m_diagram;
    PerKind<AttributeColumns> m_columns; // those of the graph itself are under Kind::Property
    bool m_isUndirected;
};

} // namespace

void writeGraphMl(GraphOutput& out)
{
    GraphMlWriter(out).write();
}

} // namespace skein
