#pragma once

#include <QColor>

#include <array>

namespace skein {

struct CanvasColours {
    /// Hues that stay apart under the common kinds of colour blindness, after Okabe and Ito, and Tol.
    static constexpr uint8_t hueCount = 8;
    static constexpr uint8_t neutral = hueCount;

    bool isDark = false;
    QColor background;
    QColor text;
    QColor faintText;
    QColor edge;
    QColor accent;
    QColor border;
    std::array<QColor, hueCount + 1> groups;

    static CanvasColours of(bool dark);
    /// A colour that was chosen for another background, changed only if it would vanish on this one.
    QColor legible(QRgb colour) const;
};

/// `share` of the way from `from` to `to`.
QColor mixed(const QColor& from, const QColor& to, double share);
QColor withAlpha(QColor colour, double alpha);

} // namespace skein
