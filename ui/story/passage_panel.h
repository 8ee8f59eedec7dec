#pragma once

#include "model/story/story_watch.h"
#include "model/story/writing/passage_draft.h"
#include "ui/story/passage_text_edit.h"
#include "ui/widgets/dock_panel.h"
#include "ui/widgets/empty_state.h"

namespace skein {

/// Where a passage is written. It shows the one selected last, or the one that a selected arrow starts from.
class PassagePanel : public DockPanel {
    Q_OBJECT

public:
    PassagePanel(Document& document, const TeamWatch& team);

    PassageDraft& draft() { return m_draft; }
    /// Selects the passage, and some of its text as `story` has it.
    void showPlace(const Story& story, Index passage, TextSpan span);

signals:

    void writingBegins();

private:
    QLayout* makeHeading();
    void followSelection();
    void present();
    void presentMarks();
    void presentLinks(bool afterTyping);
    void follow(const QString& name);

    Document& m_document;
    StoryWatch& m_watch;
    PassageDraft m_draft;
    Index m_node = noIndex;
    Index m_loaded = noIndex;
    bool m_isCode = false;
    Index m_edgeToShow = noIndex;
    std::vector<std::pair<Index, LinkKind>> m_arrows;
    QWidget* m_body;
    EmptyState* m_emptyState;
    QLineEdit* m_name;
    QLineEdit* m_tags;
    QToolButton* m_start = nullptr;
    QToolButton* m_entry = nullptr;
    QToolButton* m_ending = nullptr;
    PassageTextEdit* m_text;
    QPushButton* m_create;
    QString m_missing;
    QLabel* m_words;
};

} // namespace skein
