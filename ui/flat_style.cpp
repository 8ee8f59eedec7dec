#include "ui/flat_style.h"

#include "ui/drawing/canvas_colours.h"
#include "ui/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace skein {

namespace {

void drawRoundedBox(QPainter& painter, const QRect& box, double radius, const QColor& outline, const QBrush& fill)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const QPalette& palette = option->palette;
    if (element == PE_PanelButtonCommand) {
        const bool isEnabled = option->state & State_Enabled;
        const QColor fill = isEnabled ? palette.button().color() : palette.window().color();
        drawRoundedBox(
            *painter, option->rect, 5, (option->state & State_HasFocus ? palette.link() : palette.mid()).color(),
            isEnabled && (option->state & State_MouseOver) ? mixed(fill, palette.text().color(), 0.06) : fill);
        return;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (theme::isDark() && (element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton))
        drawRoundedBox(*painter, option->rect, element == PE_IndicatorCheckBox ? 1.5 : option->rect.width(),
                       palette.placeholderText().color(), Qt::NoBrush);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
        element == CE_MenuItem && item && item->menuItemType == QStyleOptionMenuItem::Separator && item->text.isEmpty())
        painter->fillRect(item->rect.left() + 6, item->rect.center().y(), item->rect.width() - 12, 1,
                          item->palette.mid());
    else
        QProxyStyle::drawControl(element, option, painter, widget);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const
{
    // As tall as the text fields beside it.
    return QProxyStyle::sizeFromContents(type, option, contents, widget) + QSize(0, type == CT_ComboBox ? 4 : 0);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const
{
    return hint == SH_EtchDisabledText ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
}

} // namespace skein
