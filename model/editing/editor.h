#pragma once

#include "model/editing/edit_queue.h"
#include "model/editing/undo_log.h"

namespace skein {

/// Turns one window's edits into commits under the user's name, and into steps that can be undone. UI thread only;
/// the edits themselves run on another.
class Editor : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void(const Commit&)>;
    using Retry = std::function<void(OnClash)>;

    Editor();
    /// Edits still queued for the store before are dropped.
    void setStore(std::shared_ptr<Store> store);

    /// Nothing until the user has been asked; empty if they gave none.
    static std::optional<QString> authorName();
    static Name author() { return Name(authorName().value_or(QString()).toStdString()); }
    void setAuthorName(const QString& name);

    void edit(const QString& name, const Edit& edit, const Done& done = {});
    /// For what is not worth a question about the author, such as moving a node.
    void editQuietly(const QString& name, const Edit& edit, const Done& done = {});
    void editWithCare(const QString& name, const CarefulEdit& edit, const Done& done = {},
                      OnClash onClash = OnClash::Ask);
    /// Notes a step that was done by other means.
    void recordStep(const std::function<UndoStep()>& step);
    void take(UndoLog::Direction direction, OnClash onClash = OnClash::Ask);
    /// Looks for steps that other windows and commands have added.
    void refreshSteps();

    const UndoLog::NextSteps& nextSteps() const { return m_nextSteps; }
    EditQueue& queue() { return m_queue; }
    const EditQueue& queue() const { return m_queue; }

signals:
    void committed(bool changedStore);
    void stepsChanged();
    void stepTaken(const QString& name, skein::UndoLog::Direction direction, bool movedLayout);
    /// Edits wait until setAuthorName() is called.
    void authorNeeded();
    void refused(const QString& name, const skein::Error& error);
    void contested(const QString& name, const QStringList& clashes, const skein::Editor::Retry& retry);
    void undoFailed(const skein::Error& error);

private:
    void askForAuthor();
    void write(const QString& name, const Edit& edit, const Done& done, const Retry& retry);
    void enqueue(const QString& name, const std::function<Result<Commit>(ProgressSpan)>& write, const Done& done,
                 const Retry& retry);

    std::shared_ptr<Store> m_store;
    std::shared_ptr<UndoLog> m_log;
    std::shared_ptr<std::atomic<Name>> m_author = std::make_shared<std::atomic<Name>>();
    UndoLog::NextSteps m_nextSteps;
    bool m_isAsking = false;
    EditQueue m_queue;
    Job m_stepsJob;
};

} // namespace skein
