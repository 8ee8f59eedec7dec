#include "ui/history/time_banner.h"

#include "ui/history/history_pages.h"
#include "ui/history/restore_prompt.h"

namespace skein {

namespace {

void showTime(BannerStack& banners, DockSet& docks, Document& document)
{
    const Document::Showing& shown = document.showing();
    if (shown.isPresent()) {
        banners.withdraw("time");
        return;
    }
    BannerMessage message{theme::Tone::Warning, {}, {}, false};
    message.text =
        shown.comparedWith
            ? QObject::tr("Read-only: comparing %1 with %2.").arg(shown.comparedWith->title, shown.moment.title)
            : QObject::tr("Read-only: the graph as of %1.").arg(shown.moment.title);
    if (document.showsIncompleteVersion())
        message.text += u' ' + QObject::tr("This device lacks part of that version.");
    if (!shown.comparedWith) {
        message.buttons.emplace_back(QObject::tr("Compare with Now"), [&] {
            document.show({{}, document.showing().moment});
            docks.reveal("diff");
        });
        message.buttons.emplace_back(QObject::tr("Restore All…"),
                                     [&] { askToRestoreEverything(banners, document, document.showing().moment); });
    }
    message.buttons.emplace_back(QObject::tr("Back to Now"), [&] { document.show({}); });
    banners.post("time", message);
}

} // namespace

void addTimeTravel(BannerStack& banners, ActionRegistry& actions, DockSet& docks, Document& document)
{
    actions.add({.id = "history.name",
                 .text = QObject::tr("&Name This Version…"),
                 .menu = "store/10",
                 .icon = "flag",
                 .enabled = [&] { return document.isOpen(); },
                 .run = [&] { askToNameVersion(banners, document); }});
    actions.add({.id = "history.now",
                 .text = QObject::tr("&Back to Now"),
                 .menu = "store/10",
                 .keys = {{"Ctrl+Shift+B"}},
                 .enabled = [&] { return !document.showing().isPresent(); },
                 .run = [&] { document.show({}); }});
    QObject::connect(&document, &Document::showingChanged, &banners, [&] {
        showTime(banners, docks, document);
        actions.refresh();
    });
}

} // namespace skein
