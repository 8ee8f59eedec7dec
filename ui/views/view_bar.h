#pragma once

#include "model/document.h"
#include "ui/action_registry.h"

#include <QFrame>

class QLabel;
class QTabBar;
class QToolButton;

namespace skein {

/// Above the canvas: back and forward, a tab for each view, and how much of the view is shown.
class ViewBar : public QFrame {
    Q_OBJECT

public:
    ViewBar(Document& document, ActionRegistry& actions);

private:
    void presentTabs();
    void presentState();

    Document& m_document;
    QTabBar* m_tabs;
    QLabel* m_state;
    QToolButton* m_add;
    QToolButton* m_showAll;
};

} // namespace skein
