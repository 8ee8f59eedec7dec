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
        m_out.forEach(Kind::Edge, [&](const Version& edge) {
            writeId({Kind::Node, edge.from});
            m_out << (isUndirected ? " -- " : " -> ");
            writeId({Kind::Node, edge.to});
            m_out << (edge.undirected && !isUndirected ? " [ dir=none" : " [");
            if (edge.type() != plainEdgeType())
                appendDotString((m_out << " label=").text, edge.type().text(), true);
            if (const auto colour = m_diagram.lookOf({Kind::Edge, edge.element}).colour)
                m_out << " color=\"" << colourText(*colour) << "\"";
            writeData(edge.content());
        });
        m_out << "}\n";
    }

private:
    /// Ids that differ only in control characters must stay apart.
    void writeId(ElementRef node)
    {
        const std::string id = m_graph.id(node);
        appendDotString(m_out.text, std::any_of(id.begin(), id.end(), [](uint8_t c) { return c < ' '; })
                                        ? m_graph.uuid(node).toString()
                                        : id);
    }

    void writeNode(ElementRef node)
    {
        writeId(node);
        appendDotString((m_out << " [ label=").text, m_out.nameOf(node.index), true);
        const Look look = m_diagram.lookOf(node);
        if (const auto box = m_diagram.boxOf(look))
            ((m_out << " pos=\"").number((box->low.x + box->high.x) / 2) << ",").number(-(box->low.y + box->high.y) / 2)
                << "\"";
        if (look.colour)
            m_out << " style=filled fillcolor=\"" << colourText(*look.colour) << "\"";
        if (const std::string labels = spellLabels(m_graph.content(node)); !labels.empty())
            appendDotString((m_out << " labels=").text, labels);
        writeData(m_graph.content(node));
    }

    /// Under a prefix, since Graphviz would open a property called "image" and obey one called "shape".
    void writeData(ContentView content)
    {
        for (const auto& [key, value] : content) {
            if (key == keys::directed())
                continue;
            appendDotString((m_out << " ").text,
                            std::string("data_").append(key == keys::weight() ? "weight" : key.text()));
            appendDotString((m_out << "=").text, AttributeType().spell(value, m_scratch));
        }
        m_out << " ];\n";
    }

    GraphOutput& m_out;
    const Snapshot& m_graph;
    Diagram m_diagram;
    std::string m_scratch;
};

} // namespace

void writeDot(GraphOutput& out)
{
    DotWriter(out).write();
}

} // namespace skein
