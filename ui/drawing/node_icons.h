#pragma once

#include "ui/drawing/scene.h"

#include <QPainter>

namespace skein {

struct NodeIcon {
    const char* name; // in resources/icons; empty for none, which is the first
    const char* title;
    const char* labels; // that get it without a rule
};

std::span<const NodeIcon> nodeIcons();
/// These give positions among them.
uint8_t iconNamed(std::string_view name);
uint8_t iconForLabel(Name label);
/// The node grows to have room for it. Icon 0 changes nothing.
void giveIcon(SceneNode& node, uint8_t icon);
/// In black or white, whichever shows on `background`. Any thread.
void paintNodeIcon(QPainter& painter, uint8_t icon, QPointF centre, double radius, const QColor& background);

} // namespace skein
