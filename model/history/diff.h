#pragma once

#include "storage/graph/snapshot.h"

#include <QString>

namespace skein {

enum class Mark : uint8_t { None, Added, Removed, Changed };
inline constexpr std::array allMarks = {Mark::Added, Mark::Removed, Mark::Changed};

QString displayMark(Mark mark);

/// How many elements of each kind were added, removed and changed.
struct Tally {
    uint32_t& operator()(Mark mark, Kind kind) { return counts[size_t(mark) - 1][size_t(kind)]; }
    uint32_t operator()(Mark mark, Kind kind) const { return counts[size_t(mark) - 1][size_t(kind)]; }
    size_t of(Mark mark) const;
    /// "Added 3 nodes and 2 edges, deleted 1 edge".
    QString text() const;

    std::array<std::array<uint32_t, graphKinds.size()>, allMarks.size()> counts{};
};

/// What differs between two graphs whose indices mean the same. Immutable.
struct Diff {
    SnapshotPtr before;
    SnapshotPtr after;
    SnapshotPtr joined; // `after`, and what was removed
    QString beforeTitle;
    QString afterTitle;
    std::vector<ElementRef> elements; // nodes, then edges, then vectors
    Tally tally;

    static Diff between(SnapshotPtr before, SnapshotPtr after);
    Mark markOf(ElementRef element) const
    {
        return element.index < m_marks[element.kind].size() ? m_marks[element.kind][element.index] : Mark::None;
    }
    /// The graph that has the element.
    const Snapshot& sideWith(ElementRef element) const { return markOf(element) == Mark::Removed ? *before : *after; }

private:
    PerKind<std::vector<Mark>> m_marks;
};
using DiffPtr = std::shared_ptr<const Diff>;

/// Another store's graph under the indices of `present`, so that the two can be compared.
SnapshotPtr overlaid(const SnapshotPtr& present, const Snapshot& other);

} // namespace skein
