#include "ui/widgets/saving.h"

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

void askWhatToOpen(QWidget& parent, const QString& title, const QString& filter,
                   const std::function<void(const QString&)>& open)
{
    auto* dialog = new QFileDialog(parent.window(), title, {}, filter);
    dialog->setObjectName("openDialog");
    dialog->setFileMode(QFileDialog::ExistingFile);
    // Queued, so that a dialog that follows opens after this one has closed.
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, open, Qt::QueuedConnection);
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
