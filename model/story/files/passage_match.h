#pragma once

#include "model/story/files/source_record.h"

namespace skein {

/// Which passage of a record each piece of a story's files is. Files have no ids, so names and texts decide.
class PassageMatch {
public:
    /// `incoming` is the record of `story`. The three must outlive this.
    PassageMatch(const StorySource& story, const SourceRecord& incoming, const SourceRecord& base);

    /// Also pairs what was both renamed and edited, by the words that only the two share.
    void pairSimilar(const Snapshot& graph);

    /// Null if the piece is new.
    const SourceRecord::Entry* baseOf(size_t piece) const
    {
        return m_baseOf[piece] == noIndex ? nullptr : &m_base.entries[m_baseOf[piece]];
    }
    /// Whether the story's files stand for this file of the base, so that what they lack of it was deleted.
    bool covers(Index file) const { return m_isCovered[file]; }
    bool coversAny() const { return std::count(m_isCovered.begin(), m_isCovered.end(), true) > 0; }
    bool wasDeleted(size_t entry) const { return isOpen(entry); }

    /// How unlike the base the files are, counting each passage about the same however much it changed.
    size_t distance() const;
    /// The same in words, which is slower.
    size_t wordDistance(const Snapshot& graph) const;
    /// Whether the files, this base and the other's base have three different names or texts for some passage.
    bool isThreeWayWith(const PassageMatch& other) const;

private:
    /// 0 leaves the passage out.
    using Key = std::function<uint64_t(const PassageHashes&, uint64_t file)>;

    bool isOpen(size_t entry) const;
    bool isUnpaired(size_t piece) const { return m_baseOf[piece] == noIndex && m_incoming.entries[piece].hasContent(); }
    void pair(size_t piece, size_t entry);
    void pairBy(const Key& key, bool mustBeUnique = false, const std::function<bool(size_t piece)>& isEligible = {});
    void pairAll();
    void findCoveredFiles();

    const StorySource& m_story;
    const SourceRecord& m_incoming;
    const SourceRecord& m_base;
    std::vector<Index> m_baseOf; // by piece
    std::vector<bool> m_isTaken; // by entry
    std::vector<bool> m_isCovered;
};

/// The record that the files most likely came from; null if there are none.
const SourceRecord* likeliestBase(const Snapshot& graph, const StorySource& story, const SourceRecord& incoming,
                                  std::span<const SourceRecord> records);

} // namespace skein
