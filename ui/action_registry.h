#pragma once

#include <QAction>
#include <QKeySequence>

#include <functional>
#include <vector>

class QMenu;
class QMenuBar;

namespace skein {

struct ActionSpec {
    QString id;
    QString text;
    QString menu = {}; // menus and their groups, such as "file/10 story/90"; groups go by their numbers
    QString icon = {};
    QList<QKeySequence> keys = {};
    std::function<bool()> enabled = {};
    std::function<bool()> checked = {};
    QString oneOf = {};                    // names the choices that exclude one another
    std::function<QString()> label = {};   // where the text depends on the moment
    std::function<bool()> suitsStore = {}; // hidden if not
    std::function<void()> run = {};
};

/// Every command of one window. Menus, the toolbar and the palette all read it.
class ActionRegistry : public QObject {
    Q_OBJECT

public:
    explicit ActionRegistry(QWidget& window);

    QAction* add(ActionSpec spec);
    QAction* operator[](const QString& id) const;
    std::vector<QAction*> all() const;

    void buildMenus(QMenuBar& bar) const;
    /// Adds those of `ids` that are enabled; an empty id is a separator.
    void fill(QMenu& menu, const QStringList& ids) const;
    /// Asks every action again whether it is enabled and checked.
    void refresh();

private:
    QWidget& m_window;
    std::vector<std::pair<ActionSpec, QAction*>> m_actions;
};

/// Users' text for a menu or button, where an ampersand would otherwise vanish.
QString withoutMnemonics(QString text);

} // namespace skein
