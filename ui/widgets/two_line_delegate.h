#pragma once

#include <QStyledItemDelegate>

namespace skein {

/// Paints an icon, a title and, under it, the item's accessible description. An item that cannot be selected
/// is a heading.
class TwoLineDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    static int rowHeight(const QFontMetrics& metrics) { return 2 * metrics.height() + 12; }
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {80, rowHeight(option.fontMetrics)};
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace skein
