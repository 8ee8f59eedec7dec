#pragma once

#include "model/story/story.h"

#include <map>

namespace skein {

/// Changes to some passages of a story, gathered so that each is written once.
class Redraft {
public:
    explicit Redraft(const Story& story) : m_story(story) {}

    /// `span` is of the text as the story has it. Of two that overlap, the first in the text counts.
    void replace(Index passage, TextSpan span, std::string text);
    /// Takes a link out and leaves its words.
    void unlink(Index passage, const Link& link);
    /// Adds a link on a line of its own at the end.
    Status appendLink(Index passage, std::string_view target);
    void set(Index passage, Name key, std::optional<Value> value);

    std::string textOf(Index passage) const;
    void addTo(ChangeSet& changes) const;

private:
    struct Changes {
        std::map<std::pair<uint32_t, uint32_t>, std::string> replacements;
        std::string appended;
        std::vector<std::pair<Name, std::optional<Value>>> fields;
    };

    const Story& m_story;
    std::map<Index, Changes> m_changes;
};

} // namespace skein
