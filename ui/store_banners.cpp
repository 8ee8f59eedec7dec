#include "ui/store_banners.h"

#include "model/display_text.h"
#include "storage/wording.h"
#include "ui/widgets/plain_widgets.h"

namespace skein {
namespace {

void showNotices(BannerStack& banners, const Document& document)
{
    const std::vector<Notice>& notices = document.notices();
    if (notices.empty()) {
        banners.withdraw("notices");
        return;
    }
    const Notice& worst = *std::min_element(notices.begin(), notices.end(),
                                            [](const Notice& a, const Notice& b) { return a.code < b.code; });
    QString text = onOneLine(worst.text(), 260);
    if (notices.size() > 1)
        text += u' ' + counted(notices.size() - 1, QObject::tr("There is %1 more note."),
                               QObject::tr("There are %1 more notes."));
    const auto showAll = [&banners, &document] {
        QStringList lines;
        for (const Notice& notice : document.notices())
            lines << notice.text();
        showLines(banners.window(), QObject::tr("What was skipped or may be missing"), lines);
    };
    const bool complete = isComplete(notices);
    banners.post("notices", {complete ? theme::Tone::Plain : theme::Tone::Warning,
                             complete ? text : QObject::tr("This graph may be incomplete. %1").arg(text),
                             {{QObject::tr("Details"), showAll}},
                             complete});
}

void showFailures(BannerStack& banners, const Document& document)
{
    const auto& unsaved = document.edits().failure();
    const auto& unpublished = document.sync().publishFailure();
    const auto& unread = document.sync().readFailure();
    if (!unsaved && !unpublished && !unread) {
        banners.withdraw("failure");
        return;
    }
    const QString text =
        unsaved ? QObject::tr("Your last edit is not saved yet. Keep Skein open: it is trying again. %1")
                      .arg(unsaved->text())
        : unpublished
            ? QObject::tr(
                  "Your edits are safe on this device, but cannot be written to the folder. Skein keeps trying. %1")
                  .arg(unpublished->text())
            : QObject::tr("The folder cannot be reached, so this is the graph as it was last seen. %1")
                  .arg(unread->text());
    banners.post("failure", {unsaved ? theme::Tone::Danger : theme::Tone::Warning, text, {}, false});
}

} // namespace

void showStoreStateIn(BannerStack& banners, Document& document)
{
    const auto failures = [&] { showFailures(banners, document); };
    QObject::connect(&document, &Document::storeChanged, &banners, &BannerStack::withdrawAll);
    QObject::connect(&document, &Document::noticesChanged, &banners, [&] { showNotices(banners, document); });
    QObject::connect(&document.sync(), &StoreSync::passEnded, &banners, failures);
    QObject::connect(&document.edits(), &EditQueue::stateChanged, &banners, failures);
    QObject::connect(&document.layout(), &LayoutKeeper::problem, &banners, [&](const QString& message) {
        banners.post("layout", {theme::Tone::Warning, message});
    });
    QObject::connect(&document, &Document::editRefused, &banners, [&](const QString& name, const Error& error) {
        if (error.code != ErrorCode::Cancelled)
            showProblem(banners.window(), QObject::tr("Not done: %1").arg(name), error.text());
    });
}

} // namespace skein
