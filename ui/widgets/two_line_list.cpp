#include "ui/widgets/two_line_list.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace skein {
namespace {

class TwoLineDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {80, 2 * option.fontMetrics.height() + 12};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect, option.state & QStyle::State_Selected ? option.palette.highlight()
                                                                                 : option.palette.alternateBase());
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, option.rect.left() + 10, option.rect.center().y() - 8, 18, 18);
        const QString detail = index.data(TwoLineList::detailRole).toString();
        const int height = option.fontMetrics.height();
        QRect line(option.rect.left() + 38, option.rect.top() + 6 + (detail.isEmpty() ? height / 2 : 0),
                   option.rect.width() - 46, height);
        for (const bool isTitle : {true, false}) {
            painter->setPen(option.palette.color(isTitle ? QPalette::Text : QPalette::PlaceholderText));
            painter->drawText(line, Qt::TextSingleLine,
                              option.fontMetrics.elidedText(isTitle ? index.data().toString() : detail, Qt::ElideRight,
                                                            line.width()));
            line.translate(0, height);
        }
    }
};

class ListSteering : public QObject {
public:
    ListSteering(QWidget& field, QAbstractItemView& list) : QObject(&field), m_list(list)
    {
        field.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool steers =
            key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
        if (steers)
            QApplication::sendEvent(&m_list, event);
        return steers;
    }

private:
    QAbstractItemView& m_list;
};

} // namespace

TwoLineList::TwoLineList(const char* name, const QString& accessibleName)
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setItemDelegate(new TwoLineDelegate(this));
    setUniformItemSizes(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
}

QListWidgetItem* TwoLineList::add(const QIcon& icon, const QString& title, const QString& detail)
{
    auto* item = new QListWidgetItem(icon, title);
    item->setData(detailRole, detail);
    item->setData(Qt::AccessibleDescriptionRole, detail);
    addItem(item);
    return item;
}

void steerListFrom(QWidget& field, QAbstractItemView& list)
{
    new ListSteering(field, list);
}

} // namespace skein
