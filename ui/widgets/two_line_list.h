#pragma once

#include <QListWidget>

namespace skein {

/// A list whose items have a title and, under it, a fainter line.
class TwoLineList : public QListWidget {
    Q_OBJECT

public:
    TwoLineList(const char* name, const QString& accessibleName);
    QListWidgetItem* add(const QIcon& icon, const QString& title, const QString& detail);
};

/// Lets the arrow and page keys of a text field move through a list, so that typing and choosing are one act.
void steerListFrom(QWidget& field, QAbstractItemView& list);

} // namespace skein
