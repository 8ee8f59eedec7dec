#include "ui/drawing/card_routes.h"

namespace skein {

namespace {

constexpr float routeCell = 128;
constexpr float routeStep = 64;
constexpr float widestClearance = 11; // Twine's grid leaves 25 between cards

int64_t routeCellOf(float coordinate)
{
    return int64_t(std::floor(coordinate / routeCell));
}

float largerSide(Point vector)
{
    return std::max(std::abs(vector.x), std::abs(vector.y));
}

bool crossesSquare(Point from, Point to, Point centre, float reach)
{
    const Point half = (to - from) * 0.5F;
    const Point away = from + half - centre;
    return std::abs(away.x) < reach + std::abs(half.x) && std::abs(away.y) < reach + std::abs(half.y) &&
           std::abs(half.x * away.y - half.y * away.x) < reach * (std::abs(half.x) + std::abs(half.y));
}

/// The shortest way by the squares' corners. Empty if they shut it.
std::vector<Point> shortestWayPast(Point from, Point to, const std::vector<Point>& squares, float reach)
{
    std::vector<Point> stops{from, to};
    for (const Point centre : squares) {
        for (const Point corner : {Point{-1, -1}, Point{1, -1}, Point{1, 1}, Point{-1, 1}})
            stops.push_back(centre + corner * (reach + 0.5F));
    }
    std::vector<float> distances(stops.size(), Box::endless);
    std::vector<size_t> previous(stops.size());
    std::vector<bool> isDone(stops.size());
    distances[0] = 0;
    for (size_t at = 0; at != 1;) {
        isDone[at] = true;
        size_t best = 0;
        float bestEstimate = Box::endless;
        for (size_t next = 1; next < stops.size(); ++next) {
            if (isDone[next])
                continue;
            constexpr float costOfATurn = 8;
            const float distance = distances[at] + (stops[next] - stops[at]).length() + costOfATurn;
            if (distance < distances[next] &&
                std::none_of(
                    squares.begin(), squares.end(),
                    [&](Point centre) { return crossesSquare(stops[at], stops[next], centre, reach); })) {
                distances[next] = distance;
                previous[next] = at;
            }
            if (const float estimate = distances[next] + (to - stops[next]).length(); estimate < bestEstimate)
                std::tie(best, bestEstimate) = std::pair(next, estimate);
        }
        if (best == 0)
            return {};
        at = best;
    }
    std::vector<Point> way{to};
    for (size_t at = 1; at != 0; at = previous[at])
        way.insert(way.begin(), stops[previous[at]]);
    return way;
}

QPointF rimTowards(const Projection& projection, Index node, QPointF target, double gap)
{
    const QPointF centre = projection.nodes[node].position();
    const QPointF along = target - centre;
    const double length = projection.scene.nodes[node].isCard ? std::max(std::abs(along.x()), std::abs(along.y()))
                                                              : std::hypot(along.x(), along.y());
    return centre + along * std::min((projection.radius(node) + gap) / std::max(length, 1e-6), 1.0);
}

QPolygonF withRoundCorners(const QPolygonF& corners, double radius)
{
    QPolygonF line{corners.first()};
    for (qsizetype at = 1; at + 1 < corners.size(); ++at) {
        const auto towards = [&](QPointF other) {
            return corners[at] +
                   (other - corners[at]) * std::min(radius / std::max(QLineF(other, corners[at]).length(), 1e-6), 0.5);
        };
        const QPointF in = towards(corners[at - 1]);
        const QPointF out = towards(corners[at + 1]);
        for (const double t : {0.0, 0.25, 0.5, 0.75, 1.0})
            line << in * (1 - t) * (1 - t) + corners[at] * 2 * t * (1 - t) + out * t * t;
    }
    return line << corners.last();
}

} // namespace

void CardRouter::follow(const Scene& scene)
{
    std::vector<std::pair<Index, Point>> cards;
    for (Index node = 0; scene.isStory() && node < scene.nodes.size(); ++node) {
        if (scene.nodes[node].isCard && scene.nodes[node].radius > 0)
            cards.emplace_back(node, scene.nodes[node].at);
    }
    if (cards == m_cards)
        return;
    m_cards = std::move(cards);
    m_ways.clear();
    m_cells.clear();
    // So wide that a line which crosses a card has a step in one of its cells.
    constexpr float reach = cardRadius + widestClearance + routeStep / 2;
    for (Index card = 0; card < m_cards.size(); ++card) {
        const Point at = m_cards[card].second;
        for (int64_t column = routeCellOf(at.x - reach); column <= routeCellOf(at.x + reach); ++column) {
            for (int64_t row = routeCellOf(at.y - reach); row <= routeCellOf(at.y + reach); ++row) {
                // Nothing is gained by going round each card of a heap.
                constexpr size_t mostInCell = 24;
                if (std::vector<Index>& cell = m_cells[{column, row}]; cell.size() < mostInCell)
                    cell.push_back(card);
            }
        }
    }
}

void CardRouter::addCardsAcross(const std::vector<Point>& way, const SceneEdge& edge, float reach,
                                std::vector<Point>& known) const
{
    for (size_t leg = 1; leg < way.size(); ++leg) {
        const Point along = way[leg] - way[leg - 1];
        const int steps = int(along.length() / routeStep) + 1;
        for (int step = 0; step <= steps; ++step) {
            const Point at = way[leg - 1] + along * (float(step) / float(steps));
            const auto cell = m_cells.find({routeCellOf(at.x), routeCellOf(at.y)});
            for (const Index card : cell == m_cells.end() ? std::span<const Index>() : cell->second) {
                const auto [node, centre] = m_cards[card];
                const bool coversAnEnd =
                    largerSide(centre - way.front()) <= reach || largerSide(centre - way.back()) <= reach;
                if (node != edge.from && node != edge.to && !coversAnEnd &&
                    crossesSquare(way[leg - 1], way[leg], centre, reach) && !std::ranges::contains(known, centre))
                    known.push_back(centre);
            }
        }
    }
}

std::vector<Point> CardRouter::wayBetween(const SceneEdge& edge, Point from, Point to) const
{
    constexpr size_t mostAvoided = 16;
    constexpr float longestRouted = 3000;
    // Arrows that share a corner keep a little apart.
    const float reach = cardRadius + widestClearance - 2 * float(scramble(edge.from, edge.to) % 3);
    std::vector<Point> way{from, to};
    std::vector<Point> cards;
    while (!way.empty() && (to - from).length() < longestRouted) {
        const size_t before = cards.size();
        addCardsAcross(way, edge, reach, cards);
        if (cards.size() == before)
            return way;
        if (cards.size() > (before == 0 ? mostAvoided / 2 : mostAvoided))
            break;
        way = shortestWayPast(from, to, cards, reach);
    }
    return {from, to};
}

QPolygonF CardRouter::lineFor(const Projection& projection, const SceneEdge& edge)
{
    constexpr double farthestRouted = 0.2;
    const Camera& camera = projection.view.camera;
    const Point from = projection.placeOf(edge.from);
    const Point to = projection.placeOf(edge.to);
    std::vector<Point> straight{from, to};
    std::vector<Point>& way = camera.scale < farthestRouted ? straight : m_ways[{edge.from, edge.to}];
    if (way.empty() || way.front() != from || way.back() != to)
        way = wayBetween(edge, from, to);
    QPolygonF corners;
    for (const Point point : way)
        corners << camera.toScreen(point);
    const QPointF start = rimTowards(projection, edge.from, corners[1], 0);
    corners.last() = rimTowards(projection, edge.to, corners[corners.size() - 2], 1);
    corners.first() = start;
    return withRoundCorners(corners, 20 * camera.scale);
}

} // namespace skein
