#pragma once

#include "ui/action_registry.h"

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace skein {

/// Runs any command by a few letters of its name.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    CommandPalette(const ActionRegistry& actions, QWidget* parent);

private:
    void filter();
    void runCurrent();

    std::vector<QAction*> m_actions;
    QLineEdit* m_field;
    QTreeWidget* m_list;
};

} // namespace skein
