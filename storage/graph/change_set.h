#pragma once

#include "storage/graph/arena.h"
#include "storage/graph/element.h"
#include "storage/result.h"
#include <functional>

namespace skein {

class Snapshot;

/// The edits of one transaction. Each replaces or deletes a whole element, named by its id, so a
/// ChangeSet suits any store. Of two changes to one element the later counts.
class ChangeSet {
public:
    /// Copies the bytes that `change` points to.
    void add(Change change);
    void add(Change change, const Content& content);
    void remove(Kind kind, std::string_view id);

    /// Gives each change the id that `idFor` returns, unless that is empty.
    void rename(const std::function<std::string(const Change&)>& idFor);

    /// For putting back edges that had lost their nodes before they were deleted.
    void allowDanglingEdges() { m_allowsDanglingEdges = true; }
    void reserve(size_t count) { m_changes.reserve(count); }
    bool isEmpty() const { return m_changes.empty(); }
    const std::vector<Change>& changes() const { return m_changes; }

    /// Turns the wishes into what must be written to `graph`: drops what changes nothing, and deletes the
    /// edges and vectors of deleted elements. Fails if an edge or vector would lack its node; Error::line
    /// is then the position of that change, from 1.
    Status resolveAgainst(const Snapshot& graph);

private:
    std::vector<Change> m_changes;
    Arena m_bytes;
    bool m_allowsDanglingEdges = false;
};

} // namespace skein
