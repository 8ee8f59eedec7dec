#include "ui/import/import_actions.h"

#include "model/import/importing.h"
#include "storage/exchange/story/story_files.h"
#include "ui/import/import_dialog.h"
#include "ui/story/story_import_dialog.h"
#include "ui/story/story_importing.h"
#include "ui/widgets/file_dialogs.h"

namespace skein {

ImportActions::ImportActions(QWidget& window, ActionRegistry& actions, Document& document, BannerStack& banners,
                             StoreOpener& opener)
    : QObject(&window), m_window(window), m_document(document), m_banners(banners), m_opener(opener)
{
    actions.add({.id = "file.import",
                 .text = tr("&Import…"),
                 .menu = "file/20",
                 .icon = "import",
                 .keys = {{"Ctrl+I"}},
                 .run = [this] {
                     askWhichToOpen(m_window, tr("Import"), importFileFilter(),
                                    [this](const QStringList& paths) { askToImport(paths); });
                 }});
    actions.add({.id = "file.importStory",
                 .text = tr("Import a Stor&y…"),
                 .menu = "file/20 story/90",
                 .icon = "book",
                 .run = [this] {
                     askWhichToOpen(m_window, tr("Import a Story"),
                                    tr("Twine and Yarn stories (%1)").arg(storyFileFilter()),
                                    [this](const QStringList& paths) { askToImportStory(paths); });
                 }});
    connect(&opener, &StoreOpener::foundFilesToImport, this, &ImportActions::askToImport);
    connect(&opener, &StoreOpener::foundStoryFolder, this, [this](const QString& path) { askToImportStory({path}); });
}

void ImportActions::askToImport(const QStringList& paths)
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

void ImportActions::askToImportStory(const QStringList& paths)
{
    // The preview has to see what is still being typed.
    m_opener.whenEditsAreSafe([this, paths] {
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

void ImportActions::importInto(const NewStoreForm* form, const QString& author, const std::function<void()>& import)
{
    if (!author.isEmpty())
        m_document.editor().setAuthorName(author);
    if (!form) {
        import();
        return;
    }
    form->rememberPlace();
    m_opener.create(*form, tr("Nothing was imported"), import);
}

void ImportActions::importGraphs(const std::shared_ptr<const std::vector<ImportedGraph>>& files,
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

void ImportActions::tellOfImport(const BannerMessage& message)
{
    emit imported();
    m_banners.withdraw("import");
    m_banners.post("import", message);
    m_document.sync().syncNow();
}

} // namespace skein
