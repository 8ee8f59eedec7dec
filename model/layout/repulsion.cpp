#include "model/layout/repulsion.h"

#include "storage/parallel.h"

#include <array>

namespace skein {
namespace {

class ChargeList {
public:
    void clear() { m_count = 0; }
    void add(Point at, float charge)
    {
        if (m_count % lanes == 0) {
            m_packs.resize(std::max(m_packs.size(), m_count / lanes + 1));
            m_packs[m_count / lanes] = {};
        }
        Pack& pack = m_packs[m_count / lanes];
        pack.x[m_count % lanes] = at.x;
        pack.y[m_count % lanes] = at.y;
        pack.charge[m_count++ % lanes] = charge;
    }
    Point fieldAt(Point self) const
    {
        // Separate sums in fixed lanes let the compiler use vector instructions without changing the result.
        Lanes sumX{};
        Lanes sumY{};
        for (const Pack& pack : std::span(m_packs).first(sliceCount(m_count, lanes))) {
            for (size_t lane = 0; lane < lanes; ++lane) {
                const float dx = self.x - pack.x[lane];
                const float dy = self.y - pack.y[lane];
                const float push = pack.charge[lane] / (dx * dx + dy * dy + 1e-4F);
                sumX[lane] += dx * push;
                sumY[lane] += dy * push;
            }
        }
        return {sumX[0] + sumX[1] + sumX[2] + sumX[3], sumY[0] + sumY[1] + sumY[2] + sumY[3]};
    }

private:
    static constexpr size_t lanes = 4;
    using Lanes = std::array<float, lanes>;
    struct Pack {
        Lanes x, y, charge;
    };
    std::vector<Pack> m_packs;
    size_t m_count = 0;
};

class ChargeTree {
public:
    struct Body {
        Point at;
        float charge;
        uint32_t index;
    };
    /// Cells are in depth-first order, so a cell's first child follows it.
    struct Cell {
        Point centre;
        float charge = 0;
        float radius = 0;
        uint32_t begin = 0;
        uint32_t end = 0;
        uint32_t next = 0;
    };

    ChargeTree(std::span<const Point> points, std::span<const float> charges)
    {
        bodies.reserve(points.size());
        for (uint32_t index = 0; index < points.size(); ++index)
            bodies.push_back({points[index], charges[index], index});
        split(0, uint32_t(bodies.size()));
    }

    void gatherFor(const Cell& leaf, ChargeList& list) const
    {
        list.clear();
        for (uint32_t at = 0; at < m_cells.size();) {
            const Cell& cell = m_cells[at];
            const float reach = 1.6F * cell.radius + leaf.radius;
            if ((cell.centre - leaf.centre).squaredLength() > reach * reach) {
                list.add(cell.centre, cell.charge);
                at = cell.next;
            } else if (cell.next == ++at) {
                for (uint32_t body = cell.begin; body < cell.end; ++body)
                    list.add(bodies[body].at, bodies[body].charge);
            }
        }
    }

    std::vector<Body> bodies;
    std::vector<Cell> leaves;

private:
    void split(uint32_t begin, uint32_t end)
    {
        constexpr uint32_t leafSize = 16;
        Box box;
        Cell cell{{}, 0, 0, begin, end};
        for (uint32_t body = begin; body < end; ++body) {
            box.include(bodies[body].at);
            cell.centre += bodies[body].at * bodies[body].charge;
            cell.charge += bodies[body].charge;
        }
        cell.centre = cell.centre * (1 / cell.charge);
        cell.radius = box.size().length() / 2 + (box.centre() - cell.centre).length();
        const size_t index = m_cells.size();
        m_cells.push_back(cell);
        if (end - begin <= leafSize) {
            leaves.push_back(cell);
        } else {
            const bool across = box.size().x > box.size().y;
            const auto first = bodies.begin();
            auto middle =
                uint32_t(std::partition(first + begin, first + end,
                                        [&](const Body& body) {
                                            return across ? body.at.x < box.centre().x : body.at.y < box.centre().y;
                                        }) -
                         first);
            if (middle == begin || middle == end)
                middle = (begin + end) / 2;
            split(begin, middle);
            split(middle, end);
        }
        m_cells[index].next = uint32_t(m_cells.size());
    }

    std::vector<Cell> m_cells;
};

} // namespace

std::vector<Point> repulsionField(std::span<const Point> points, std::span<const float> charges)
{
    constexpr size_t mostExact = 600;
    std::vector<Point> field(points.size());
    if (points.size() <= mostExact) {
        thread_local ChargeList everything;
        everything.clear();
        for (size_t index = 0; index < points.size(); ++index)
            everything.add(points[index], charges[index]);
        for (size_t index = 0; index < points.size(); ++index)
            field[index] = everything.fieldAt(points[index]);
        return field;
    }
    const ChargeTree tree(points, charges);
    parallelSlices(tree.leaves.size(), 256, [&](size_t begin, size_t end) {
        ChargeList list;
        for (const auto& leaf : std::span(tree.leaves).subspan(begin, end - begin)) {
            tree.gatherFor(leaf, list);
            for (uint32_t body = leaf.begin; body < leaf.end; ++body)
                field[tree.bodies[body].index] = list.fieldAt(tree.bodies[body].at);
        }
    });
    return field;
}

} // namespace skein
