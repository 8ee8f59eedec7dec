#include "ui/editing/name_editor.h"

#include <QKeyEvent>

namespace skein {

NameEditor::NameEditor(QWidget& over, QPointF centre, const QString& text, const QString& hint,
                       std::function<void(const QString&)> accept)
    : QLineEdit(&over), m_accept(std::move(accept))
{
    setObjectName("nameEditor");
    setMaxLength(std::numeric_limits<int>::max());
    setText(text);
    setPlaceholderText(hint);
    setAccessibleName(hint);
    resize(200, sizeHint().height());
    move(std::clamp(int(centre.x()) - width() / 2, 0, std::max(over.width() - width(), 0)),
         std::clamp(int(centre.y()) - height() / 2, 0, std::max(over.height() - height(), 0)));
    selectAll();
    show();
    setFocus();
}

void NameEditor::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        finish(event->key() != Qt::Key_Escape);
    else
        QLineEdit::keyPressEvent(event);
    event->accept();
}

void NameEditor::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        finish(true);
}

void NameEditor::finish(bool accepts)
{
    const auto accept = std::exchange(m_accept, {});
    if (!accept)
        return;
    if (hasFocus())
        parentWidget()->setFocus();
    hide();
    deleteLater();
    if (accepts && isModified() && !text().trimmed().isEmpty())
        accept(text().trimmed());
}

} // namespace skein
