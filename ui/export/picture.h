#pragma once

#include "model/export/private_fields.h"
#include "ui/drawing/projection.h"

#include <QImage>

class QPagedPaintDevice;

namespace skein {

constexpr int largestPictureSide = 12'000;

/// What to make a picture of.
struct PictureRequest {
    SnapshotPtr graph;
    PlacementPtr placement;
    DiffPtr diff;
    Redaction redaction;
    View view; // as on the screen; for a fitted picture, the camera gives only the largest size
    std::optional<Selection> part = {};
    bool isFitted = false;
    bool isCropped = false; // a fitted picture then shrinks around a small graph
    QString title = {};
    bool hasLegend = true;
};

/// The screen's scene with a title and a legend, for any medium. Any thread.
class Picture {
public:
    explicit Picture(const PictureRequest& request);

    static bool suits(const QString& path);

    /// In logical pixels, with the title.
    QSizeF size() const;

    QImage image(double pixelRatio) const;
    /// As large as fits on one page.
    Status print(QPagedPaintDevice& paper) const;
    /// PNG, SVG or PDF, by the extension. An existing file is replaced only by a whole new one.
    Status save(const QString& path, ProgressSpan progress = {}) const;

private:
    double titleHeight() const;
    void paint(QPainter& painter, double pixelRatio) const;
    QByteArray svg() const;
    QByteArray pdf() const;

    ScenePtr m_scene;
    View m_view;
    QString m_title;
};

} // namespace skein
