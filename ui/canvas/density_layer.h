#pragma once

#include "ui/canvas/projection.h"

#include <QImage>

namespace skein {

/// Draws too many edges to tell apart as ink that builds up, then maps it so that the densest place is
/// still a colour rather than black. The work is bounded: past a budget, long edges are sampled.
/// One thread at a time; it keeps its buffer between pictures.
class DensityLayer {
public:
    /// `strength` is how dark the densest place gets, up to 1. The image may be coarser than the view.
    QImage paint(const Projection& projection, std::span<const SceneEdge> edges, float strength, bool passingOnly);

private:
    struct alignas(16) Ink {
        std::array<float, 4> channels; // red, green and blue times the amount, then the amount
    };
    struct Stroke {
        Point from;
        Point to;
        float amount;
        uint8_t colour;
    };

    std::vector<std::vector<Stroke>> collect(const Projection& projection, std::span<const SceneEdge> edges,
                                             bool passingOnly) const;
    void draw(const Stroke& stroke, const Ink& hue, int firstRow, int endRow);
    QImage toneMapped(const QColor& background, float strength) const;

    std::vector<Ink> m_ink;
    QSize m_size;
    float m_ratio = 1;
};

/// Small discs straight into an image, far faster than QPainter draws them.
void paintDots(QImage& image, const Projection& projection, std::span<const Index> nodes);

} // namespace skein
