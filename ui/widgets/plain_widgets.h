#pragma once

#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

#include <QKeySequence>
#include <functional>

/// Widgets set up so that users' text is never read as markup. Roles are styled in resources/theme.qss.
class QProgressBar;

namespace skein {

QLabel* plainLabel(const QString& text = {}, const char* role = nullptr);
QLabel* wrappedLabel(const QString& text = {}, const char* role = nullptr);
QString plainToolTip(const QString& text);
QPushButton* pushButton(const char* name, const QString& text, const std::function<void()>& run);
QToolButton* iconButton(const char* name, const QString& iconName, const QString& text,
                        const std::function<void()>& run);
/// A thin bar without figures. Width 0 lets it stretch.
QProgressBar* progressBar(int width);
/// Keys that act only while the widget has the focus.
void addKeys(QWidget& widget, const QList<QKeySequence>& keys, const std::function<void()>& run);
/// A flat list with these columns; the header is hidden if the first title is empty.
QTreeWidget* listWidget(const char* name, const QString& accessibleName, const QStringList& columns);

void setUpList(QTreeWidget& list, const char* name, const QString& accessibleName, const QStringList& columns);

/// Shows a dialog over its window without waiting for it, and deletes it afterwards.
void openDialog(QDialog* dialog);
void showProblem(QWidget* parent, const QString& title, const QString& text);
/// Each choice is a button; Cancel is added.
QDialog* askUser(QWidget* parent, const QString& title, const QString& text,
                 const std::vector<std::pair<QString, std::function<void()>>>& choices, const QStringList& details = {},
                 const QString& cancel = QObject::tr("Cancel"));
void showLines(QWidget* parent, const QString& title, const QStringList& lines);

} // namespace skein
