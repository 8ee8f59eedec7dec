#pragma once

#include "model/history/diff.h"
#include "model/story/story.h"

namespace skein {

/// What differs between two states of a story, as a writer would put it, and what follows from that. Immutable.
struct StoryDiff {
    /// In the order in which they are listed.
    enum class Topic { CutOff, Broken, Changed, Added, Removed, Reconnected, Details, Other, Moved };

    struct Item {
        Topic topic;
        ElementRef element = {}; // none for the heading of a topic
        QString detail = {};
        Index cut = noIndex; // for a passage that was cut off
    };
    /// Where routes that there were now stop.
    struct Cut {
        Index target;
        std::vector<Index> sources; // passages that are still reached and linked to it; none if it was an entry
    };

    /// Texts that `known` has are not read again.
    static std::shared_ptr<const StoryDiff> of(DiffPtr diff, const Story* known = nullptr);

    size_t count(Topic topic) const { return m_counts[size_t(topic)]; }
    /// "39 changed, 2 added, 5 cut off".
    QString summary() const;
    QString titleOf(const Item& item) const;
    /// A sentence for each removed link, or other cause.
    QStringList causesOf(const Cut& cut) const;
    /// The passages that an item is about, for the map.
    std::vector<Index> nodesOf(const Item& item) const;
    /// HTML in which users' text is only text.
    QString describe(const Item& item) const;

    DiffPtr diff;
    StoryPtr before;
    StoryPtr after;
    std::vector<Item> items; // by topic, each under its heading
    std::vector<Cut> cuts;

private:
    void findCutOff();
    void findLinkChanges();
    void sortElements();
    void findDetails();
    void addHeadings();

    std::array<size_t, size_t(Topic::Moved) + 1> m_counts{};
};
using StoryDiffPtr = std::shared_ptr<const StoryDiff>;

} // namespace skein
