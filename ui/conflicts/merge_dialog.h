#pragma once

#include "model/history/conflicts.h"
#include "ui/widgets/form_dialog.h"

class QLabel;
class QPlainTextEdit;

namespace skein {

/// For each field that two versions differ in: take either, or write something else.
class MergeDialog : public FormDialog {
    Q_OBJECT

public:
    MergeDialog(QWidget* parent, SnapshotPtr graph, const Conflict& conflict,
                const std::function<void(const Fields&)>& accept);

private:
    struct Choice {
        Name field;
        std::optional<Value> value;
        QPlainTextEdit* editor;
    };

    void addChoice(QVBoxLayout& layout, Name field, const std::array<Record, 2>& sides);
    void take(Choice& choice, const std::optional<Value>& value) const;
    Result<Fields> merged() const;
    void validate();

    SnapshotPtr m_graph;
    ElementRef m_element;
    Fields m_merged;
    std::vector<Choice> m_choices;
    QLabel* m_problem;
};

} // namespace skein
