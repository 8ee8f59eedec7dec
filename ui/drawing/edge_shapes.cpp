#include "ui/drawing/edge_shapes.h"
#include "model/table/exact_sum.h"
#include "ui/drawing/pixel_painting.h"

#include <absl/container/flat_hash_map.h>

#include <numbers>

namespace skein {
namespace {

constexpr size_t mostFanned = 8;

Qt::PenStyle lineStyleFor(Standing standing)
{
    return standing == Standing::Suspected   ? Qt::DashLine
           : standing == Standing::Disproved ? Qt::DotLine
                                             : Qt::SolidLine;
}

double lengthOf(QPointF vector)
{
    return std::hypot(vector.x(), vector.y());
}

QPointF unit(QPointF vector)
{
    return vector / std::max(lengthOf(vector), 1e-9);
}

QPolygonF loopLine(QPointF centre, double radius, size_t rank)
{
    // A circle that crosses the rim at right angles.
    const double loop = std::max(radius * 0.7, 4.0) + double(rank) * std::clamp(radius * 0.45, 1.5, 6.0);
    const double towards = -std::numbers::pi / 4;
    const QPointF middle = centre + QPointF(std::cos(towards), std::sin(towards)) * std::hypot(radius, loop);
    const double sweep = std::numbers::pi - std::atan2(radius, loop);
    QPolygonF line;
    constexpr int steps = 24;
    for (int step = 0; step <= steps; ++step) {
        const double angle = towards + sweep * (2.0 * step / steps - 1);
        line << middle + QPointF(std::cos(angle), std::sin(angle)) * loop;
    }
    return line;
}

QPolygonF loopAt(const Projection& projection, Index node, size_t rank)
{
    const QPointF centre = projection.nodes[node].position();
    const double radius = projection.radius(node);
    // A card's is around its corner.
    return projection.scene.nodes[node].isCard ? loopLine(centre + QPointF(radius, -radius) * 0.62, radius * 0.4, rank)
                                               : loopLine(centre, radius, rank);
}

/// `lane` counts sideways from the straight line, the same way for both directions.
QPolygonF lineOf(const Projection& projection, const SceneEdge& edge, double lane)
{
    const QPointF from = projection.nodes[edge.from].position();
    const QPointF to = projection.nodes[edge.to].position();
    const double length = lengthOf(to - from);
    const QPointF along = unit(edge.from < edge.to ? to - from : from - to);
    const QPointF bend = (from + to) / 2 + QPointF(-along.y(), along.x()) * lane * std::clamp(length * 0.22, 4.0, 52.0);
    const QPointF start = from + unit(bend - from) * std::min(projection.radius(edge.from), length / 2);
    const QPointF end = to + unit(bend - to) * std::min(projection.radius(edge.to) + 1, length / 2);
    if (lane == 0)
        return QPolygonF({start, end});
    QPolygonF line;
    const int steps = length < 60 ? 6 : 16;
    for (int step = 0; step <= steps; ++step) {
        const double t = double(step) / steps;
        line << start * (1 - t) * (1 - t) + bend * 2 * t * (1 - t) + end * t * t;
    }
    return line;
}

void paintArrow(QPainter& painter, QPointF tip, QPointF behind, double size)
{
    const QPointF back = unit(behind - tip) * size;
    const QPointF side(-back.y() * 0.38, back.x() * 0.38);
    const std::array<QPointF, 3> corners{tip, tip + back + side, tip + back - side};
    painter.drawConvexPolygon(corners.data(), int(corners.size()));
}

void paintLine(QPainter& painter, const QPolygonF& line, QSizeF viewport)
{
    if (line.size() > 2) {
        painter.drawPolyline(line);
        return;
    }
    Point from{float(line[0].x()), float(line[0].y())};
    Point to{float(line[1].x()), float(line[1].y())};
    if (clipToSize(from, to, {float(viewport.width()), float(viewport.height())}))
        painter.drawLine(QPointF(from.x, from.y), QPointF(to.x, to.y));
}

} // namespace

QPointF EdgeShape::middle() const
{
    return (line[line.size() / 2] + line[(line.size() - 1) / 2]) / 2;
}

double EdgeShape::distanceTo(QPointF point) const
{
    double nearest = HUGE_VAL;
    for (qsizetype at = 1; at < line.size(); ++at) {
        const QPointF along = line[at] - line[at - 1];
        const double share =
            QPointF::dotProduct(point - line[at - 1], along) / (QPointF::dotProduct(along, along) + 1e-9);
        const QPointF offset = line[at - 1] + along * std::clamp(share, 0.0, 1.0) - point;
        nearest = std::min(nearest, QPointF::dotProduct(offset, offset));
    }
    return std::sqrt(nearest);
}

std::optional<std::vector<EdgeShape>> shapeEdges(const Projection& projection, std::span<const SceneEdge> edges,
                                                 size_t most, CardRouter& router)
{
    struct Pair {
        size_t count = 0;
        size_t drawn = 0;
        size_t bundle = 0;
        ExactSum sum = {};
    };
    absl::flat_hash_map<std::pair<Index, Index>, Pair> pairs;
    // Money that goes one way is never added to what comes back.
    const Name summed = projection.scene.style.summed;
    const auto endsOf = [&](const SceneEdge& edge) {
        const bool isOneWay = !summed.isEmpty() && !projection.scene.versionOf(edge).undirected;
        return isOneWay || edge.from < edge.to ? std::pair(edge.from, edge.to) : std::pair(edge.to, edge.from);
    };
    for (const SceneEdge& edge : edges) {
        ++pairs[endsOf(edge)].count;
        if (pairs.size() > most)
            return std::nullopt;
    }
    // Fans help only while there is room for them.
    const size_t fanLimit =
        projection.scene.isStory() || !summed.isEmpty() || (pairs.size() > 600 && edges.size() > 2 * pairs.size())
            ? 1
            : mostFanned;

    std::vector<EdgeShape> shapes;
    for (const SceneEdge& edge : edges) {
        const auto [from, to] = endsOf(edge);
        Pair& pair = pairs[{from, to}];
        const bool isBundled = pair.count > fanLimit;
        const size_t rank = pair.drawn++;
        if (!isBundled || rank == 0) {
            pair.bundle = shapes.size();
            const bool facesAnother = !summed.isEmpty() && pairs.contains({to, from});
            const double lane = facesAnother ? (from < to ? 0.8 : -0.8)
                                : isBundled  ? 0
                                             : double(rank) - double(pair.count - 1) / 2;
            shapes.push_back({edge.from == edge.to         ? loopAt(projection, edge.from, rank)
                              : projection.scene.isStory() ? router.lineFor(projection, edge)
                                                           : lineOf(projection, edge, lane),
                              edge, isBundled ? pair.count : 1, Emphasis::Dimmed});
        }
        EdgeShape& shape = shapes[pair.bundle];
        shape.emphasis = std::max(shape.emphasis, projection.emphasisOf(edge));
        shape.mark = std::max(shape.mark, projection.scene.markOf(edge));
        const ContentView content = projection.scene.versionOf(edge).content();
        const auto own = projection.scene.edgeColours.find(projection.scene.versionOf(edge).element);
        const auto colour = own == projection.scene.edgeColours.end() ? std::nullopt : std::optional(own->second);
        shape.colour = !isBundled || rank == 0 || shape.colour == colour ? colour : std::nullopt;
        shape.standing = std::min(shape.standing, standingOf(content));
        if (!summed.isEmpty()) {
            pair.sum.add(content.find(summed).value_or(ValueView()));
            shape.total = pair.drawn == pair.count ? pair.sum.text() : QString();
        }
        bool& points = edge.from == shape.edge.from ? shape.pointsForward : shape.pointsBack;
        points = points || !projection.scene.versionOf(edge).undirected;
    }
    std::stable_sort(shapes.begin(), shapes.end(),
                     [](const auto& a, const auto& b) { return a.emphasis < b.emphasis; });
    return shapes;
}

void paintEdges(QPainter& painter, QImage* image, const Projection& projection, const std::vector<EdgeShape>& shapes)
{
    const View& view = projection.view;
    const auto lit = size_t(std::count_if(shapes.begin(), shapes.end(),
                                          [](const auto& shape) { return shape.emphasis != Emphasis::Dimmed; }));
    const double usualAlpha =
        std::clamp((projection.scene.isStory() ? 16 : 9) / std::sqrt(double(shapes.size())), 0.16, 0.8);
    const double litAlpha = std::clamp(14 / std::sqrt(double(lit) + 1), 0.25, 0.9);
    for (const EdgeShape& shape : shapes) {
        const Emphasis emphasis = shape.emphasis;
        const double weight = projection.scene.isStory() ? 0 : std::log10(double(shape.count));
        const bool hasOwn = shape.colour && emphasis != Emphasis::Dimmed;
        const QColor colour =
            shape.mark != Mark::None         ? view.colours.groups[colourOfMark(shape.mark)]
            : emphasis == Emphasis::Selected ? view.colours.accent
            : hasOwn ? withAlpha(view.colours.legible(shape.colour.value_or(0)), usualAlpha * 1.2)
            : emphasis == Emphasis::Neighbour && projection.scene.isStory() && projection.view.selection.size() == 1
                ? view.colours.accent
            : emphasis == Emphasis::Neighbour ? withAlpha(mixed(view.colours.edge, view.colours.text, 0.4), litAlpha)
            : emphasis == Emphasis::Normal    ? withAlpha(view.colours.edge, usualAlpha * (0.8 + weight * weight / 2))
                                              : withAlpha(view.colours.edge, usualAlpha * 0.3);
        // Lines wider than a pixel cost QPainter ten times as much.
        const bool isBackdrop = projection.scene.isStory() && emphasis <= Emphasis::Normal;
        const bool isFine = (isBackdrop || (emphasis == Emphasis::Dimmed ? shapes.size() : lit) > 400) && image;
        const double width = emphasis == Emphasis::Selected ? (shape.mark == Mark::None ? 2.4 : 3.6)
                             : shape.mark != Mark::None     ? 2
                                                            : 1.1 + (shapes.size() > 400 ? 0 : weight * 1.5);
        const QColor ink = isFine ? withAlpha(colour, colour.alphaF() * view.pixelRatio) : colour;
        const Qt::PenStyle style = projection.scene.diff ? lineStyleOf(shape.mark) : lineStyleFor(shape.standing);
        if (isFine && style == Qt::SolidLine) {
            paintHairline(*image, shape.line, ink);
        } else {
            painter.setPen(QPen(ink, isFine ? 0 : width, style, Qt::FlatCap, Qt::BevelJoin));
            painter.setBrush(Qt::NoBrush);
            paintLine(painter, shape.line, view.camera.size);
        }

        const double size = std::min(projection.radius(shape.edge.to) * 0.5 + 3.5, 9.0) + (isFine ? 0 : width - 1);
        const bool hasRoom = shape.line.size() > 2 || lengthOf(shape.line[1] - shape.line[0]) > 1.5 * size;
        if (emphasis == Emphasis::Dimmed || !hasRoom || projection.radius(shape.edge.to) < (lit > 400 ? 5 : 2.5))
            continue;
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(colour, colour.alphaF() * 1.3));
        const qsizetype inward = shape.edge.from == shape.edge.to ? 2 : 1;
        if (shape.pointsForward && projection.nodes[shape.edge.to].isVisible)
            paintArrow(painter, shape.line.last(), shape.line[shape.line.size() - 1 - inward], size);
        if (shape.pointsBack && projection.nodes[shape.edge.from].isVisible)
            paintArrow(painter, shape.line.first(), shape.line[inward], size);
    }
}

} // namespace skein
