#pragma once

#include "model/story/story.h"

namespace skein {

struct StoryFinding {
    /// In the order in which they are listed.
    enum class Code : uint8_t {
        BrokenLink,
        DuplicateName,
        NoStart,
        Unreachable,
        Loop,
        DeadEnd,
        UnsetVariable,
        ComputedJump
    };

    Code code;
    Index passage = noIndex;
    TextSpan span = {};       // in its text, where the finding has a place
    std::string subject = {}; // the missing name, the variable or the expression
    /// All the passages of a loop or of one name; for a broken link, one whose name differs only in case or spaces.
    std::vector<Index> others = {};
    size_t line = 0; // of `span`, from 1; 0 without one

    /// A computed jump is only listed.
    bool isFault() const { return code != Code::ComputedJump; }
    /// As the command line spells it.
    std::string_view codeName() const;
};

/// What is wrong with a story. Immutable.
struct StoryChecks {
    StoryPtr story;
    std::vector<StoryFinding> findings = {}; // by code, then by name
    size_t computedJumps = 0;

    static StoryChecks of(StoryPtr story);
    size_t faultCount() const { return findings.size() - computedJumps; }

    QString titleOf(const StoryFinding& finding) const;
    /// One sentence that names the passage.
    QString messageOf(const StoryFinding& finding) const;
    QString adviceOn(const StoryFinding& finding) const;
};

} // namespace skein
