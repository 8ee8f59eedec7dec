#include "ui/sync/rival_actions.h"

#include "model/display/display_text.h"
#include "storage/rivals.h"
#include "storage/wording.h"
#include "ui/widgets/plain_widgets.h"

#include <QDir>

namespace skein {

const Notice* rivalNoticeOf(const Document& document)
{
    const Rivals* rivals = document.isOpen() ? document.store()->rivals() : nullptr;
    const QStringList names = rivals ? rivals->rivalNames() : QStringList();
    const auto found = std::find_if(document.notices().begin(), document.notices().end(), [&](const Notice& notice) {
        return notice.meansIncomplete() && names.contains(notice.path);
    });
    return found == document.notices().end() ? nullptr : &*found;
}

RivalActions::RivalActions(QWidget& window, ActionRegistry& actions, DockSet& docks, BannerStack& banners,
                           Document& document, StoreOpener& opener)
    : QObject(&window), m_window(window), m_actions(actions), m_docks(docks), m_banners(banners), m_document(document),
      m_opener(opener)
{
    actions.add({.id = "store.merge",
                 .text = tr("&Merge the Store’s Versions"),
                 .menu = "store/35",
                 .suitsStore = [this] { return rivalNoticeOf(m_document) != nullptr; },
                 .run = [this] { merge(); }});
    connect(&document, &Document::storeChanged, this, [this] { m_job.cancel(); });
    connect(&document, &Document::noticesChanged, this, &RivalActions::showBanner);
    connect(&document, &Document::noticesChanged, &actions, &ActionRegistry::refresh);
}

void RivalActions::showBanner()
{
    const Notice* rival = rivalNoticeOf(m_document);
    if (!rival) {
        m_banners.withdraw("rivals");
        return;
    }
    const QString name = rival->path;
    const QString state = rival->code == NoticeCode::Diverged ? tr("Changed in two places; nothing is overwritten.")
                          : rival->code == NoticeCode::MixedFiles
                              ? tr("The files do not belong together; more may be arriving.")
                              : tr("A file is damaged.");
    BannerMessage message{theme::Tone::Warning,
                          state + u' ' + onOneLine(rival->text(), 200),
                          {{tr("Compare"), [this, name] { compareWith(name); }}, {tr("Merge"), [this] { merge(); }}},
                          false};
    if (!m_document.whyReadOnly().isEmpty())
        message.text += u' ' + tr("The graph is read-only meanwhile.");
    if (rival->code == NoticeCode::DamagedFile)
        message.buttons = {message.buttons.front(),
                           {tr("List the Damage"), [this] { m_actions["store.doctor"]->trigger(); }},
                           {tr("Salvage…"), [this] { m_actions["store.salvage"]->trigger(); }}};
    else
        message.buttons.emplace_back(tr("Use Theirs…"), [this, name] { askToAdopt(name); });
    m_banners.post("rivals", message);
}

void RivalActions::compareWith(const QString& rival)
{
    m_job.run([store = m_document.store(), rival](ProgressSpan) { return store->rivals()->graphOfRival(rival); },
              [this, rival](const Result<SnapshotPtr>& graph) {
                  if (!graph) {
                      showProblem(&m_window, tr("The other version could not be read"), graph.error().text());
                      return;
                  }
                  m_document.show({Moment{inQuotes(rival), *graph}, Moment{tr("This device")}});
                  m_docks.reveal("diff");
              });
}

void RivalActions::merge()
{
    m_opener.changeAndReopen(tr("Merging…"), tr("The versions were not merged"),
                             [](Store& store, ProgressSpan progress) { return store.rivals()->mergeRivals(progress); });
}

void RivalActions::askToAdopt(const QString& rival)
{
    askUser(&m_window, tr("Go on from the other version alone?"),
            tr("The changes that only this device has leave the graph. They are kept in a file whose name starts with "
               "“set-aside”, in %1.")
                .arg(QDir::toNativeSeparators(m_document.info().appDataPath)),
            {{tr("Use Theirs"), [this, rival] {
                  m_opener.changeAndReopen(
                      tr("Switching…"), tr("Nothing was changed"),
                      [rival](Store& store, ProgressSpan) { return store.rivals()->adoptRival(rival); });
              }}});
}

} // namespace skein
