#pragma once

#include "model/history/diff.h"
#include "model/job.h"

#include <QImage>
#include <QWidget>

namespace skein {

/// A small graph, drawn as the canvas would draw it.
class GraphSketch : public QWidget {
    Q_OBJECT

public:
    explicit GraphSketch(const char* name);

    /// Draws the graph after the change; with `marksChanges`, as a comparison. Null clears it.
    void present(const DiffPtr& change, bool marksChanges);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void draw();

    DiffPtr m_change;
    bool m_marksChanges = false;
    QImage m_image;
    Job m_job;
};

} // namespace skein
