#include "ui/widgets/two_line_list.h"
#include "ui/widgets/two_line_delegate.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace skein {
namespace {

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

    item->setData(Qt::AccessibleDescriptionRole, detail);
    addItem(item);
    return item;
}

void steerListFrom(QWidget& field, QAbstractItemView& list)
{
    new ListSteering(field, list);
}

} // namespace skein
