#pragma once

#include "model/document.h"
#include "ui/action_registry.h"
#include "ui/canvas/canvas_input.h"

namespace skein {

/// The Edit menu: undo, adding, connecting, renaming, deleting and the clipboard.
class EditActions : public QObject {
    Q_OBJECT

public:
    EditActions(ActionRegistry& actions, Document& document, CanvasView& canvas, CanvasInput& input);

private:
    void addUndoActions(ActionRegistry& actions);
    void addElementActions(ActionRegistry& actions);
    void addClipboardActions(ActionRegistry& actions);
    QPointF pointerOrMiddle() const;
    void askForNode(QPointF at, Index connectedFrom);
    void rename(std::optional<QPointF> at);
    void relabel();
    void askToDelete();
    void copy(bool cuts);
    void paste();

    Document& m_document;
    CanvasView& m_canvas;
    Job m_job;
};

} // namespace skein
