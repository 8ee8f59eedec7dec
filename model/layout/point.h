#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace skein {

/// In the canvas's own units, of which neighbouring nodes lie a few dozen apart.
struct Point {
    float x = 0;
    float y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
    Point& operator+=(Point other) { return *this = *this + other; }
    float squaredLength() const { return x * x + y * y; }
    float length() const { return std::sqrt(squaredLength()); }
    friend bool operator==(Point, Point) = default;
};

struct Box {
    static constexpr float endless = std::numeric_limits<float>::max();
    Point low{endless, endless};
    Point high{-endless, -endless};

    bool isEmpty() const { return low.x > high.x; }
    Point size() const { return isEmpty() ? Point() : high - low; }
    Point centre() const { return isEmpty() ? Point() : (low + high) * 0.5F; }
    bool contains(Point p) const { return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y; }
    void include(Point p)
    {
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
};

constexpr float smallestNodeRadius = 9;
constexpr float largestNodeRadius = 27;

/// A passage is drawn as a square card, of the size that it has in Twine.
constexpr float cardRadius = 50;

inline float nodeRadius(uint32_t degree, uint32_t highestDegree)
{
    constexpr uint32_t leastFullScale = 24;
    const float share = float(degree > 0 ? degree - 1 : 0) / float(std::max(highestDegree, leastFullScale));
    return smallestNodeRadius + (largestNodeRadius - smallestNodeRadius) * std::sqrt(std::min(share, 1.0F));
}

/// Randomness that depends on its arguments alone, so that threads cannot change a result.
inline uint64_t scramble(uint64_t a, uint64_t b)
{
    uint64_t mixed = (a + 1) * 0x9e3779b97f4a7c15U + b * 0xd1b54a32d192ed03U;
    mixed = (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93U;
    return mixed ^ (mixed >> 29);
}

/// The `rank`th seed of a sunflower, which fills a disc evenly at about one seed to a unit of area.
inline Point sunflowerSeed(size_t rank)
{
    constexpr double goldenAngle = 2.399963229728653;
    const double radius = std::sqrt(double(rank) / 3.141592653589793);
    return {float(radius * std::cos(double(rank) * goldenAngle)), float(radius * std::sin(double(rank) * goldenAngle))};
}

} // namespace skein
