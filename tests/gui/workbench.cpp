#include "tests/gui/workbench.h"

#include "tests/gui/widget_checks.h"
#include "ui/theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabWidget>

namespace skein::test {

namespace {

void waitUntil(const std::function<bool()>& condition, const QString& what)
{
    if (!QTest::qWaitFor(condition, 30'000))
        qFatal("Waited in vain for %s", qUtf8Printable(what));
}

/// So every dialog that a test comes to is checked, however deep it lies.
QWidget& inspected(QWidget& widget)
{
    auto* dialog = qobject_cast<QDialog*>(widget.window());
    if (!dialog || qobject_cast<QFileDialog*>(dialog))
        return widget;
    for (int depth = 0; depth < 6; ++depth)
        QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    const QString name = QStringLiteral("%1-%2").arg(dialog->objectName(), QTest::currentTestFunction());
    if (const QStringList blemishes = blemishesIn(*dialog, name); !blemishes.isEmpty())
        QTest::qFail(qUtf8Printable(name + ": " + blemishes.join(u"; ")), __FILE__, __LINE__);
    return widget;
}

} // namespace

Workbench::Workbench(const QString& graph)
{
    qputenv("XDG_DATA_HOME", box.path("devices/window").toUtf8());
    QSettings().clear();
    QSettings().setValue("newStorePlace", box.path(""));
    QSettings().setValue("author", "Ana");
    theme::install();
    if (qEnvironmentVariableIsSet("SKEIN_DARK"))
        theme::choose(theme::Choice::Dark);
    restart();
    if (graph.isEmpty())
        return;
    save(*must(Store::create(box.path("case"), {box.device("colleague")})), sketch(graph), "Ben");
    open();
}

void Workbench::open(const QString& relative)
{
    const auto before = document().store();
    window->openPaths({box.path(relative)});
    waitUntil([&] { return document().store() != before; }, relative);
    settle();
}

void Workbench::restart()
{
    if (window) {
        window->close();
        waitUntil([&] { return !window->isVisible(); }, "the window to close");
        window.reset();
        Job::waitForAll(std::chrono::seconds(10));
    }
    window = std::make_unique<MainWindow>();
    window->resize(1400, 900);
    window->show();
    waitUntil([&] { return window->isActiveWindow(); }, "the window");
}

void Workbench::drop(const QString& path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(box.path(path))});
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &enter);
    QDropEvent dropped({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &dropped);
}

void Workbench::trigger(const QString& action)
{
    waitUntil([&] { return document().edits().isEmpty() && window->commands()[action]->isEnabled(); }, action);
    window->commands()[action]->trigger();
}

void Workbench::settle()
{
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    waitUntil([&] { return document().edits().isEmpty() && (graph().count(Kind::Node) == 0 || canvas().isSettled()); },
              "the picture");
}

QWidget* Workbench::shown(const char* name) const
{
    const auto all = window->findChildren<QWidget*>(name);
    const auto found =
        std::find_if(all.rbegin(), all.rend(), [](const QWidget* widget) { return widget->isVisible(); });
    return found == all.rend() ? nullptr : *found;
}

QWidget& Workbench::waitFor(const char* name) const
{
    waitUntil([&] { return isShowing(name); }, name);
    return inspected(*shown(name));
}

void Workbench::press(const QString& text) const
{
    QAbstractButton* found = nullptr;
    waitUntil(
        [&] {
            for (QAbstractButton* button : window->findChildren<QAbstractButton*>()) {
                if (button->isVisible() && button->isEnabled() && button->text().remove(u'&') == text)
                    found = button;
            }
            return found != nullptr;
        },
        text);
    inspected(*found);
    found->click();
}

void Workbench::chooseFile(const char* dialogName, const QString& path) const
{
    auto& dialog = find<QDialog>(dialogName);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(box.path(path));
    dialog.accept();
}

QString Workbench::banner(const QString& topic) const
{
    return window->findChild<BannerStack*>()->textOf(topic);
}

QStringList Workbench::rows(const char* name) const
{
    const QAbstractItemModel& model = *window->findChildren<QAbstractItemView*>(name).constLast()->model();
    QStringList all;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells << model.index(row, column).data().toString();
        all << cells.join(u'|');
    }
    return all;
}

void Workbench::clickRow(const char* name, int row, int column) const
{
    auto& view = find<QAbstractItemView>(name);
    waitUntil([&] { return row < view.model()->rowCount(); }, name);
    view.scrollTo(view.model()->index(row, column));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(view.model()->index(row, column)).center());
}

QPoint Workbench::positionOf(const char* node) const
{
    return canvas().screenPosition(graph().find(Kind::Node, node).index).value_or(QPointF()).toPoint();
}

void Workbench::clickNode(const char* node, Qt::KeyboardModifiers modifiers)
{
    settle();
    QTest::mouseClick(&canvas(), Qt::LeftButton, modifiers, positionOf(node));
}

void Workbench::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers)
{
    settle();
    QTest::mousePress(&canvas(), Qt::LeftButton, modifiers, from);
    for (const QPointF at : {QPointF(from + to) / 2, QPointF(to)}) {
        QMouseEvent move(QEvent::MouseMove, at, canvas().mapToGlobal(at), Qt::NoButton, Qt::LeftButton, modifiers);
        QApplication::sendEvent(&canvas(), &move);
    }
    QTest::mouseRelease(&canvas(), Qt::LeftButton, modifiers, to);
}

QString Workbench::selectedIds() const
{
    QStringList found;
    document().selection().forEach([&](ElementRef element) { found << toQString(graph().id(element)); });
    found.sort();
    return found.join(u' ');
}

void Workbench::doubleClick(QPoint at)
{
    settle();
    QTest::mouseDClick(&canvas(), Qt::LeftButton, {}, at);
}

void Workbench::type(const QString& text) const
{
    waitUntil([] { return QApplication::focusWidget() != nullptr; }, "the focus");
    QTest::keyClicks(QApplication::focusWidget(), text);
}

void Workbench::editCell(const char* view, int row, int column, const QString& text)
{
    settle();
    auto& cells = find<QAbstractItemView>(view);
    waitUntil([&] { return row < cells.model()->rowCount(); }, view);
    cells.edit(cells.model()->index(row, column));
    QTest::keyClicks(&find("cellEditor"), text);
}

QString Workbench::dialogText(const char* name) const
{
    QStringList texts;
    for (const QLabel* label : find(name).findChildren<QLabel*>())
        texts << label->text();
    for (const QPlainTextEdit* lines : find(name).findChildren<QPlainTextEdit*>())
        texts << lines->toPlainText();
    return texts.join(u'\n');
}

void Workbench::showTab(const char* tabs, int index) const
{
    find<QTabWidget>(tabs).setCurrentIndex(index);
}

void Workbench::choose(const char* name, const QString& text) const
{
    auto& choices = find<QComboBox>(name);
    QTRY_VERIFY(choices.findText(text, Qt::MatchStartsWith) >= 0);
    choices.setCurrentIndex(choices.findText(text, Qt::MatchStartsWith));
    emit choices.activated(choices.currentIndex());
}

QByteArray Workbench::exported(const QString& name, const char* format) const
{
    if (auto& formats = find<QComboBox>("exportFormat"); format)
        formats.setCurrentIndex(formats.findData(format));
    press("Export…");
    chooseFile("saveDialog", name);
    return QTest::qWaitFor([&] { return QFile::exists(box.path(name)); }, 20'000) ? box.read(name) : QByteArray();
}

} // namespace skein::test
