#pragma once

#include "storage/formats.h"

namespace skein {

/// A store's present graph on its way into a new store of any format.
class Conversion {
public:
    /// Writes nothing.
    static Result<Conversion> plan(Store& source, const QString& format, ProgressSpan progress = {});
    /// Of what is readable in the files of a store that was opened with OpenOptions::salvages.
    static Result<Conversion> planSalvage(Store& source, const QString& format);

    /// Whatever of the graph would not come back from the new store, a sentence each.
    const QStringList& losses() const { return m_losses; }
    /// What stays with the original in any case.
    QString remark() const;

    /// Reads the new store again and compares. On any failure it is removed.
    Result<std::unique_ptr<Store>> write(const QString& path, CreateOptions options, Name author,
                                         ProgressSpan progress = {}) const;

private:
    Conversion(SnapshotPtr graph, const Store& source, const QString& format);
    void leaveOutRefused();
    Status verify(const QString& path, const Device& device) const;

    SnapshotPtr m_graph; // without what would be lost
    QString m_sourceAppData;
    const StoreFormat* m_format;
    QStringList m_losses;
};

/// The graph as it is, with its views and without the properties that speak of its past.
ChangeSet presentElements(const Snapshot& graph);
/// So that a copy of a graph looks like the original on this device.
Status copyLayout(const QString& fromAppData, const Store& copy);

} // namespace skein
