#include "ui/widgets/file_dialogs.h"

#include "ui/widgets/plain_widgets.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QStatusBar>

namespace skein {

void askWhereToSave(QWidget& parent, const QString& suggestedName, const QString& filter,
                    const std::function<void(const QString&)>& save)
{
    auto* dialog = new QFileDialog(parent.window(), QObject::tr("Save As"), {}, filter);
    dialog->setObjectName("saveDialog");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suggestedName.section(u'.', -1));
    dialog->selectFile(QString(suggestedName).replace(u'/', u'-'));
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, save);
    openDialog(dialog);
}

namespace {

QFileDialog* dialogToOpen(QWidget& parent, const QString& title, const QString& filter, QFileDialog::FileMode mode,
                          const std::function<void(const QStringList&)>& open)
{
    auto* dialog = new QFileDialog(parent.window(), title, {}, filter);
    dialog->setObjectName("openDialog");
    dialog->setFileMode(mode);
    // Queued, so that a dialog that follows opens after this one has closed.
    QObject::connect(dialog, &QFileDialog::filesSelected, &parent, open, Qt::QueuedConnection);
    dialog->setOption(QFileDialog::ShowDirsOnly, mode == QFileDialog::Directory);
    return dialog;
}

} // namespace

void askWhatToOpen(QWidget& parent, const QString& title, const QString& filter,
                   const std::function<void(const QString&)>& open)
{
    openDialog(dialogToOpen(parent, title, filter, QFileDialog::ExistingFile,
                            [open](const QStringList& paths) { open(paths.value(0)); }));
}

void askWhichToOpen(QWidget& parent, const QString& title, const QString& filter,
                    const std::function<void(const QStringList&)>& open)
{
    openDialog(dialogToOpen(parent, title, filter, QFileDialog::ExistingFiles, open));
}

void askWhichFolder(QWidget& parent, const QString& title, const QString& start,
                    const std::function<void(const QString&)>& open)
{
    QFileDialog* dialog = dialogToOpen(parent, title, {}, QFileDialog::Directory,
                                       [open](const QStringList& paths) { open(paths.value(0)); });
    if (!start.isEmpty())
        dialog->setDirectory(start);
    openDialog(dialog);
}

void tellBriefly(QWidget& parent, const QString& text)
{
    if (const auto* window = qobject_cast<QMainWindow*>(parent.window()))
        window->statusBar()->showMessage(text, 5000);
}

void tellWhetherSaved(QWidget& parent, const QString& path, const Status& saved)
{
    if (saved)
        tellBriefly(parent, QObject::tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    else
        showProblem(parent.window(), QObject::tr("The file was not saved"), saved.error().text());
}

} // namespace skein
