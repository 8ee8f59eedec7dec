#include "storage/mgraph/vocabulary.h"

#include "storage/fileset/file_set.h"
#include "storage/parallel.h"

#include <charconv>

namespace skein::mgraph {

namespace {

constexpr std::array<std::string_view, 6> ownKeyNames = {"",           "skein:id",    "skein:label",
                                                         "skein:json", "skein:edges", "skein:line"};
constexpr std::string_view keyEscape = "skein::";

Vocabulary::Word wordNamed(std::string_view name)
{
    const auto* own = std::find(ownKeyNames.begin(), ownKeyNames.end(), name);
    return {Name(name), Name(name.substr(name.starts_with(keyEscape) ? keyEscape.size() : 0)), hashBytes(name),
            own == ownKeyNames.end() ? OwnKey::None : OwnKey(own - ownKeyNames.begin())};
}

} // namespace

std::string_view nameOf(OwnKey key)
{
    return ownKeyNames.at(size_t(key));
}

std::string wordForKey(std::string_view key)
{
    return std::string(key.starts_with("skein:") ? keyEscape : "").append(key);
}

Uuid derivedEdgeId(const Uuid& from, uint64_t typeHash, const Uuid& to, uint64_t occurrence)
{
    return Uuid::fromHash(packing::bytesOf(std::array{from.high, from.low, to.high, to.low, occurrence}), typeHash);
}

Vocabulary::Vocabulary(const Segments& segments)
    : m_segments(segments), m_words{wordNamed(absentName)}, m_wordOf(segments.nodeCount()),
      m_isGraphNode(segments.nodeCount()), m_isNumberTaken(segments.nodeCount()), m_uuids(segments.nodeCount())
{
    findWords();
    findIds();
}

void Vocabulary::findWords()
{
    const NodeId count = m_segments.nodeCount();
    for (NodeId node = 0; node < count; ++node) {
        if (const NodeRow row = m_segments.node(node); !row.isDead() && row.type < count)
            m_wordOf[row.type] = 1;
        m_segments.forEachRecord(node, [&](const PropRow& record) {
            if (record.key() != noNode)
                m_wordOf[record.key()] = 1;
            m_edgeCount += record.type == PropType::Edge;
            if (record.type == PropType::Edge)
                m_isGraphNode[node] = m_isGraphNode[record.payload<NodeId>()] = true;
        });
    }
    for (NodeId node = 0; node < count; ++node) {
        if (m_wordOf[node] == 0) {
            m_isGraphNode[node] = !m_segments.node(node).isDead();
            continue;
        }
        std::optional<std::string> name;
        m_segments.forEachRecord(node, [&](const PropRow& record) {
            if (!name && record.isString())
                name = m_segments.textOf(record);
        });
        m_wordOf[node] = uint32_t(m_words.size());
        m_words.push_back(wordNamed(name.value_or('#' + std::to_string(node))));
        m_hasStoredIds |= m_words.back().ownKey == OwnKey::Id;
    }
}

std::optional<std::string> Vocabulary::storedId(NodeId node) const
{
    std::optional<std::string> id;
    m_segments.forEachRecord(m_hasStoredIds ? node : noNode, [&](const PropRow& record) {
        if (!id && word(record.key()).ownKey == OwnKey::Id && record.isString() && !m_segments.textOf(record).empty())
            id = m_segments.textOf(record);
    });
    return id;
}

void Vocabulary::findIds()
{
    for (NodeId node = 0; m_hasStoredIds && node < m_segments.nodeCount(); ++node) {
        const auto id = storedId(node);
        if (!id)
            continue;
        m_isGraphNode[node] = true;
        NodeId number = noNode;
        std::from_chars(id->data(), id->data() + id->size(), number);
        if (number < m_segments.nodeCount() && std::to_string(number) == *id)
            m_isNumberTaken[number] = true;
    }
    parallelSlices(m_uuids.size(), 8192, [&](size_t begin, size_t end) {
        for (auto node = NodeId(begin); node < end; ++node)
            m_uuids[node] = m_isGraphNode[node] ? Uuid::forId(id(node)) : Uuid();
    });
}

std::string Vocabulary::id(NodeId node) const
{
    auto stored = storedId(node);
    return stored ? std::move(*stored) : (m_isNumberTaken[node] ? "#" : "") + std::to_string(node);
}

} // namespace skein::mgraph
