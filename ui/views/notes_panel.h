#pragma once

#include "model/document.h"

#include <QPlainTextEdit>

namespace skein {

/// The notes of the view on show, saved after a pause in typing.
class NotesPanel : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit NotesPanel(Document& document);

    /// Without waiting for the pause.
    void save();

protected:
    void focusOutEvent(QFocusEvent* event) override;

private:
    void present();

    Document& m_document;
    ViewId m_view;
    QString m_saved; // what the typing started from
    bool m_isSaving = false;
    QTimer m_timer;
};

} // namespace skein
