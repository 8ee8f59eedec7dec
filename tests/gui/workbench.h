#pragma once

#include "tests/support/sandbox.h"
#include "ui/canvas/canvas_view.h"
#include "ui/main_window.h"

#include <QApplication>

namespace skein::test {

/// The real window, with settings and stores of its own, driven as a user would.
class Workbench {
public:
    /// Opens a new store holding the sketch, if one is given.
    explicit Workbench(const QString& graph = {});

    void open(const QString& relative = "case");
    /// Closes the window and makes a new one.
    void restart();
    void drop(const QString& path);
    void trigger(const QString& action);
    /// Waits until edits are saved and the picture is finished.
    void settle();

    /// Waits for a visible widget of that name.
    template <class Widget = QWidget>
    Widget& find(const char* name) const
    {
        return dynamic_cast<Widget&>(waitFor(name));
    }
    bool isShowing(const char* name) const { return shown(name) != nullptr; }
    /// Clicks the visible button with that text.
    void press(const QString& text) const;
    /// Answers the file dialog of that name with a path in the sandbox.
    void chooseFile(const char* dialogName, const QString& path) const;
    /// Picks the first item of a list box that starts so.
    void choose(const char* name, const QString& text) const;
    /// Finishes the open export dialog and gives the file's bytes.
    QByteArray exported(const QString& name, const char* format = nullptr) const;
    QString banner(const QString& topic) const;
    /// Every row of a list or table, with its cells joined by bars.
    QStringList rows(const char* name) const;
    void clickRow(const char* name, int row, int column = 0) const;

    Document& document() const { return window->document(); }
    const Snapshot& graph() const { return *document().graph(); }
    CanvasView& canvas() const { return find<CanvasView>("canvas"); }
    QPoint positionOf(const char* node) const;
    void clickNode(const char* node, Qt::KeyboardModifiers modifiers = {});
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    QString selectedIds() const;
    void doubleClick(QPoint at);
    /// Types into whatever has the focus.
    void type(const QString& text) const;
    /// Opens the editor of a cell and types over its text.
    void editCell(const char* view, int row, int column, const QString& text);
    /// All the labels of the newest dialog of that name.
    QString dialogText(const char* name = "message") const;
    void showTab(const char* tabs, int index) const;
    /// The store as Ben's device has it.
    std::unique_ptr<Store> colleague() const { return box.open("case", "colleague"); }

    Sandbox box;
    std::unique_ptr<MainWindow> window;

private:
    QWidget* shown(const char* name) const;
    QWidget& waitFor(const char* name) const;
};

} // namespace skein::test
