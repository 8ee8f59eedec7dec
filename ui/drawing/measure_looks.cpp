#include "ui/drawing/measure_looks.h"

#include "model/analysis/measures.h"
#include "storage/wording.h"

namespace skein {

namespace {

MeasuredPtr measuredFor(const Scene& scene, const MeasureKind* kind)
{
    const auto measured = kind && !scene.byImportance.empty() ? measure(*scene.graph, kind->measure) : Error();
    return measured ? *measured : nullptr;
}

void colourGroups(Scene& scene, const Measured& measured)
{
    std::array<size_t, CanvasColours::neutral + 1> counts{};
    for (const Index node : scene.byImportance) {
        const double number = measured.values[node];
        ++counts.at(scene.nodes[node].colour =
                        number <= CanvasColours::hueCount ? uint8_t(number - 1) : CanvasColours::neutral);
    }
    for (size_t colour = 0; colour < counts.size(); ++colour) {
        if (counts.at(colour) > 0)
            scene.legend.push_back({uint8_t(colour),
                                    colour == CanvasColours::neutral ? QObject::tr("Smaller ones")
                                                                     : QObject::tr("Number %1").arg(colour + 1),
                                    counts.at(colour)});
    }
}

/// Most nodes score little on any measure, so the steps are finer at the top.
void colourRanks(Scene& scene, const Measured& measured)
{
    constexpr std::array<std::pair<double, QRgb>, 4> steps = {
        {{0.02, 0xffb3202c}, {0.1, 0xffe8702a}, {0.3, 0xffe9b949}, {1, 0xff8fa9c2}}};
    std::vector<double> sorted;
    sorted.reserve(scene.byImportance.size());
    for (const Index node : scene.byImportance)
        sorted.push_back(measured.values[node]);
    std::sort(sorted.begin(), sorted.end(), std::greater());
    std::vector<double> floors;
    for (const auto& [share, colour] : steps) {
        const double floor = sorted[size_t(share * double(sorted.size() - 1))];
        // The lowest value always has the quietest colour.
        if (share < 1 && (floor == sorted.back() || (!floors.empty() && floor == floors.back())))
            continue;
        floors.push_back(floor);
        scene.legend.push_back({uint8_t(scene.colourCount()),
                                QObject::tr("%1 or more").arg(QString::number(floor, 'g', floor >= 100 ? 12 : 2)), 0});
        scene.ownColours.push_back(colour);
    }
    for (const Index node : scene.byImportance) {
        LegendEntry& entry = scene.legend[size_t(
            std::lower_bound(floors.begin(), floors.end(), measured.values[node], std::greater()) - floors.begin())];
        scene.nodes[node].colour = entry.colour;
        ++entry.count;
    }
}

} // namespace

void sizeByMeasure(Scene& scene)
{
    constexpr uint32_t fullScale = 200;
    const MeasuredPtr measured = measuredFor(scene, measureWithKey(scene.style.sizeMeasure));
    if (!measured)
        return;
    const std::vector<double>& values = measured->values;
    std::stable_sort(scene.byImportance.begin(), scene.byImportance.end(),
                     [&](Index a, Index b) { return values[a] > values[b]; });
    const double lowest = values[scene.byImportance.back()];
    const double spread = values[scene.byImportance.front()] - lowest;
    for (const Index node : scene.byImportance)
        scene.nodes[node].radius =
            nodeRadius(spread > 0 ? uint32_t((values[node] - lowest) / spread * fullScale) : 0, fullScale);
}

bool colourByMeasure(Scene& scene)
{
    const MeasureKind* kind = measureWithKey(scene.style.colourMeasure);
    const MeasuredPtr measured = measuredFor(scene, kind);
    if (!measured)
        return false;
    scene.legendTitle = QObject::tr(kind->title);
    scene.legendNote = measured->sampledSources > 0 ? QObject::tr("Estimated") : QString();
    kind->isGrouping() ? colourGroups(scene, *measured) : colourRanks(scene, *measured);
    return true;
}

} // namespace skein
