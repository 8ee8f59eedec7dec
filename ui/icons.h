#pragma once

#include "ui/theme.h"
#include <QIcon>
#include <QPalette>

namespace skein {

/// One of resources/icons, drawn sharp at any size and in the theme's colour of the moment.
QIcon icon(const QString& name, QPalette::ColorRole role = QPalette::WindowText);
QIcon icon(const QString& name, theme::Tone tone);
QIcon applicationIcon();

} // namespace skein
