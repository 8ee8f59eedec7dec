#include "ui/stores/store_banners.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "storage/wording.h"
#include "ui/sync/rival_actions.h"
#include "ui/widgets/plain_widgets.h"

namespace skein {
namespace {

void showNotices(BannerStack& banners, DockSet& docks, const Document& document)
{
    std::vector<Notice> notices = document.notices();
    // These have a banner of their own.
    const Notice* rival = rivalNoticeOf(document);
    std::erase_if(notices, [&](const Notice& notice) { return rival && notice.code == rival->code; });
    if (rival || document.whyReadOnly().isEmpty())
        banners.withdraw("readOnly");
    else
        banners.post("readOnly", {theme::Tone::Plain, document.whyReadOnly(), {}, false});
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
    const bool complete = isComplete(notices);
    banners.post("notices", {complete ? theme::Tone::Plain : theme::Tone::Warning,
                             complete ? text : QObject::tr("This graph may be incomplete. %1").arg(text),
                             {{QObject::tr("Details"), [&docks] { docks.reveal("sync"); }}},
                             complete});
}

void showFailures(BannerStack& banners, const Document& document)
{
    const auto& unsaved = document.edits().failure();
    const auto unpublished = rivalNoticeOf(document) ? std::nullopt : document.sync().publishFailure();
    const auto& unread = document.sync().readFailure();
    if (!unsaved && !unpublished && (!unread || unread->code == ErrorCode::Rewritten)) {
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

void showStoreStateIn(BannerStack& banners, DockSet& docks, Document& document)
{
    const auto failures = [&] { showFailures(banners, document); };
    QObject::connect(&document, &Document::storeChanged, &banners, &BannerStack::withdrawAll);
    QObject::connect(&document, &Document::noticesChanged, &banners, [&] { showNotices(banners, docks, document); });
    QObject::connect(&document.sync(), &StoreSync::passEnded, &banners, failures);
    QObject::connect(&document.edits(), &EditQueue::stateChanged, &banners, failures);
    QObject::connect(&document.layout(), &LayoutKeeper::problem, &banners,
                     [&](const QString& message) { banners.post("layout", {theme::Tone::Warning, message}); });
}

void showTeamStateIn(BannerStack& banners, ActionRegistry& actions, DockSet& docks, Document& document,
                     const TeamWatch& team, Upkeep& upkeep)
{
    const auto showSinceLastLook = [&] {
        banners.withdraw("since");
        document.show({{}, team.lastLook()});
        docks.reveal("diff");
    };
    actions.add({.id = "history.since",
                 .text = QObject::tr("Since You &Last Looked"),
                 .menu = "store/10",
                 .enabled = [&] { return team.lastLook().has_value(); },
                 .run = showSinceLastLook});
    QObject::connect(&team, &TeamWatch::changedSinceLastLook, &banners,
                     [&banners, showSinceLastLook](const Tally& tally) {
                         banners.post("since", {theme::Tone::Plain,
                                                QObject::tr("Since you last looked: %1.").arg(tally.text().toLower()),
                                                {{QObject::tr("Show the Changes"), showSinceLastLook}}});
                     });
    QObject::connect(&team, &TeamWatch::rewrote, &banners, [&](const std::vector<ElementRef>& elements) {
        banners.withdraw("rewrote");
        banners.post(
            "rewrote",
            {theme::Tone::Good,
             QObject::tr(
                 "A colleague changed %1 without having seen your edit. Skein wrote yours again, so both are kept.")
                 .arg(describeSelection(*document.present(), Selection::of(elements)))});
    });
    QObject::connect(&team, &TeamWatch::changed, &banners, [&] {
        const auto postIf = [&](bool applies, const char* topic, const BannerMessage& message) {
            applies ? banners.post(topic, message) : banners.withdraw(topic);
        };
        const size_t conflicts = team.conflicts()->all.size();
        postIf(conflicts > 0, "conflicts",
               {theme::Tone::Warning,
                counted(conflicts, QObject::tr("%1 change was overwritten and needs a decision."),
                        QObject::tr("%1 changes were overwritten and need a decision.")),
                {{QObject::tr("Show Conflicts"), [&] { docks.reveal("conflicts"); }}}});
        const auto& requests = team.openRequests();
        postIf(!requests.empty(), "erase",
               {theme::Tone::Warning,
                QObject::tr("%1 asks everyone to erase something permanently.")
                    .arg(displayAuthor(requests.empty() ? Name() : requests[0].author)),
                {{QObject::tr("Review…"), [&] { upkeep.askToAnswer(team.openRequests()); }}}});
        const QString successor = successorOf(*document.present());
        postIf(!successor.isEmpty(), "archived",
               {theme::Tone::Warning,
                QObject::tr("This graph is an archive. Work goes on in the folder %1.").arg(inQuotes(successor))});
        actions.refresh();
    });
}

} // namespace skein
