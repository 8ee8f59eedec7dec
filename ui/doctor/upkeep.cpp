#include "ui/doctor/upkeep.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/history/held_only_here.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/wording.h"
#include "ui/facts/answer_table.h"
#include "ui/import/new_store_form.h"
#include "ui/welcome/recent_stores.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/task_dialog.h"

#include <QCheckBox>
#include <QDate>
#include <QDir>
#include <QPlainTextEdit>

namespace skein {

namespace {

/// A dialog whose button works only once the user has ticked that there is no way back.
void askOnceAndForAll(QWidget& window, const QString& title, const QStringList& paragraphs, const QString& verb,
                      const std::function<void()>& act, QWidget* listing = nullptr)
{
    auto* dialog = new FormDialog(&window, "finalDialog", title, verb);
    for (const QString& paragraph : paragraphs)
        dialog->body().addWidget(wrappedLabel(paragraph));
    if (listing)
        dialog->body().addWidget(listing, 1);
    auto* understood = new QCheckBox(QObject::tr("I understand that this cannot be undone"));
    dialog->body().addWidget(understood);
    dialog->setAcceptable(false);
    QObject::connect(understood, &QCheckBox::toggled, dialog, &FormDialog::setAcceptable);
    QObject::connect(dialog, &QDialog::accepted, dialog, act);
    openDialog(dialog);
}

QString whatErasingDoes()
{
    return QObject::tr("With its edges, it goes from this device's files in the folder, from the history, and from "
                       "Skein's backups. All undo steps on this device are forgotten.");
}

void closeAndForget(QWidget& window, Document& document)
{
    const StoreInfo store = document.info();
    RecentStore::forget(store.path);
    document.setStore({});
    TaskDialog::run(
        window, QObject::tr("Forgetting…"),
        [store](ProgressSpan) { return removeAppData(Device::current(), store.appDataPath); },
        [&window](const Status& removed) {
            if (!removed)
                showProblem(&window, QObject::tr("The store was not wholly forgotten"), removed.error().text());
        });
}

/// The list is made again after the answer, since another window or a command may have added to it meanwhile.
void askToForget(QWidget& window, Document& document, StoreOpener& opener,
                 const std::optional<QStringList>& agreed = {})
{
    const auto ask = [&window, &document, &opener](const QStringList& losses) {
        QPlainTextEdit* listing = nullptr;
        if (!losses.isEmpty()) {
            listing = new QPlainTextEdit("• " + losses.join(u"\n• "));
            listing->setObjectName("losses");
            listing->setAccessibleName(QObject::tr("Held nowhere else"));
            listing->setReadOnly(true);
        }
        askOnceAndForAll(
            window, QObject::tr("Forget %1 on this device?").arg(inQuotes(document.info().name)),
            {QObject::tr("Skein closes the graph, and removes its own copies of it and the layout from this device. "
                         "The store itself stays in %1.")
                 .arg(QDir::toNativeSeparators(document.info().path)),
             listing ? QObject::tr("These are held nowhere else, and will be lost:")
                     : QObject::tr("All edits, history and views are in the store itself, so none will be lost.")},
            QObject::tr("Forget"),
            [&window, &document, &opener, losses] { askToForget(window, document, opener, losses); }, listing);
    };
    opener.whenEditsAreSafe([&window, &document, agreed, ask] {
        const auto store = document.store();
        if (!store)
            return;
        TaskDialog::run(
            window, QObject::tr("Looking for what only this device holds…"),
            [store](ProgressSpan progress) { return heldOnlyHere(*store, Device::current(), progress); },
            [&window, &document, agreed, ask, store](const QStringList& losses) {
                if (document.store() != store)
                    return;
                if (losses == agreed && document.edits().isEmpty())
                    closeAndForget(window, document);
                else
                    ask(losses);
            });
    });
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
    actions.add({.id = "store.forget",
                 .text = tr("&Forget This Store on This Device…"),
                 .menu = "store/40",
                 .enabled = [this] { return !m_document.info().appDataPath.isEmpty(); },
                 .run = [this] { askToForget(m_window, m_document, m_opener); }});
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
                counted(doomed->rows.size(), tr("The fact below goes for good"), tr("The %1 facts below go for good")) +
                    tr(", from the file, its history and Skein's own copies. All undo steps on this device are "
                       "forgotten."),
                (doomed->summary.isEmpty()
                     ? tr("What survives: ")
                     : tr("What survives: the name in the file (%1), and ").arg(doomed->summary)) +
                    tr("every other copy of the file, such as backups, snapshots, conflict copies, colleagues' devices "
                       "and old versions in the cloud.")};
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
        return tr("The graph stays as it is. Its history goes: %1, what was in %2, the content of %3, and every undo "
                  "step.")
            .arg(counted(earlier, tr("%1 earlier version"), tr("%1 earlier versions")),
                 counted(deleted, tr("%1 deleted element"), tr("%1 deleted elements")),
                 counted(namedVersions(*graph).size(), tr("%1 named version"), tr("%1 named versions")));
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
    auto* dialog =
        new FormDialog(&m_window, "archiveDialog", tr("Archive and continue in a fresh folder"), tr("Continue There"));
    auto* form = new NewStoreForm(
        tr("%1 from %2").arg(fileNameOf(m_document.info().path), QDate::currentDate().toString(Qt::ISODate)),
        parentOf(m_document.info().path));
    dialog->body().addWidget(wrappedLabel(tr("The new folder gets the graph as it is now. The history, the authors and "
                                             "the named versions stay in this one, which "
                                             "will tell colleagues where work goes on. Ask them to stop editing first: "
                                             "later changes here are not carried over."),
                                          "faint"));
    dialog->body().addWidget(form);
    connect(form, &NewStoreForm::validityChanged, dialog, [dialog, form] { dialog->setAcceptable(form->isValid()); });
    connect(dialog, &QDialog::accepted, this, [this, form] {
        m_opener.replaceStore(tr("Archiving…"), tr("The graph was not archived"),
                              [path = form->path(), options = form->options(),
                               author = Editor::author()](Store& store, ProgressSpan progress) {
                                  return archiveAndContinue(store, path, options, author, progress);
                              });
    });
    openDialog(dialog);
}

} // namespace skein
