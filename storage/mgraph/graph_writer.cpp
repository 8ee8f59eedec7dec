#include "storage/mgraph/graph_writer.h"

#include "storage/exchange/element_lines.h"
#include "storage/graph/buckets.h"
#include "storage/json/json_writer.h"
#include "storage/mgraph/values.h"

#include <absl/container/flat_hash_set.h>
#include <charconv>
#include <numeric>

namespace skein::mgraph {

namespace {

class GraphWriter {
public:
    GraphWriter(const Segments& segments, const FileWriting& writing)
        : m_segments(segments), m_vocabulary(segments), m_graph(*writing.graph),
          m_numbers(m_graph.indexLimit(Kind::Node), noNode), m_isDirty(m_numbers.size(), writing.isAfresh),
          m_isDirtyEdge(m_graph.indexLimit(Kind::Edge)), m_linesAreDirty(writing.isAfresh)
    {
        m_draft.compression = segments.compression();
        for (const std::vector<VersionRef>& transaction : writing.transactions) {
            for (const VersionRef& one : transaction)
                markDirty(one);
        }
    }

    SegmentDraft run(ProgressSpan progress)
    {
        keepNumbers();
        giveNumbers();
        findWords();
        gatherEdges();
        const auto count = NodeId(m_draft.nodes.size());
        for (NodeId node = 0; node < count; ++node) {
            if (const Index element = m_elements[node]; element != noIndex && (m_isDirty[element] || m_respellsAll))
                writeNode(node, element);
            else if (!m_draft.nodes[node].isDead())
                copyRecords(node);
            progress.report(node, count);
        }
        if (m_linesAreDirty)
            writeLines();
        keepRoles();
        return std::move(m_draft);
    }

private:
    void markDirty(const VersionRef& one)
    {
        const Column<Version>& versions = m_graph.table(one.kind).versions;
        if (one.kind == Kind::Node)
            m_isDirty[versions[one.version].element] = true;
        m_linesAreDirty |= one.kind > Kind::Edge;
        if (one.kind != Kind::Edge || m_isDirtyEdge[versions[one.version].element])
            return;
        m_isDirtyEdge[versions[one.version].element] = true;
        for (Index at = m_graph.winner({Kind::Edge, versions[one.version].element}); at != noIndex;
             at = versions[at].arrivedAfter) {
            if (!versions[at].deleted)
                m_isDirty[versions[at].from] = true;
        }
    }

    void keepNumbers()
    {
        for (NodeId node = 0; node < m_segments.nodeCount(); ++node) {
            m_draft.nodes.push_back(m_segments.node(node));
            const ElementRef element =
                m_vocabulary.isGraphNode(node) ? m_graph.find(Kind::Node, m_vocabulary.uuid(node)) : ElementRef();
            const bool stays = m_graph.isLive(element) && m_numbers[element.index] == noNode;
            m_elements.push_back(stays ? element.index : noIndex);
            if (stays)
                m_numbers[element.index] = node;
            else if (m_vocabulary.isGraphNode(node))
                m_draft.nodes[node].flags |= NodeRow::Dead;
        }
    }

    NodeId addNode(Index element, NodeId node = noNode)
    {
        node = node == noNode ? NodeId(m_draft.nodes.size()) : node;
        m_draft.nodes.resize(std::max<size_t>(m_draft.nodes.size(), node + 1), {NodeRow::Dead});
        m_elements.resize(m_draft.nodes.size(), noIndex);
        m_draft.nodes[node] = {};
        m_elements[node] = element;
        return node;
    }

    /// A node whose id is a number gets that number where it is free, so that one which comes back is the same.
    void giveNumbers()
    {
        const size_t largestGap = 2 * m_graph.count(Kind::Node) + 1024;
        std::vector<bool> isNew(m_numbers.size());
        for (const bool byId : {true, false}) {
            m_graph.forEachLive(Kind::Node, [&](const Version& version) {
                if (m_numbers[version.element] != noNode)
                    return;
                const std::string_view key = m_graph.table(Kind::Node).key(version.element);
                NodeId number = noNode;
                std::from_chars(key.data(), key.data() + key.size(), number);
                const bool isFree = number < m_draft.nodes.size()
                                        ? m_draft.nodes[number].isDead() && !m_vocabulary.isWord(number)
                                        : number < m_segments.nodeCount() + largestGap;
                if (byId && !(isFree && std::to_string(number) == key))
                    return;
                m_numbers[version.element] = addNode(version.element, byId ? number : noNode);
                m_isDirty[version.element] = isNew[version.element] = true;
            });
        }
        m_graph.forEachLive(Kind::Edge, [&](const Version& edge) {
            if (isNew[edge.to])
                m_isDirty[edge.from] = true;
        });
    }

    /// Sorts the edges by their start in two passes, which is far quicker than looking up each node's.
    void gatherEdges()
    {
        m_edges = Buckets<const Version*>(m_numbers.size(), [&](const auto& put) {
            m_graph.forEachLive(Kind::Edge, [&](const Version& edge) {
                if (m_respellsAll || m_isDirty[edge.from])
                    put(edge.from, &edge);
            });
        });
    }

    /// A graph node may serve as a word too. If an edit would rename the word, a new node takes that over.
    void findWords()
    {
        for (NodeId node = 0; node < m_segments.nodeCount(); ++node) {
            if (!m_vocabulary.isWord(node))
                continue;
            const Name name = m_vocabulary.word(node).name;
            const auto keepsName = [&](Index element) {
                const auto first = m_graph.content({Kind::Node, element}).begin();
                return first != ContentView::end() && (*first).value == Value::text(name.text()).view();
            };
            const Index element = m_elements[node];
            if (!m_vocabulary.isGraphNode(node) || (element != noIndex && keepsName(element)))
                m_words.try_emplace(name, node);
            else if (m_doubtful.insert(node); element == noIndex || m_isDirty[element])
                m_respellsAll = true;
        }
    }

    NodeId wordNode(Name name)
    {
        if (const auto found = m_words.find(name); found != m_words.end())
            return found->second;
        const NodeId node = m_words[name] = addNode(noIndex);
        addText(node, noNode, name.text());
        return node;
    }
    NodeId wordNode(OwnKey key) { return wordNode(Name(nameOf(key))); }
    /// Two words may have one name, so a node goes on using its own.
    NodeId wordNode(Name name, NodeId former)
    {
        return m_vocabulary.isWord(former) && m_vocabulary.word(former).name == name && mayUse(former) ? former
                                                                                                       : wordNode(name);
    }
    NodeId wordNodeOfKey(Name key, NodeId former)
    {
        if (key.text() == absentName)
            return noNode;
        const auto [word, isNew] = m_keyWords.try_emplace(key);
        if (isNew)
            word->second = Name(wordForKey(key.text()));
        return wordNode(word->second, former);
    }

    bool mayUse(NodeId word) const { return !m_respellsAll || !m_doubtful.contains(word); }

    void addRecord(NodeId owner, PropRow record, std::string_view text = {})
    {
        if (record.refersToString())
            record.setPayload(m_draft.strings.intern(text));
        m_draft.records.push_back(record);
        m_draft.owners.push_back(owner);
    }
    void addText(NodeId owner, NodeId key, std::string_view text)
    {
        addRecord(owner, recordFor(Value::text(text)).value_or(PropRow()).keyed(key), text);
    }

    void copyRecord(NodeId owner, const PropRow& record)
    {
        const std::string_view text = record.refersToString() ? m_segments.textOf(record) : "";
        if (!record.refersToString() || !isBinaryForm(record.type, text)) {
            addRecord(owner, record, text);
            return;
        }
        std::string packed;
        packValue(packed, record, text);
        const char* in = packed.data();
        addValue(owner, m_vocabulary.word(record.key()).asKey, record.key(), ValueView::take(in));
    }

    void copyRecords(NodeId node)
    {
        const bool dropsLines = m_linesAreDirty && m_vocabulary.word(node).ownKey == OwnKey::Line;
        if (NodeId& type = m_draft.nodes[node].type; type != noNode && !m_vocabulary.isWord(type))
            type = noNode;
        m_segments.forEachRecord(node, [&](const PropRow& record) {
            const bool isGone = record.type == PropType::Edge ? m_draft.nodes[record.payload<NodeId>()].isDead()
                                                              : dropsLines && record.key() == node;
            if (!isGone)
                copyRecord(node, record);
        });
    }

    void addValue(NodeId node, Name key, NodeId keyNode, ValueView value)
    {
        const std::vector<ValueView> several =
            value.kind() == ValueKind::Several ? value.items() : std::vector<ValueView>();
        const std::span items = several.size() > 1 ? std::span(several) : std::span<const ValueView>(&value, 1);
        m_records.clear();
        for (const ValueView item : items) {
            if (const auto record = recordFor(item); record && !record->keyed(keyNode).isBlank())
                m_records.push_back(record->keyed(keyNode));
        }
        if (m_records.size() == items.size()) {
            for (size_t at = 0; at < items.size(); ++at)
                addRecord(node, m_records[at], items[at].text());
            return;
        }
        std::string text = R"({"props":{)";
        json::appendString(text, key.text());
        json::appendValue(text += ':', value);
        addText(node, wordNode(OwnKey::Json), text + "}}");
    }

    /// The records of a value that has not changed stay exactly as they are.
    bool keepsRecords(NodeId node, std::span<const PropRow> former, ValueView value)
    {
        std::string packed;
        for (const PropRow& record : former) {
            if (!mayUse(record.key()))
                return false;
            packValue(packed, record, record.isString() || record.refersToString() ? m_segments.textOf(record) : "");
        }
        if (former.empty() ||
            packed != (former.size() > 1 && value.kind() == ValueKind::Several ? value.text() : value.packed()))
            return false;
        for (const PropRow& record : former)
            copyRecord(node, record);
        return true;
    }

    void writeNode(NodeId node, Index element)
    {
        absl::flat_hash_map<Name, std::vector<PropRow>> former;
        absl::flat_hash_map<Name, NodeId> formerTypes;
        m_segments.forEachRecord(m_vocabulary.isGraphNode(node) ? node : noNode, [&](const PropRow& record) {
            if (const Vocabulary::Word& key = m_vocabulary.word(record.key()); record.type == PropType::Edge)
                formerTypes.try_emplace(key.name, record.key());
            else if (key.ownKey == OwnKey::None)
                former[key.asKey].push_back(record);
        });
        const ContentView content = m_graph.content({Kind::Node, element});
        for (const auto& [key, value] : content) {
            const auto found = former.find(key);
            const auto records = found == former.end() ? std::span<const PropRow>() : found->second;
            if (!keepsRecords(node, records, value))
                addValue(node, key, wordNodeOfKey(key, records.empty() ? noNode : records[0].key()), value);
        }
        const std::vector<Name> labels = content.labels();
        const NodeId type = labels.empty() ? noNode : wordNode(labels[0], m_draft.nodes[node].type);
        m_draft.nodes[node].type = type;
        for (size_t at = 1; at < labels.size(); ++at)
            addText(node, wordNode(OwnKey::Label), labels[at].text());
        if (const std::string id = m_graph.id({Kind::Node, element}); id != std::to_string(node))
            addText(node, wordNode(OwnKey::Id), id);
        writeEdges(node, element, formerTypes);
    }

    void writeEdges(NodeId node, Index element, absl::flat_hash_map<Name, NodeId>& formerTypes)
    {
        const std::span edges = m_edges[element];
        // The next few nodes' edges lie all over memory, so they are fetched in stages.
        constexpr size_t lookAhead = 16;
        const std::span<const Version* const> onward(edges.data(), m_edges.all().data() + m_edges.all().size());
        for (size_t at = 0; at < edges.size() && at + 2 * lookAhead < onward.size(); ++at) {
            prefetchAddress(onward[at + 2 * lookAhead]);
            prefetchAddress(onward[at + lookAhead]->payload);
            m_graph.table(Kind::Edge).ids.prefetchAt(onward[at + lookAhead]->element);
        }
        absl::flat_hash_set<Uuid, UuidHash> plain;
        for (const Version* edge : edges) {
            if (edge->content().begin() == ContentView::end())
                plain.insert(m_graph.uuid({Kind::Edge, edge->element}));
        }

        // Edges whose ids a reader would derive need no note, and come after those that have one.
        absl::flat_hash_set<Uuid, UuidHash> derived;
        for (const Version* edge : edges) {
            for (uint64_t occurrence = 0; !plain.empty(); ++occurrence) {
                const Uuid id = derivedEdgeId(m_graph.uuid({Kind::Node, element}), hashBytes(edge->type().text()),
                                              m_graph.uuid({Kind::Node, edge->to}), occurrence);
                const ElementRef owner = plain.erase(id) ? m_graph.find(Kind::Edge, id) : ElementRef();
                if (!owner || m_graph.version(owner).to != edge->to || m_graph.version(owner).type() != edge->type())
                    break;
                derived.insert(id);
            }
        }
        // NOLINTBEGIN(bugprone-nondeterministic-pointer-iteration-order): no address decides the order
        const auto unnoted =
            derived.empty() ? edges.end() : std::stable_partition(edges.begin(), edges.end(), [&](const Version* edge) {
                return !derived.contains(m_graph.uuid({Kind::Edge, edge->element}));
            });
        // NOLINTEND(bugprone-nondeterministic-pointer-iteration-order)
        std::vector<std::string> notes;
        for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
            const Name type = (*edge)->type();
            const NodeId key = type.text() == absentName
                                   ? noNode
                                   : wordNode(type, formerTypes.try_emplace(type, noNode).first->second);
            const PropRow record = PropRow::of(PropType::Edge, m_numbers[(*edge)->to]).keyed(key);
            addRecord(node, record);
            if (edge >= unnoted)
                continue;
            if (notes.empty() || notes.back().size() > (32 << 10))
                notes.emplace_back();
            appendNote(notes.back(), record, **edge);
        }
        for (const std::string& lines : notes)
            addText(node, wordNode(OwnKey::Edges), lines);
    }

    void appendNote(std::string& out, const PropRow& record, const Version& edge) const
    {
        for (const NodeId number : {record.payload<NodeId>(), record.key()})
            out.append(std::to_string(number)) += ' ';
        if (edge.content().begin() == ContentView::end() && m_graph.table(Kind::Edge).key(edge.element).empty()) {
            m_graph.uuid({Kind::Edge, edge.element}).appendTo(out);
        } else {
            json::appendId(out += R"({"id":)", m_graph, {Kind::Edge, edge.element});
            json::appendProperties(out += R"(,"props":)", edge.content());
            out += '}';
        }
        out += '\n';
    }

    void writeLines()
    {
        for (const Kind kind : {Kind::Vector, Kind::Property}) {
            m_graph.forEachLive(kind, [&](const Version& version) {
                const ElementRef element{kind, version.element};
                if (kind == Kind::Vector ? !m_graph.ownerOf(element)
                                         : !belongsInFiles(kind, m_graph.table(kind).key(element.index)))
                    return;
                std::string line;
                appendElementLine(line, m_graph, element);
                const NodeId holder = wordNode(OwnKey::Line);
                addText(holder, holder, line);
            });
        }
    }

    /// A word that nothing uses would read as a graph node, and a graph node with no edges that is also a word would
    /// not.
    void keepRoles()
    {
        std::vector<bool> isUsed(m_draft.nodes.size());
        std::vector<bool> isEvident(m_draft.nodes.size());
        const auto idKey = m_words.find(Name(nameOf(OwnKey::Id)));
        const NodeId idWord = idKey == m_words.end() ? noNode : idKey->second;
        for (const NodeRow& node : m_draft.nodes) {
            if (!node.isDead() && node.type != noNode)
                isUsed[node.type] = true;
        }
        for (size_t at = 0; at < m_draft.records.size(); ++at) {
            const PropRow& record = m_draft.records[at];
            if (record.key() != noNode)
                isUsed[record.key()] = true;
            if (record.type == PropType::Edge)
                isEvident[record.payload<NodeId>()] = true;
            if (record.type == PropType::Edge || (record.key() == idWord && idWord != noNode))
                isEvident[m_draft.owners[at]] = true;
        }
        for (NodeId node = 0; node < isUsed.size(); ++node) {
            if (m_elements[node] != noIndex && isUsed[node] && !isEvident[node])
                addText(node, wordNode(OwnKey::Id), m_graph.id({Kind::Node, m_elements[node]}));
            else if (m_elements[node] == noIndex && !isUsed[node] && !m_draft.nodes[node].isDead())
                addRecord(node, PropRow().keyed(node));
        }
    }

    const Segments& m_segments;
    const Vocabulary m_vocabulary;
    const Snapshot& m_graph;
    SegmentDraft m_draft;
    std::vector<NodeId> m_numbers; // by element
    std::vector<Index> m_elements; // by number
    std::vector<bool> m_isDirty;   // by element
    std::vector<bool> m_isDirtyEdge;
    Buckets<const Version*> m_edges; // that start at nodes to be spelt afresh

    absl::flat_hash_map<Name, Name> m_keyWords;
    std::vector<PropRow> m_records;
    absl::flat_hash_map<Name, NodeId> m_words;
    absl::flat_hash_set<NodeId> m_doubtful; // words that might not keep their names if spelt afresh
    bool m_linesAreDirty;
    bool m_respellsAll = false;
};

} // namespace

SegmentDraft draftSegments(const Segments& segments, const FileWriting& writing, ProgressSpan progress)
{
    return GraphWriter(segments, writing).run(progress);
}

} // namespace skein::mgraph
