#pragma once

#include "model/document.h"
#include "ui/action_registry.h"

namespace skein {

class NewStoreForm;

/// The ways into a store: open, create and the sample. The work is done in the background, and the
/// open graph stays until the next is ready.
class StoreOpener : public QObject {
    Q_OBJECT

public:
    StoreOpener(QWidget& window, Document& document);

    void addActions(ActionRegistry& actions);
    /// Stores, files inside them, or files to import.
    void openPaths(const QStringList& paths);
    /// Calls `next` once every edit is safe, asking first if some cannot be saved.
    void whenEditsAreSafe(const std::function<void()>& next);

    /// Goes on with an empty store, and calls `next` once it is open.
    void create(const NewStoreForm& form, const QString& failureTitle, const std::function<void()>& next = {});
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
    void foundFilesToImport(const QStringList& paths);
    void foundStoryFolder(const QString& path);

private:
    struct Opened {
        std::shared_ptr<Store> store;
        std::function<void()> next = {}; // to be done once it is open
        QString storyFolder = {};        // with no store: the path turned out to be a story's files
    };

    void open(const QString& path, Relocation relocation, bool salvages = false);
    void askForNewGraph();
    void start(const QString& activity, const QString& failureTitle,
               const std::function<Result<Opened>(ProgressSpan)>& work);
    void runWaiting();
    void offerDownload();

    QWidget& m_window;
    Document& m_document;

    QString m_activity;
    std::function<void()> m_waiting;
    Job m_job;
};

} // namespace skein
