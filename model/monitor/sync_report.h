#pragma once

#include "storage/store.h"

namespace skein {

enum class SyncState { UpToDate, Arriving, Incomplete, Unreachable };

SyncState syncStateOf(const std::vector<Notice>& notices, bool isReachable);
QString displaySyncState(SyncState state);

struct WriterActivity {
    Name writer;
    Name author; // the latest name that it wrote under
    Micros lastWrite = 0;
    bool isThisDevice = false;
    bool usesSkein = false;

    QString title() const;
};

/// The latest first. It looks at every version.
std::vector<WriterActivity> writersOf(const Snapshot& graph, const std::vector<Name>& ownWriters);

} // namespace skein
