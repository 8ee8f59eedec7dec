#pragma once

#include <QLineEdit>
#include <functional>

namespace skein {

/// A line of text typed in place over another widget. Enter or a click elsewhere accepts it, and Esc drops it.
class NameEditor : public QLineEdit {
    Q_OBJECT

public:
    NameEditor(QWidget& over, QPointF centre, const QString& text, const QString& hint,
               std::function<void(const QString&)> accept);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void finish(bool accepts);

    std::function<void(const QString&)> m_accept;
};

} // namespace skein
