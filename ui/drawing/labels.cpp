#include "ui/drawing/labels.h"

#include "model/display/display_text.h"
#include "model/export/private_fields.h"
#include "model/story/linking.h"
#include "storage/wording.h"
#include "ui/drawing/cards.h"

#include <QFontMetricsF>

namespace skein {
namespace {

QFont labelFont(const QFont& base, Kind kind, Emphasis emphasis)
{
    QFont font = base;
    font.setPixelSize(kind == Kind::Edge ? 10 : 12);
    font.setWeight(kind == Kind::Node && emphasis == Emphasis::Selected ? QFont::DemiBold : QFont::Normal);
    return font;
}

class OccupancyGrid {
public:
    explicit OccupancyGrid(QSizeF size)
        : m_area({}, size), m_columns(int(size.width()) / cell + 1),
          m_taken(size_t(m_columns) * size_t(size.height() / cell + 1))
    {
    }

    void take(const QRectF& box)
    {
        allCells(box & m_area, [](uint8_t& taken) {
            taken = 1;
            return true;
        });
    }
    bool isFree(const QRectF& box)
    {
        return m_area.contains(box) && allCells(box, [](uint8_t taken) { return !taken; });
    }

private:
    static constexpr int cell = 3;

    template <class Test>
    bool allCells(const QRectF& box, const Test& test)
    {
        for (int row = int(box.top()) / cell; !box.isEmpty() && row <= int(box.bottom()) / cell; ++row) {
            for (int column = int(box.left()) / cell; column <= int(box.right()) / cell; ++column) {
                if (!test(m_taken[size_t(row) * size_t(m_columns) + size_t(column)]))
                    return false;
            }
        }
        return true;
    }

    QRectF m_area;
    int m_columns;
    std::vector<uint8_t> m_taken;
};

class LabelPlacer {
public:
    LabelPlacer(const Projection& projection, const std::vector<GroupBox>& groups, bool isOverview)
        : m_projection(projection), m_isOverview(isOverview), m_labelled(projection.view.camera.size),
          m_discs(projection.view.camera.size)
    {
        for (const QRectF& area : projection.view.coveredAreas)
            m_labelled.take(area);
        for (const GroupBox& group : groups)
            m_labelled.take(group.title);
        for (const Index node : projection.visible) {
            const double half = projection.radius(node) * 0.8;
            if (half < 2.5)
                break;
            if (projection.nodes[node].emphasis != Emphasis::Dimmed)
                m_discs.take({projection.nodes[node].position() - QPointF(half, half), QSizeF(half, half) * 2});
        }
    }

    void placeNames(Emphasis emphasis, size_t mostTries, size_t mostPlaced)
    {
        const QFontMetricsF metrics(labelFont(m_projection.view.font, Kind::Node, emphasis));
        size_t tries = 0;
        for (const Index node : m_projection.visible) {
            if (m_projection.nodes[node].emphasis != emphasis ||
                (m_projection.scene.nodes[node].isCard && m_projection.view.camera.scale >= farthestTitledCard))
                continue;
            if (labels.size() >= mostPlaced || ++tries > mostTries)
                return;
            const QPointF at = m_projection.nodes[node].position();
            const double gap = m_projection.radius(node) + (emphasis == Emphasis::Selected ? 5 : 2);
            if (m_isOverview && !m_labelled.isFree({at, QSizeF(1, 1)}))
                continue;
            const QString text = metrics.elidedText(m_projection.scene.captionOf(node), Qt::ElideRight, 190);
            if (text == toQString(Redaction::hiddenName))
                continue;
            const QSizeF size(metrics.horizontalAdvance(text) + 6, metrics.height());
            const std::array<QRectF, 4> choices{QRectF(at + QPointF(-size.width() / 2, gap), size),
                                                QRectF(at + QPointF(gap, -size.height() / 2), size),
                                                QRectF(at + QPointF(-size.width() / 2, -gap - size.height()), size),
                                                QRectF(at + QPointF(-gap - size.width(), -size.height() / 2), size)};
            // The few most important are named even if that hides a neighbour.
            const bool insists = emphasis == Emphasis::Selected || tries <= 8;
            place({{}, text, {Kind::Node, node}, emphasis}, choices, insists,
                  m_isOverview && emphasis != Emphasis::Selected ? 26 : 0);
        }
    }

    void placeTypes(const std::vector<EdgeShape>& edges)
    {
        const auto countAtLeast = [&](Emphasis least) {
            return std::count_if(edges.begin(), edges.end(), [&](const EdgeShape& shape) {
                return shape.emphasis >= least && m_projection.view.camera.viewport().contains(shape.middle());
            });
        };
        constexpr ptrdiff_t mostNamed = 48;
        const Emphasis least = countAtLeast(Emphasis::Normal) <= (m_projection.hasFocus() ? mostNamed / 3 : mostNamed)
                                   ? Emphasis::Normal
                                   : Emphasis::Selected;
        if (countAtLeast(least) > mostNamed)
            return;
        const QFontMetricsF metrics(labelFont(m_projection.view.font, Kind::Edge, Emphasis::Normal));
        for (auto shape = edges.rbegin(); shape != edges.rend() && shape->emphasis >= least; ++shape) {
            const Version& edge = m_projection.scene.versionOf(shape->edge);
            // These are what an arrow means anyway.
            const bool isUsual = m_projection.scene.isStory() ? edge.type() == edgeTypeOf(LinkKind::Choice) ||
                                                                    edge.type() == edgeTypeOf(LinkKind::Jump)
                                                              : edge.type() == plainEdgeType() && shape->count == 1;
            if (isUsual && shape->total.isEmpty())
                continue;
            const QString text =
                !shape->total.isEmpty()
                    ? shape->total + (shape->count > 1 ? " (" + groupedNumber(shape->count) + u')' : QString())
                : shape->count > 1 ? countedEdges(shape->count)
                                   : metrics.elidedText(onOneLine(toQString(edge.type().text())), Qt::ElideRight, 130);
            QRectF box(0, 0, metrics.horizontalAdvance(text) + 6, metrics.height());
            box.moveCenter(shape->middle());
            const QPointF span = shape->line.last() - shape->line.first();
            if (edge.from == edge.to)
                box.translate(box.width() / 2, -box.height() / 2);
            else if (std::abs(span.x()) < box.width() + 24 && std::abs(span.y()) < box.height() + 36)
                continue;
            place({{}, text, {Kind::Edge, edge.element}, shape->emphasis}, std::span(&box, 1), false, 0);
        }
    }

    std::vector<Label> labels;

private:
    void place(Label label, std::span<const QRectF> choices, bool insists, double margin)
    {
        for (const bool avoidsNodes : {true, false}) {
            for (const QRectF& box : choices) {
                if ((avoidsNodes ? m_discs.isFree(box) : insists) && m_labelled.isFree(box)) {
                    label.box = box;
                    m_labelled.take(box.adjusted(-margin, -margin, margin, margin));
                    labels.push_back(std::move(label));
                    return;
                }
            }
        }
    }

    const Projection& m_projection;
    bool m_isOverview;
    OccupancyGrid m_labelled;
    OccupancyGrid m_discs;
};

} // namespace

std::vector<Label> placeLabels(const Projection& projection, const std::vector<EdgeShape>& edges,
                               const std::vector<GroupBox>& groups, bool isOverview)
{
    if (!projection.scene.style.showNames)
        return {};
    const QSizeF size = projection.view.camera.size;
    const auto room = size_t(size.width() * size.height() / (isOverview ? 45'000 : 4'500)) + 3;
    LabelPlacer placer(projection, groups, isOverview);
    for (const Emphasis emphasis : {Emphasis::Selected, Emphasis::Neighbour, Emphasis::Normal})
        placer.placeNames(emphasis, isOverview ? 600 : 2 * room, room);
    placer.placeTypes(edges);
    if (!isOverview)
        placer.placeNames(Emphasis::Dimmed, room / 2, room);
    return std::move(placer.labels);
}

void paintLabels(QPainter& painter, const View& view, const std::vector<Label>& labels)
{
    for (const Label& label : labels) {
        const bool isDimmed = label.emphasis == Emphasis::Dimmed;
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(view.colours.background, isDimmed ? 0 : 0.8));
        painter.drawRoundedRect(label.box, 3, 3);
        painter.setFont(labelFont(view.font, label.element.kind, label.emphasis));
        painter.setPen(isDimmed                           ? withAlpha(view.colours.faintText, 0.6)
                       : label.element.kind == Kind::Edge ? view.colours.faintText
                                                          : view.colours.text);
        painter.drawText(label.box, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip, label.text);
    }
}

} // namespace skein
