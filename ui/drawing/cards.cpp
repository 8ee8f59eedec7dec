#include "ui/drawing/cards.h"

#include "model/display/display_text.h"

#include "storage/exchange/story/passage.h"
#include "storage/exchange/story/story_source.h"
#include "storage/wording.h"
#include "ui/drawing/renderer.h"

#include <QPainterPath>
#include <QTextLayout>

namespace skein {

namespace {

struct CardFace {
    QString title;
    QString body;
    QString tags = {};
    bool isChapter = false;
};

CardFace faceOf(const Scene& scene, Index node)
{
    if (const SceneGroup* chapter = scene.foldAt(node))
        return {chapter->name, countedPassages(chapter->foldedCount), {}, true};
    const ContentView content = scene.graph->content({Kind::Node, node});
    const Story::Passage& passage = *scene.story->passageAt(node);
    constexpr qsizetype longestExcerpt = 1500;
    QStringList tags;
    for (const std::string_view tag : passageTags(content))
        tags << onOneLine(toQString(tag), 40);
    return {displayName(*scene.graph, {Kind::Node, node}),
            toQString(passage.markup->proseOf(passage.text)).left(longestExcerpt).simplified(), tags.join(" · ")};
}

/// Writes as many lines as fit from the top of `room`, and takes them off it.
void writeLines(QPainter& painter, QRectF& room, const QString& text, const QFont& font, int mostLines)
{
    const QFontMetricsF metrics(font);
    const double step = font.pixelSize() * 1.25;
    QTextLayout layout(text, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WordWrap);
    layout.setTextOption(option);
    painter.setFont(font);
    layout.beginLayout();
    for (int left = std::min(mostLines, int(room.height() / step)); left > 0; --left) {
        QTextLine line = layout.createLine();
        if (!line.isValid())
            break;
        line.setLineWidth(room.width());
        const QString rest = text.mid(line.textStart());
        painter.drawText(
            room.topLeft() + QPointF(0, font.pixelSize()),
            metrics.elidedText(left > 1 ? rest.left(line.textLength()).trimmed() : rest, Qt::ElideRight, room.width()));
        room.adjust(0, step, 0, 0);
    }
    layout.endLayout();
}

void paintFace(QPainter& painter, const View& view, const CardFace& face, QRectF card, const QColor& hue)
{
    const CanvasColours& colours = view.colours;
    const double unit = card.width() / (2 * cardRadius);
    painter.setPen(QPen(mixed(colours.border, colours.text, 0.14), 1));
    painter.setBrush(colours.isDark ? mixed(colours.background, colours.text, 0.07) : QColor(Qt::white));
    card.adjust(0.5, 0.5, -0.5, -0.5);
    for (int sheet = face.isChapter ? 2 : 0; sheet >= 0; --sheet) {
        const double inset = face.isChapter ? 4 * unit : 0;
        painter.drawRoundedRect(card.adjusted(0, 0, -2 * inset, -2 * inset).translated(sheet * inset, sheet * inset),
                                5 * unit, 5 * unit);
    }
    if (face.isChapter)
        card.adjust(0, 0, -8 * unit, -8 * unit);
    if (hue.isValid()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(hue);
        painter.drawRoundedRect(QRectF(card.topLeft(), QSizeF(card.width(), 4.5 * unit)), 2.2 * unit, 2.2 * unit);
    }
    const auto fontOf = [&](double size, QFont::Weight weight) {
        QFont font = view.font;
        font.setPixelSize(int(std::lround(size)));
        font.setWeight(weight);
        return font;
    };
    const bool hasBody = unit >= 0.8;
    QRectF room = card.adjusted(6 * unit, 7 * unit, (hasBody ? -5 : -2) * unit, -4 * unit);
    const QFont small = fontOf(8.6 * std::pow(unit, 0.8), QFont::Normal);
    painter.setPen(hue.isValid() ? mixed(hue, colours.text, 0.4) : colours.faintText);
    if (hasBody && !face.tags.isEmpty()) {
        QRectF foot = room;
        foot.setTop(room.bottom() - small.pixelSize() * 1.3);
        room.setBottom(foot.top());
        writeLines(painter, foot, face.tags, small, 1);
    }
    painter.setPen(colours.text);
    writeLines(
        painter, room, face.title,
        fontOf(std::max(10 * std::pow(unit, hasBody ? 0.8 : 0.35), 8.0), hasBody ? QFont::DemiBold : QFont::Normal),
        hasBody ? 3 : 5);
    room.adjust(0, 3 * unit, 0, 0);
    painter.setPen(colours.faintText);
    if (hasBody)
        writeLines(painter, room, face.body, small, 20);
}

/// A triangle where the story starts and a square where it ends, as on a player's buttons.
void paintBadge(QPainter& painter, const CanvasColours& colours, QPointF centre, double radius, bool isStart)
{
    paintNode(painter, colours, centre, radius, isStart ? colours.groups[2] : colours.text, false);
    painter.setBrush(colours.background);
    const double half = 0.38 * radius;
    if (isStart)
        painter.drawPolygon(
            QPolygonF({{-0.8 * half, -1.25 * half}, {1.3 * half, 0}, {-0.8 * half, 1.25 * half}}).translated(centre));
    else
        painter.drawRect(QRectF(centre - QPointF(half, half), centre + QPointF(half, half)));
}

} // namespace

void CardPainter::paint(QPainter& painter, const Projection& projection, Index node)
{
    const Scene& scene = projection.scene;
    const View& view = projection.view;
    const ScreenNode& shown = projection.nodes[node];
    const double radius = projection.radius(node);
    const QRectF card(shown.position() - QPointF(radius, radius), QSizeF(radius, radius) * 2);
    const QColor hue = shown.colour == CanvasColours::neutral ? QColor() : scene.colour(shown.colour, view.colours);
    const SceneGroup* chapter = scene.foldAt(node);
    const ContentView content = scene.graph->content({Kind::Node, node});
    const int side = int(std::lround(card.width() * view.pixelRatio));
    painter.setOpacity(shown.emphasis == Emphasis::Dimmed ? 0.5 : 1);
    if (view.camera.scale < farthestTitledCard) {
        painter.fillRect(
            card, mixed(view.colours.background, hue.isValid() ? hue : view.colours.edge, hue.isValid() ? 0.75 : 0.4));
    } else if (view.isForExport || chapter || side > 600) {
        paintFace(painter, view, faceOf(scene, node), card, hue);
    } else {
        const std::array<uint64_t, 4> look{uint64_t(side), hue.rgba(), view.colours.isDark,
                                           hashBytes(packing::bytesOf(view.pixelRatio))};
        constexpr size_t mostBytes = size_t(64) << 20;
        if (m_bytes > mostBytes)
            *this = {};
        QImage& picture = m_pictures[hashBytes(content.packed(), hashBytes(packing::bytesOf(look), node))];
        if (picture.isNull()) {
            picture = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
            picture.setDevicePixelRatio(view.pixelRatio);
            picture.fill(Qt::transparent);
            m_bytes += size_t(picture.sizeInBytes());
            QPainter own(&picture);
            own.setRenderHint(QPainter::Antialiasing);
            paintFace(own, view, faceOf(scene, node), {{}, picture.deviceIndependentSize()}, hue);
        }
        painter.drawImage(card.topLeft().toPoint(), picture);
    }
    painter.setOpacity(1);
    if (shown.emphasis == Emphasis::Selected)
        paintRing(painter, view.colours.accent, shown.position(), radius, true);
    const double badge = std::clamp(radius * 0.18, 4.0, 14.0);
    if (scene.drawnFor(scene.story->start()) == node || (!chapter && scene.story->passageAt(node)->isEntry))
        paintBadge(painter, view.colours, card.topLeft(), badge, true);
    if (!chapter && radius > 4 && scene.story->passageAt(node)->isEnding)
        paintBadge(painter, view.colours, card.bottomRight(), badge, false);
    if (const Mark mark = scene.nodes[node].mark; mark != Mark::None)
        paintMark(painter, view.colours, card.topRight(), badge + 1, mark);
}

} // namespace skein
