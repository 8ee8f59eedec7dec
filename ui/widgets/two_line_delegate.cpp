#include "ui/widgets/two_line_delegate.h"

#include <QPainter>

namespace skein {

void TwoLineDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const bool isHeading = !index.flags().testFlag(Qt::ItemIsSelectable);
    if (!isHeading && option.state & (QStyle::State_Selected | QStyle::State_MouseOver))
        painter->fillRect(option.rect, option.state & QStyle::State_Selected ? option.palette.highlight()
                                                                             : option.palette.alternateBase());
    const auto picture = index.data(Qt::DecorationRole).value<QIcon>();
    picture.paint(painter, option.rect.left() + 10, option.rect.center().y() - 8, 18, 18);

    const QString detail = index.data(Qt::AccessibleDescriptionRole).toString();
    const int height = option.fontMetrics.height();
    const int indent = picture.isNull() ? 10 : 38;
    QRect line(option.rect.left() + indent, option.rect.center().y() + 1 - (detail.isEmpty() ? height / 2 : height),
               option.rect.width() - indent - 8, height);
    QFont font = option.font;
    font.setBold(isHeading);
    painter->setFont(font);
    for (const bool isTitle : {true, false}) {
        painter->setPen(option.palette.color(isTitle ? QPalette::Text : QPalette::PlaceholderText));
        painter->drawText(line, Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(isTitle ? index.data().toString() : detail, Qt::ElideRight,
                                                            line.width()));
        line.translate(0, height);
    }
}

} // namespace skein
