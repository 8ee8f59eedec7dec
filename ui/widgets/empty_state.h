#pragma once

#include "ui/widgets/plain_widgets.h"

namespace skein {

/// Stands where content would be, and says what to do.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    explicit EmptyState(QWidget* parent = nullptr);

    void present(const QString& iconName, const QString& title, const QString& advice, const QString& button = {},
                 std::function<void()> run = {});
    QSize sizeHint() const override { return {440, heightForWidth(440)}; }

private:
    QToolButton* m_picture;
    QLabel* m_title;
    QLabel* m_advice;
    QPushButton* m_button;
    std::function<void()> m_run;
};

} // namespace skein
