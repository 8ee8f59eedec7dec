#pragma once

#include "model/find/element_filter.h"
#include "storage/saved_view.h"

namespace skein {

/// How the nodes or edges that pass a filter are drawn. Each is a view element, so colleagues' rules merge.
struct StyleRule {
    static constexpr size_t most = 32;
    static constexpr std::string_view keyPrefix = "rule/";

    std::string id;
    ElementFilter filter = {}; // with at most one condition
    std::optional<Rgb> colour = {};
    std::string icon = {};
    double scale = 1;

    static StyleRule from(std::string_view id, ContentView content);
    /// Oldest first. A later one overrides what an earlier one sets.
    static std::vector<StyleRule> allOf(const Snapshot& graph);
    void addTo(ChangeSet& changes) const;
    void removeFrom(ChangeSet& changes) const;
    /// Such as "Person, country is Malta".
    QString describe() const;
};

} // namespace skein
