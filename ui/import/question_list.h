#pragma once

#include <QWidget>
#include <functional>
#include <optional>

namespace skein {

/// Questions that only the user can answer, each with its answers side by side or one under another.
class QuestionList : public QWidget {
    Q_OBJECT

public:
    struct Question {
        QString text;
        QStringList answers;
        std::optional<int> chosen;
        std::function<void(int)> choose;
    };

    QuestionList(const char* name, Qt::Orientation answers);

    /// Hidden while there are none.
    void ask(const std::vector<Question>& questions);

private:
    Qt::Orientation m_orientation;
    QStringList m_asked;
    QWidget* m_content = nullptr;
};

} // namespace skein
