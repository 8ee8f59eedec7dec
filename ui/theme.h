#pragma once

#include <QColor>

namespace skein::theme {

enum class Choice { System, Light, Dark };
enum class Tone { Plain, Good, Warning, Danger };

/// Applies the remembered choice. Call it once, before any window is made.
void install();
void choose(Choice choice);
Choice chosen();
bool isDark();
QColor colourOf(Tone tone);

} // namespace skein::theme
