#include "storage/exchange/graphs/canvas_cards.h"
#include "storage/exchange/graphs/diagram.h"
#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/graphs/writers.h"
#include "storage/json/json_writer.h"

#include <cmath>

namespace skein {

namespace {

class CanvasWriter {
public:
    explicit CanvasWriter(GraphOutput& out) : m_out(out), m_graph(out.graph), m_diagram(out.graph, {180, 60}, 4) {}

    void write()
    {
        m_out << "{\n\t\"nodes\":[";
        writeStacked(Kind::Node);
        m_out << "\n\t],\n\t\"edges\":[";
        writeStacked(Kind::Edge);
        m_out << "\n\t]";
        for (const auto& [key, value] : fileFieldsOf(m_graph, "canvas"))
            appendMember(m_out.text, key.text(), value);
        m_out << "\n}\n";
    }

private:
    /// In the order of the file that they came from. Other groups lie beneath, and other cards on top.
    void writeStacked(Kind kind)
    {
        const auto orderOf = [](const Look& look, double otherwise) {
            return valueIn(look.hints, keys::stackingOrder()).toNumber().value_or(otherwise);
        };
        struct Item {
            double order;
            const Diagram::Group* group;
            Index element;
        };
        std::vector<Item> items;
        if (kind == Kind::Node) {
            for (const Diagram::Group& group : m_diagram.groups())
                items.push_back({orderOf(group.saved.look, -1), &group, noIndex});
        }
        m_graph.forEachLive(kind, [&](const Version& version) {
            items.push_back({orderOf(m_diagram.lookOf({kind, version.element}), HUGE_VAL), nullptr, version.element});
        });
        std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.order < b.order; });
        m_out.inPieces(kind, items.size(), [&](GraphOutput& out, size_t begin, size_t end) {
            for (size_t at = begin; at < end; ++at) {
                out << (at == 0 ? "\n\t\t{" : ",\n\t\t{");
                if (items[at].group)
                    writeGroup(out, *items[at].group);
                else if (kind == Kind::Node)
                    writeCard(out, {kind, items[at].element});
                else
                    writeEdge(out, {kind, items[at].element});
                out << "}";
            }
        });
    }

    static void writeBox(GraphOutput& out, const std::optional<CardBox>& given)
    {
        const CardBox box = given.value_or(CardBox{{}, {180, 60}});
        for (const auto& [key, value] :
             {std::pair("x", box.low.x), {"y", box.low.y}, {"width", box.size().x}, {"height", box.size().y}})
            appendMember(out.text, key, Value::integer(std::llround(value)));
    }

    /// What the format has no place for goes under "skein".
    static void writeRest(GraphOutput& out, const Look& look, ContentView content, Name written, bool isStandIn = false)
    {
        if (const std::string_view spelt = valueIn(look.hints, canvasHintKey("color")).text();
            !spelt.empty() && cardColour(spelt) == look.colour)
            appendMember(out.text, "color", spelt);
        else if (look.colour)
            appendMember(out.text, "color", colourText(*look.colour));
        std::string clashing = "{";
        for (const auto& [key, value] : content) {
            const bool clashes = isCanvasField(key.text()) || (isStandIn && key.text() == "text");
            if (key != written && key != keys::directed())
                appendMember(clashes ? clashing : out.text, key.text(), value);
        }
        std::string own;
        if (!content.firstLabel().isEmpty())
            json::appendLabels(own += R"(,"labels":)", content);
        if (clashing.size() > 1)
            own += R"(,"properties":)" + clashing + '}';
        if (isStandIn)
            own += R"(,"stand_in":true)";
        if (!own.empty())
            out << R"(,"skein":{)" << own.substr(1) << "}";
    }

    static void writeGroup(GraphOutput& out, const Diagram::Group& group)
    {
        appendMember(out.text, "id", group.id);
        appendMember(out.text, "type", "group");
        if (!group.saved.name.empty())
            appendMember(out.text, "label", group.saved.name);
        writeBox(out, group.box);
        writeRest(out, group.saved.look, ContentView(group.saved.fields.packed()), {});
    }

    void writeCard(GraphOutput& out, ElementRef node) const
    {
        const ContentView content = m_graph.content(node);
        const Look look = m_diagram.lookOf(node);
        std::string_view type = valueIn(look.hints, canvasHintKey("type")).text();
        if (type.empty() ||
            ((type == "file" || type == "link") && memberOf(content, cardContentField(type)).kind() != ValueKind::Text))
            type = "text";
        appendMember(out.text, "id", m_graph.id(node));
        appendMember(out.text, "type", type);
        // A text card must show something, so a node without text shows its name, which is then no property.
        const ValueView shown = memberOf(content, cardContentField(type));
        const bool lacksText = type == "text" && shown.kind() != ValueKind::Text;
        const std::string_view text = lacksText ? out.nameOf(node.index) : shown.text();
        if (lacksText)
            appendMember(out.text, "text", text);
        const std::string name = cardName(type, text);
        const bool isNameImplied =
            content.find(keys::name()) == Value::text(name).view() && !name.empty() &&
            (lacksText ? text == name && shown.kind() == ValueKind::Null : type != "text" || text != name);
        writeBox(out, m_diagram.boxOf(look));
        writeRest(out, look, content, isNameImplied ? keys::name() : Name(), lacksText && !isNameImplied);
    }

    void writeEdge(GraphOutput& out, ElementRef element) const
    {
        const Version& edge = m_graph.version(element);
        const Look look = m_diagram.lookOf(element);
        json::appendId(out.text += R"("id":)", m_graph, element);
        json::appendId(out.text += R"(,"fromNode":)", m_graph, {Kind::Node, edge.from});
        json::appendId(out.text += R"(,"toNode":)", m_graph, {Kind::Node, edge.to});
        for (const std::string_view side : {"fromSide", "toSide"}) {
            if (const std::string_view text = look.isEmpty() ? "" : valueIn(look.hints, canvasHintKey(side)).text();
                !text.empty())
                appendMember(out.text, side, text);
        }
        if (edge.undirected && valueIn(look.hints, keys::bothArrows()).toBool())
            appendMember(out.text, "fromEnd", "arrow");
        else if (edge.undirected)
            appendMember(out.text, "toEnd", "none");
        if (edge.type() != plainEdgeType())
            appendMember(out.text, "label", edge.type().text());
        writeRest(out, look, edge.content(), {});
    }

    GraphOutput& m_out;

    const Snapshot& m_graph;
    Diagram m_diagram;
};

} // namespace

void writeJsonCanvas(GraphOutput& out)
{
    CanvasWriter(out).write();
}

} // namespace skein
