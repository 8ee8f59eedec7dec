#include "ui/action_registry.h"

#include "ui/icons.h"

#include <QMenu>
#include <QMenuBar>

#include <map>

namespace skein {

ActionRegistry::ActionRegistry(QWidget& window) : m_window(window) {}

QAction* ActionRegistry::add(ActionSpec spec)
{
    auto* action = new QAction(spec.text, &m_window);
    action->setObjectName(spec.id);
    action->setShortcuts(spec.keys);
    action->setCheckable(bool(spec.checked));
    if (!spec.icon.isEmpty())
        action->setIcon(icon(spec.icon));
    action->setIconVisibleInMenu(!spec.checked);
    if (!spec.keys.isEmpty())
        action->setToolTip(
            QStringLiteral("%1 (%2)").arg(action->toolTip(), spec.keys.first().toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, [this, run = spec.run] {
        run();
        refresh();
    });
    m_window.addAction(action);
    m_actions.emplace_back(std::move(spec), action);
    return action;
}

QAction* ActionRegistry::operator[](const QString& id) const
{
    const auto found =
        std::find_if(m_actions.begin(), m_actions.end(), [&](const auto& entry) { return entry.first.id == id; });
    if (found == m_actions.end())
        qFatal("No action has the id %s", qPrintable(id));
    return found->second;
}

std::vector<QAction*> ActionRegistry::all() const
{
    std::vector<QAction*> actions;
    actions.reserve(m_actions.size());
    for (const auto& entry : m_actions)
        actions.push_back(entry.second);
    return actions;
}

void ActionRegistry::buildMenus(QMenuBar& bar) const
{
    const std::initializer_list<std::pair<const char*, QString>> menus = {
        {"file/", tr("&File")},       {"edit/", tr("&Edit")},     {"view/", tr("&View")},
        {"explore/", tr("E&xplore")}, {"layout/", tr("&Layout")}, {"story/", tr("Stor&y")},
        {"store/", tr("&Store")},     {"window/", tr("&Window")}, {"help/", tr("&Help")}};
    for (const auto& [prefix, title] : menus) {
        std::map<QString, QList<QAction*>> groups;
        for (const auto& [spec, action] : m_actions) {
            if (spec.menu.startsWith(QLatin1String(prefix)))
                groups[spec.menu] << action;
        }
        QMenu* menu = groups.empty() ? nullptr : bar.addMenu(title);
        for (const auto& group : groups) {
            menu->addSeparator();
            menu->addActions(group.second);
        }
    }
}

void ActionRegistry::fill(QMenu& menu, const QStringList& ids) const
{
    for (const QString& id : ids) {
        if (id.isEmpty())
            menu.addSeparator();
        else if (QAction* action = (*this)[id]; action->isEnabled())
            menu.addAction(action);
    }
}

void ActionRegistry::refresh()
{
    for (const auto& [spec, action] : m_actions) {
        action->setEnabled(!spec.enabled || spec.enabled());
        if (spec.checked)
            action->setChecked(spec.checked());
        if (spec.label) {
            action->setText(spec.label());
            action->setToolTip("<p style='white-space:pre'>" + action->iconText().toHtmlEscaped());
        }
    }
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', QLatin1String("&&"));
}

} // namespace skein
