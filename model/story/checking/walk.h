#pragma once

#include "model/selection.h"
#include "model/story/story.h"

#include <QString>

namespace skein {

/// One way on from a passage.
struct WalkChoice {
    enum class Way { Open, Back, Return, Broken, Computed, External };

    Way way = Way::Open;
    LinkKind kind = LinkKind::Choice;
    Index target = noIndex;
    QString label = {};
    QString destination = {}; // the name, expression or address
    QString condition = {};   // as written; it is never evaluated

    bool canBeTaken() const { return way <= Way::Return; }
};

/// A passage as a player would meet it, with the passages that it embeds.
struct WalkPage {
    struct Run {
        QString text;
        std::optional<size_t> choice = {};
        bool isMarkup = false;
    };

    std::vector<Run> runs;
    std::vector<WalkChoice> choices;
};

/// A reading of a story from choice to choice. It changes nothing.
class Walkthrough {
public:
    void startAt(Index passage) { m_steps = {{passage}}; }
    void stop() { m_steps.clear(); }
    void take(const WalkChoice& choice);
    void goBack();
    void restart() { m_steps.resize(std::min<size_t>(m_steps.size(), 1)); }
    /// Goes back to before the first passage that the story no longer has.
    void fitTo(const Story& story);

    size_t length() const { return m_steps.size(); }
    /// noIndex before it has started.
    Index current() const { return m_steps.empty() ? noIndex : m_steps.back().passage; }
    std::vector<Index> route() const;
    /// It takes time in proportion to the page, whose length is bounded.
    WalkPage page(const Story& story) const;

private:
    struct Step {
        Index passage;
        size_t caller = SIZE_MAX; // the step that a detour comes back to
    };

    std::vector<Step> m_steps;
};

/// The passages, and the links from each to the next.
Selection selectionAlong(const Story& story, std::span<const Index> route);
/// A Yarn node's "when:" lines as one condition.
QString groupConditionOf(const Story& story, Index passage);

} // namespace skein
