#include "ui/drawing/canvas_colours.h"

namespace skein {

CanvasColours CanvasColours::of(bool dark)
{
    if (dark) {
        return {true,     0x15181e,
                0xe8eaee, 0x9ba3b0,
                0x8f99a8, 0x7fb0ff,
                0x363c47, {0x3f9be0, 0xf0a81e, 0x1fbf92, 0xdd8fba, 0xf0702a, 0x93d4f7, 0x9a8cf0, 0xd6cf55, 0x858d9a}};
    }
    return {false,    0xfcfcfb,
            0x1d222b, 0x5f6875,
            0x6d7787, 0x2563d9,
            0xd8dce2, {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0x4b3a9e, 0x999933, 0x98a0ab}};
}

QColor CanvasColours::legible(QRgb colour) const
{
    constexpr int leastContrast = 40;
    return std::abs(qGray(colour) - qGray(background.rgb())) < leastContrast ? mixed(colour, text, isDark ? 0.35 : 0.18)
                                                                             : QColor(colour);
}

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto channel = [&](int a, int b) { return int(std::lround(a + (b - a) * share)); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(float(std::clamp(alpha, 0.0, 1.0)));
    return colour;
}

} // namespace skein
