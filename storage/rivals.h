#pragma once

#include "storage/store.h"

namespace skein {

/// Versions of a store that have gone their own way, such as conflict copies. Any thread.
class Rivals {
public:
    virtual ~Rivals() = default;

    /// Each is the path of a notice.
    virtual QStringList rivalNames() const = 0;
    virtual Result<SnapshotPtr> graphOfRival(const QString& rival) = 0;
    /// Takes in what every rival adds, and publishes the result.
    virtual Status mergeRivals(ProgressSpan progress) = 0;
    /// Goes on from that version alone. This device's is kept in app data.
    virtual Status adoptRival(const QString& rival) = 0;
};

} // namespace skein
