#include "ui/drawing/density_layer.h"

#include "storage/parallel.h"

#include <bit>

namespace skein {
namespace {

constexpr double mostPixels = 1.7e6;
constexpr double inkBudget = 7e6; // pixels of line for one picture

constexpr float mostStrokes = 4e5F; // on the screen, where more would only fall on one another
constexpr size_t bandRows = 32;     // what fits the processor's cache, for one thread to draw

float stepsOf(Point from, Point to)
{
    return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) + 4;
}

/// The length up to which every line is drawn. A longer one is drawn with a chance in inverse proportion
/// to its length, and heavier to make up, so that each costs no more than this on average.
float longestAlwaysDrawn(const std::vector<float>& sampledSteps, double linesPerSample)
{
    float limit = 8192;
    while (limit > 0.05F) {
        double cost = 0;
        for (const float steps : sampledSteps)
            cost += std::min(steps, limit);
        if (cost * linesPerSample <= inkBudget)
            break;
        limit *= 0.8F;
    }
    return limit;
}

/// A logarithmic scale from a float's own bits, 16 steps to a doubling, from 2^-10.
constexpr size_t levelCount = 512;
constexpr uint32_t lowestLevelBits = (127 - 10) << 4;

size_t levelOf(float amount)
{
    const uint32_t bits = std::bit_cast<uint32_t>(amount) >> 19;
    return std::clamp<size_t>(bits, lowestLevelBits, lowestLevelBits + levelCount - 1) - lowestLevelBits;
}

float amountAt(size_t level)
{
    return std::bit_cast<float>(uint32_t(level + lowestLevelBits) << 19);
}

} // namespace

void DensityLayer::collect(const Projection& projection, std::span<const SceneEdge> edges, bool passingOnly)
{
    const auto isInView = [&](const SceneEdge& edge, Point& start, Point& stop) {
        const ScreenNode& from = projection.nodes[edge.from];
        const ScreenNode& to = projection.nodes[edge.to];
        std::tie(start, stop) = std::pair(from.at, to.at);
        return !(from.outside & to.outside) && !(passingOnly && (from.isVisible || to.isVisible)) &&
               fitToImage(start, stop, m_size, m_ratio);
    };

    const size_t stride = edges.size() / 8192 + 1;
    std::vector<float> sampledSteps;
    for (size_t at = 0; at < edges.size(); at += stride) {
        if (Point from, to; isInView(edges[at], from, to))
            sampledSteps.push_back(stepsOf(from, to));
    }
    const float longest = longestAlwaysDrawn(sampledSteps, double(stride));
    const float crowding =
        projection.view.isForExport ? 1 : std::max(float(sampledSteps.size() * stride) / mostStrokes, 1.0F);

    constexpr size_t sliceSize = 32768;
    m_slices.resize(sliceCount(edges.size(), sliceSize));
    parallelSlices(edges.size(), sliceSize, [&](size_t begin, size_t end) {
        Bands& bands = m_slices[begin / sliceSize];
        bands.resize(sliceCount(size_t(m_size.height()), bandRows));
        for (std::vector<Stroke>& band : bands) {
            // Or each band would keep the room for the most that any pan has brought it.
            if (band.capacity() > 4 * band.size())
                band.shrink_to_fit();
            band.clear();
        }
        for (const SceneEdge& edge : edges.subspan(begin, end - begin)) {
            const float lot = float(uint32_t(scramble(edge.from, edge.to) >> 40)) * 0x1p-24F;
            Point start;
            Point stop;
            if (lot * crowding >= 1 || !isInView(edge, start, stop))
                continue;
            const float excess = std::max(stepsOf(start, stop) / longest, crowding);
            if (lot * excess >= 1)
                continue;
            const ScreenNode& from = projection.nodes[edge.from];
            const ScreenNode& to = projection.nodes[edge.to];
            const PixelLine line = PixelLine::between(start, stop);
            // A long edge has no more ink than a short one, or a few would veil all the rest.
            const float thinning = 1 + stepsOf(from.at * m_ratio, to.at * m_ratio) / (60 * m_ratio);
            const float amount =
                excess * std::max((stop - start).length(), 0.5F) / (thinning * float(line.end - line.first));
            const Stroke stroke{line, projection.emphasisOf(edge) == Emphasis::Dimmed ? amount * 0.08F : amount,
                                (edge.version & 1 ? from : to).colour};
            const auto [top, bottom] = line.rows();
            for (size_t band = size_t(top) / bandRows; band <= size_t(bottom) / bandRows; ++band)
                bands[band].push_back(stroke);
        }
    });
}

QImage DensityLayer::toneMapped(const QColor& background, float strength) const
{
    std::array<size_t, levelCount> pixelsAt{};
    size_t inked = 0;
    for (size_t pixel = 0; pixel < m_ink.size(); pixel += 23) {
        if (const float amount = m_ink[pixel].channels[3]; amount > 0) {
            ++pixelsAt[levelOf(amount)];
            ++inked;
        }
    }
    const auto amountBelowShare = [&](double share) {
        size_t level = 0;
        for (size_t seen = pixelsAt[0]; level + 1 < levelCount && double(seen) < share * double(inked);)
            seen += pixelsAt[++level];
        return amountAt(level);
    };
    const float knee = std::max(amountBelowShare(0.5) * 1.2F, 0.12F);
    const float densest = std::max(amountBelowShare(0.998), knee * 24);
    std::array<float, levelCount> opacity{};
    for (size_t level = 1; level < levelCount; ++level)
        opacity[level] = strength * std::min(std::log1p(amountAt(level) / knee) / std::log1p(densest / knee), 1.0F);

    QImage image(m_size, QImage::Format_RGB32);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const std::array<float, 3> paper{float(background.red()), float(background.green()), float(background.blue())};
    parallelSlices(m_ink.size(), 65536, [&](size_t begin, size_t end) {
        for (size_t pixel = begin; pixel < end; ++pixel) {
            const auto& ink = m_ink[pixel].channels;
            const float cover = opacity[levelOf(ink[3])];
            const float scale = cover / (ink[3] + 1e-9F);
            const auto channel = [&](size_t which) { return int(paper[which] * (1 - cover) + ink[which] * scale); };
            pixels[pixel] = qRgb(channel(0), channel(1), channel(2));
        }
    });
    return image;
}

QImage DensityLayer::paint(const Projection& projection, std::span<const SceneEdge> edges, float strength,
                           bool passingOnly)
{
    const View& view = projection.view;
    const QSizeF size = view.camera.size;
    // A picture for print takes the time that its size needs.
    const double pixels = view.isForExport ? 32e6 : mostPixels;
    m_ratio = float(std::min(view.pixelRatio, std::sqrt(pixels / (size.width() * size.height()))));
    m_size = (size * m_ratio).toSize().expandedTo({2, 2});
    m_ink.resize(size_t(m_size.width()) * size_t(m_size.height()));
    std::vector<Ink> hues(projection.scene.colourCount());
    for (size_t hue = 0; hue < hues.size(); ++hue) {
        const QColor colour = passingOnly ? view.colours.edge : projection.scene.colour(hue, view.colours);
        hues[hue].channels = {float(colour.red()), float(colour.green()), float(colour.blue()), 1};
    }

    collect(projection, edges, passingOnly);
    parallelSlices(size_t(m_size.height()), bandRows, [&](size_t firstRow, size_t endRow) {
        std::fill_n(&m_ink[firstRow * size_t(m_size.width())], (endRow - firstRow) * size_t(m_size.width()), Ink{});
        for (const Bands& bands : m_slices) {
            for (const Stroke stroke : bands[firstRow / bandRows]) {
                const Ink hue = Ink{}.plus(hues[stroke.colour], stroke.amount);
                stroke.line.walk(m_size.width(), int(firstRow), int(endRow),
                                 [hue, ink = m_ink.data()](ptrdiff_t pixel, float share) {
                                     ink[pixel] = ink[pixel].plus(hue, share);
                                 });
            }
        }
    });
    return toneMapped(view.colours.background, strength);
}

} // namespace skein
