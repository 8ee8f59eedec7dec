#include "ui/action_registry.h"

#include "ui/icons.h"

#include <QMenu>
#include <QMenuBar>

#include <QActionGroup>
#include <QRegularExpression>
#include <map>

namespace skein {

namespace {

std::vector<std::pair<QString, QString>> menuTitles()
{
    return {
        {"file/", QObject::tr("&File")},       {"edit/", QObject::tr("&Edit")},     {"view/", QObject::tr("&View")},
        {"explore/", QObject::tr("E&xplore")}, {"layout/", QObject::tr("&Layout")}, {"story/", QObject::tr("Stor&y")},
        {"store/", QObject::tr("&Store")},     {"window/", QObject::tr("&Window")}, {"help/", QObject::tr("&Help")}};
}

/// Features choose their letters apart, and so do translators. Of two that want one, the earlier keeps it.
void shareOutMnemonics(const QMenu& menu)
{
    QSet<QChar> taken;
    const auto claim = [&](QChar letter) {
        const qsizetype before = taken.size();
        return letter.isLetter() && (taken << letter.toLower()).size() > before;
    };
    static const QRegularExpression mark("^((?:[^&]|&&)*+)&(.)");
    QList<QAction*> lacking;
    for (QAction* action : menu.actions()) {
        const QRegularExpressionMatch wish = mark.match(action->text());
        if (action->isVisible() && !(wish.hasMatch() && claim(wish.captured(2).front())))
            lacking << action;
    }
    for (QAction* action : lacking) {
        QString text = action->text().replace(mark, "\\1\\2");
        if (const auto free = std::find_if(text.cbegin(), text.cend(), claim); free != text.cend())
            text.insert(free - text.cbegin(), u'&');
        action->setText(text);
    }
}

} // namespace

ActionRegistry::ActionRegistry(QWidget& window) : m_window(window) {}

QAction* ActionRegistry::add(ActionSpec spec)
{
    auto* action = new QAction(spec.text, &m_window);
    action->setObjectName(spec.id);
    action->setShortcuts(spec.keys);
    action->setCheckable(bool(spec.checked));
    if (!spec.oneOf.isEmpty()) {
        auto* choices = findChild<QActionGroup*>(spec.oneOf);
        action->setActionGroup(choices ? choices : new QActionGroup(this));
        action->actionGroup()->setObjectName(spec.oneOf);
    }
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
    std::multimap<std::pair<ptrdiff_t, QString>, QAction*> inOrder;
    const auto menus = menuTitles();
    for (const auto& [spec, action] : m_actions) {
        const auto menu =
            std::ranges::find_if(menus, [&place = spec.menu](const auto& one) { return place.startsWith(one.first); });
        inOrder.emplace(std::pair(menu - menus.begin(), spec.menu.section(u' ', 0, 0)), action);
    }
    std::vector<QAction*> actions;
    actions.reserve(inOrder.size());
    for (const auto& entry : inOrder)
        actions.push_back(entry.second);
    return actions;
}

void ActionRegistry::buildMenus(QMenuBar& bar) const
{
    for (const auto& [prefix, title] : menuTitles()) {
        std::map<QString, QList<QAction*>> groups;
        for (const auto& [spec, action] : m_actions) {
            for (const QString& group : spec.menu.split(u' ')) {
                if (group.startsWith(prefix))
                    groups[group] << action;
            }
        }
        QMenu* menu = bar.addMenu(title);
        connect(menu, &QMenu::aboutToShow, menu, [menu] { shareOutMnemonics(*menu); });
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
        action->setVisible(!spec.suitsStore || spec.suitsStore());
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
