#include "ui/store_opener.h"

#include "model/import/importing.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/exchange/element_lines.h"
#include "storage/exchange/story/story_files.h"
#include "storage/exchange/story/story_folder.h"
#include "storage/exchange/text_file.h"
#include "storage/wording.h"
#include "ui/import/import_dialog.h"
#include "ui/story/story_import_dialog.h"
#include "ui/story/story_importing.h"
#include "ui/welcome/recent_stores.h"
#include "ui/widgets/saving.h"

#include <QFileDialog>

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

StoreOpener::StoreOpener(QWidget& window, Document& document, BannerStack& banners)
    : m_window(window), m_document(document), m_banners(banners)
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
                 .menu = "file/10",
                 .icon = "new",
                 .keys = {QKeySequence::New},
                 .run = [this] { askForNewStore(); }});
    actions.add({.id = "file.open",
                 .text = tr("&Open a Folder…"),
                 .menu = "file/10",
                 .icon = "open",
                 .keys = {QKeySequence::Open},
                 .run = [this] {
                     if (const QString path = QFileDialog::getExistingDirectory(&m_window, tr("Open a Graph’s Folder"));
                         !path.isEmpty())
                         open(path, Relocation::Unknown);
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
    actions.add({.id = "file.import",
                 .text = tr("&Import…"),
                 .menu = "file/20",
                 .icon = "import",
                 .keys = {{"Ctrl+I"}},
                 .run = [this] {
                     const QStringList paths =
                         QFileDialog::getOpenFileNames(&m_window, tr("Import"), {}, importFileFilter());
                     if (!paths.isEmpty())
                         askToImport(paths);
                 }});
    actions.add(
        {.id = "file.importStory", .text = tr("Import a Stor&y…"), .menu = "file/20", .icon = "book", .run = [this] {
             askWhichToOpen(m_window, tr("Import a Story"), tr("Twine and Yarn stories (%1)").arg(storyFileFilter()),
                            [this](const QStringList& paths) { askToImportStory(paths); });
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
        askToImport(files);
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
            counted(count, tr("%1 file may be only in the cloud."), tr("%1 files may be only in the cloud.")) +
                tr(" Without them the graph is incomplete, and is marked so."),
            {{tr("Download"), [this] { m_document.sync().download(); }}}, {}, tr("Go On Without"));
}

void StoreOpener::askForNewStore()
{
    auto* dialog = new FormDialog(&m_window, "newStoreDialog", tr("New graph"), tr("Create"));
    auto* form = new NewStoreForm(tr("My graph"));
    dialog->body().addWidget(
        wrappedLabel(tr("To work with colleagues, put the graph in a folder that you share."), "faint"));
    dialog->body().addWidget(form);
    form->setFocus();
    connect(form, &NewStoreForm::validityChanged, dialog, [dialog, form] { dialog->setAcceptable(form->isValid()); });
    connect(dialog, &QDialog::accepted, this, [this, form] {
        form->rememberPlace();
        openMade(
            tr("Creating the graph…"), tr("The graph could not be created"),
            [path = form->path(), options = form->options()](ProgressSpan) { return Store::create(path, options); });
    });
    openDialog(dialog);
}

void StoreOpener::askToImport(const QStringList& paths)
{
    if (std::any_of(paths.begin(), paths.end(), isStoryFile)) {
        askToImportStory(paths);
        return;
    }
    auto* dialog = new ImportDialog(&m_window, paths, m_document.isOpen() ? m_document.present() : nullptr,
                                    m_document.info().name);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        const ReviewPage& review = dialog->review();
        importInto(review.newStore(), review.authorName(),
                   [this, files = review.files(), choices = review.choices()] { importGraphs(files, choices); });
    });
    openDialog(dialog);
}

void StoreOpener::askToImportStory(const QStringList& paths)
{
    // The preview has to see what is still being typed.
    whenEditsAreSafe([this, paths] {
        auto* dialog = new StoryImportDialog(&m_window, paths, m_document.isOpen() ? m_document.present() : nullptr,
                                             m_document.info());
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            importInto(dialog->newStore(), dialog->authorName(),
                       storyImportOf(*dialog, m_window, m_document,
                                     [this](const BannerMessage& message) { tellOfImport(message); }));
        });
        openDialog(dialog);
    });
}

void StoreOpener::importInto(const NewStoreForm* form, const QString& author, const std::function<void()>& import)
{
    if (!author.isEmpty())
        m_document.editor().setAuthorName(author);
    if (!form) {
        import();
        return;
    }
    form->rememberPlace();
    start(tr("Creating the graph…"), tr("Nothing was imported"),
          [import, path = form->path(), options = form->options()](ProgressSpan) -> Result<Opened> {
              SKEIN_LET(store, Store::create(path, options));
              return Opened{std::move(store), import};
          });
}

void StoreOpener::start(const QString& activity, const QString& failureTitle,
                        const std::function<Result<Opened>(ProgressSpan)>& work)
{
    m_activity = activity;
    m_job.run(work, [this, failureTitle](const Result<Opened>& opened) {
        emit activityChanged();
        if (opened && !opened->store) {
            askToImportStory({opened->storyFolder});
        } else if (opened) {
            whenEditsAreSafe([this, opened = *opened] {
                if (opened.store != m_document.store())
                    m_document.setStore(opened.store);
                RecentStore::remember({m_document.info().name, m_document.info().path});
                Job::detach([] { trimAppData(Device::current()); });
                if (opened.import)
                    opened.import();
                else
                    offerDownload();
            });
        } else if (const Error& error = opened.error(); error.code == ErrorCode::MovedOrCopied) {
            askUser(&m_window, tr("Moved or copied?"), error.message,
                    {{tr("It Was Moved"), [this, error] { open(error.path, Relocation::Moved); }},
                     {tr("It Is a Copy"), [this, error] { open(error.path, Relocation::Copied); }}});
        } else if (error.code == ErrorCode::NotAStore && isImportable(error.path)) {
            askToImport({error.path});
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

void StoreOpener::importGraphs(const std::shared_ptr<const std::vector<ImportedGraph>>& files,
                               const ImportChoices& choices)
{
    const auto report = std::make_shared<ImportReport>();
    // Planned afresh, since colleagues' changes may have arrived since the preview.
    const auto edit = [files, choices, report](const Snapshot& graph) -> Result<ChangeSet> {
        SKEIN_LET(plan, ImportPlan::of(graph, *files, choices));
        *report = std::move(plan.report);
        return std::move(plan.changes);
    };
    m_document.show({});
    m_document.editor().editQuietly(tr("Import"), edit, [this, report](const Commit&) {
        constexpr size_t mostListed = 900;
        BannerMessage message{report->rejected.empty() ? theme::Tone::Plain : theme::Tone::Warning, report->summary()};
        if (report->warnings.size() == 1)
            message.text += u' ' + report->warnings.first();
        if (report->warnings.size() > 1 || !report->rejected.empty())
            message.buttons.emplace_back(tr("Details"), [this, report] {
                showLines(&m_window, report->summary(), report->details(mostListed));
            });
        if (!report->rejected.empty())
            message.buttons.emplace_back(tr("Save Rejected Rows…"),
                                         [this, report] { askToSaveRejectedRows(m_window, report); });
        tellOfImport(message);
    });
}

void StoreOpener::tellOfImport(const BannerMessage& message)
{
    emit imported();
    m_banners.withdraw("import");
    m_banners.post("import", message);
    m_document.sync().syncNow();
}

} // namespace skein
