#include "ui/drawing/node_icons.h"

#include "model/find/text_folding.h"

#include <QFile>
#include <QSvgRenderer>

namespace skein {

std::span<const NodeIcon> nodeIcons()
{
    static constexpr std::array<NodeIcon, 15> all = {{
        {"", QT_TRANSLATE_NOOP("QObject", "As it is"), ""},
        {"person", QT_TRANSLATE_NOOP("QObject", "Person"),
         "person people individual character employee officer director author user"},
        {"building", QT_TRANSLATE_NOOP("QObject", "Organisation"),
         "company firm organisation organization business publicbody agency bank"},
        {"location", QT_TRANSLATE_NOOP("QObject", "Place"), "place location address city country realestate"},
        {"file", QT_TRANSLATE_NOOP("QObject", "Document"), "document file contract article report"},
        {"calendar", QT_TRANSLATE_NOOP("QObject", "Event"), "event meeting"},
        {"money", QT_TRANSLATE_NOOP("QObject", "Money"), "account bankaccount payment donation transaction"},
        {"mail", QT_TRANSLATE_NOOP("QObject", "Letter"), "email mail message letter"},
        {"phone", QT_TRANSLATE_NOOP("QObject", "Phone"), "phone telephone call"},
        {"vehicle", QT_TRANSLATE_NOOP("QObject", "Vehicle"), "vehicle car"},
        {"thing", QT_TRANSLATE_NOOP("QObject", "Thing"), "item thing object asset product"},
        {"flag", QT_TRANSLATE_NOOP("QObject", "Flag"), "party faction"},
        {"star", QT_TRANSLATE_NOOP("QObject", "Star"), ""},
        {"warning", QT_TRANSLATE_NOOP("QObject", "Warning"), ""},
        {"group", QT_TRANSLATE_NOOP("QObject", "Group"), "group team"},
    }};
    return all;
}

uint8_t iconNamed(std::string_view name)
{
    const auto found = std::ranges::find(nodeIcons(), name, &NodeIcon::name);
    return found == nodeIcons().end() ? 0 : uint8_t(found - nodeIcons().begin());
}

uint8_t iconForLabel(Name label)
{
    const QByteArray word = QByteArray::fromStdString(folded(label.text()));
    const auto found = std::ranges::find_if(nodeIcons(), [&](const NodeIcon& icon) {
        const QList<QByteArray> labels = QByteArray(icon.labels).split(' ');
        return labels.contains(word) || (word.size() > 1 && word.endsWith('s') && labels.contains(word.chopped(1)));
    });
    return found == nodeIcons().end() ? 0 : uint8_t(found - nodeIcons().begin());
}

void giveIcon(SceneNode& node, uint8_t icon)
{
    constexpr float smallestWithIcon = 15;
    if (icon == 0 || node.isCard)
        return;
    if (std::exchange(node.icon, icon) == 0)
        node.radius = smallestWithIcon + (node.radius - smallestNodeRadius) * (largestNodeRadius - smallestWithIcon) /
                                             (largestNodeRadius - smallestNodeRadius);
}

void paintNodeIcon(QPainter& painter, uint8_t icon, QPointF centre, double radius, const QColor& background)
{
    constexpr double smallestLegible = 6;
    if (icon == 0 || radius < smallestLegible)
        return;
    const bool isOnLight = qGray(background.rgb()) > 175;
    thread_local std::map<std::pair<uint8_t, bool>, QSvgRenderer> drawings;
    const auto [drawing, isNew] = drawings.try_emplace({icon, isOnLight});
    if (QFile file(QStringLiteral(":/icons/%1.svg").arg(nodeIcons()[icon].name));
        isNew && file.open(QIODevice::ReadOnly))
        drawing->second.load(
            file.readAll().replace("currentColor", isOnLight ? "#2a303a" : "#ffffff").replace("\"1.7\"", "\"2.1\""));
    const QPointF reach(0.72 * radius, 0.72 * radius);
    drawing->second.render(&painter, {centre - reach, centre + reach});
}

} // namespace skein
