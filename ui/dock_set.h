#pragma once

#include "ui/action_registry.h"

#include <QDockWidget>
#include <QMainWindow>

namespace skein {

/// The panels around the canvas. They remember their places, and are put away while no graph is open.
class DockSet : public QObject {
    Q_OBJECT

public:
    struct Panel {
        QString id;
        QString title;
        QString icon;
        QKeySequence key;
        QWidget* widget;
        Qt::DockWidgetArea area;
        bool isShownAtFirst = true;
        std::function<bool()> suitsStore = [] { return true; };
    };

    DockSet(QMainWindow& window, ActionRegistry& actions);

    /// Panels in one area become tabs. Each gets the action "show.<id>".
    QDockWidget* add(const Panel& panel);
    void reveal(const QString& id, bool takesFocus = true);
    /// Call it whenever the store changes.
    void setActive(bool active);
    void save() const;
    void resetPlaces();

private:
    void showOnlySuitable();

    QMainWindow& m_window;
    ActionRegistry& m_actions;
    std::vector<std::pair<Panel, QDockWidget*>> m_docks;
    bool m_isActive = false;
    QSet<QString> m_unsuited;
};

} // namespace skein
