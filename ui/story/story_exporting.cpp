#include "ui/story/story_exporting.h"

#include "storage/wording.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/task_dialog.h"

#include <QDir>
#include <QTimer>

namespace skein {

namespace {

/// Of two moments that are compared, the later.
SnapshotPtr storyToExport(const Document& document)
{
    return document.diff() ? document.diff()->after : document.graph();
}

void saveStory(QWidget& window, const std::shared_ptr<StoryExport>& story, const QString& path)
{
    TaskDialog::run(
        window, QObject::tr("Exporting…"), [story](ProgressSpan progress) { return story->save(progress); },
        [&window, story, path](const Status& saved) {
            tellWhetherSaved(window, path, saved);
            if (saved && !story->warnings().isEmpty())
                showLines(&window, QObject::tr("Exported, with warnings"), story->warnings());
        });
}

void prepareStory(QWidget& window, const Document& document, const StoryFormat& format, const Redaction& redaction,
                  const QString& path)
{
    using Prepared = std::pair<std::shared_ptr<StoryExport>, QStringList>;
    const auto prepare = [graph = storyToExport(document), store = document.info(), &format, redaction,
                          path](ProgressSpan) -> Result<Prepared> {
        SKEIN_LET(story, StoryExport::of(*graph, redaction, format, store, path));
        const QStringList replaced = story.replacedFiles();
        return Prepared(std::make_shared<StoryExport>(std::move(story)), replaced);
    };
    TaskDialog::run(window, QObject::tr("Exporting…"), prepare, [&window, path](const Result<Prepared>& prepared) {
        if (!prepared) {
            tellWhetherSaved(window, path, prepared.error());
            return;
        }
        const auto save = [&window, story = prepared->first, path] { saveStory(window, story, path); };
        if (const QStringList& replaced = prepared->second; replaced.isEmpty())
            save();
        else
            askUser(&window,
                    counted(size_t(replaced.size()), QObject::tr("Replace %1 file of the project?"),
                            QObject::tr("Replace %1 files of the project?")),
                    QObject::tr("Edits made there outside Skein will be gone, unless you import them first."),
                    {{QObject::tr("Replace"), save}}, replaced);
    });
}

} // namespace

void exportStory(QWidget& window, Document& document, const StoryFormat& format, const Redaction& redaction)
{
    // What is still being typed belongs in the file.
    emit document.aboutToClose();
    if (!document.edits().isEmpty() && !document.edits().failure()) {
        QTimer::singleShot(20, &window, [&window, &document, &format, redaction] {
            exportStory(window, document, format, redaction);
        });
        return;
    }
    const auto askWhere = [&window, &document, &format, redaction] {
        const QString extension = QString::fromLatin1(format.extension);
        askWhereToSave(window, document.info().name + u'.' + extension,
                       QStringLiteral("%1 (*.%2)").arg(QObject::tr(format.title), extension),
                       [&window, &document, &format, redaction](const QString& path) {
                           prepareStory(window, document, format, redaction, path);
                       });
    };
    TaskDialog::run(
        window, QObject::tr("Looking for conflicts…"),
        [graph = storyToExport(document)](ProgressSpan) { return unsettledIn(graph); },
        [&window, askWhere](const QStringList& unsettled) {
            if (unsettled.isEmpty())
                askWhere();
            else
                askUser(&window, QObject::tr("Export while conflicts remain?"),
                        QObject::tr("The file will hold each passage as it reads now: without a change that lost, and "
                                    "with the marks around a clash."),
                        {{QObject::tr("Export Anyway"), askWhere}}, unsettled);
        });
}

} // namespace skein
