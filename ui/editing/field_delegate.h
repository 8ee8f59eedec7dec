#pragma once

#include "model/editing/graph_edits.h"

#include <QStyledItemDelegate>

namespace skein {

/// Edits a field in a cell of a table or list, as the kind that it has. Long values open a dialog instead.
class FieldDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    /// The elements and the field that a cell stands for.
    using TargetOf = std::function<std::pair<Selection, Name>(const QModelIndex&)>;

    FieldDelegate(Document& document, TargetOf targetOf, QObject* parent);

    bool isEditing() const { return m_editor != nullptr; }
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void destroyEditor(QWidget* editor, const QModelIndex& index) const override;
    /// Does nothing, so that a colleague's change never replaces half-typed text.
    void setEditorData(QWidget*, const QModelIndex&) const override {}
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

signals:
    void editingChanged(bool isEditing) const;

private:
    Document& m_document;
    TargetOf m_targetOf;
    mutable FieldEdit m_edit;
    mutable QString m_originalText;
    mutable QWidget* m_editor = nullptr;
};

/// Like setField(), but a passage is renamed along with the links to it.
void commitField(Document& document, const FieldEdit& edit, QWidget* parent);
/// Parses `text` as the field's kind and sets it. A mistake is shown over `parent`.
void setFieldFromText(Document& document, FieldEdit edit, const QString& text, QWidget* parent);

} // namespace skein
