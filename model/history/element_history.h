#pragma once

#include "model/editing/restoration.h"
#include "model/history/diff.h"

namespace skein {

/// One field's change in one version, or the element's coming or going.
struct FieldChange {
    Index version = noIndex;
    Micros time = 0;
    Name author;
    Name field;
    QString text;
    bool followsGap = false; // the version before it is not on this device
};

/// Newest first.
std::vector<FieldChange> historyOf(const Snapshot& graph, ElementRef element, size_t most);
/// Deleted nodes and edges whose names hold `text`, the latest first.
std::vector<ElementRef> deletedElements(const Snapshot& graph, const QString& text);

/// A return to the past, with what it would cost.
struct Restoring {
    CarefulEdit edit;
    Tally tally;
    QStringList reverted; // a line for each author whose work it takes back

    static Restoring everything(const SnapshotPtr& present, const SnapshotPtr& past);
    /// To one of its versions, or only one field of it.
    static Restoring element(const SnapshotPtr& present, ElementRef element, Index version,
                             std::optional<Name> field = {});
    /// Takes back one difference, whatever else has happened since.
    static Restoring difference(const SnapshotPtr& present, const DiffPtr& diff, ElementRef element);
};

} // namespace skein
