#include "storage/exchange/graphs/attribute_type.h"
#include "storage/exchange/graphs/gexf_times.h"
#include "storage/exchange/graphs/writers.h"

#include <cctype>

namespace skein {

namespace {

/// Version 1.2, which more programs read than 1.3.
class GexfWriter {
public:
    explicit GexfWriter(GraphOutput& out)
        : m_out(out), m_graph(out.graph), m_looks(out.graph), m_groups(NodeGroup::allOf(out.graph)),
          m_isUndirected(hasOnlyUndirectedEdges(out.graph))
    {
    }

    void write()
    {
        survey();
        findGroupOfEachNode();
        m_out
            << R"(<?xml version="1.0" encoding="UTF-8"?>)"
               "\n"
               R"(<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2" variant="skein">)"
               "\n";
        writeMeta();
        (m_out << "<graph").attribute("defaultedgetype", m_isUndirected ? "undirected" : "directed");
        if (m_timeKinds != 0) {
            const bool areNumbers = (m_timeKinds & ~machineNumberKinds) == 0;
            m_out.attribute("mode", "dynamic")
                .attribute("timeformat", areNumbers                                  ? "double"
                                         : m_timeKinds & kindBit(ValueKind::Instant) ? "dateTime"
                                                                                     : "date");
        }
        m_out << ">\n";
        size_t next = 0;
        for (const Kind kind : {Kind::Node, Kind::Edge})
            declare(kind, next);
        m_out << "<nodes>\n";
        m_out.forEach(Kind::Node, [&](GraphOutput& out, const Version& node) { writeNode(out, node); });
        m_out << "</nodes>\n<edges>\n";
        m_out.forEach(Kind::Edge, [&](GraphOutput& out, const Version& edge) { writeEdge(out, edge); });
        m_out << "</edges>\n</graph>\n</gexf>\n";
    }

private:
    static bool areSpells(const Property& property)
    {
        return property.key == keys::spells() && property.value.kind() == ValueKind::Timed;
    }

    void survey()
    {
        bool mixesSpellings = false;
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            m_graph.forEachLive(kind, [&](const Version& version) {
                const ContentView content = version.content();
                m_hasLabels |= kind == Kind::Node && !version.type().isEmpty();
                for (const Property& property : content) {
                    if (property.value.kind() == ValueKind::Timed)
                        noteTimes(property.value);
                    if (areSpells(property))
                        mixesSpellings |= content.find(keys::start()) || content.find(keys::end());
                    else
                        m_columns[kind].note(property.key, property.value, true);
                }
            });
        }
        m_columns[Kind::Edge].dropIfOnly(keys::directed(), kindBit(ValueKind::Boolean));
        m_columns[Kind::Edge].dropIfOnly(keys::weight(), machineNumberKinds);
        // In a graph that knows no time, "start" and "end" are properties like any other.
        if (mixesSpellings || (m_timeKinds == 0 && !fileFieldsOf(m_graph, "gexf").find(Name("timeformat"))))
            return;
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            for (const Name key : {keys::start(), keys::end()}) {
                const AttributeColumns::Column* column = m_columns[kind].find(key);
                if (const uint32_t kinds = column ? column->kinds : 0; m_columns[kind].dropIfOnly(
                        key, machineNumberKinds | kindBit(ValueKind::Date) | kindBit(ValueKind::Instant)))
                    m_timeKinds |= kinds;
            }
        }
    }

    void noteTimes(ValueView timed)
    {
        for (const ValueView item : timed.items()) {
            const Spell spell = Spell::from(item);
            for (const ValueView time : {spell.start.view(), spell.end.view()}) {
                if (time.kind() != ValueKind::Null)
                    m_timeKinds |=
                        kindBit(time.kind() == ValueKind::Text ? dateOrText(time.text()).view().kind() : time.kind());
            }
        }
    }

    void writeMeta()
    {
        m_out << "<meta>";
        for (const auto& [key, value] : fileFieldsOf(m_graph, "gexf")) {
            const std::string_view name = key.text();
            if (!name.empty() && name != "timeformat" &&
                std::all_of(name.begin(), name.end(), [](uint8_t c) { return std::isalpha(c) && c < 0x80; }))
                (m_out << "<" << name << ">").xml(AttributeType().spell(value, m_out.scratch)) << "</" << name << ">";
        }
        m_out << "</meta>\n";
    }

    void declare(Kind kind, size_t& next)
    {
        const auto one = [&](std::string_view id, std::string_view title, std::string_view type) {
            (m_out << "<attribute").attribute("id", id).attribute("title", title).attribute("type", type) << "/>\n";
        };
        const auto& columns = m_columns[kind].declare(next);
        for (const bool isTimed : {false, true}) {
            const size_t start = m_out.text.size();
            (m_out << "<attributes")
                    .attribute("class", kindName(kind))
                    .attribute("mode", isTimed ? "dynamic" : "static")
                << ">\n";
            const size_t opened = m_out.text.size();
            if (kind == Kind::Node && !isTimed && m_hasLabels)
                one(attributeIds::labels, m_columns[kind].freeTitle("labels"), "string");
            if (kind == Kind::Node && !isTimed && !m_groups.empty())
                one(attributeIds::group, m_columns[kind].freeTitle("group"), "string");
            for (const AttributeColumns::Column& column : columns) {
                if (column.isTimed == isTimed)
                    one(column.id, column.key.text(), column.type.typeName());
            }
            if (m_out.text.size() == opened)
                m_out.text.resize(start);
            else
                m_out << "</attributes>\n";
        }
    }

    void findGroupOfEachNode()
    {
        m_groupOfNode.resize(m_graph.indexLimit(Kind::Node));
        for (const NodeGroup& group : m_groups) {
            for (const Uuid& member : group.members) {
                if (const ElementRef element = m_graph.find(Kind::Node, member))
                    m_groupOfNode[element.index] = group.name;
            }
        }
    }

    void writeNode(GraphOutput& out, const Version& node) const
    {
        const ElementRef element{Kind::Node, node.element};
        (out << "<node").idAttribute("id", element).attribute("label", out.nameOf(node.element));
        const Look look = Look::from(m_looks[element]);
        writeRest(
            out, Kind::Node, node.content(),
            {{attributeIds::labels, spellLabels(node.content())}, {attributeIds::group, m_groupOfNode[node.element]}});
        writeDrawing(out, look);
        out << "</node>\n";
    }

    void writeEdge(GraphOutput& out, const Version& edge) const
    {
        const ElementRef element{Kind::Edge, edge.element};
        out.openEdgeTag(edge);
        const Look look = Look::from(m_looks[element]);
        if (edge.undirected && valueIn(look.hints, keys::bothArrows()).toBool())
            out.attribute("type", "mutual");
        else if (edge.undirected && !m_isUndirected)
            out.attribute("type", "undirected");
        if (edge.type() != plainEdgeType())
            out.attribute("label", edge.type().text());
        writeOutside(out, Kind::Edge, edge.content(), keys::weight(), "weight");
        writeRest(out, Kind::Edge, edge.content(), {});
        writeDrawing(out, look);
        out << "</edge>\n";
    }

    /// A property that has no column is an attribute of the tag.
    void writeOutside(GraphOutput& out, Kind kind, ContentView content, Name key, std::string_view name) const
    {
        if (const auto value = m_columns[kind].find(key) ? std::nullopt : content.find(key))
            out.attribute(name, AttributeType().spell(*value, out.scratch));
    }

    static void writeBounds(GraphOutput& out, ValueView item)
    {
        const Spell spell = Spell::from(item);
        if (spell.start != Value())
            out.attribute(spell.excludesStart ? "startopen" : "start", AttributeType().spell(spell.start, out.scratch));
        if (spell.end != Value())
            out.attribute(spell.excludesEnd ? "endopen" : "end", AttributeType().spell(spell.end, out.scratch));
    }

    void writeRest(GraphOutput& out, Kind kind, ContentView content,
                   std::initializer_list<std::pair<std::string_view, std::string_view>> ownValues) const
    {
        writeOutside(out, kind, content, keys::start(), "start");
        writeOutside(out, kind, content, keys::end(), "end");
        out << ">";
        bool hasValues = false;
        const auto open = [&](std::string_view id, std::string_view text) -> GraphOutput& {
            return (out << (std::exchange(hasValues, true) ? "<attvalue" : "<attvalues><attvalue"))
                .attribute("for", id)
                .attribute("value", text);
        };
        for (const auto& [id, text] : ownValues) {
            if (!text.empty())
                open(id, text) << "/>";
        }
        ValueView spells;
        for (const Property& property : content) {
            const AttributeColumns::Column* column = m_columns[kind].find(property.key);
            if (areSpells(property)) {
                spells = property.value;
            } else if (column && property.value.kind() != ValueKind::Timed) {
                open(column->id, column->type.spell(property.value, out.scratch)) << "/>";
            } else if (column) {
                for (const ValueView item : property.value.items()) {
                    open(column->id, column->type.spell(item.member("value").value_or(item), out.scratch));
                    writeBounds(out, item);
                    out << "/>";
                }
            }
        }
        out << (hasValues ? "</attvalues>" : "");
        if (spells.text().empty())
            return;
        out << "<spells>";
        for (const ValueView item : spells.items()) {
            out << "<spell";
            writeBounds(out, item);
            out << "/>";
        }
        out << "</spells>";
    }

    static void writeDrawing(GraphOutput& out, const Look& look)
    {
        if (look.isEmpty())
            return;
        const auto hint = [&](std::string_view element, std::string_view attribute) {
            return valueIn(look.hints, hintKey("viz", element, attribute)).text();
        };
        const auto finish = [&](std::string_view element, std::string_view attribute) {
            if (const std::string_view text = hint(element, attribute); !text.empty())
                out.attribute(attribute, text);
            out << "/>";
        };
        if (const auto colour = look.colour) {
            (out << "<viz:color")
                .attribute("r", *colour >> 16)
                .attribute("g", *colour >> 8 & 0xff)
                .attribute("b", *colour & 0xff);
            finish("color", "a");
        }
        if (look.centre) {
            (out << "<viz:position").attribute("x", look.centre->x).attribute("y", -look.centre->y);
            finish("position", "z");
        }
        for (const std::string_view element : {"size", "thickness", "shape"}) {
            if (const std::string_view text = hint(element, "value"); !text.empty()) {
                (out << "<viz:" << element).attribute("value", text);
                finish(element, "uri");
            }
        }
    }

    GraphOutput& m_out;
    const Snapshot& m_graph;
    Looks m_looks;
    std::vector<NodeGroup> m_groups;
    std::vector<std::string_view> m_groupOfNode;
    PerKind<AttributeColumns> m_columns;
    uint32_t m_timeKinds = 0;
    bool m_hasLabels = false;
    bool m_isUndirected;
};

} // namespace

void writeGexf(GraphOutput& out)
{
    GexfWriter(out).write();
}

} // namespace skein
