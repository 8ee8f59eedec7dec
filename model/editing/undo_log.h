#pragma once

#include "model/editing/restoration.h"
#include "storage/io/frame_log.h"

#include <mutex>

namespace skein {

struct UndoStep {
    QString name;
    std::optional<Stamp> transaction = {};
    QString backup = {};        // of a repair
    std::string positions = {}; // the layout before the step
};

/// This device's steps in one store, kept in app data and shared by its windows and commands. Any thread.
class UndoLog {
public:
    enum class Direction { Undo, Redo };
    struct NextSteps {
        QString undo; // empty if there is none
        QString redo;
    };
    struct Outcome {
        QString name;
        Commit commit;
        bool movedLayout = false;
    };

    explicit UndoLog(const Store& store);

    Status record(const UndoStep& step);
    Result<NextSteps> nextSteps();
    /// Commits the change that makes up for the next step that way.
    Result<Outcome> take(Direction direction, Store& store, Name author, OnClash onClash, ProgressSpan progress = {});
    Status forgetAll();

private:
    Result<std::unique_ptr<FileLock>> catchUp();
    Status append(uint32_t type, const UndoStep& step);
    void apply(FrameLog::Frame frame);

    std::mutex m_mutex;
    QString m_appData;
    FrameLog m_log;
    std::vector<FrameLog::Frame> m_done;
    std::vector<FrameLog::Frame> m_undone;
};

} // namespace skein
