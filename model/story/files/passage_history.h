#pragma once

#include "model/story/files/source_record.h"

namespace skein {

/// A text's pairs of neighbouring words, for telling how much two texts share.
class WordPairs {
public:
    explicit WordPairs(std::string_view text);

    /// Sorted hashes, no two alike.
    const std::vector<uint64_t>& all() const { return m_pairs; }
    WordPairs without(const WordPairs& other) const;
    size_t sharedWith(const WordPairs& other) const { return m_pairs.size() - without(other).m_pairs.size(); }
    size_t distanceTo(const WordPairs& other) const
    {
        return m_pairs.size() + other.m_pairs.size() - 2 * sharedWith(other);
    }

private:
    std::vector<uint64_t> m_pairs;
};

/// Every state that a passage has had in the store, or in a file that was merged into it.
class PassageHistory {
public:
    PassageHistory(const Snapshot& graph, ElementRef passage, StorySyntax syntax);

    /// The first state whose part has that hash; null if this device lacks it.
    const Content* find(PassagePart part, uint64_t hash) const;
    /// Whether the part was as in `later` at some time after it was as in `earlier`.
    bool cameTo(PassagePart part, uint64_t later, const std::optional<PassageHashes>& earlier) const;
    /// The text that `edited` was evidently written over, having nearly all that it added to `base`.
    std::optional<std::string_view> sourceOf(std::string_view edited, std::string_view base) const;

private:
    std::vector<std::pair<PassageHashes, Content>> m_states; // oldest first
};

} // namespace skein
