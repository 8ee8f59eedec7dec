#pragma once

#include "model/history/diff.h"
#include "model/selection.h"

namespace skein {

/// One transaction, or one burst of records by a program that names no transactions.
struct Revision {
    Stamp stamp; // of its last version
    Name author;
    Index first = 0; // among the timeline's versions
    Index count = 0;
    Tally tally;
};

struct TimelineFilter {
    std::optional<Name> author = {};
    Micros from = std::numeric_limits<Micros>::min();
    Micros to = std::numeric_limits<Micros>::max();
    Selection elements = {}; // all if empty
};

/// A graph's versions in order of time, in revisions. Immutable.
class Timeline {
public:
    enum class Bursts { Joined, Apart };
    /// `earlier` is of the same open store, and spares sorting what it has.
    static Timeline of(const SnapshotPtr& graph, Bursts bursts, const Timeline* earlier = nullptr);

    const SnapshotPtr& graph() const { return m_graph; }
    const std::vector<Revision>& revisions() const { return m_revisions; }
    const std::vector<Name>& authors() const { return m_authors; }
    /// The positions of the revisions that pass, oldest first.
    std::vector<Index> matching(const TimelineFilter& filter) const;
    Stamp firstStampOf(const Revision& revision) const { return m_graph->stamp(versionOf(m_entries[revision.first])); }
    Name sourceOf(const Revision& revision) const
    {
        return m_graph->origin(versionOf(m_entries[revision.first])).source;
    }
    /// What it did, in words.
    QString summary(const Revision& revision) const;
    /// Where history is incomplete, or nothing.
    QString gaps() const;

private:
    struct Entry {
        Micros time;
        Index version;
        Kind kind;
        Index predecessor = noIndex;
    };

    const Version& versionOf(const Entry& entry) const { return m_graph->table(entry.kind).versions[entry.version]; }
    void sortEntries(const Timeline* earlier);
    void findRevisions(Bursts bursts);
    QString describe(const Entry& entry) const;

    SnapshotPtr m_graph;
    std::vector<Entry> m_entries;
    std::vector<Revision> m_revisions;
    std::vector<Name> m_authors;
    size_t m_lostVersions = 0;
    bool m_hasOtherPrograms = false;
};

} // namespace skein
