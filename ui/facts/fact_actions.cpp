#include "ui/facts/fact_actions.h"

#include "model/display/display_text.h"
#include "storage/fgraph/copies/backup.h"
#include "storage/fgraph/store/file_copies.h"
#include "storage/wording.h"
#include "ui/facts/query_panel.h"
#include "ui/facts/schema_panel.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/plain_widgets.h"

#include <QDate>
#include <QFileInfo>

namespace skein {

FactActions::FactActions(QWidget& window, ActionRegistry& actions, DockSet& docks, Document& document,
                         StoreOpener& opener)
    : QObject(&window), m_window(window), m_docks(docks), m_document(document), m_opener(opener)
{
    addPanels(actions);
    addCopying(actions);
    actions.add(
        {.id = "facts.why",
         .text = tr("&Why Is This Here?"),
         .menu = "store/20",
         .icon = "why",
         .enabled = [this] { return m_document.facts() && m_document.isEditable() && m_document.selection().single(); },
         .suitsStore = m_isFactFile,
         .run = [this] { showWhy(m_document.selection().single()); }});
    actions.add({.id = "facts.inPlace",
                 .text = tr("This File Is &Not in a Synced Folder"),
                 .menu = "store/35",
                 .checked = [this] { return m_document.facts() && m_document.facts()->worksInPlace(); },
                 .suitsStore = m_isFactFile,
                 .run = [this] { askToWorkInPlace(); }});
    connect(&document, &Document::storeChanged, this, [this] { m_job.cancel(); });
}

void FactActions::addPanels(ActionRegistry& actions)
{
    auto* query = new QueryPanel(m_document);
    auto* schema = new SchemaPanel(m_document);
    m_docks.add(
        {"query", tr("&Query"), "query", {"Ctrl+Shift+Q"}, query, Qt::BottomDockWidgetArea, true, m_isFactFile});
    m_docks.add({"schema", tr("Schem&a"), "schema", {}, schema, Qt::BottomDockWidgetArea, true, m_isFactFile});
    const auto hasVector = [this] {
        const ElementRef element = m_document.selection().single();
        return m_document.facts() && m_document.isEditable() && element &&
               !m_document.graph()->vectorsOf(m_document.graph()->uuid(element)).empty();
    };
    actions.add({.id = "facts.similar",
                 .text = tr("Find &Similar"),
                 .menu = "store/20",
                 .icon = "search",
                 .enabled = hasVector,
                 .suitsStore = m_isFactFile,
                 .run = [this, query] {
                     m_docks.reveal("query", false);
                     query->findSimilarTo(m_document.selection().single());
                 }});
}

void FactActions::addCopying(ActionRegistry& actions)
{
    actions.add({.id = "facts.backup",
                 .text = tr("&Back Up the fgraph File…"),
                 .menu = "store/36",
                 .suitsStore = m_isFactFile,
                 .run = [this] {
                     saveCopy(
                         ".fgraph", tr("fgraph files (*.fgraph)"),
                         [](const fgraph::View& view, const QString& path) { fgraph::backup(view.database(), path); });
                 }});
    actions.add({.id = "facts.snapshot",
                 .text = tr("Save an fgraph Snapsho&t…"),
                 .menu = "store/36",
                 .suitsStore = m_isFactFile,
                 .run = [this] { saveCopy(".ndjson", tr("fgraph snapshots (*.ndjson)"), fgraph::saveSnapshot); }});
    actions.add({.id = "facts.restore", .text = tr("&Restore an fgraph Snapshot…"), .menu = "store/36", .run = [this] {
                     askToRestore();
                 }});
}

void FactActions::saveCopy(const QString& suffix, const QString& filter,
                           void (*save)(const fgraph::View&, const QString&))
{
    const QString name = m_document.info().name + u' ' + QDate::currentDate().toString(Qt::ISODate) + suffix;
    askWhereToSave(m_window, name, filter, [this, save, store = m_document.store()](const QString& path) {
        m_copyJob.run(
            [store, save, path](ProgressSpan) -> Status {
                if (QFileInfo(path) == QFileInfo(store->info().path))
                    return Error{ErrorCode::AlreadyExists, tr("That is the graph itself. Choose another name."), path};
                return store->facts()->read([&](const fgraph::View& view) { save(view, path); }, {});
            },
            [this, path](const Status& saved) { tellWhetherSaved(m_window, path, saved); });
    });
}

void FactActions::askToRestore()
{
    askWhatToOpen(m_window, tr("Restore a Snapshot"), tr("fgraph snapshots (*.ndjson *.jsonl);;All files (*)"),
                  [this](const QString& snapshot) {
                      askWhereToSave(
                          m_window, QFileInfo(snapshot).completeBaseName() + ".fgraph", tr("fgraph files (*.fgraph)"),
                          [this, snapshot](const QString& path) {
                              m_opener.openMade(
                                  tr("Restoring…"), tr("The snapshot was not restored"),
                                  [snapshot, path](ProgressSpan progress) -> Result<std::unique_ptr<Store>> {
                                      SKEIN_TRY(fgraph::restoreToNewFile(snapshot, path, Device::current(), progress));
                                      return Store::open(path, {.relocation = Relocation::Copied});
                                  });
                          });
                  });
}

void FactActions::showWhy(ElementRef element, Name key)
{
    m_job.run([store = m_document.store(), element, key](ProgressSpan) { return whyItIsHere(*store, element, key); },
              [this, name = displayName(*m_document.present(), element)](Result<FactAnswer> answer) {
                  if (!answer) {
                      showProblem(&m_window, tr("The file could not be read"), answer.error().text());
                      return;
                  }
                  auto* dialog = new FormDialog(&m_window, "whyDialog",
                                                tr("Where this came from: %1").arg(onOneLine(name, 60)), tr("Close"));
                  dialog->findChild<QPushButton*>("cancel")->hide();
                  auto* table = new AnswerTable("reasons", tr("Facts and their sources"));
                  table->setMinimumSize(900, answer->rows.size() > 2 ? 260 : 100);
                  table->setAnswer(std::move(*answer));
                  dialog->body().addWidget(table, 1);
                  openDialog(dialog);
              });
}

void FactActions::askToWorkInPlace()
{
    const auto set = [this](bool inPlace) {
        m_opener.changeAndReopen(tr("Switching…"), tr("Nothing was changed"), [inPlace](Store& store, ProgressSpan) {
            return store.facts()->setWorksInPlace(inPlace);
        });
    };
    if (m_document.facts()->worksInPlace()) {
        set(false);
        return;
    }
    askUser(&m_window, tr("Is this folder left alone by every sync client?"),
            tr("Skein now works on a private copy and replaces the whole file, which is safe anywhere. Working on the "
               "file itself is quicker, and "
               "lets other programs keep it open too. But OneDrive, Dropbox, rclone and the like would then damage it, "
               "and some of them leave no sign that Skein could see."),
            {{tr("It Is Not Synced"), [set] { set(true); }}});
}

} // namespace skein
