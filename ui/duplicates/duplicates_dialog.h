#pragma once

#include "model/document.h"
#include "model/duplicates/merging.h"
#include "model/duplicates/suggestions.h"
#include "ui/action_registry.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/lazy_list.h"
#include "ui/widgets/text_table.h"
#include <QBoxLayout>
#include <QTabBar>

namespace skein {

/// Suggested duplicates, merges made and pairs kept apart, each shown side by side.
class DuplicatesDialog : public QDialog {
    Q_OBJECT

public:
    enum class Page { Suggested, Merged, KeptApart };

    DuplicatesDialog(QWidget& window, const ActionRegistry& actions, Document& document, Page page);

private:
    struct Pair {
        Index first;
        Index second;        // noIndex for a merged node
        size_t position = 0; // among the suggestions or the merges
    };
    struct Listing {
        Suggestions suggestions;
        std::vector<MergedNode> merged = {};
        std::vector<Pair> pairs = {};

        static Result<Listing> of(const SnapshotPtr& graph, Page page, ProgressSpan progress);
        QString secondName(const Pair& pair) const;
        QString reasons(const Pair& pair) const;
    };

    Page page() const;
    void addChoice(Page page, const QString& text, const char* key, const std::function<void(const Pair&)>& choose);
    void look();
    void present(std::optional<size_t> row);
    void compare();
    /// Takes the pairs that a choice has settled off the list at once, since looking again can take a while.
    void dropCurrent(Index mergedAway = noIndex);

    Document& m_document;
    QTabBar* m_tabs;
    LazyList* m_list = new LazyList("duplicatePairs", tr("Pairs"));
    QLabel* m_reasons = wrappedLabel();
    TextTable* m_sides = new TextTable("duplicateSides", tr("The two side by side"));
    QLabel* m_advice = wrappedLabel({}, "faint");
    QWidget* m_content = new QWidget;
    EmptyState* m_emptyState = new EmptyState;
    QHBoxLayout* m_buttons;
    std::vector<std::pair<Page, QPushButton*>> m_choices;
    std::shared_ptr<Listing> m_listing;
    Job m_job;
    Job m_comparingJob;
};

void addDuplicateActions(QWidget& window, ActionRegistry& actions, Document& document);

} // namespace skein
