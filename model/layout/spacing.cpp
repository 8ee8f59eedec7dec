#include "model/layout/spacing.h"

#include <numeric>

namespace skein {

void turnLongSideAcross(std::vector<Point>& points)
{
    const Point centre = std::accumulate(points.begin(), points.end(), Point()) * (1 / float(points.size()));
    double spreadDifference = 0;
    double covariance = 0;
    for (Point& point : points) {
        point = point - centre;
        spreadDifference += point.x * point.x - point.y * point.y;
        covariance += 2 * point.x * point.y;
    }
    const double angle = std::atan2(covariance, spreadDifference) / 2;
    const auto cosine = float(std::cos(angle));
    const auto sine = float(std::sin(angle));
    for (Point& point : points)
        point = {point.x * cosine + point.y * sine, point.y * cosine - point.x * sine};
}

void scaleToGap(std::vector<Point>& points, float gap)
{
    std::vector<float> gaps(std::min<size_t>(points.size(), 63), Box::endless);
    for (size_t sample = 0; sample < gaps.size(); ++sample) {
        const Point self = points[sample * points.size() / gaps.size()];
        float nearest = Box::endless;
        for (const Point other : points) {
            if (const float squared = (other - self).squaredLength(); squared < nearest && squared > 0)
                nearest = squared;
        }
        gaps[sample] = nearest;
    }
    const auto median = gaps.begin() + std::ptrdiff_t(gaps.size() / 2);
    std::nth_element(gaps.begin(), median, gaps.end());
    const float factor = gap / std::sqrt(*median);
    for (Point& point : points)
        point = point * factor;
}

void pushOverlapsApart(std::vector<Point>& points)
{
    constexpr float room = 2 * largestNodeRadius + 2;
    std::vector<size_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    for (int pass = 1;; ++pass) {
        std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return points[a].x < points[b].x; });
        bool moved = false;
        for (size_t first = 0; first < order.size(); ++first) {
            Point& a = points[order[first]];
            for (size_t second = first + 1; second < order.size() && points[order[second]].x < a.x + room; ++second) {
                Point& b = points[order[second]];
                const Point apart = a == b ? sunflowerSeed(second) * 1e-3F : b - a;
                if (const float distance = apart.length(); distance < room) {
                    const Point push = apart * ((room + 2 - distance) / 2 / distance);
                    a = a - push;
                    b += push;
                    moved = true;
                }
            }
        }
        if (!moved)
            return;
        for (Point& point : points)
            point = point * (pass % 10 == 0 ? 1.03F : 1);
    }
}

void drawStragglersIn(std::vector<Point>& points)
{
    std::vector<float> distances(points.size());
    std::transform(points.begin(), points.end(), distances.begin(), [](Point point) { return point.length(); });
    const auto most = distances.begin() + std::ptrdiff_t(distances.size() * 93 / 100);
    std::nth_element(distances.begin(), most, distances.end());
    const float rim = *most;
    const float margin = 0.15F * rim;
    for (Point& point : points) {
        if (const float excess = point.length() - rim; excess > 0)
            point = point * ((rim + margin * excess / (margin + excess)) / (rim + excess));
    }
}

} // namespace skein
