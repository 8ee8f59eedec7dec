#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/graphs/attribute_type.h"
#include "storage/exchange/graphs/gexf_times.h"
#include "storage/exchange/graphs/readers.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>
#include <cmath>
#include <map>

namespace skein {

namespace {

class GexfReader final : public XmlReader {
public:
    explicit GexfReader(const QString& path) : XmlReader({"<node ", "<edge "}), m_collector(path, "gexf", true) {}

    ImportedGraph finish()
    {
        groupChildren();
        return m_collector.finish();
    }

private:
    struct Attribute {
        Name key;
        AttributeType type = {};
    };
    struct Declarations {
        absl::flat_hash_map<std::string_view, Attribute> byId; // the ids are interned
        std::vector<std::pair<Name, Value>> defaults;
    };
    /// A node or an edge whose end tag has yet to come.
    struct Element {
        bool isEdge = false;
        qint64 line = 0;
        GraphCollector::Edge ids;
        std::string label;
        std::string parent;
        std::string group;
        Content content;
        Look look;
        std::vector<Spell> spells;
        std::vector<std::pair<Name, std::vector<Value>>> timed;
    };

    Element& current() { return m_elements[m_openCount - 1]; }

    void startElement(std::string_view name, const XmlAttributes& attributes) override
    {
        m_text.clear();
        m_keepsText = false;
        m_isOwnFile |= depth() == 1 && attributes["variant"] == "skein";
        if (depth() == 1 && name != "gexf")
            fail(QObject::tr("This is not a GEXF file: it starts with %1.").arg(inQuotes(name)));
        else if (name == "node" || name == "edge")
            open(name == "edge", attributes);
        else if (m_openCount > 0)
            startPart(name, attributes);
        else if (name == "graph")
            startGraph(attributes);
        else if (name == "attributes")
            m_declaring = &m_declared[asciiLower(attributes["class"]) == "edge"];
        else if (name == "attribute")
            declare(attributes);
        else if (name == "meta")
            m_isInMeta = true;
        else
            m_keepsText = m_isInMeta || name == "default";
    }

    void characters(std::string_view text) override
    {
        if (m_keepsText)
            m_text += text;
    }

    void endElement(std::string_view name) override
    {
        if (name == "node" || name == "edge")
            close();
        else if (m_isInMeta && name == "meta")
            m_isInMeta = false;
        if (!std::exchange(m_keepsText, false) || withoutOuterSpace(m_text).empty())
            return;
        if (m_openCount > 0 || m_isInMeta)
            (m_isInMeta ? m_collector.fileFields() : current().content).set(Name(name), Value::text(m_text));
        else if (const auto value = m_lastDeclared.type.readOrWarn(m_text, m_collector, line());
                 value && !m_lastDeclared.key.isEmpty())
            m_declaring->defaults.emplace_back(m_lastDeclared.key, *value);
    }

    void startGraph(const XmlAttributes& attributes)
    {
        m_defaultDirection = asciiLower(attributes.find("defaultedgetype").value_or("undirected"));
        const std::string format = asciiLower(attributes["timeformat"]);
        m_hasDates = format.starts_with("date");
        if (!format.empty() || attributes["mode"] == "dynamic")
            m_collector.fileFields().set(Name("timeformat"), Value::text(format));
    }

    void declare(const XmlAttributes& attributes)
    {
        const std::string_view id = attributes["id"];
        const std::string_view title = attributes["title"].empty() ? id : attributes["title"];
        m_lastDeclared = {Name(title), AttributeType::declared(id, attributes["type"])};
        m_declaring->byId[Name(id).text()] = m_lastDeclared;
        m_declaring->byId.emplace(m_lastDeclared.key.text(), m_lastDeclared);
    }

    void open(bool isEdge, const XmlAttributes& attributes)
    {
        if (m_elements.size() < ++m_openCount)
            m_elements.emplace_back();
        Element& element = current();
        element.isEdge = isEdge;
        element.line = line();
        for (std::string* text :
             {&element.ids.key, &element.ids.from, &element.ids.to, &element.label, &element.parent, &element.group})
            text->clear();
        element.ids.type = {};
        element.content.labels.clear();
        element.content.properties.clear();
        element.look = {};
        element.spells.clear();
        element.timed.clear();
        if (m_openCount > 1)
            element.parent = m_elements[m_openCount - 2].ids.key;
        std::string_view direction = m_defaultDirection;
        for (const auto& [name, text] : attributes.all) {
            if (name == "id")
                element.ids.key = text;
            else if (name == "label")
                element.label = text;
            else if (isEdge && name == "source")
                element.ids.from = text;
            else if (isEdge && name == "target")
                element.ids.to = text;
            else if (isEdge && name == "weight")
                element.content.set(keys::weight(), numberOrText(text));
            else if (isEdge && name == "kind")
                element.ids.type = m_recentType(text);
            else if (const std::string word = isEdge && name == "type" ? asciiLower(text) : "";
                     word == "directed" || word == "undirected" || word == "mutual")
                direction = word[0] == 'd' ? "directed" : word[0] == 'u' ? "undirected" : "mutual";
            else if (!isEdge && name == "pid")
                element.parent = text;
            else if (!isGexfTimeAttribute(name))
                element.content.set(Name(name), Value::text(text));
        }
        element.ids.arrowAtStart = direction == "mutual";
        element.ids.arrowAtEnd = direction != "undirected";
        readSpells(attributes, m_hasDates, element.spells);
    }

    void startPart(std::string_view name, const XmlAttributes& attributes)
    {
        Element& element = current();
        if (name == "attvalue") {
            readValue(attributes);
        } else if (name == "spell" || name == "slice") {
            readSpells(attributes, m_hasDates, element.spells);
        } else if (name == "parent") {
            element.parent = attributes["for"];
        } else if (name == "color" || name == "position" || name == "size" || name == "shape" || name == "thickness") {
            readDrawing(name, attributes, element.look);
        } else if (name != "attvalues" && name != "spells" && name != "slices" && name != "nodes" && name != "edges" &&
                   name != "parents") {
            m_keepsText = true;
            for (const auto& [key, text] : attributes.all)
                element.content.set(Name(std::string(name).append(".").append(key)), Value::text(text));
        }
    }

    static void readDrawing(std::string_view name, const XmlAttributes& attributes, Look& look)
    {
        if (name == "position") {
            // GEXF's y runs upwards.
            look.centre = Spot::of(parseDouble(attributes["x"]), parseDouble(attributes["y"]));
            if (look.centre)
                look.centre->y = 0 - look.centre->y;
        } else if (name == "color") {
            const auto channel = [&](std::string_view key) {
                return Rgb(std::fmin(std::fmax(parseDouble(attributes[key]).value_or(0), 0), 255));
            };
            look.colour = attributes.find("r") ? channel("r") << 16 | channel("g") << 8 | channel("b")
                                               : parseColour(attributes["hex"]);
        }
        for (const auto& [key, text] : attributes.all) {
            if (key == "value" || key == "uri" || key == "z" || key == "a")
                look.hints.set(hintKey("viz", name, key), Value::text(text));
        }
    }

    void readValue(const XmlAttributes& attributes)
    {
        Element& element = current();
        const std::string_view id = attributes.find("for").value_or(attributes["id"]);
        const std::string_view text = attributes["value"];
        if (id == attributeIds::labels) {
            element.content.labels = readLabels(text);
            return;
        }
        if (id == attributeIds::group) {
            element.group = text;
            return;
        }
        auto& declared = m_declared[element.isEdge].byId;
        auto found = declared.find(id);
        if (found == declared.end()) {
            m_collector.warnOfUndeclared(id, line());
            found = declared.emplace(Name(id).text(), Attribute{Name(id.empty() ? "value" : id)}).first;
        }
        const Name key = found->second.key;
        auto value = found->second.type.readOrWarn(text, m_collector, element.line);
        m_valueSpells.clear();
        if (attributes.all.size() > 2)
            readSpells(attributes, m_hasDates, m_valueSpells);
        if (value && m_valueSpells.empty())
            element.content.set(key, std::move(*value));
        if (!value || m_valueSpells.empty())
            return;
        auto timed =
            std::find_if(element.timed.begin(), element.timed.end(), [&](const auto& one) { return one.first == key; });
        if (timed == element.timed.end())
            timed = element.timed.insert(timed, {key, {}});
        for (const Spell& spell : m_valueSpells)
            timed->second.push_back(spell.itemWith(*value));
    }

    void close()
    {
        Element& element = current();
        --m_openCount;
        Content& content = element.content;
        for (auto& [key, items] : element.timed) {
            if (const ValueView always = valueIn(content, key); always.kind() != ValueKind::Null)
                items.insert(items.begin(), Spell().itemWith(always));
            content.set(key, Value::ofItems(ValueKind::Timed, items));
        }
        for (const auto& [key, value] : m_declared[element.isEdge].defaults) {
            if (valueIn(content, key).kind() == ValueKind::Null)
                content.set(key, value);
        }
        setSpells(content, element.spells);
        if (element.isEdge) {
            if (element.ids.type.isEmpty())
                element.ids.type = m_recentType(element.label);
            else if (!element.label.empty() && element.label != element.ids.type.text())
                content.set(Name("label"), Value::text(element.label));
            m_collector.addEdge(element.ids, content, element.look, element.line);
            return;
        }
        // Skein's own labels only repeat a property or the id.
        if (!m_isOwnFile)
            setDrawnName(content, element.label, element.ids.key);
        const Index node = m_collector.addNode(element.ids.key, content, element.look, element.line);
        if (node == noIndex)
            return;
        if (!element.parent.empty())
            m_children[element.parent].push_back(node);
        if (!element.group.empty()) {
            const auto [named, isNew] = m_namedGroups.try_emplace(element.group);
            if (isNew)
                named->second = m_collector.addGroup({{.name = element.group}});
            m_collector.group(named->second).members.push_back(node);
        }
    }

    /// A parent stays a node, and names a group of itself and its children.
    void groupChildren()
    {
        absl::flat_hash_map<Index, size_t> groupOfParent;
        std::vector<size_t> groups;
        for (const auto& entry : m_children) {
            const Index parent = m_collector.nodeFor(entry.first, 0);
            groups.push_back(m_collector.addGroup(
                {{.key = toHex(hashBytes(entry.first)), .name = std::string(m_collector.nameOf(parent))},
                 {},
                 {parent}}));
            groupOfParent[parent] = groups.back();
        }
        auto group = groups.begin();
        for (const auto& entry : m_children) {
            for (const Index child : entry.second) {
                if (const auto inner = groupOfParent.find(child); inner != groupOfParent.end())
                    m_collector.group(inner->second).parent = *group;
                else
                    m_collector.group(*group).members.push_back(child);
            }
            ++group;
        }
    }

    GraphCollector m_collector;
    std::array<Declarations, 2> m_declared; // for nodes and for edges
    Declarations* m_declaring = m_declared.data();
    Attribute m_lastDeclared;
    std::vector<Element> m_elements; // kept beyond m_openCount, for their buffers
    size_t m_openCount = 0;
    std::vector<Spell> m_valueSpells;
    std::map<std::string, std::vector<Index>> m_children;
    absl::flat_hash_map<std::string, size_t> m_namedGroups;
    std::string m_defaultDirection;
    RecentName m_recentType;
    std::string m_text;
    bool m_keepsText = false;
    bool m_isOwnFile = false;
    bool m_isInMeta = false;
    bool m_hasDates = false;
};

} // namespace

Result<ImportedGraph> readGexf(const QString& path, ProgressSpan progress)
{
    GexfReader reader(path);
    SKEIN_TRY(reader.readFile(path, progress));
    return reader.finish();
}

} // namespace skein
