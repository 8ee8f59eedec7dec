#pragma once

#include "model/document.h"
#include "model/story/checking/walk.h"
#include "ui/widgets/dock_panel.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/two_line_list.h"

class QCheckBox;
class QTextBrowser;

namespace skein {

/// Reads a story from any passage, choice by choice, and lights the route on the map.
class WalkPanel : public DockPanel {
    Q_OBJECT

public:
    explicit WalkPanel(Document& document);

    /// At the selected passage, or else at the story's start.
    void startAtSelection();

private:
    const Story& story() const;
    Index selectedPassage() const;
    void take(size_t choice);
    void showStep();
    void present();
    void presentText();
    void presentChoices();
    void refreshButtons();

    Document& m_document;
    Walkthrough m_walk;
    WalkPage m_page;
    QToolButton* m_back;
    QToolButton* m_restart;
    QPushButton* m_fromHere;
    QCheckBox* m_showsMarkup;
    QLabel* m_title;
    QLabel* m_trail;
    QTextBrowser* m_text;
    QString m_html;
    TwoLineList* m_choices;
    QLabel* m_note;
    QWidget* m_content;
    EmptyState* m_emptyState;
};

} // namespace skein
