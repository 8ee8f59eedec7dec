#include "storage/exchange/graphs/canvas_cards.h"
#include "storage/exchange/graphs/collector.h"
#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/graphs/readers.h"
#include "storage/exchange/input_file.h"
#include "storage/limits.h"

#include <QJsonDocument>
#include <absl/container/flat_hash_map.h>

namespace skein {

namespace {

/// The line on which each item of the top-level list `key` starts, in valid JSON.
std::vector<qint64> linesOfItems(std::string_view text, std::string_view key)
{
    std::vector<qint64> lines;
    qint64 line = 1;
    int depth = 0;
    bool isInList = false;
    bool awaitsItem = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        line += c == '\n';
        if (uint8_t(c) > ' ' && std::exchange(awaitsItem, false))
            lines.push_back(line);
        if (c == '"') {
            const size_t start = ++at;
            for (; text[at] != '"'; ++at)
                at += text[at] == '\\';
            isInList = depth == 1 ? text.substr(start, at - start) == key : isInList;
        }
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        awaitsItem |= isInList && depth == 2 && (c == '[' || c == ',');
    }
    return lines;
}

/// The fast parser does not say where it stopped.
Error canvasSyntaxError(const std::string& text, const QString& path, const Error& cause)
{
    QJsonParseError found;
    const bool isObject = QJsonDocument::fromJson(QByteArray::fromStdString(text), &found).isObject();
    if (found.error == QJsonParseError::NoError || found.error == QJsonParseError::DeepNesting)
        return {ErrorCode::BadInput,
                isObject || found.error ? cause.message : QObject::tr("A canvas must be a JSON object."), path, 1};
    const size_t offset = std::min(size_t(found.offset), text.size() - 1);
    return {ErrorCode::BadInput, QObject::tr("This is not valid JSON: %1.").arg(found.errorString()), path,
            1 + std::count(text.begin(), text.begin() + ptrdiff_t(offset), '\n')};
}

/// Finds the boxes that contain another, without looking at each.
class BoxTree {
public:
    explicit BoxTree(const std::vector<CardBox>& boxes)
    {
        for (const CardBox& box : boxes)
            m_entries.push_back({box, box, m_entries.size()});
        if (!boxes.empty())
            arrange(m_entries);
    }

    /// Their positions, in order.
    std::vector<size_t> around(const CardBox& inner) const
    {
        std::vector<size_t> found;
        collect(m_entries, inner, found);
        std::ranges::sort(found);
        return found;
    }

private:
    /// The middle entry of a range splits it, and has the bounds of all of it.
    struct Entry {
        CardBox box;
        CardBox bounds;
        size_t position;
    };

    static void arrange(std::span<Entry> entries)
    {
        CardBox bounds = entries[0].box;
        for (const Entry& entry : entries)
            bounds = bounds.joinedWith(entry.box);
        const size_t middle = entries.size() / 2;
        const bool isWide = bounds.size().x > bounds.size().y;
        std::ranges::nth_element(entries, entries.begin() + ptrdiff_t(middle), {},
                                 [&](const Entry& entry) { return isWide ? entry.box.low.x : entry.box.low.y; });
        entries[middle].bounds = bounds;
        for (const std::span<Entry> half : {entries.first(middle), entries.subspan(middle + 1)}) {
            if (!half.empty())
                arrange(half);
        }
    }

    static void collect(std::span<const Entry> entries, const CardBox& inner, std::vector<size_t>& found)
    {
        const size_t middle = entries.size() / 2;
        if (entries.empty() || !entries[middle].bounds.contains(inner))
            return;
        if (entries[middle].box.contains(inner))
            found.push_back(entries[middle].position);
        collect(entries.first(middle), inner, found);
        collect(entries.subspan(middle + 1), inner, found);
    }

    std::vector<Entry> m_entries;
};

class CanvasReader {
public:
    explicit CanvasReader(const QString& path) : collector(path, "canvas", true) {}

    void addCard(ValueView card, size_t order, qint64 line)
    {
        Content content;
        Look look = readFields(card, order, content);
        const auto field = [&](std::string_view key) { return card.member(key).value_or(ValueView()); };
        look.size = Spot::of(field("width").toNumber(), field("height").toNumber());
        const Spot size = look.size.value_or(Spot());
        if (const auto corner = Spot::of(field("x").toNumber(), field("y").toNumber()))
            look.centre = {corner->x + size.x / 2, corner->y + size.y / 2};
        const std::string key = idText(field("id"));
        const std::string type = idText(field("type"));
        if (type == "group") {
            const size_t group = collector.addGroup({{{}, key, idText(field("label")), {}, {}, look, content}});
            if (look.centre)
                m_groups.emplace_back(group, CardBox::around(*look.centre, size));
            return;
        }
        if (!type.empty() && type != "text")
            look.hints.set(canvasHintKey("type"), Value::text(type));
        if (field("label").kind() != ValueKind::Null)
            content.set(Name("label"), field("label"));
        const Name contentKey(cardContentField(type));
        const std::string shown = idText(field(contentKey.text()));
        if (const std::string name = cardName(type, shown); !isStandIn(card) && !card.member("name") && !name.empty()) {
            setDrawnName(content, name, key);
            if (contentKey.text() == "text" && name == shown)
                content.remove(contentKey);
        }
        const Index node = collector.addNode(key, content, look, line);
        if (node != noIndex && look.centre)
            m_cards.emplace_back(node, CardBox::around(*look.centre, size));
    }

    void addEdge(ValueView edge, size_t order, qint64 line)
    {
        Content content;
        Look look = readFields(edge, order, content);
        const auto text = [&](std::string_view key) { return idText(edge.member(key).value_or(ValueView())); };
        const GraphCollector::Edge ids{text("id"),          text("fromNode"),           text("toNode"),
                                       Name(text("label")), text("fromEnd") == "arrow", text("toEnd") != "none"};
        const bool isReversed = ids.arrowAtStart && !ids.arrowAtEnd;
        for (const bool isStart : {true, false}) {
            if (const std::string side = text(isStart ? "fromSide" : "toSide"); !side.empty())
                look.hints.set(canvasHintKey(isStart != isReversed ? "fromSide" : "toSide"), Value::text(side));
        }
        collector.addEdge(ids, content, look, line);
    }

    /// Only geometry says what lies in a group.
    Status fillGroups(ProgressSpan progress)
    {
        std::stable_sort(m_groups.begin(), m_groups.end(),
                         [](const auto& a, const auto& b) { return a.second.area() < b.second.area(); });
        std::vector<CardBox> boxes(m_groups.size());
        std::ranges::transform(m_groups, boxes.begin(), [](const auto& group) { return group.second; });
        const BoxTree tree(boxes);
        for (size_t at = 0; at < boxes.size(); ++at) {
            SKEIN_TRY(progress.check());
            const std::vector<size_t> around = tree.around(boxes[at]);
            if (const auto outer = std::ranges::upper_bound(around, at); outer != around.end())
                collector.group(m_groups[at].first).parent = m_groups[*outer].first;
        }
        absl::flat_hash_map<size_t, Index> heldInside; // the last card that a group's inner groups held
        for (const auto& [node, card] : m_cards) {
            SKEIN_TRY(progress.check());
            for (const size_t around : tree.around(card)) {
                const size_t position = m_groups[around].first;
                GraphCollector::Group& group = collector.group(position);
                if (heldInside.try_emplace(position, noIndex).first->second != node)
                    group.members.push_back(node);
                if (group.parent)
                    heldInside[*group.parent] = node;
            }
        }
        return {};
    }

    GraphCollector collector;

private:
    /// Whether Skein made up the card's text.
    static bool isStandIn(ValueView card)
    {
        return card.member("skein").value_or(ValueView()).member("stand_in").has_value();
    }

    static Look readFields(ValueView item, size_t order, Content& content)
    {
        Look look;
        look.hints.set(keys::stackingOrder(), Value::integer(int64_t(order)));
        forEachMember(item, [&](std::string_view key, ValueView value) {
            if (key == "color") {
                look.colour = cardColour(idText(value));
                look.hints.set(canvasHintKey(key), Value::text(idText(value)));
            } else if (key == "skein") {
                content.labels = labelsIn(value.member("labels").value_or(ValueView()));
                forEachMember(value.member("properties").value_or(ValueView()),
                              [&](std::string_view own, ValueView held) { content.set(Name(own), held); });
            } else if (!isCanvasField(key) && !(key == "text" && isStandIn(item))) {
                content.set(Name(key), value);
            }
        });
        return look;
    }

    std::vector<std::pair<size_t, CardBox>> m_groups;
    std::vector<std::pair<Index, CardBox>> m_cards;
};

} // namespace

Result<ImportedGraph> readJsonCanvas(const QString& path, ProgressSpan progress)
{
    std::string text;
    qint64 lineCount = 1;
    SKEIN_TRY(forEachLineOf(path, progress.part(0, 0.3), [&](std::string_view line, qint64 number) -> Status {
        text.append(size_t(number - std::exchange(lineCount, number)), '\n').append(line);
        if (text.size() > limits::canvasBytes)
            return Error{ErrorCode::TooLarge,
                         QObject::tr("The canvas is larger than the limit of %1 MiB.").arg(limits::canvasBytes >> 20)};
        return {};
    }));
    JsonObjectReader parser;
    const auto document = parser.read(text);
    if (!document)
        return canvasSyntaxError(text, path, document.error());
    CanvasReader reader(path);
    for (const auto& [key, value] : *document) {
        const bool areCards = key.text() == "nodes";
        if (!areCards && key.text() != "edges") {
            reader.collector.fileFields().set(key, value);
            continue;
        }
        if (value.kind() != ValueKind::List && value.kind() != ValueKind::Null)
            return Error{ErrorCode::BadInput, QObject::tr("A canvas’s “nodes” and “edges” must be lists."), path, 1};
        const std::vector<ValueView> items = value.items();
        std::vector<qint64> lines = linesOfItems(text, key.text());
        lines.resize(items.size(), 1);
        for (size_t at = 0; at < items.size(); ++at) {
            SKEIN_TRY(progress.check());
            progress.part(areCards ? 0.3 : 0.6, areCards ? 0.6 : 1).report(at, items.size());
            areCards ? reader.addCard(items[at], at, lines[at]) : reader.addEdge(items[at], at, lines[at]);
        }
    }
    SKEIN_TRY(reader.fillGroups(progress));
    return reader.collector.finish();
}

} // namespace skein
