#pragma once

#include "model/editing/graph_edits.h"
#include "ui/widgets/form_dialog.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace skein {

/// Edits one property of one or many elements: its name, its kind and its value.
class PropertyDialog : public FormDialog {
    Q_OBJECT

public:
    /// With an empty `field` it adds one.
    PropertyDialog(QWidget* parent, Document& document, const Selection& elements, Name field);

private:
    ValueKind kind() const;
    QString text() const;
    void setText(const QString& text);
    void followKind();
    Result<FieldEdit> edit() const;
    void validate();

    FieldEdit m_original;
    bool m_valuesDiffer = false;
    QString m_originalText;
    QLineEdit* m_name;
    QComboBox* m_kind;
    QLineEdit* m_line;
    QPlainTextEdit* m_lines;
    QComboBox* m_flag;
    QWidget* m_shownEditor = nullptr;
    QLabel* m_problem;
};

/// The value that all of the elements have for a field. `differs` is set if they have none in common, or are
/// too many to look at.
std::optional<Value> commonValue(const Snapshot& graph, const Selection& elements, Name field, bool& differs);

} // namespace skein
