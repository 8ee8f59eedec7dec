#include "ui/dock_set.h"

#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QSettings>
#include <QToolBar>

namespace skein {
namespace {

constexpr int dockStateVersion = 2;

QWidget* titleBarFor(QDockWidget& dock)
{
    auto* bar = new QWidget(&dock);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 3, 4, 1);
    row->addWidget(plainLabel(dock.windowTitle(), "panel"), 1);
    QToolButton* close = iconButton("closePanel", "close", QObject::tr("Close this panel"), [&dock] { dock.close(); });
    close->setIconSize({12, 12});
    close->setFocusPolicy(Qt::NoFocus);
    row->addWidget(close);
    return bar;
}

/// Qt counts a tab behind another as visible. Hiding its panel lets that stop working, and keeps the Tab key out of it.
QWidget* holderFor(QDockWidget& dock, QWidget& panel)
{
    auto* holder = new QWidget(&dock); // since each change of parent styles the whole panel again
    (new QVBoxLayout(holder))->addWidget(&panel);
    holder->layout()->setContentsMargins({});
    QSizePolicy policy = panel.sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    panel.setSizePolicy(policy);
    panel.hide();
    // Not by the signal's argument, which is false in a minimised window too: the panel would lose the focus.
    QObject::connect(&dock, &QDockWidget::visibilityChanged, &panel, [&dock, &panel] {
        panel.setVisible(dock.isVisible() && (dock.isFloating() || dock.geometry().right() >= 0));
    });
    return holder;
}

} // namespace

DockSet::DockSet(QMainWindow& window, ActionRegistry& actions) : m_window(window), m_actions(actions)
{
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window.setDocumentMode(true);
    actions.add({.id = "window.reset",
                 .text = tr("&Reset the Panels"),
                 .menu = "window/20",
                 .enabled = [this] { return m_isActive; },
                 .run = [this] { resetPlaces(); }});
}

QDockWidget* DockSet::add(const Panel& panel)
{
    auto* dock = new QDockWidget(QString(panel.title).remove(u'&'), &m_window);
    dock->setObjectName("dock." + panel.id);
    dock->setWidget(holderFor(*dock, *panel.widget));
    dock->setTitleBarWidget(titleBarFor(*dock));
    m_window.addDockWidget(panel.area, dock);
    dock->hide();
    m_docks.emplace_back(panel, dock);
    m_actions.add({.id = "show." + panel.id,
                   .text = panel.title,
                   .menu = "window/10",
                   .icon = panel.icon,
                   .keys = panel.key.isEmpty() ? QList<QKeySequence>() : QList{panel.key},
                   .enabled = [this] { return m_isActive; },
                   .suitsStore = panel.suitsStore,
                   .run = [this, id = panel.id] { reveal(id); }});
    return dock;
}

void DockSet::reveal(const QString& id, bool takesFocus)
{
    for (const auto& [panel, dock] : m_docks) {
        if (panel.id != id)
            continue;
        dock->show();
        dock->raise();
        if (!takesFocus)
            return;
        dock->activateWindow();
        panel.widget->setFocus();
        if (auto* field = qobject_cast<QLineEdit*>(panel.widget->focusProxy()))
            field->selectAll();
    }
}

void DockSet::setActive(bool active)
{
    if (active == m_isActive) {
        showOnlySuitable();
        return;
    }
    save();
    m_isActive = active;
    if (!active) {
        for (const auto& entry : m_docks)
            entry.second->hide();
    } else if (!m_window.restoreState(QSettings().value("panels").toByteArray(), dockStateVersion)) {
        resetPlaces();
    }
    for (QToolBar* bar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        bar->setVisible(active);
    showOnlySuitable();
}

void DockSet::showOnlySuitable()
{
    for (const auto& [panel, dock] : m_docks) {
        if (!panel.suitsStore()) {
            m_unsuited.insert(panel.id);
            dock->hide();
        } else if (m_unsuited.remove(panel.id) && panel.isShownAtFirst) {
            dock->show();
        }
    }
}

void DockSet::save() const
{
    if (m_isActive)
        QSettings().setValue("panels", m_window.saveState(dockStateVersion));
}

void DockSet::resetPlaces()
{
    std::map<Qt::DockWidgetArea, QDockWidget*> firstIn;
    for (const auto& [panel, dock] : m_docks) {
        dock->setFloating(false);
        m_window.addDockWidget(panel.area, dock);
        if (const auto [first, isFirst] = firstIn.try_emplace(panel.area, dock); !isFirst)
            m_window.tabifyDockWidget(first->second, dock);
        dock->setVisible(panel.isShownAtFirst && panel.suitsStore());
    }
    for (const auto& [area, dock] : firstIn) {
        dock->raise();
        if (area == Qt::BottomDockWidgetArea)
            m_window.resizeDocks({dock}, {m_window.height() * 26 / 100}, Qt::Vertical);
        else
            m_window.resizeDocks({dock}, {area == Qt::LeftDockWidgetArea ? 270 : 310}, Qt::Horizontal);
    }
}

} // namespace skein
