#include "ui/stores/store_opener.h"

#include "model/import/importing.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/exchange/element_lines.h"
#include "storage/exchange/story/story_files.h"
#include "storage/exchange/story/story_folder.h"
#include "storage/exchange/text_file.h"
#include "storage/wording.h"
#include "ui/stores/new_store_form.h"
#include "ui/welcome/recent_stores.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/plain_widgets.h"
#include <QDir>
#include <QFileInfo>

namespace skein {
namespace {

/// The user's own copy in app data, so that it can be edited freely.
Result<std::unique_ptr<Store>> openSample()
{
    const QString path = Device::current().appDataRoot + "/samples/harbour-contract";
    SKEIN_LET(store, QFileInfo::exists(path) ? Store::open(path)
                                             : Store::create(path, {.name = QObject::tr("The Harbour Contract")}));
    if (store->snapshot()->indexLimit(Kind::Node) == 0) {
        const QString source = QStringLiteral(":/samples/harbour-contract.jsonl");
        SKEIN_LET(text, readTextFile(source));
        SKEIN_LET(lines, parseElementLines(std::move(text), source));
        SKEIN_TRY(store->commit(std::move(lines.changes), Name("Skein")));
    }
    return std::move(store);
}

} // namespace

StoreOpener::StoreOpener(QWidget& window, Document& document) : m_window(window), m_document(document)
{
    connect(&document.edits(), &EditQueue::stateChanged, this, &StoreOpener::runWaiting, Qt::QueuedConnection);
    connect(&document.sync(), &StoreSync::passEnded, this, [this] {
        // Another window has erased or compacted something.
        if (const auto& failure = m_document.sync().readFailure();
            failure && failure->code == ErrorCode::Rewritten && !m_job.isRunning() && !m_waiting)
            open(m_document.info().path, Relocation::Unknown);
    });
}

void StoreOpener::addActions(ActionRegistry& actions)
{
    actions.add({.id = "file.new",
                 .text = tr("&New Graph…"),
                 .menu = "file/05",
                 .icon = "new",
                 .keys = {QKeySequence::New},
                 .run = [this] { askForNewGraph(); }});
    actions.add({.id = "file.open",
                 .text = tr("&Open a Folder…"),
                 .menu = "file/10",
                 .icon = "open",
                 .keys = {QKeySequence::Open},
                 .run = [this] {
                     askWhichFolder(m_window, tr("Open a Graph’s Folder"), {},
                                    [this](const QString& path) { open(path, Relocation::Unknown); });
                 }});
    actions.add({.id = "file.openFile",
                 .text = tr("Open a &File…"),
                 .menu = "file/10",
                 .icon = "file",
                 .keys = {{"Ctrl+Shift+O"}},
                 .run = [this] {
                     askWhatToOpen(m_window, tr("Open a Graph’s File"),
                                   tr("Graph files (*.fgraph *.db graph.json wal.bin nodes.seg);;All files (*)"),
                                   [this](const QString& path) { open(path, Relocation::Unknown); });
                 }});
    actions.add(
        {.id = "file.sample", .text = tr("Open the &Sample"), .menu = "file/10", .icon = "graph", .run = [this] {
             openMade(tr("Opening the sample…"), tr("The sample could not be opened"),
                      [](ProgressSpan) { return openSample(); });
         }});
    actions.add({.id = "file.close",
                 .text = tr("&Close Graph"),
                 .menu = "file/90",
                 .keys = {{"Ctrl+W"}},
                 .enabled = [this] { return m_document.isOpen(); },
                 .run = [this] { whenEditsAreSafe([this] { m_document.setStore({}); }); }});
}

void StoreOpener::openPaths(const QStringList& paths)
{
    QStringList files = paths;
    files.removeIf(std::not_fn(isImportable));
    // A store's own files end in .json and .jsonl too. If it is none of them, start() goes on to import it.
    const bool mayBeInStore = paths.size() == 1 && paths.first().section(u'.', -1).startsWith(u"json");
    if (!files.isEmpty() && !mayBeInStore)
        emit foundFilesToImport(files);
    else if (!paths.isEmpty())
        open(paths.first(), Relocation::Unknown);
}

void StoreOpener::cancel()
{
    m_job.cancel();
    emit activityChanged();
}

void StoreOpener::whenEditsAreSafe(const std::function<void()>& next)
{
    emit m_document.aboutToClose();
    m_waiting = next;
    runWaiting();
}

void StoreOpener::runWaiting()
{
    EditQueue& edits = m_document.edits();
    if (!m_waiting || (!edits.isEmpty() && !edits.failure()))
        return;
    const auto next = std::exchange(m_waiting, {});
    if (edits.isEmpty()) {
        next();
        return;
    }
    askUser(&m_window, tr("Some edits are not saved"),
            tr("Skein keeps trying while this graph stays open. %1").arg(edits.failure()->text()),
            {{tr("Keep Trying"), [] {}}, {tr("Give Up the Edits"), [&edits, next] {
                                              edits.discardAll();
                                              next();
                                          }}});
}

void StoreOpener::openMade(const QString& activity, const QString& failureTitle,
                           const std::function<Result<std::unique_ptr<Store>>(ProgressSpan)>& make)
{
    start(activity, failureTitle, [make](ProgressSpan progress) -> Result<Opened> {
        SKEIN_LET(store, make(progress));
        return Opened{std::move(store)};
    });
}

void StoreOpener::open(const QString& path, Relocation relocation, bool salvages)
{
    start(tr("Opening %1…").arg(inQuotes(fileNameOf(QDir::cleanPath(path)))), tr("That could not be opened"),
          [path, relocation, salvages](ProgressSpan progress) -> Result<Opened> {
              auto store =
                  Store::open(path, {.relocation = relocation, .sparesMount = true, .salvages = salvages}, progress);
              if (store)
                  return Opened{std::move(*store)};
              if (store.error().code == ErrorCode::NotAStore && QFileInfo(path).isDir() && storyFilesIn(path, progress))
                  return Opened{.store = nullptr, .storyFolder = path};
              return store.error();
          });
}

void StoreOpener::replaceStore(const QString& activity, const QString& failureTitle,
                               const std::function<Result<std::unique_ptr<Store>>(Store&, ProgressSpan)>& work)
{
    whenEditsAreSafe([this, activity, failureTitle, work] {
        openMade(activity, failureTitle,
                 [store = m_document.store(), work](ProgressSpan progress) { return work(*store, progress); });
    });
}

void StoreOpener::changeAndReopen(const QString& activity, const QString& failureTitle,
                                  const std::function<Status(Store&, ProgressSpan)>& work)
{
    replaceStore(activity, failureTitle, [work](Store& store, ProgressSpan progress) -> Result<std::unique_ptr<Store>> {
        SKEIN_TRY(work(store, progress.part(0, 0.8)));
        return Store::open(store.info().path, {}, progress.part(0.8, 1));
    });
}

void StoreOpener::offerDownload()
{
    const std::vector<Notice>& notices = m_document.notices();
    const auto count = size_t(std::count_if(notices.begin(), notices.end(), std::mem_fn(&Notice::isFetchable)));
    if (count == 0)
        return;
    askUser(&m_window, tr("Download the rest of this graph?"),
            counted(count, tr("%1 file may be only in the cloud."), tr("%1 files may be only in the cloud.")) + u' ' +
                tr("Without them the graph is incomplete, and is marked so."),
            {{tr("Download"), [this] { m_document.sync().download(); }}}, {}, tr("Go On Without"));
}

void StoreOpener::askForNewGraph()
{
    auto* form = new NewStoreForm(tr("My graph"));
    askForNewStore(m_window,
                   {"newStoreDialog", tr("New graph"),
                    tr("To work with colleagues, put the graph in a folder that you share."), tr("Create")},
                   form, [this, form] { create(*form, tr("The graph could not be created")); });
}

void StoreOpener::create(const NewStoreForm& form, const QString& failureTitle, const std::function<void()>& next)
{
    start(tr("Creating the graph…"), failureTitle,
          [next, path = form.path(), options = form.options()](ProgressSpan) -> Result<Opened> {
              SKEIN_LET(store, Store::create(path, options));
              return Opened{std::move(store), next};
          });
}

void StoreOpener::start(const QString& activity, const QString& failureTitle,
                        const std::function<Result<Opened>(ProgressSpan)>& work)
{
    m_activity = activity;
    m_job.run(work, [this, failureTitle](const Result<Opened>& opened) {
        emit activityChanged();
        if (opened && !opened->store) {
            emit foundStoryFolder(opened->storyFolder);
        } else if (opened) {
            whenEditsAreSafe([this, opened = *opened] {
                if (opened.store != m_document.store())
                    m_document.setStore(opened.store);
                // Saving the settings waits for the disk.
                Job::detach([recent = RecentStore{m_document.info().name, m_document.info().path}] {
                    RecentStore::remember(recent);
                    trimAppData(Device::current());
                });
                if (opened.next)
                    opened.next();
                else
                    offerDownload();
            });
        } else if (const Error& error = opened.error(); error.code == ErrorCode::MovedOrCopied) {
            askUser(&m_window, tr("Moved or copied?"), error.message,
                    {{tr("It Was Moved"), [this, error] { open(error.path, Relocation::Moved); }},
                     {tr("It Is a Copy"), [this, error] { open(error.path, Relocation::Copied); }}});
        } else if (error.code == ErrorCode::NotAStore && isImportable(error.path)) {
            emit foundFilesToImport({error.path});
        } else if (error.code == ErrorCode::Damaged) {
            askUser(
                &m_window, tr("This graph is damaged"),
                error.text() + u' ' +
                    tr("Skein can show what is readable without changing anything, and salvage it into a new store."),
                {{tr("Show What Is Readable"),
                  [this, error] { open(parentOf(error.path), Relocation::Unknown, true); }}});
        } else {
            showProblem(&m_window, failureTitle, error.text());
        }
    });
    emit activityChanged();
}

} // namespace skein
