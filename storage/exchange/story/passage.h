#pragma once

#include "storage/saved_view.h"

namespace skein {

/// A passage is a node with this label. Its title is keys::name().
Name passageLabel();
bool isPassage(ContentView content);

namespace keys {
Name text();
Name tags();     // a list of texts
Name position(); // of its card's top left corner as "x,y", in Twine's units
Name ending();   // true if the story is meant to stop here
Name entry();    // true if the game may start here, as it does at the start
} // namespace keys

std::string_view passageText(ContentView content);
std::vector<std::string_view> passageTags(ContentView content);
std::optional<Spot> passagePosition(ContentView content);
Value positionValue(Spot corner);

/// What a store says of its story as a whole. A store holds at most one story.
struct StoryFacts {
    static constexpr std::string_view key = "story"; // of the store property

    std::string title = {};
    std::string format = {};        // "Harlowe", "SugarCube", "Chapbook", "Yarn" and so on; empty if unknown
    std::optional<Uuid> start = {}; // a passage
    Content others = {};            // the IFID, and whatever else its files said

    /// Nothing unless the store holds a story.
    static std::optional<StoryFacts> of(const Snapshot& graph);
    void addTo(ChangeSet& changes) const;
};

bool holdsStory(const Snapshot& graph);

} // namespace skein
