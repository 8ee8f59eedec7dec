#include "model/editing/editor.h"

#include "model/story/linking.h"
#include "storage/wording.h"

#include <QSettings>

namespace skein {

Editor::Editor()
{
    *m_author = author();
}

void Editor::setStore(std::shared_ptr<Store> store)
{
    m_queue.discardAll();
    m_stepsJob.cancel();
    m_store = std::move(store);
    m_log = m_store ? std::make_shared<UndoLog>(*m_store) : nullptr;
    m_nextSteps = {};
    emit stepsChanged();
    refreshSteps();
}

std::optional<QString> Editor::authorName()
{
    const QVariant name = QSettings().value("author");
    return name.isValid() ? std::optional(name.toString()) : std::nullopt;
}

void Editor::setAuthorName(const QString& name)
{
    QSettings().setValue("author", name.simplified());
    *m_author = author();
    m_queue.setHeld(m_isAsking = false);
}

void Editor::askForAuthor()
{
    if (authorName() || std::exchange(m_isAsking, true))
        return;
    m_queue.setHeld(true);
    emit authorNeeded();
}

void Editor::edit(const QString& name, const Edit& edit, const Done& done)
{
    askForAuthor();
    write(name, edit, done, {});
}

void Editor::editQuietly(const QString& name, const Edit& edit, const Done& done)
{
    write(name, edit, done, {});
}

void Editor::editWithCare(const QString& name, const CarefulEdit& edit, const Done& done, OnClash onClash)
{
    askForAuthor();
    write(
        name, [edit, onClash](const Snapshot& graph) { return edit(graph, onClash); }, done,
        [this, name, edit, done](OnClash choice) { editWithCare(name, edit, done, choice); });
}

void Editor::write(const QString& name, const Edit& edit, const Done& done, const Retry& retry)
{
    const auto recorded = std::make_shared<Status>();
    const auto commit = [store = m_store, log = m_log, author = m_author, name, edit, recorded](ProgressSpan progress) {
        auto outcome = commitEdit(*store, edit, *author, progress);
        if (outcome && !outcome->written.isEmpty())
            *recorded = log->record({name, outcome->stamp});
        return outcome;
    };
    enqueue(
        name, commit,
        [this, done, recorded](const Commit& written) {
            if (!*recorded)
                emit undoFailed(recorded->error());
            if (done)
                done(written);
        },
        retry);
}

void Editor::recordStep(const std::function<UndoStep()>& step)
{
    enqueue(tr("Saving"),
            [log = m_log, step](ProgressSpan) -> Result<Commit> {
                SKEIN_TRY(log->record(step()));
                return Commit();
            },
            {}, {});
}

void Editor::take(UndoLog::Direction direction, OnClash onClash)
{
    const auto taken = std::make_shared<std::pair<QString, bool>>();
    const auto work = [store = m_store, log = m_log, author = m_author, direction, onClash,
                       taken](ProgressSpan progress) -> Result<Commit> {
        SKEIN_LET(outcome, log->take(direction, *store, *author, onClash, progress));
        *taken = {outcome.name, outcome.movedLayout};
        return std::move(outcome.commit);
    };
    const QString name = direction == UndoLog::Direction::Undo ? tr("Undo %1").arg(m_nextSteps.undo)
                                                               : tr("Redo %1").arg(m_nextSteps.redo);
    enqueue(
        name, work, [this, taken, direction](const Commit&) { emit stepTaken(taken->first, direction, taken->second); },
        [this, direction](OnClash choice) { take(direction, choice); });
}

void Editor::enqueue(const QString& name, const std::function<Result<Commit>(ProgressSpan)>& write, const Done& done,
                     const Retry& retry)
{
    if (!m_store)
        return;
    m_queue.add({name, write, [this, name, done, retry](const Result<Commit>& commit) {
                     if (!commit && commit.error().code == ErrorCode::Contested && retry) {
                         emit contested(name, commit.error().message.split(u'\n'), retry);
                     } else if (!commit) {
                         emit refused(name, commit.error());
                     } else {
                         emit committed(!commit->written.isEmpty());
                         refreshSteps();
                         if (done)
                             done(*commit);
                     }
                 }});
}

void Editor::refreshSteps()
{
    if (!m_log)
        return;
    m_stepsJob.run([log = m_log](ProgressSpan) { return log->nextSteps(); },
                   [this](const Result<UndoLog::NextSteps>& steps) {
                       m_nextSteps = steps ? *steps : UndoLog::NextSteps();
                       emit stepsChanged();
                   });
}

} // namespace skein
