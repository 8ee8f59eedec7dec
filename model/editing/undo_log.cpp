#include "model/editing/undo_log.h"

#include "model/layout/placement_file.h"
#include "model/story/linking.h"

namespace skein {

namespace {

// Stored, so never renumber.
enum UndoFrame : uint32_t { StepDone = 1, StepUndone, StepRedone };

UndoStep stepOf(const FrameLog::Frame& frame)
{
    LabelReader label(frame.label);
    return {label.text(), Stamp::parse(label.bytes()), label.text()};
}

} // namespace

UndoLog::UndoLog(const Store& store)
    : m_appData(store.info().appDataPath), m_log(FileSystem::real(), m_appData + "/undo")
{
}

Result<std::unique_ptr<FileLock>> UndoLog::catchUp()
{
    if (m_appData.isEmpty())
        return Error{ErrorCode::Unsupported, QObject::tr("This device's app data cannot be used.")};
    SKEIN_LET(lock, FileSystem::real().lock(m_log.path() + ".lock", true));
    SKEIN_LET(frames, m_log.catchUp());
    for (FrameLog::Frame& frame : frames)
        apply(std::move(frame));
    return std::move(lock);
}

void UndoLog::apply(FrameLog::Frame frame)
{
    auto& from = frame.type == StepUndone ? m_done : m_undone;
    if (frame.type == StepDone)
        from.clear();
    else if (!from.empty())
        from.pop_back();
    (frame.type == StepUndone ? m_undone : m_done).push_back(std::move(frame));
}

Status UndoLog::append(uint32_t type, const UndoStep& step)
{
    std::string label;
    packing::putBytes(label, step.name.toStdString());
    packing::putBytes(label, step.transaction ? step.transaction->toString() : std::string());
    packing::putBytes(label, step.backup.toStdString());
    SKEIN_LET(frame, m_log.append(type, std::move(label), step.positions));
    apply(std::move(frame));
    return {};
}

Status UndoLog::record(const UndoStep& step)
{
    const std::lock_guard guard(m_mutex);
    SKEIN_LET(lock, catchUp());
    Q_UNUSED(lock);
    return append(StepDone, step);
}

Result<UndoLog::NextSteps> UndoLog::nextSteps()
{
    const std::lock_guard guard(m_mutex);
    SKEIN_TRY(catchUp());
    return NextSteps{m_done.empty() ? QString() : stepOf(m_done.back()).name,
                     m_undone.empty() ? QString() : stepOf(m_undone.back()).name};
}

Result<UndoLog::Outcome> UndoLog::take(Direction direction, Store& store, Name author, OnClash onClash,
                                       ProgressSpan progress)
{
    const std::lock_guard guard(m_mutex);
    SKEIN_LET(lock, catchUp());
    Q_UNUSED(lock);
    const auto& steps = direction == Direction::Undo ? m_done : m_undone;
    if (steps.empty())
        return Outcome();
    UndoStep step = stepOf(steps.back());
    const Edit compensate = [&](const Snapshot& graph) {
        Restoration restoration(graph, onClash);
        if (step.transaction)
            restoration.undo(*step.transaction);
        return restoration.finish();
    };
    SKEIN_LET(commit, commitEdit(store, compensate, author, progress));
    step.transaction = commit.written.isEmpty() ? std::nullopt : std::optional(commit.stamp);
    if (const Status swapped = step.backup.isEmpty() ? Status() : store.swapBackup(step.backup); !swapped)
        return Error{ErrorCode::Unsupported, swapped.error().text()};
    const bool movesLayout = steps.back().bodySize > 0;
    if (movesLayout) {
        SKEIN_LET(positions, m_log.body(steps.back()));
        const auto present = FileSystem::real().readAll(positionsPathIn(m_appData), SIZE_MAX);
        step.positions = present ? *present : positions;
        SKEIN_TRY(FileSystem::real().writeWhole(positionsPathIn(m_appData), positions, true));
    }
    SKEIN_TRY(append(direction == Direction::Undo ? StepUndone : StepRedone, step));
    return Outcome{step.name, std::move(commit), movesLayout};
}

Status UndoLog::forgetAll()
{
    const std::lock_guard guard(m_mutex);
    SKEIN_LET(lock, catchUp());
    Q_UNUSED(lock);
    return FileSystem::real().remove(m_log.path());
}

} // namespace skein
