#include "ui/editing/edit_prompts.h"

#include "ui/widgets/form_dialog.h"
#include "ui/widgets/plain_widgets.h"

#include <QApplication>
#include <QStatusBar>

namespace skein {

namespace {

void askForAuthor(QWidget& window, Editor& editor)
{
    FormDialog* dialog = askForText(&window,
                                    {"authorDialog", QObject::tr("What name should go with your changes?"),
                                     QObject::tr("Everyone who shares the graph sees it in the history. You can leave "
                                                 "it empty, and change it later in the Edit menu."),
                                     QObject::tr("Continue"), Editor::authorName().value_or(QString()), true},
                                    [&editor](const QString& name) { editor.setAuthorName(name); });
    // The waiting edit is saved either way.
    QObject::connect(dialog, &QDialog::rejected, &editor,
                     [&editor] { editor.setAuthorName(Editor::authorName().value_or(QString())); });
}

} // namespace

void addEditPrompts(QMainWindow& window, ActionRegistry& actions, Document& document)
{
    Editor& editor = document.editor();
    actions.add(
        {.id = "edit.author", .text = QObject::tr("Your Name…"), .menu = "edit/90", .icon = "person", .run = [&] {
             askForAuthor(window, editor);
         }});
    QObject::connect(&editor, &Editor::authorNeeded, &window, [&] { askForAuthor(window, editor); });
    QObject::connect(&editor, &Editor::refused, &window, [&](const QString& name, const Error& error) {
        if (error.code != ErrorCode::Cancelled)
            showProblem(&window, QObject::tr("Not done: %1").arg(name), error.text());
    });
    QObject::connect(&editor, &Editor::undoFailed, &window, [&](const Error& error) {
        showProblem(&window, QObject::tr("The edit is saved, but cannot be undone"),
                    QObject::tr("The History panel can still take it back. %1").arg(error.text()));
    });
    QObject::connect(&editor, &Editor::contested, &window,
                     [&](const QString& name, const QStringList& clashes, const Editor::Retry& retry) {
                         // A key held down asks the same question again, and a second answer would go to the next step.
                         if (const QWidget* open = QApplication::activeModalWidget();
                             open && open->property("isClash").toBool())
                             return;
                         askUser(&window, QObject::tr("This would overwrite a later change"),
                                 QObject::tr("Since your step (%1):").arg(name),
                                 {{QObject::tr("Keep Those Changes"), [retry] { retry(OnClash::Spare); }},
                                  {QObject::tr("Overwrite Them"), [retry] { retry(OnClash::Overwrite); }}},
                                 clashes)
                             ->setProperty("isClash", true);
                     });
    QObject::connect(&editor, &Editor::stepTaken, &window, [&](const QString& name, UndoLog::Direction direction) {
        if (!name.isEmpty())
            window.statusBar()->showMessage(
                (direction == UndoLog::Direction::Undo ? QObject::tr("Undone: %1") : QObject::tr("Done again: %1"))
                    .arg(name),
                3000);
    });
}

} // namespace skein
