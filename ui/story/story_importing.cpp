#include "ui/story/story_importing.h"

#include "storage/wording.h"
#include "ui/story/story_import_dialog.h"

#include <QAction>

namespace skein {

namespace {

BannerMessage storyImportMessage(const StoryImportReport& report, const StoryChoices& choices, size_t cutOff,
                                 QWidget& window)
{
    BannerMessage message{cutOff > 0 ? theme::Tone::Warning : theme::Tone::Plain, report.summary() + u'.'};
    if (cutOff > 0)
        message.text +=
            u' ' + counted(cutOff, QObject::tr("%1 passage was cut off."), QObject::tr("%1 passages were cut off."));
    QStringList details;
    for (const StoryClash& clash : report.clashes) {
        const auto chosen = choices.byPassage.find(clash.passage);
        if (!clash.isDeletion && (chosen == choices.byPassage.end() || chosen->second == ClashChoice::Both))
            details << QObject::tr("%1: %2.").arg(inQuotes(clash.name), clash.what);
    }
    if (!details.isEmpty()) {
        message.tone = theme::Tone::Warning;
        message.text += u' ' + counted(size_t(details.size()),
                                       QObject::tr("%1 passage shows both sides of a clash, between ▼▼▼ and ▲▲▲."),
                                       QObject::tr("%1 passages show both sides of a clash, between ▼▼▼ and ▲▲▲."));
    }
    details << report.warnings;
    if (!details.isEmpty())
        message.buttons.emplace_back(QObject::tr("Details"), [&window, title = report.summary(), details] {
            showLines(&window, title, details);
        });
    return message;
}

} // namespace

std::function<void()> storyImportOf(const StoryImportDialog& dialog, QWidget& window, Document& document,
                                    const std::function<void(const BannerMessage&)>& tell)
{
    return [story = dialog.story(), choices = dialog.choices(), cutOff = dialog.cutOffCount(), &window, &document,
            tell] {
        const auto report = std::make_shared<StoryImportReport>();
        // Planned afresh, since a co-writer's changes may have arrived since the preview.
        const auto edit = [story, choices, report,
                           appData = document.info().appDataPath](const Snapshot& graph) -> Result<ChangeSet> {
            SKEIN_LET(plan, StoryImport::of(graph, *story, appData, choices));
            *report = std::move(plan.report);
            return std::move(plan.changes);
        };
        document.show({});
        document.editor().editQuietly(QObject::tr("Import"), edit, [=, &window, &document](const Commit& commit) {
            BannerMessage message = storyImportMessage(*report, choices, cutOff, window);
            if (holdsStory(*commit.before) && !report->changesNothing()) {
                message.buttons.emplace_back(QObject::tr("Show Changes"), [&window, &document, stamp = commit.stamp] {
                    Moment before = Moment::justBefore(stamp);
                    before.title = QObject::tr("Before the import");
                    document.show({{}, before});
                    window.findChild<QAction*>("show.diff")->trigger();
                });
            }
            tell(message);
        });
    };
}

} // namespace skein
