#include "ui/canvas/density_layer.h"

#include "storage/parallel.h"

#include <bit>

namespace skein {
namespace {

constexpr double mostPixels = 1.7e6;
constexpr double inkBudget = 7e6; // pixels of line for one picture

float stepsOf(Point from, Point to)
{
    return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) + 4;
}

/// The length up to which every line is drawn. A longer one is drawn with a chance in inverse proportion
/// to its length, and heavier to make up, so that each costs no more than this on average.
float longestAlwaysDrawn(const std::vector<float>& sampledSteps, double linesPerSample)
{
    float limit = 8192;
    for (; limit > 0.05F; limit *= 0.8F) {
        double cost = 0;
        for (const float steps : sampledSteps)
            cost += std::min(steps, limit);
        if (cost * linesPerSample <= inkBudget)
            break;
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

std::vector<std::vector<DensityLayer::Stroke>>
DensityLayer::collect(const Projection& projection, std::span<const SceneEdge> edges, bool passingOnly) const
{
    const Point limit{float(m_size.width()) - 1.01F, float(m_size.height()) - 1.01F};
    const auto strokeOf = [&](const SceneEdge& edge, Stroke& stroke) {
        const ScreenNode& from = projection.nodes[edge.from];
        const ScreenNode& to = projection.nodes[edge.to];
        if (from.outside & to.outside || (passingOnly && (from.isVisible || to.isVisible)))
            return false;
        const Point half{0.5F, 0.5F};
        stroke = {from.at * m_ratio - half, to.at * m_ratio - half, 1, edge.version & 1 ? from.colour : to.colour};
        // A long edge has no more ink than a short one, or a few would veil all the rest.
        stroke.amount = 1 / (1 + stepsOf(stroke.from, stroke.to) / (60 * m_ratio));
        return clipToSize(stroke.from, stroke.to, limit);
    };

    const size_t stride = edges.size() / 8192 + 1;
    std::vector<float> sampledSteps;
    for (size_t at = 0; at < edges.size(); at += stride) {
        if (Stroke stroke{}; strokeOf(edges[at], stroke))
            sampledSteps.push_back(stepsOf(stroke.from, stroke.to));
    }
    const float longest = longestAlwaysDrawn(sampledSteps, double(stride));

    constexpr size_t sliceSize = 32768;
    std::vector<std::vector<Stroke>> slices(sliceCount(edges.size(), sliceSize));
    parallelSlices(edges.size(), sliceSize, [&](size_t begin, size_t end) {
        std::vector<Stroke> strokes;
        strokes.reserve(end - begin);
        Stroke stroke{};
        for (const SceneEdge& edge : edges.subspan(begin, end - begin)) {
            if (!strokeOf(edge, stroke))
                continue;
            const float excess = std::max(stepsOf(stroke.from, stroke.to) / longest, 1.0F);
            if (float(scramble(edge.from, edge.to) >> 40) * excess >= 0x1p24F)
                continue;
            stroke.amount *= excess * (projection.emphasisOf(edge) == Emphasis::Dimmed ? 0.08F : 1);
            strokes.push_back(stroke);
        }
        slices[begin / sliceSize] = std::move(strokes);
    });
    return slices;
}

void DensityLayer::draw(const Stroke& stroke, const Ink& hue, int firstRow, int endRow)
{
    Point from = stroke.from;
    Point to = stroke.to;
    if (from.y > to.y)
        std::swap(from, to);
    if (to.y + 1 <= float(firstRow) || from.y >= float(endRow))
        return;
    const Point change = to - from;
    const bool steep = change.y > std::abs(change.x);
    const int steps = int(std::max(change.y, std::abs(change.x))) + 1;
    const Point step = change * (1 / float(steps));
    const float amount = stroke.amount * std::max(step.length(), 0.5F);
    const auto stepAtRow = [&](int row) {
        return int(std::clamp((float(row) - from.y) / std::max(step.y, 1e-6F), -1.0F, float(steps)));
    };
    const ptrdiff_t width = m_size.width();
    const auto add = [&](int x, int y, float share) {
        if (y < firstRow || y >= endRow)
            return;
        Ink& ink = m_ink[size_t(y * width + x)];
        for (size_t channel = 0; channel < 4; ++channel)
            ink.channels[channel] += hue.channels[channel] * share;
    };
    for (int at = std::max(stepAtRow(firstRow - 1) - 1, 0), end = std::min(stepAtRow(endRow) + 2, steps); at < end;
         ++at) {
        const Point point = from + step * (float(at) + 0.5F);
        const int x = int(steep ? point.x : point.x + 0.5F);
        const int y = int(steep ? point.y + 0.5F : point.y);
        const float second = amount * (steep ? point.x - float(x) : point.y - float(y));
        add(x, y, amount - second);
        add(x + steep, y + !steep, second);
    }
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

    // Bands of rows that fit the processor's cache, each drawn by one thread.
    constexpr size_t bandRows = 32;
    const auto slices = collect(projection, edges, passingOnly);
    using Bands = std::vector<std::vector<const Stroke*>>;
    std::vector<Bands> bandsOfSlices(slices.size(), Bands(sliceCount(size_t(m_size.height()), bandRows)));
    parallelTasks(slices.size(), [&](size_t slice, size_t) {
        for (const Stroke& stroke : slices[slice]) {
            const auto [top, bottom] = std::minmax(stroke.from.y, stroke.to.y);
            for (size_t band = size_t(top) / bandRows; band <= size_t(bottom + 1) / bandRows; ++band)
                bandsOfSlices[slice][band].push_back(&stroke);
        }
    });
    parallelSlices(size_t(m_size.height()), bandRows, [&](size_t firstRow, size_t endRow) {
        std::fill_n(&m_ink[firstRow * size_t(m_size.width())], (endRow - firstRow) * size_t(m_size.width()), Ink{});
        for (const Bands& bands : bandsOfSlices) {
            for (const Stroke* stroke : bands[firstRow / bandRows])
                draw(*stroke, hues[stroke->colour], int(firstRow), int(endRow));
        }
    });
    return toneMapped(view.colours.background, strength);
}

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
                QRgb& pixel = pixels[ptrdiff_t(y) * width + x];
                const auto blend = [&](uint32_t mask) {
                    return (((pixel & mask) * (256 - cover) + (colour & mask) * cover) >> 8) & mask;
                };
                pixel = 0xff000000 | blend(0xff00ff) | blend(0xff00);
            }
        }
    }
}

} // namespace skein
