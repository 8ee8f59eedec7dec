#pragma once

#include "ui/canvas/canvas_input.h"
#include "ui/dock_set.h"
#include "ui/stores/store_opener.h"
#include "ui/stores/upkeep.h"
#include "ui/widgets/banner_stack.h"

#include <QMainWindow>

class QStackedWidget;

namespace skein {

/// Puts the document, the canvas and the panels together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    void openPaths(const QStringList& paths) { m_opener.openPaths(paths); }
    Document& document() { return m_document; }
    const ActionRegistry& commands() const { return m_actions; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void addPanels();
    void addHistoryAndHealthPanels();
    void addWindowActions();
    QToolBar* addToolBar();
    void showContextMenu(QPoint globalPosition);

    void followStore();

    Document m_document;
    TeamWatch m_team{m_document};
    ActionRegistry m_actions{*this};
    BannerStack* m_banners;
    StoreOpener m_opener;
    DockSet m_docks{*this, m_actions};
    Upkeep m_upkeep{*this, m_actions, m_document, m_opener};
    QStackedWidget* m_pages;
    CanvasView* m_canvas;
    CanvasInput* m_input;
    QElapsedTimer m_sinceLayoutStart;
    QElapsedTimer m_sinceEdit;
    bool m_hasPainted = false;
};

} // namespace skein
