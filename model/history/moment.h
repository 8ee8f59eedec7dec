#pragma once

#include "storage/store.h"

namespace skein {

/// A state of the graph that can be shown or compared. The default is the present.
struct Moment {
    using Source = std::variant<std::monostate, Stamp, std::shared_ptr<const Frontier>, SnapshotPtr>;

    QString title = QObject::tr("Now");
    Source source = {}; // a snapshot is another store's

    static Moment at(const Stamp& stamp);
    static Moment justBefore(const Stamp& stamp);
    /// A revision, a version's name or a time.
    static Result<Moment> parse(const Snapshot& graph, const QString& text);

    bool isPresent() const { return std::holds_alternative<std::monostate>(source); }
    bool isForeign() const { return std::holds_alternative<SnapshotPtr>(source); }
    SnapshotPtr in(const SnapshotPtr& present) const;
    /// False if this device lacks some of what a named version held. `graph` is from in().
    bool isWholeIn(const Snapshot& graph) const;
};

struct NamedVersion {
    ElementRef property;
    QString name;
    Name author;
    Micros time = 0;
    Moment moment;
};

/// Oldest first.
std::vector<NamedVersion> namedVersions(const Snapshot& graph);
/// Names the graph as it is, or as it was up to `until`.
Edit nameVersionEdit(const std::shared_ptr<Store>& store, const QString& name, const std::optional<Stamp>& until = {});

/// Visits the store's own properties whose ids start with `prefix`.
void forEachStoreProperty(const Snapshot& graph, std::string_view prefix,
                          const std::function<void(ElementRef, std::string_view rest)>& visit);

} // namespace skein
