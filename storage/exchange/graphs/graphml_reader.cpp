#include "storage/exchange/graphs/attribute_type.h"
#include "storage/exchange/graphs/readers.h"
#include "storage/exchange/graphs/yed_drawing.h"
#include "storage/exchange/xml_text.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>
#include <cmath>

namespace skein {

namespace {

class GraphMlReader final : public XmlReader {
public:
    explicit GraphMlReader(const QString& path) : XmlReader({"<node ", "<edge "}), m_collector(path, "graphml", true) {}

    ImportedGraph finish() { return m_collector.finish(); }

private:
    enum class Role { Property, Labels, Type, Drawing, Resources };
    struct Key {
        Name name;
        AttributeType type = {};
        Role role = Role::Property;
        std::string scope = {};
    };
    /// A node or an edge whose end tag has yet to come.
    struct Element {
        bool isEdge = false;
        qint64 line = 0;
        GraphCollector::Edge ids = {};
        Content content = {};
        Look look = {};
        YedDrawing drawing = {};
        std::optional<size_t> group = {};
    };

    void startElement(std::string_view name, const XmlAttributes& attributes) override
    {
        if (depth() == 1 && name != "graphml") {
            fail(QObject::tr("This is not a GraphML file: it starts with %1.").arg(inQuotes(name)));
        } else if (m_dataDepth > 0) {
            startInData(name, attributes);
        } else if (name == "data" || name == "default" || name == "desc") {
            startData(name == "data" ? keyFor(attributes["key"]) : name == "default" ? m_lastKey : Key{Name("desc")});
        } else if (name == "node" || name == "edge") {
            open(name == "edge", attributes);
        } else if (name == "key") {
            declare(attributes);
        } else if (name == "graph") {
            const bool inherited = m_isDirected.empty() || m_isDirected.back();
            m_isDirected.push_back(attributes.find("edgedefault") ? attributes["edgedefault"] != "undirected"
                                                                  : inherited);
            if (!m_open.empty() && !m_open.back().isEdge)
                makeGroup();
        } else if (name == "hyperedge") {
            m_collector.reject(line(),
                               QObject::tr("A hyperedge joins any number of nodes, and an edge in Skein joins two."));
            startData({{}, {}, Role::Resources});
        } else if (name == "port") {
            startData({{}, {}, Role::Resources});
        }
    }

    void characters(std::string_view text) override
    {
        if (m_dataDepth == 0 || m_key.role == Role::Resources)
            return;
        if (m_isDrawing)
            m_open.back().drawing.characters(text, depth());
        else if (m_hasMarkup)
            appendXmlText(m_text, text);
        else
            m_text += text;
    }

    void endElement(std::string_view name) override
    {
        if (m_dataDepth == depth())
            endData(name == "default");
        else if (m_dataDepth > 0 && m_hasMarkup)
            m_text.append("</").append(name).append(">");
        else if (m_dataDepth == 0 && (name == "node" || name == "edge"))
            close();
        else if (m_dataDepth == 0 && name == "graph")
            m_isDirected.pop_back();
    }

    void declare(const XmlAttributes& attributes)
    {
        const std::string_view id = attributes["id"];
        const std::string_view name = attributes.find("attr.name").value_or(id);
        m_isOwnFile |= id == attributeIds::drawing;
        Key key{Name(name), AttributeType::declared(id, attributes["attr.type"]), Role::Property,
                std::string(attributes.find("for").value_or("all"))};
        if (const std::string_view special = attributes["yfiles.type"]; !special.empty())
            key.role = special == "nodegraphics" || special == "edgegraphics" ? Role::Drawing : Role::Resources;
        else if (id == attributeIds::labels ||
                 (!m_isOwnFile && key.scope == "node" && (name == "labelV" || name == "labels")))
            key.role = Role::Labels;
        else if (id == attributeIds::type || (!m_isOwnFile && name == "labelE"))
            key.role = Role::Type;
        else if (id == attributeIds::weight)
            key = {keys::weight(), {ValueKind::Integer}};
        m_keys[Name(id).text()] = m_lastKey = key;
    }

    const Key& keyFor(std::string_view id)
    {
        if (const auto found = m_keys.find(id); found != m_keys.end())
            return found->second;
        m_collector.warnOfUndeclared(id, line());
        return m_keys[Name(id).text()] = {Name(id.empty() ? "value" : id)};
    }

    void startData(const Key& key)
    {
        m_key = key;
        m_dataDepth = depth();
        m_text.clear();
        m_hasMarkup = m_isDrawing = false;
    }

    void startInData(std::string_view name, const XmlAttributes& attributes)
    {
        if (m_key.role == Role::Resources)
            return;
        m_isDrawing |= !m_open.empty() && m_key.role == Role::Drawing && YedDrawing::startsWith(name);
        if (m_isDrawing) {
            m_open.back().drawing.start(name, attributes, depth(), m_open.back().look);
            return;
        }
        // Other programs' own elements are kept as the text of their markup.
        if (!std::exchange(m_hasMarkup, true))
            appendXmlText(m_text, std::string(withoutOuterSpace(std::exchange(m_text, {}))));
        m_text.append("<").append(name);
        for (const auto& [key, text] : attributes.all) {
            m_text.append(" ").append(key).append("=\"");
            appendXmlText(m_text, text);
            m_text += '"';
        }
        m_text += '>';
    }

    void endData(bool isDefault)
    {
        m_dataDepth = 0;
        // yEd writes an empty description for everything.
        if (m_isDrawing || m_key.role == Role::Resources || m_key.name.isEmpty() || (m_text.empty() && !m_isOwnFile))
            return;
        if (!m_open.empty() && m_key.role == Role::Labels) {
            setLabels(m_open.back().content, m_text);
        } else if (!m_open.empty() && m_key.role == Role::Type) {
            m_open.back().ids.type = m_recentType(m_text);
        } else if (auto value =
                       m_hasMarkup ? Value::text(m_text) : m_key.type.readOrWarn(m_text, m_collector, line())) {
            if (isDefault)
                m_defaults.emplace_back(m_key, *value);
            else
                (m_open.empty() ? m_collector.fileFields() : m_open.back().content).set(m_key.name, std::move(*value));
        }
    }

    /// Neo4j spells them ":One:Two".
    void setLabels(Content& content, std::string_view text) const
    {
        if (m_isOwnFile || !text.starts_with(':')) {
            content.labels = readLabels(text);
            return;
        }
        content.labels.clear();
        for (const QString& label : toQString(text).split(u':', Qt::SkipEmptyParts))
            content.labels.emplace_back(label.toStdString());
    }

    void open(bool isEdge, const XmlAttributes& attributes)
    {
        Element& element = m_open.emplace_back(Element{isEdge, line()});
        element.ids.arrowAtEnd = m_isDirected.empty() || m_isDirected.back();
        for (const auto& [name, text] : attributes.all) {
            if (name == "id")
                element.ids.key = text;
            else if (isEdge && name == "source")
                element.ids.from = text;
            else if (isEdge && name == "target")
                element.ids.to = text;
            else if (isEdge && name == "directed")
                element.ids.arrowAtEnd = text != "false" && text != "0";
            else if (!isEdge && name == "labels")
                setLabels(element.content, text);
            else if (!isEdge && name == "yfiles.foldertype")
                makeGroup();
            else if (!name.starts_with("parse."))
                element.content.set(Name(name), Value::text(text));
        }
    }

    std::optional<size_t> groupAround() const
    {
        return m_open.size() > 1 ? m_open[m_open.size() - 2].group : std::nullopt;
    }

    void makeGroup()
    {
        if (!m_open.back().group)
            m_open.back().group = m_collector.addGroup({{}, groupAround()});
    }

    void close()
    {
        Element& element = m_open.back();
        for (const auto& [key, value] : m_defaults) {
            const bool applies = key.scope == "all" || key.scope == (element.isEdge ? "edge" : "node");
            if (applies && valueIn(element.content, key.name).kind() == ValueKind::Null)
                element.content.set(key.name, value);
        }
        std::string label;
        size_t labelCount = 0;
        for (const std::string& drawn : element.drawing.labels) {
            if (const std::string_view text = withoutOuterSpace(drawn); !text.empty() && ++labelCount == 1)
                label = text;
            else if (!text.empty())
                element.content.set(Name("label " + std::to_string(labelCount)), Value::text(text));
        }
        if (element.isEdge)
            closeEdge(element, label);
        else
            closeNode(element, label);
        m_open.pop_back();
    }

    void closeEdge(Element& edge, std::string_view label)
    {
        static const Name labelKey("label");
        if (edge.drawing.arrows)
            std::tie(edge.ids.arrowAtStart, edge.ids.arrowAtEnd) = *edge.drawing.arrows;
        if (edge.ids.type.isEmpty())
            edge.ids.type = m_recentType(label);
        if (const ValueView own = valueIn(edge.content, labelKey);
            edge.ids.type.isEmpty() && !m_isOwnFile && own.kind() == ValueKind::Text) {
            edge.ids.type = m_recentType(own.text());
            edge.content.remove(labelKey);
        }
        m_collector.addEdge(edge.ids, edge.content, edge.look, edge.line);
    }

    void closeNode(Element& node, std::string_view label)
    {
        if (node.group) {
            NodeGroup& saved = m_collector.group(*node.group).saved;
            const std::string name(label.empty() ? valueIn(node.content, keys::name()).text() : label);
            saved = {{},
                     node.ids.key,
                     name.empty() && !m_isOwnFile ? node.ids.key : name,
                     {},
                     {},
                     node.look,
                     node.content.remove(keys::name())};
            return;
        }
        // Skein's own labels only repeat a property or the id.
        if (!m_isOwnFile) {
            setDrawnName(node.content, label, node.ids.key);
            takeGephiDrawing(node);
        }
        const Index position = m_collector.addNode(node.ids.key, node.content, node.look, node.line);
        if (const auto around = groupAround(); around && position != noIndex)
            m_collector.group(*around).members.push_back(position);
    }

    /// Gephi writes its drawing as plain data. Without the colour, x and y may be anything.
    static void takeGephiDrawing(Element& node)
    {
        static const std::array names = {Name("r"), Name("g"), Name("b"), Name("x"), Name("y")};
        std::array<double, names.size()> numbers{};
        for (size_t at = 0; at < names.size(); ++at) {
            const auto number = valueIn(node.content, names[at]).toNumber();
            if (!number || (at < 3 && !(*number >= 0 && *number <= 255)))
                return;
            numbers[at] = *number;
        }
        node.look.colour = Rgb(numbers[0]) << 16 | Rgb(numbers[1]) << 8 | Rgb(numbers[2]);
        node.look.centre = Spot::of(numbers[3], 0 - numbers[4]);
        for (const Name name : names)
            node.content.remove(name);
    }

    GraphCollector m_collector;
    absl::flat_hash_map<std::string_view, Key> m_keys; // the ids are interned
    std::vector<std::pair<Key, Value>> m_defaults;
    Key m_lastKey;
    std::vector<Element> m_open;
    std::vector<bool> m_isDirected; // for each open graph
    RecentName m_recentType;
    bool m_isOwnFile = false;

    Key m_key; // of the open data element
    int m_dataDepth = 0;
    std::string m_text;
    bool m_hasMarkup = false;
    bool m_isDrawing = false;
};

} // namespace

Result<ImportedGraph> readGraphMl(const QString& path, ProgressSpan progress)
{
    GraphMlReader reader(path);
    SKEIN_TRY(reader.readFile(path, progress));
    return reader.finish();
}

} // namespace skein
