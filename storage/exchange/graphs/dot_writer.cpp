#include "storage/exchange/graphs/attribute_type.h"
#include "storage/exchange/graphs/diagram.h"
#include "storage/exchange/graphs/writers.h"

namespace skein {

namespace {

/// Graphviz reads backslashes and entities in a label as instructions, and refuses long strings unless they are split.
void appendDotString(std::string& out, std::string_view text, bool isLabel = false)
{
    constexpr size_t longestPiece = 4000;
    out += '"';
    size_t pieceStart = out.size();
    for (const char c : text) {
        if (out.size() - pieceStart > longestPiece && (uint8_t(c) & 0xc0) != 0x80) {
            out += "\" + \"";
            pieceStart = out.size();
        }
        if (c == '"' || c == '\\')
            out += '\\';
        if (c == '\n')
            out += "\\n";
        else if (c == '&' && isLabel)
            out += "&amp;";
        else
            out += uint8_t(c) < ' ' ? ' ' : c;
    }
    out += '"';
}

class DotWriter {
public:
    explicit DotWriter(GraphOutput& out) : m_out(out), m_graph(out.graph), m_diagram(out.graph, {}, 2) {}

    void write()
    {
        const bool isUndirected = hasOnlyUndirectedEdges(m_graph);
        m_out << (isUndirected ? "graph {\n" : "digraph {\n");

        size_t clusters = 0;
        m_diagram.walk({[&](const Diagram::Group& group) {
                            appendDotString(
                                (m_out << "subgraph cluster_" << std::to_string(clusters++) << " {\nlabel=").text,
                                group.saved.name, true);
                            m_out << ";\n";
                        },
                        [&](Index node) {
                            writeNode({Kind::Node, node});
                            return m_out.advance();
                        },
                        [&] { m_out << "}\n"; }});
        m_out.forEach(Kind::Edge, [&](GraphOutput& out, const Version& edge) { writeEdge(out, edge, isUndirected); });
        m_out << "}\n";
    }

private:
    /// Ids that differ only in control characters must stay apart.
    void writeId(GraphOutput& out, ElementRef node) const
    {
        const std::string_view key = m_graph.table(Kind::Node).key(node.index);
        if (key.empty() || std::ranges::any_of(key, [](uint8_t c) { return c < ' '; })) {
            m_graph.uuid(node).appendTo(out.text += '"');
            out << "\"";
        } else {
            appendDotString(out.text, key);
        }
    }

    void writeNode(ElementRef node)
    {
        writeId(m_out, node);
        appendDotString((m_out << " [ label=").text, m_out.nameOf(node.index), true);
        const Look look = m_diagram.lookOf(node);
        if (const auto box = m_diagram.boxOf(look))
            ((m_out << " pos=\"").number((box->low.x + box->high.x) / 2) << ",").number(-(box->low.y + box->high.y) / 2)
                << "\"";
        if (look.colour)
            m_out << " style=filled fillcolor=\"" << colourText(*look.colour) << "\"";
        if (const std::string labels = spellLabels(m_graph.content(node)); !labels.empty())
            appendDotString((m_out << " labels=").text, labels);
        writeData(m_out, m_graph.content(node));
    }

    void writeEdge(GraphOutput& out, const Version& edge, bool isUndirected) const
    {
        writeId(out, {Kind::Node, edge.from});
        out << (isUndirected ? " -- " : " -> ");
        writeId(out, {Kind::Node, edge.to});
        out << (edge.undirected && !isUndirected ? " [ dir=none" : " [");
        if (edge.type() != plainEdgeType())
            appendDotString((out << " label=").text, edge.type().text(), true);
        if (const auto colour = m_diagram.lookOf({Kind::Edge, edge.element}).colour)
            out << " color=\"" << colourText(*colour) << "\"";
        writeData(out, edge.content());
    }

    /// Under a prefix, since Graphviz would open a property called "image" and obey one called "shape".
    static void writeData(GraphOutput& out, ContentView content)
    {
        for (const auto& [key, value] : content) {
            if (key == keys::directed())
                continue;
            appendDotString((out << " ").text,
                            std::string("data_").append(key == keys::weight() ? "weight" : key.text()));
            appendDotString((out << "=").text, AttributeType().spell(value, out.scratch));
        }
        out << " ];\n";
    }

    GraphOutput& m_out;
    const Snapshot& m_graph;
    Diagram m_diagram;
};

} // namespace

void writeDot(GraphOutput& out)
{
    DotWriter(out).write();
}

} // namespace skein
