#pragma once

#include "model/export/outgoing_graph.h"
#include "ui/canvas/canvas_view.h"
#include "ui/export/picture.h"

class QButtonGroup;

namespace skein {

enum class Scope { View, Selection, Everything };

/// What a window showed at one moment, from which any thread can cut a picture or an excerpt.
struct Outlook {
    static Outlook of(const Document& document, const CanvasView& canvas);

    bool has(Scope scope) const;
    bool canBeDrawn() const { return frame != nullptr; }
    /// It takes time in proportion to the graph.
    Excerpt excerpt(Scope scope, const Redaction& redaction) const;
    PictureRequest picture(Scope scope, const Redaction& redaction) const;

    SnapshotPtr graph;
    PlacementPtr placement;
    FramePtr frame;
    View view;
};

/// The view, the selection or everything.
class ScopeChooser : public QWidget {
    Q_OBJECT

public:
    explicit ScopeChooser(const Outlook& outlook);

    Scope scope() const;
    /// Unless the user has chosen, or something worth exporting is selected.
    void suggest(Scope scope);

signals:
    void changed();

private:
    QButtonGroup* m_buttons;
    bool m_isSettled;
};

} // namespace skein
