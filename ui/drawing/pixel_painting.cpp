#include "ui/drawing/pixel_painting.h"

#include "ui/drawing/pixel_line.h"

namespace skein {

namespace {

/// `cover` goes up to 256.
inline void blendPixel(QRgb& pixel, QRgb colour, uint32_t cover)
{
    const auto blend = [&](uint32_t mask) {
        return (((pixel & mask) * (256 - cover) + (colour & mask) * cover) >> 8) & mask;
    };
    pixel = 0xff000000 | blend(0xff00ff) | blend(0xff00);
}

} // namespace

void paintDots(QImage& image, const Projection& projection, std::span<const Index> nodes)
{
    const auto ratio = float(projection.view.pixelRatio);
    std::vector<std::array<QRgb, 2>> colours(projection.scene.colourCount());
    for (size_t number = 0; number < colours.size(); ++number) {
        const auto hue = uint8_t(number);
        // A shade apart from the edges' ink, so that dots show on top of it.
        const QColor& text = projection.view.colours.text;
        colours[hue] = {mixed(projection.colourOf({{}, hue, Emphasis::Normal}), text, 0.16).rgb(),
                        projection.colourOf({{}, hue, Emphasis::Dimmed}).rgb()};
    }
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const int width = image.width();
    const int height = image.height();
    for (auto index = nodes.rbegin(); index != nodes.rend(); ++index) {
        const ScreenNode& node = projection.nodes[*index];
        const Point centre = node.at * ratio - Point{0.5F, 0.5F};
        const float reach = float(projection.radius(*index)) * ratio + 0.5F;
        const QRgb colour = colours[node.colour][node.emphasis == Emphasis::Dimmed];
        const int left = std::max(int(centre.x - reach + 1), 0);
        const int right = std::min(int(centre.x + reach), width - 1);
        for (int y = std::max(int(centre.y - reach + 1), 0); y <= std::min(int(centre.y + reach), height - 1); ++y) {
            for (int x = left; x <= right; ++x) {
                const auto cover =
                    uint32_t(std::clamp(reach - (Point{float(x), float(y)} - centre).length(), 0.0F, 1.0F) * 230);
                blendPixel(pixels[ptrdiff_t(y) * width + x], colour, cover);
            }
        }
    }
}

void paintHairline(QImage& image, const QPolygonF& line, const QColor& colour)
{
    const auto add = [pixels = reinterpret_cast<QRgb*>(image.bits()), rgb = colour.rgb(), full = colour.alphaF() * 256](
                         ptrdiff_t pixel, float share) { blendPixel(pixels[pixel], rgb, uint32_t(int(share * full))); };
    for (qsizetype at = 1; at < line.size(); ++at) {
        Point from{float(line[at - 1].x()), float(line[at - 1].y())};
        Point to{float(line[at].x()), float(line[at].y())};
        if (fitToImage(from, to, image.size(), float(image.devicePixelRatio())))
            PixelLine::between(from, to).walk(image.width(), 0, image.height(), add);
    }
}

} // namespace skein
