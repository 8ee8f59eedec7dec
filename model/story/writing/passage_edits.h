#pragma once

#include "model/document.h"
#include "model/story/story.h"

namespace skein {

/// The edits that a writer makes to a story outside the text pane. Each is one named step.

using StoryEdit = std::function<Result<ChangeSet>(const Story&)>;
/// Like Document::edit(), with the story as it is at the moment of writing.
void editStory(Document& document, const QString& name, const StoryEdit& edit, const Document::Done& done = {});

/// Why an edit of a passage that is no longer there is refused.
Error passageIsGone();

/// A story of one passage.
ChangeSet newStory(const std::string& title, const std::string& format);

/// Fails unless a passage could be given that name.
Status checkNewName(const Story& story, std::string_view name);
/// The new passage becomes the selection. `centre` is on the canvas; a link to it is added to `linkedFrom`.
void addPassage(Document& document, const QString& name, std::optional<Point> centre, Index linkedFrom = noIndex);
/// For a link that is already there. The card goes below that of `source`.
void createLinkedPassage(Document& document, const QString& name, Index source, const Document::Done& done = {});
/// Adds a link to the text of `from`. Its edge becomes the selection.
void linkPassages(Document& document, Index from, Index to);
/// Takes the links that the selected edges stand for out of the text, and with `reverses` adds one the other way for
/// each. Without it, links to or from a selected passage stay. Returns the edges that stand for no link.
Result<std::vector<Index>> takeOutLinks(ChangeSet& changes, const Story& story, const Selection& selection,
                                        bool reverses);
/// A pasted passage's content, under a name that is not among `names`, to which it is added.
Content withFreeName(ContentView content, std::set<std::string>& names);

void markStart(Document& document, Index passage);
/// `mark` is keys::entry() or keys::ending().
void markPassages(Document& document, const Selection& passages, Name mark, bool isSet);
/// Tags are separated by spaces.
void setTags(Document& document, Index passage, const QString& tags);

} // namespace skein
