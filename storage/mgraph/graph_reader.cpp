#include "storage/mgraph/graph_reader.h"

#include "storage/exchange/element_lines.h"
#include "storage/json/line_parser.h"
#include "storage/mgraph/values.h"

#include "storage/pipeline.h"

#include <charconv>
#include <deque>

namespace skein::mgraph {

namespace {

/// The elements of a run of nodes, made on any thread.
class SliceReader {
public:
    SliceReader(const Segments& segments, const Vocabulary& vocabulary) : m_segments(segments), m_vocabulary(vocabulary)
    {
    }

    void clear()
    {
        changes.clear();
        m_bytes = {};
    }

    void addNode(NodeId node)
    {
        m_labels.clear();
        m_values.clear();
        m_properties.clear();
        if (const NodeId type = m_segments.node(node).type; m_vocabulary.isWord(type))
            m_labels.push_back(m_vocabulary.word(type).name);
        m_segments.forEachRecord(node, [&](const PropRow& record) {
            if (record.type != PropType::Edge)
                addRecord(node, record);
        });
        m_content.clear();
        packing::putLabels(m_content, m_labels);
        packProperties();
        const std::string id = m_vocabulary.id(node);
        changes.push_back({.id = m_vocabulary.uuid(node),
                           .key = Uuid::parseCanonical(id) ? std::string_view() : m_bytes.keep(id),
                           .content = ContentView(m_bytes.keep(m_content))});
    }

    void addEdgesOf(NodeId node)
    {
        m_notes.clear();
        m_edges.clear();
        m_segments.forEachRecord(node, [&](const PropRow& record) {
            if (record.type == PropType::Edge)
                m_edges.push_back({record.payload<NodeId>(), record.key(), {}});
            else if (record.type == PropType::StringRef && m_vocabulary.word(record.key()).ownKey == OwnKey::Edges)
                addNotes(node, m_segments.textOf(record));
        });
        matchNotes();
        const size_t first = changes.size();
        for (const auto& [to, key, note] : m_edges) {
            const Vocabulary::Word& type = m_vocabulary.word(key);
            Change& change = changes.emplace_back(Change{.kind = Kind::Edge,
                                                         .type = type.name.isEmpty() ? Name(absentName) : type.name,
                                                         .from = m_vocabulary.uuid(node),
                                                         .to = m_vocabulary.uuid(to)});
            if (note.empty() || !applyNote(node, note, change))
                change.id = derivedEdgeId(change.from, type.hash, change.to, occurrenceOf(first, type.hash));
        }
        if (!m_occurrences.empty())
            m_occurrences = {};
    }

    std::vector<Change> changes;
    std::vector<NodeId> misread; // nodes with a record of Skein's own that is not as Skein writes it

private:
    struct EdgeNote {
        NodeId to;
        NodeId key;
        std::string_view text;
    };

    bool parseLine(std::string_view line)
    {
        m_line.assign(line).append(LineParser::padding, ' ');
        return m_parser.parse(std::string_view(m_line).substr(0, line.size())) && m_parser.content(false);
    }

    void addRecord(NodeId node, const PropRow& record)
    {
        const Vocabulary::Word& key = m_vocabulary.word(record.key());
        const std::string_view text = record.isString() || record.refersToString() ? m_segments.textOf(record) : "";
        if (key.ownKey == OwnKey::None || !record.isString()) {
            m_properties.emplace_back(key.asKey, m_values.size());
            packValue(m_values, record, text);
        } else if (key.ownKey == OwnKey::Label) {
            m_labels.emplace_back(text);
        } else if (key.ownKey == OwnKey::Json && !parseLine(text)) {
            misread.push_back(node);
        } else if (key.ownKey == OwnKey::Json) {
            for (const Property& property : m_parser.content(false).value_or(ContentView())) {
                m_properties.emplace_back(property.key, m_values.size());
                m_values += property.value.packed();
            }
        }
    }

    /// A key that comes again has several values, in the place of the first.
    void packProperties()
    {
        const auto valueAt = [&](size_t position) {
            const char* in = &m_values[m_properties[position].second];
            return ValueView::take(in).packed();
        };
        m_order.resize(m_properties.size());
        for (size_t position = 0; position < m_order.size(); ++position)
            m_order[position] = {m_properties[position].first.number(), position};
        std::sort(m_order.begin(), m_order.end());
        for (size_t position = 0; position < m_properties.size(); ++position) {
            const uint32_t key = m_properties[position].first.number();
            auto same = std::lower_bound(m_order.begin(), m_order.end(), std::pair(key, size_t(0)));
            if (same->second != position)
                continue;
            packing::putKey(m_content, m_properties[position].first);
            if (same + 1 == m_order.end() || same[1].first != key) {
                m_content += valueAt(position);
                continue;
            }
            std::string items;
            for (; same != m_order.end() && same->first == key; ++same)
                items += valueAt(same->second);
            packing::putValue(m_content, ValueKind::Several, items);
        }
    }

    void addNotes(NodeId node, std::string_view lines)
    {
        while (!lines.empty()) {
            std::string_view line = lines.substr(0, lines.find('\n'));
            lines.remove_prefix(std::min(lines.size(), line.size() + 1));
            const auto takeNumber = [&](NodeId& number) {
                const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
                line.remove_prefix(std::min(line.size(), size_t(end - line.data()) + 1));
                return error == std::errc() && !line.empty();
            };
            if (EdgeNote note{}; takeNumber(note.to) && takeNumber(note.key))
                m_notes.push_back({note.to, note.key, line});
            else
                misread.push_back(node);
        }
    }

    /// A note goes to the first edge with its end and key that has none. One whose edge is gone is dropped.
    void matchNotes()
    {
        const auto isAlike = [](const EdgeNote& a, const EdgeNote& b) { return a.to == b.to && a.key == b.key; };
        if (std::equal(m_notes.begin(), m_notes.end(), m_edges.begin(), m_edges.end(), isAlike)) {
            m_edges.swap(m_notes);
            return;
        }
        std::multimap<std::pair<NodeId, NodeId>, std::string_view> waiting;
        for (const EdgeNote& note : m_notes)
            waiting.emplace(std::pair(note.to, note.key), note.text);
        for (auto edge = m_edges.begin(); edge != m_edges.end() && !waiting.empty(); ++edge) {
            if (const auto note = waiting.lower_bound({edge->to, edge->key});
                note != waiting.end() && note->first == std::pair(edge->to, edge->key))
                edge->text = waiting.extract(note).mapped();
        }
    }

    bool applyNote(NodeId node, std::string_view note, Change& edge)
    {
        if (const auto id = Uuid::parseCanonical(note)) {
            edge.id = *id;
            return true;
        }
        const std::string_view id = parseLine(note) ? m_parser.text(Field::Id).value_or("") : "";
        if (id.empty()) {
            misread.push_back(node);
            return false;
        }
        edge.key = m_bytes.keep(edge.named(id).key);
        edge.content = ContentView(m_bytes.keep(m_parser.content(false).value_or(ContentView()).packed()));
        return true;
    }

    /// How many like edges without a note the node has before the last one added.
    uint64_t occurrenceOf(size_t firstOfNode, uint64_t typeHash)
    {
        constexpr size_t fewEdges = 48;
        const size_t position = changes.size() - 1 - firstOfNode;
        const NodeId to = m_edges[position].to;
        m_edges[position].text = {};
        if (m_edges.size() > fewEdges)
            return m_occurrences[std::pair(to, typeHash)]++;
        return uint64_t(
            std::count_if(m_edges.begin(), m_edges.begin() + ptrdiff_t(position), [&](const EdgeNote& other) {
                return other.to == to && other.text.empty() && m_vocabulary.word(other.key).hash == typeHash;
            }));
    }

    const Segments& m_segments;
    const Vocabulary& m_vocabulary;
    Arena m_bytes;
    LineParser m_parser;
    std::string m_line;
    std::string m_content;
    std::string m_values;
    std::vector<Name> m_labels;
    std::vector<std::pair<Name, size_t>> m_properties; // with places in m_values
    std::vector<std::pair<uint32_t, size_t>> m_order;
    std::vector<EdgeNote> m_edges;
    std::vector<EdgeNote> m_notes;
    absl::flat_hash_map<std::pair<NodeId, uint64_t>, uint64_t> m_occurrences;
};

void readLines(const Segments& segments, const Vocabulary& vocabulary, const ElementSink& take, Faults& faults)
{
    std::string lines;
    for (NodeId node = 0; node < segments.nodeCount(); ++node) {
        segments.forEachRecord(vocabulary.word(node).ownKey == OwnKey::Line ? node : noNode,
                               [&](const PropRow& record) {
                                   if (record.key() == node && record.isString())
                                       lines += segments.textOf(record);
                               });
    }
    const auto parsed = parseElementLines(std::move(lines), {});
    const auto isInPlace = [](const Change& change) {
        return !change.deleted && (change.kind == Kind::Vector || change.kind == Kind::Property);
    };
    if (parsed && std::all_of(parsed->changes.changes().begin(), parsed->changes.changes().end(), isInPlace))
        take(parsed->changes.changes());
    else
        faults.add(ErrorCode::Damaged, Props,
                   QObject::tr("The vectors and store properties under “skein:line” cannot be read."));
}

} // namespace

Status readElements(const Segments& segments, const Vocabulary& vocabulary, const ElementSink& take, Faults& faults,
                    ProgressSpan progress)
{
    constexpr size_t sliceNodes = 256;
    const size_t slices = sliceCount(segments.nodeCount(), sliceNodes);
    take.expect(Kind::Node, segments.nodeCount());
    take.expect(Kind::Edge, vocabulary.edgeCount());
    std::deque<SliceReader> readers;
    while (readers.size() < pipelineDepth())
        readers.emplace_back(segments, vocabulary);
    pipeline(
        2 * slices,
        [&](size_t task, size_t place) {
            readers[place].clear();
            const size_t first = task % slices * sliceNodes;
            for (auto node = NodeId(first);
                 node < std::min<size_t>(first + sliceNodes, segments.nodeCount()) && !progress.isCancelled(); ++node) {
                if (vocabulary.isGraphNode(node))
                    task < slices ? readers[place].addNode(node) : readers[place].addEdgesOf(node);
            }
        },
        [&](size_t task, size_t place) {
            take(readers[place].changes);
            progress.report(task, 2 * slices);
        });
    for (const SliceReader& reader : readers) {
        for (const NodeId node : reader.misread)
            faults.add(ErrorCode::Damaged, Props,
                       QObject::tr("Node %1 has a value under one of Skein's own keys that cannot be read.").arg(node));
    }
    readLines(segments, vocabulary, take, faults);
    return progress.check();
}

} // namespace skein::mgraph
