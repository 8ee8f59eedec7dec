#pragma once

#include "model/document.h"
#include "model/import/import_choices.h"
#include "ui/action_registry.h"
#include "ui/widgets/banner_stack.h"

namespace skein {

class NewStoreForm;
struct ImportedGraph;

/// The ways into a store: open, create, import and the sample. The work is done in the background, and the
/// open graph stays until the next is ready.
class StoreOpener : public QObject {
    Q_OBJECT

public:
    StoreOpener(QWidget& window, Document& document, BannerStack& banners);

    void addActions(ActionRegistry& actions);
    /// Stores, files inside them, or files to import.
    void openPaths(const QStringList& paths);
    /// Calls `next` once every edit is safe, asking first if some cannot be saved.
    void whenEditsAreSafe(const std::function<void()>& next);

    /// Goes on with the store that `make` returns.
    void openMade(const QString& activity, const QString& failureTitle,
                  const std::function<Result<std::unique_ptr<Store>>(ProgressSpan)>& make);
    /// Once edits are safe, works on the open store and goes on with the one that `work` returns.
    void replaceStore(const QString& activity, const QString& failureTitle,
                      const std::function<Result<std::unique_ptr<Store>>(Store&, ProgressSpan)>& work);

    void changeAndReopen(const QString& activity, const QString& failureTitle,
                         const std::function<Status(Store&, ProgressSpan)>& work);

    /// Empty while idle.
    QString activity() const { return m_job.isRunning() ? m_activity : QString(); }
    double fraction() const { return m_job.fraction(); }
    void cancel();

signals:
    void activityChanged();
    void imported();

private:
    struct Opened {
        std::shared_ptr<Store> store;
        std::function<void()> import = {}; // to be done once it is open
        QString storyFolder = {};          // with no store: the path turned out to be a story's files
    };

    void open(const QString& path, Relocation relocation, bool salvages = false);
    void askForNewStore();
    void askToImport(const QStringList& paths);
    void start(const QString& activity, const QString& failureTitle,
               const std::function<Result<Opened>(ProgressSpan)>& work);
    void askToImportStory(const QStringList& paths);
    /// Into the open store if `form` is null.
    void importInto(const NewStoreForm* form, const QString& author, const std::function<void()>& import);
    void importGraphs(const std::shared_ptr<const std::vector<ImportedGraph>>& files, const ImportChoices& choices);
    void tellOfImport(const BannerMessage& message);
    void runWaiting();
    void offerDownload();

    QWidget& m_window;
    Document& m_document;
    BannerStack& m_banners;
    QString m_activity;
    std::function<void()> m_waiting;
    Job m_job;
};

} // namespace skein
