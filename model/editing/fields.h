#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"

namespace skein {

/// The parts of an element that are not properties, under names that no property can have.
namespace fields {
Name existence();
Name labels(); // a list of text
Name type();
Name ends();
bool isBuiltIn(Name field);
std::array<Uuid, 2> endsIn(ValueView value);
Value endsValue(const Uuid& from, const Uuid& to);
} // namespace fields

/// An element as named values, which is how edits, history and merges see it.
class Fields {
public:
    /// An element that does not exist.
    Fields() = default;
    explicit Fields(const Change& change);
    /// `version` may be noIndex.
    static Fields of(const Snapshot& graph, Kind kind, Index version);

    bool exists() const { return m_exists; }
    const std::vector<std::pair<Name, Value>>& all() const { return m_values.properties; }
    std::optional<Value> operator[](Name field) const;
    void set(Name field, const std::optional<Value>& value);
    /// The fields that either has and that are not the same in both.
    std::vector<Name> differencesFrom(const Fields& other) const;
    bool operator==(const Fields& other) const { return m_exists == other.m_exists && differencesFrom(other).empty(); }

    /// Adds the change that makes the element of `identity` so.
    void addTo(ChangeSet& changes, const Change& identity) const;

private:
    bool m_exists = false;
    Content m_values;
};

struct Merge {
    Fields merged; // with their side of each clash
    std::vector<Name> clashes;

    /// Puts what I changed in `base` on top of what they did.
    static Merge of(const Fields& base, const Fields& mine, const Fields& theirs);
    /// The same with my side of each clash.
    Fields favouring(const Fields& mine) const;
};

} // namespace skein
