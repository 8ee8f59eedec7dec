#pragma once

#include "tests/support/sandbox.h"

namespace skein::test {

struct WrittenPassage {
    std::string name; // and its id
    std::string text = {};
    std::string tag = {};
};

/// A story that starts at its first passage, with its cards in a row and the edges that its text implies.
ChangeSet writtenStory(const std::string& format, const std::vector<WrittenPassage>& passages);
/// Replaces a passage's text, as an edit in the window would, and publishes.
void rewritePassage(Store& store, const char* id, const std::string& text);
/// The edges by the names of their nodes, sorted: "Hall>Yard Hall>Yard".
QString arrowsIn(const Snapshot& graph);
/// Of the live passage of that name; "(none)" if there is none.
QString textNamed(const SnapshotPtr& graph, const char* name);

} // namespace skein::test
