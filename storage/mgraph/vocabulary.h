#pragma once

#include "storage/mgraph/segments.h"

namespace skein::mgraph {

/// Keys whose records say what mGraphDB has no place for. docs/crystal-and-mgraphdb.md has the mapping.
enum class OwnKey : uint8_t { None, Id, Label, Json, Edges, Line };
std::string_view nameOf(OwnKey key);
/// The word that stands for a property's key, which never clashes with Skein's own.
std::string wordForKey(std::string_view key);

/// The id of an edge that has none stored. `occurrence` counts the like edges before it that have none either.
Uuid derivedEdgeId(const Uuid& from, uint64_t typeHash, const Uuid& to, uint64_t occurrence);

/// Which nodes are the graph's and which only name types and keys, and what each is called.
class Vocabulary {
public:
    struct Word {
        Name name;
        Name asKey;
        uint64_t hash = 0; // of the name
        OwnKey ownKey = OwnKey::None;
    };

    explicit Vocabulary(const Segments& segments);

    /// Of a node that serves as a type or key, or of noNode.
    const Word& word(NodeId node) const { return m_words[node < m_wordOf.size() ? m_wordOf[node] : 0]; }
    bool isWord(NodeId node) const { return node < m_wordOf.size() && m_wordOf[node] != 0; }
    bool isGraphNode(NodeId node) const { return node < m_isGraphNode.size() && m_isGraphNode[node]; }
    /// Of a graph node.
    const Uuid& uuid(NodeId node) const { return m_uuids[node]; }
    std::string id(NodeId node) const;
    size_t edgeCount() const { return m_edgeCount; }

private:
    void findWords();
    void findIds();
    std::optional<std::string> storedId(NodeId node) const;

    const Segments& m_segments;
    std::vector<Word> m_words;
    std::vector<uint32_t> m_wordOf;
    std::vector<bool> m_isGraphNode;
    std::vector<bool> m_isNumberTaken;
    std::vector<Uuid> m_uuids;
    size_t m_edgeCount = 0;
    bool m_hasStoredIds = false;
};

} // namespace skein::mgraph
