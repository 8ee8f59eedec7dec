#include "ui/theme.h"

#include "ui/drawing/canvas_colours.h"
#include "ui/flat_style.h"

#include <QApplication>
#include <QFile>

#include <QSettings>

namespace skein::theme {
namespace {

Choice currentChoice = Choice::System;
bool systemIsDark = false;

QPalette paletteFor(const CanvasColours& colours)
{
    const bool dark = colours.isDark;
    const QColor window = dark ? 0x20242c : 0xf2f3f5;
    const QColor base = dark ? 0x191c23 : 0xffffff;
    QPalette palette(colours.text, dark ? QColor(0x2d323c) : base, colours.border, colours.border, colours.border,
                     colours.text, colours.text, base, window);
    palette.setColor(QPalette::ButtonText, colours.text);
    palette.setColor(QPalette::AlternateBase, mixed(base, colours.text, 0.03));
    palette.setColor(QPalette::PlaceholderText, colours.faintText);
    palette.setColor(QPalette::Highlight, mixed(base, colours.accent, dark ? 0.3 : 0.2));
    palette.setColor(QPalette::HighlightedText, colours.text);
    palette.setColor(QPalette::Link, colours.accent);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::ToolTipText, colours.text);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, mixed(window, colours.text, 0.35));
    return palette;
}

void apply()
{
    const CanvasColours colours = CanvasColours::of(isDark());
    const QPalette palette = paletteFor(colours);
    const QColor window = palette.color(QPalette::Window);
    QFile file(":/theme.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> names = {
        {"@accent", colours.accent},
        {"@onAccent", colours.background},
        {"@border", colours.border},
        {"@faint", colours.faintText},
        {"@hover", mixed(window, colours.text, 0.08)},
        {"@handle", mixed(window, colours.text, 0.28)},
        {"@plainWash", mixed(colours.background, colourOf(Tone::Plain), 0.12)},
        {"@warningWash", mixed(colours.background, colourOf(Tone::Warning), 0.16)},
        {"@dangerWash", mixed(colours.background, colourOf(Tone::Danger), 0.14)},
        {"@danger", colourOf(Tone::Danger)}};
    for (const auto& [name, colour] : names)
        sheet.replace(QLatin1String(name), colour.name());
    QApplication::setPalette(palette);
    qApp->setStyleSheet(sheet);
}

} // namespace

void install()
{
    systemIsDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    QApplication::setStyle(new FlatStyle);
    currentChoice = Choice(std::clamp(QSettings().value("theme").toInt(), 0, int(Choice::Dark)));
    apply();
}

void choose(Choice choice)
{
    currentChoice = choice;
    QSettings().setValue("theme", int(choice));
    apply();
}

Choice chosen()
{
    return currentChoice;
}

bool isDark()
{
    return currentChoice == Choice::System ? systemIsDark : currentChoice == Choice::Dark;
}

QColor colourOf(Tone tone)
{
    const std::array<QColor, 4> light = {0x2563d9, 0x12805c, 0xc77d00, 0xc8372d};
    const std::array<QColor, 4> dark = {0x7fb0ff, 0x45c79a, 0xf0b232, 0xff8075};
    return (isDark() ? dark : light).at(size_t(tone));
}

} // namespace skein::theme
