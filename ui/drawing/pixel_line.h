#pragma once

#include "ui/drawing/projection.h"

namespace skein {

/// A line as one step for each column, or if it is steep for each row. A step is shared between two pixels.
struct PixelLine {
    int first = 0;
    int end = 0;
    float across = 0; // the other coordinate, at the first step
    float slope = 0;
    bool isSteep = false;

    /// Both ends lie inside the image and at least a pixel from its right and bottom edges.
    static PixelLine between(Point from, Point to)
    {
        const bool isSteep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
        const Point one = isSteep ? Point{from.y, from.x} : from;
        const Point other = isSteep ? Point{to.y, to.x} : to;
        const Point start = one.x < other.x ? one : other;
        const int first = int(start.x) + 1;
        const int end = int(std::max(one.x, other.x)) + 1;
        if (first == end)
            return {first - (start.x < float(first) - 0.5F), end + (start.x >= float(first) - 0.5F), start.y, 0,
                    isSteep};
        const float slope = (other.y - one.y) / (other.x - one.x);
        return {first, end, start.y + slope * (float(first) - start.x), slope, isSteep};
    }

    float acrossAt(int step) const { return across + slope * float(step - first); }

    /// The first and the last that it touches.
    std::pair<int, int> rows() const
    {
        const float last = acrossAt(end - 1);
        return isSteep ? std::pair(first, end - 1)
                       : std::pair(int(std::min(across, last)), int(std::max(across, last)) + 1);
    }

    /// Calls `add(pixel, share)` for what it covers of these rows of an image.
    template <class Add>
    void walk(ptrdiff_t width, int firstRow, int endRow, const Add& add) const
    {
        int step = isSteep ? std::max(first, firstRow) : first;
        int stop = isSteep ? std::min(end, endRow) : end;
        if (!isSteep && std::abs(slope) * float(end - first) > 8) {
            const float enters = (float(firstRow - 1) - across) / slope;
            const float leaves = (float(endRow) - across) / slope;
            step = std::max(step, first + int(std::min(enters, leaves)) - 1);
            stop = std::min(stop, first + int(std::max(enters, leaves)) + 2);
        }
        for (; step < stop; ++step) {
            const float exact = acrossAt(step);
            const int whole = int(exact);
            const float second = exact - float(whole);
            if (isSteep) {
                add(step * width + whole, 1 - second);
                add(step * width + whole + 1, second);
                continue;
            }
            if (whole >= firstRow && whole < endRow)
                add(whole * width + step, 1 - second);
            if (whole + 1 >= firstRow && whole + 1 < endRow)
                add((whole + 1) * width + step, second);
        }
    }
};

/// Moves a line in logical pixels to an image of that size, and cuts it for PixelLine. False if none of it is inside.
inline bool fitToImage(Point& from, Point& to, QSize size, float pixelRatio)
{
    from = from * pixelRatio - Point{0.5F, 0.5F};
    to = to * pixelRatio - Point{0.5F, 0.5F};
    const Box box{{0, 0}, {float(size.width()) - 1.01F, float(size.height()) - 1.01F}};
    return (box.contains(from) && box.contains(to)) || clipToSize(from, to, box.high);
}

} // namespace skein
