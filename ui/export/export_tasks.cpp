#include "ui/export/export_tasks.h"

#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/task_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QPrintDialog>
#include <QPrinter>

namespace skein {

namespace {

QString filterFor(const QString& extension)
{
    return QObject::tr("%1 files (*.%2)").arg(extension.toUpper(), extension);
}

} // namespace

void savePicture(QWidget& window, const PictureRequest& request, const QString& suggestedName)
{
    askWhereToSave(window, suggestedName, filterFor(suggestedName.section(u'.', -1)),
                   [&window, request](const QString& path) {
                       TaskDialog::run(
                           window, QObject::tr("Drawing the picture…"),
                           [request, path](ProgressSpan progress) { return Picture(request).save(path, progress); },
                           [&window, path](const Status& saved) { tellWhetherSaved(window, path, saved); });
                   });
}

void copyPicture(QWidget& window, const PictureRequest& request)
{
    TaskDialog::run(
        window, QObject::tr("Drawing the picture…"),
        [request](ProgressSpan) { return Picture(request).image(request.view.pixelRatio); },
        [&window](const QImage& image) {
            QApplication::clipboard()->setImage(image);
            tellBriefly(window, QObject::tr("Copied the picture"));
        });
}

void printPicture(QWidget& window, const PictureRequest& request)
{
    const auto printer = std::make_shared<QPrinter>(QPrinter::HighResolution);
    printer->setDocName(request.title);
    printer->setCreator(QStringLiteral("Skein"));
    printer->setPageOrientation(request.view.camera.size.width() > request.view.camera.size.height()
                                    ? QPageLayout::Landscape
                                    : QPageLayout::Portrait);
    auto* dialog = new QPrintDialog(printer.get(), &window);
    dialog->setObjectName("printDialog");
    dialog->setOption(QAbstractPrintDialog::PrintPageRange, false);
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, request, printer] {
        TaskDialog::run(
            window, QObject::tr("Printing…"),
            [request, printer](ProgressSpan progress) -> Status {
                const Picture picture(request);
                SKEIN_TRY(progress.check());
                return picture.print(*printer);
            },
            [&window](const Status& printed) {
                if (printed)
                    tellBriefly(window, QObject::tr("Sent to the printer"));
                else
                    showProblem(&window, QObject::tr("Nothing was printed"), printed.error().text());
            });
    });
    openDialog(dialog);
}

void saveExport(QWidget& window, const std::function<Excerpt()>& excerpt, const ExportFormat& format,
                const StoreInfo& store)
{
    const QString extension = QString::fromLatin1(format.extension);
    const QString part = format.id == std::string_view("nodes-csv") ? QObject::tr(" nodes")
                         : extension == u"csv"                      ? QObject::tr(" edges")
                                                                    : QString();
    askWhereToSave(window, store.name + part + u'.' + extension, filterFor(extension),
                   [&window, &format, excerpt, store](const QString& path) {
                       TaskDialog::run(
                           window, QObject::tr("Exporting…"),
                           [&format, excerpt, store, path](ProgressSpan progress) {
                               return exportGraph(excerpt(), format, store, path, progress);
                           },
                           [&window, path](const Result<ExportReport>& report) {
                               tellWhetherSaved(window, path, report ? Status() : report.error());
                               if (report && !report->warnings.isEmpty())
                                   showProblem(&window, QObject::tr("Exported, with some changes"),
                                               report->warnings.join(u"\n\n"));
                           });
                   });
}

} // namespace skein
