#pragma once

#include "ui/drawing/projection.h"

#include <QPolygonF>

namespace skein {

/// Finds ways for arrows around the cards between their ends, and remembers them while no card moves.
class CardRouter {
public:
    void follow(const Scene& scene);
    /// On the screen, from rim to rim. Past very many cards it is straight, and passes beneath them.
    QPolygonF lineFor(const Projection& projection, const SceneEdge& edge);

private:
    using Cell = std::pair<int64_t, int64_t>;

    std::vector<Point> wayBetween(const SceneEdge& edge, Point from, Point to) const;
    /// Adds the cards that the way crosses and that `known` lacks.
    void addCardsAcross(const std::vector<Point>& way, const SceneEdge& edge, float reach,
                        std::vector<Point>& known) const;

    std::vector<std::pair<Index, Point>> m_cards;
    absl::flat_hash_map<Cell, std::vector<Index>> m_cells; // positions in m_cards
    absl::flat_hash_map<std::pair<Index, Index>, std::vector<Point>> m_ways;
};

} // namespace skein
