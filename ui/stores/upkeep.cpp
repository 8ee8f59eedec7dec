#include "ui/stores/upkeep.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "storage/wording.h"
#include "ui/facts/answer_table.h"
#include "ui/stores/new_store_form.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/plain_widgets.h"

#include <QDate>

namespace skein {

namespace {

QString whatErasingDoes()
{
    return QObject::tr("With its edges, it goes from this device's files in the folder, from the history, and from "
                       "Skein's backups. All undo steps on this device are forgotten.");
}

} // namespace

Upkeep::Upkeep(QWidget& window, ActionRegistry& actions, Document& document, StoreOpener& opener)
    : m_window(window), m_document(document), m_opener(opener)
{
    const auto isEditable = [this] { return m_document.isEditable(); };
    actions.add(
        {.id = "store.compact", .text = tr("&Compact…"), .menu = "store/40", .enabled = isEditable, .run = [this] {
             askToCompact();
         }});
    actions.add({.id = "store.archive",
                 .text = tr("&Archive and Continue in a Fresh Folder…"),
                 .menu = "store/40",
                 .enabled = isEditable,
                 .run = [this] { askToArchive(); }});
    actions.add(
        {.id = "store.erase",
         .text = tr("&Erase Permanently…"),
         .menu = "store/40",
         .enabled = [this] { return m_document.isEditable() && !m_document.selection().isEmpty(); },
         .label = [this] { return m_document.facts() ? tr("&Excise Permanently…") : tr("&Erase Permanently…"); },
         .run = [this] { askToErase(m_document.selection()); }});
    connect(&document, &Document::storeChanged, this, [this] { m_job.cancel(); });
}

void Upkeep::rewrite(const QString& activity, const QString& failureTitle,
                     const std::function<Status(Store&, Name, ProgressSpan)>& work)
{
    m_opener.changeAndReopen(activity, failureTitle,
                             [work, author = Editor::author()](Store& store, ProgressSpan progress) {
                                 return work(store, author, progress);
                             });
}

void Upkeep::askToExcise(const Selection& elements)
{
    m_job.run(
        [store = m_document.store(), elements](ProgressSpan) { return whatExcisingRemoves(*store, elements); },
        [this, elements](Result<FactAnswer> doomed) {
            if (!doomed || doomed->rows.empty()) {
                showProblem(
                    &m_window, tr("That cannot be excised"),
                    doomed ? tr("This edge is a single fact of its first node. Only that whole node can be excised.")
                           : doomed.error().text());
                return;
            }
            const QStringList paragraphs = {
                counted(doomed->rows.size(),
                        tr("The fact below goes for good, from the file, its history and Skein’s own copies."),
                        tr("The %1 facts below go for good, from the file, its history and Skein’s own copies.")) +
                    u' ' + tr("All undo steps on this device are forgotten."),
                (doomed->summary.isEmpty() ? QString()
                                           : tr("The name in the file (%1) survives.").arg(doomed->summary) + u' ') +
                    tr("Every other copy of the file survives, such as backups, snapshots, conflict copies, "
                       "colleagues’ devices and old versions in the cloud.")};
            auto* table = new AnswerTable("excisedFacts", tr("Facts to be removed"));
            table->setMinimumSize(560, 180);
            table->setAnswer(std::move(*doomed));
            askOnceAndForAll(
                m_window, tr("Excise %1?").arg(describeSelection(*m_document.present(), elements)), paragraphs,
                tr("Excise"),
                [this, elements] {
                    rewrite(tr("Excising…"), tr("The excision was not finished"),
                            [elements](Store& store, Name, ProgressSpan) { return excise(store, elements); });
                },
                table);
        });
}

void Upkeep::askToErase(const Selection& elements)
{
    if (m_document.facts()) {
        askToExcise(elements);
        return;
    }
    askOnceAndForAll(
        m_window, tr("Erase %1 permanently?").arg(describeSelection(*m_document.present(), elements)),
        {tr("This is for something that should never have been entered. %1").arg(whatErasingDoes()),
         tr("Each colleague's Skein will ask them to do the same, and the Sync panel shows who has not yet. Until they "
            "have, their files and devices still hold it."),
         tr("Your cloud service may keep old versions of the files, and exports and other copies are not touched.")},
        tr("Erase"), [this, elements] {
            rewrite(tr("Erasing…"), tr("The erasure was not finished"),
                    [elements](Store& store, Name author, ProgressSpan progress) {
                        return erasePermanently(store, elements, author, progress);
                    });
        });
}

void Upkeep::askToAnswer(const std::vector<EraseRequest>& requests)
{
    const Snapshot& graph = *m_document.present();
    QStringList paragraphs;
    for (const EraseRequest& request : requests) {
        std::vector<ElementRef> nodes;
        std::vector<ElementRef> edges;
        for (const Uuid& id : request.ids) {
            nodes.push_back(graph.find(Kind::Node, id));
            edges.push_back(graph.find(Kind::Edge, id));
        }
        const Selection named = Selection::of(nodes).isEmpty() ? Selection::of(edges) : Selection::of(nodes);
        paragraphs << tr("%1 asked on %2 to erase %3.")
                          .arg(displayAuthor(request.author), displayTime(request.time),
                               describeSelection(graph, named));
    }
    askOnceAndForAll(m_window, tr("Erase it on this device too?"), paragraphs << whatErasingDoes(), tr("Erase"),
                     [this] { rewrite(tr("Erasing…"), tr("The erasure was not finished"), answerEraseRequests); });
}

void Upkeep::askToCompact()
{
    const auto count = [store = m_document.store()](ProgressSpan) -> Result<QString> {
        SKEIN_TRY(store->checkCompactable());
        const SnapshotPtr graph = store->snapshot();
        size_t earlier = 0;
        size_t deleted = 0;
        for (const Kind kind : graphKinds) {
            const ElementTable& table = graph->table(kind);
            for (Index at = 0; at < table.versions.size(); ++at) {
                const bool wins = table.winner[table.versions[at].element] == at;
                earlier += !wins;
                deleted += wins && table.live[table.versions[at].element] == noIndex;
            }
        }
        QStringList losses;
        const auto list = [&](size_t count, const QString& one, const QString& many) {
            if (count > 0)
                losses << counted(count, one, many);
        };
        list(earlier, tr("%1 earlier version"), tr("%1 earlier versions"));
        list(deleted, tr("%1 deleted node or edge"), tr("%1 deleted nodes and edges"));
        list(namedVersions(*graph).size(), tr("the content of %1 named version"),
             tr("the content of %1 named versions"));
        return tr("The graph stays as it is. Its history goes: %1.").arg((losses << tr("every undo step")).join(u", "));
    };
    m_job.run(count, [this](const Result<QString>& loss) {
        if (!loss) {
            askUser(&m_window, tr("This graph cannot be compacted"), loss.error().text(),
                    {{tr("Archive and Continue…"), [this] { askToArchive(); }}});
            return;
        }
        askOnceAndForAll(m_window, tr("Compact the graph?"), {*loss}, tr("Compact"), [this] {
            rewrite(tr("Compacting…"), tr("The graph was not compacted"),
                    [](Store& store, Name, ProgressSpan progress) { return compactStore(store, progress); });
        });
    });
}

void Upkeep::askToArchive()
{
    auto* form = new NewStoreForm(
        tr("%1 from %2").arg(fileNameOf(m_document.info().path), QDate::currentDate().toString(Qt::ISODate)),
        parentOf(m_document.info().path));
    const QString explanation = tr("The new folder gets the graph as it is now. The history, the authors and the named "
                                   "versions stay in this one, which will tell colleagues where work goes on. Ask them "
                                   "to stop editing first: later changes here are not carried over.");
    askForNewStore(m_window,
                   {"archiveDialog", tr("Archive and continue in a fresh folder"), explanation, tr("Continue There")},
                   form, [this, form] {
                       m_opener.replaceStore(tr("Archiving…"), tr("The graph was not archived"),
                                             [path = form->path(), options = form->options(),
                                              author = Editor::author()](Store& store, ProgressSpan progress) {
                                                 return archiveAndContinue(store, path, options, author, progress);
                                             });
                   });
}

} // namespace skein
