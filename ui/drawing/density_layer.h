#pragma once

#include "ui/drawing/pixel_line.h"

#include <QImage>

namespace skein {

/// Draws too many edges to tell apart as ink that builds up, then maps it so that the densest place is
/// still a colour rather than black. The work is bounded: past a budget edges are sampled, the long ones most.
/// One thread at a time; it keeps its buffers between pictures.
class DensityLayer {
public:
    /// `strength` is how dark the densest place gets, up to 1. The image may be coarser than the view.
    QImage paint(const Projection& projection, std::span<const SceneEdge> edges, float strength, bool passingOnly);

private:
    struct alignas(16) Ink {
        std::array<float, 4> channels; // red, green and blue times the amount, then the amount

        Ink plus(Ink other, float share) const
        {
            for (size_t channel = 0; channel < 4; ++channel)
                other.channels[channel] = channels[channel] + other.channels[channel] * share;
            return other;
        }
    };
    struct Stroke {
        PixelLine line;
        float amount; // for each step

        uint8_t colour;
    };

    using Bands = std::vector<std::vector<Stroke>>;

    void collect(const Projection& projection, std::span<const SceneEdge> edges, bool passingOnly);
    QImage toneMapped(const QColor& background, float strength) const;

    std::vector<Bands> m_slices; // of the edges, each with its strokes in every band that they touch
    std::vector<Ink> m_ink;
    QSize m_size;
    float m_ratio = 1;
};

} // namespace skein
