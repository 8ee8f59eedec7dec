#pragma once

#include "ui/action_registry.h"
#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/two_line_list.h"

namespace skein {

/// What the window shows while no graph is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(const ActionRegistry& actions, QWidget* parent = nullptr);

signals:
    void openRequested(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listRecent();

    TwoLineList* m_recent;
    QLabel* m_noRecent;
};

} // namespace skein
