#pragma once

#include "storage/exchange/tables/table_mapping.h"

#include <QScrollArea>

class QGridLayout;

namespace skein {

/// The edges that each row makes, and the labels of its nodes.
class LinkList : public QScrollArea {
    Q_OBJECT

public:
    LinkList();

    /// `mapping` must last until the next call, and may be null. The user's choices change it.
    void present(TableMapping* mapping);

signals:
    /// The columns' roles may have changed too.
    void linksChanged();
    void wordsChanged();

private:
    void addLinkRow(QGridLayout& grid, int link);
    QWidget* endChoice(int link, int LinkRule::* end);
    void addLink();

    TableMapping* m_mapping = nullptr;
};

} // namespace skein
