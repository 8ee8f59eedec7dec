#pragma once

#include "storage/exchange/story/links.h"
#include "storage/exchange/story/story_source.h"
#include "storage/graph/buckets.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

std::string_view passageName(ContentView content);
/// A script or a style sheet, whose brackets are no links.
bool holdsCode(ContentView content);
/// The markup of a passage's text, and none for code.
Markup markupOf(ContentView content, Dialect dialect);

/// Each "when:" header of a Yarn node, as a command that Markup can read.
std::vector<std::string> conditionCommandsOf(ContentView content);

class Story;
using StoryPtr = std::shared_ptr<const Story>;

/// The passages of a snapshot and where their text leads. Immutable, so any thread may read it.
/// Passages are named by their node's index.
class Story {
public:
    struct Passage {
        Index node = noIndex;
        std::string_view name = {};
        std::string_view text = {};
        std::shared_ptr<const Markup> markup = {};
        size_t words = 0;
        bool isEntry = false;   // marked so; see also start()
        bool isEnding = false;  // marked so, or tagged "end" or "ending"
        bool isSpecial = false; // the story format uses it without a link: StoryInit, a header, a script
        bool isCode = false;
        bool isInGroup = false;   // has keys::when()
        bool isReachable = false; // from the start, an entry or a special passage
        size_t firstLink = 0;     // among all of the story's
    };

    /// Never null; it has no passages unless the store holds a story. Texts that `earlier` has are not read again.
    static StoryPtr of(SnapshotPtr graph, const Story* earlier = nullptr);
    /// Quicker, since it counts no words.
    static StoryPtr forLinks(SnapshotPtr graph);

    const SnapshotPtr& graph() const { return m_graph; }
    bool exists() const { return m_facts.has_value(); }
    const std::optional<StoryFacts>& facts() const { return m_facts; }
    Dialect dialect() const { return m_dialect; }
    size_t wordCount() const { return m_wordCount; }

    /// In the order of their nodes.
    const std::vector<Passage>& passages() const { return m_passages; }
    /// Null unless the node is a live passage.
    const Passage* passageAt(Index node) const
    {
        return node < m_places.size() && m_places[node] != noIndex ? &m_passages[m_places[node]] : nullptr;
    }
    /// Several for a Yarn group or a duplicate name. They are in order of id, and edges lead to the first.
    std::span<const Index> named(std::string_view name) const;
    /// Empty if the link is broken or computed, or leads back or out of the story. `link` is one of the passage's.
    std::span<const Index> targetsOf(const Passage& passage, const Link& link) const
    {
        return membersOf(m_linkGroups[passage.firstLink + size_t(&link - passage.markup->links.data())]);
    }
    bool isBroken(const Passage& passage, const Link& link) const
    {
        return !link.isComputed && link.kind < LinkKind::Back && targetsOf(passage, link).empty();
    }
    bool isComputed(const Passage& passage, const Link& link) const
    {
        return link.isComputed && targetsOf(passage, link).empty();
    }

    /// The one that the story names, or else one called Start, or else noIndex.
    Index start() const { return m_start; }
    /// The start, and then the other entries.
    const std::vector<Index>& entries() const { return m_entries; }

private:
    static StoryPtr read(SnapshotPtr graph, const Story* earlier, bool countsWords);
    void readPassages(const Story* earlier, bool countsWords);
    void resolveLinks();
    void findReachable();
    std::span<const Index> membersOf(Index group) const
    {
        return group == noIndex ? std::span<const Index>() : m_members[group];
    }

    SnapshotPtr m_graph;
    std::optional<StoryFacts> m_facts;
    Dialect m_dialect = Dialect::Unknown;
    std::vector<Passage> m_passages;
    std::vector<Index> m_places; // in m_passages, by node
    // A group is the passages of one name.
    absl::flat_hash_map<std::string_view, Index> m_groups;
    Buckets<Index> m_members;
    std::vector<Index> m_linkGroups;
    Index m_start = noIndex;
    std::vector<Index> m_entries;
    size_t m_wordCount = 0;
};

} // namespace skein
