#pragma once

#include "model/views/time_span.h"
#include "storage/graph/change_set.h"

#include <QString>

namespace skein {

/// A filter on one field. With nothing chosen and an open range, it only counts.
struct Facet {
    Kind kind = Kind::Node;
    Name key = {};                  // a property, fields::labels(), fields::type() or a measure's key
    std::vector<Value> chosen = {}; // any of them passes; null stands for having none
    TimeSpan range = {};
    QString search = {}; // narrows the values that are listed, and is not saved

    bool restricts() const { return !chosen.empty() || range != TimeSpan(); }
    QString title() const;
    friend bool operator==(const Facet&, const Facet&) = default;
};

/// A filter by when things happened, for nodes and edges alike.
struct TimeFilter {
    TimeFields fields = {};
    TimeSpan range = {};
    bool showsUndated = false;

    friend bool operator==(const TimeFilter&, const TimeFilter&) = default;
};

/// An element is shown if it passes them all, and an edge only with its nodes.
struct Filters {
    static constexpr size_t mostFacets = 24;

    std::vector<Facet> facets = {};
    std::optional<TimeFilter> time = {};
    bool hidesUnconnected = false;

    /// Of the view element that holds them.
    static constexpr std::string_view key = "filters";

    static Filters from(ContentView content);
    /// As the view has saved them.
    static Filters of(const Snapshot& graph);
    void addTo(ChangeSet& changes) const;
    /// Whether there is a facet on the same field.
    bool has(const Facet& facet) const;
    bool restricts() const;
    /// The same controls, with nothing chosen in them.
    Filters opened() const;

    friend bool operator==(const Filters&, const Filters&) = default;
};

} // namespace skein
