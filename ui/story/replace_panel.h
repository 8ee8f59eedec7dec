#pragma once

#include "model/document.h"
#include "model/story/writing/text_search.h"
#include "ui/widgets/dock_panel.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/lazy_list.h"

class QCheckBox;

namespace skein {

/// Find and replace in the text of every passage.
class ReplacePanel : public DockPanel {
    Q_OBJECT

public:
    explicit ReplacePanel(Document& document);

signals:
    void placeChosen(const skein::Story& story, skein::Index passage, skein::TextSpan span);

private:
    struct Found {
        StoryPtr story;
        TextSearch search;
        std::vector<TextSearch::Match> matches = {};
        size_t passages = 0;
    };

    TextSearch wanted() const;
    void refresh();
    void present(std::shared_ptr<const Found> found);
    void goTo(size_t row);
    void replaceOne();
    void replaceAll();

    Document& m_document;
    std::shared_ptr<const Found> m_found;
    std::optional<std::pair<Index, size_t>> m_replacedUpTo; // a passage and a byte, after which the next match is
    QLineEdit* m_sought;
    QLineEdit* m_replacement;
    QCheckBox* m_matchesCase;
    QCheckBox* m_isWholeWords;
    QCheckBox* m_includesMarkup;
    QPushButton* m_replaceOne;
    QPushButton* m_replaceAll;
    QLabel* m_count;
    LazyList* m_list;
    EmptyState* m_emptyState;
    Job m_job;
};

} // namespace skein
