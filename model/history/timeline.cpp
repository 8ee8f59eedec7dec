#include "model/history/timeline.h"

#include "model/display/display_text.h"
#include "model/editing/fields.h"
#include "storage/wording.h"

namespace skein {

Timeline Timeline::of(const SnapshotPtr& graph, Bursts bursts, const Timeline* earlier)
{
    Timeline timeline;
    timeline.m_graph = graph;
    timeline.sortEntries(earlier);
    timeline.findRevisions(bursts);
    std::map<std::string_view, Name> authors;
    for (size_t origin = 0; origin < graph->origins().size(); ++origin)
        authors[graph->origins()[origin].author.text()] = graph->origins()[origin].author;
    for (const auto& entry : authors)
        timeline.m_authors.push_back(entry.second);
    return timeline;
}

void Timeline::sortEntries(const Timeline* earlier)
{
    if (earlier)
        m_entries = earlier->m_entries;
    const auto known = ptrdiff_t(m_entries.size());
    for (const Kind kind : graphKinds) {
        const Column<Version>& versions = m_graph->table(kind).versions;
        for (size_t version = earlier ? earlier->m_graph->table(kind).versions.size() : 0; version < versions.size();
             ++version)
            m_entries.push_back({versions[version].time, Index(version), kind});
    }
    const auto isEarlier = [&](const Entry& a, const Entry& b) {
        return a.time != b.time ? a.time < b.time : m_graph->stamp(versionOf(a)) < m_graph->stamp(versionOf(b));
    };
    if (!std::is_sorted(m_entries.begin() + known, m_entries.end(), isEarlier))
        std::stable_sort(m_entries.begin() + known, m_entries.end(), isEarlier);
    std::inplace_merge(m_entries.begin(), m_entries.begin() + known, m_entries.end(), isEarlier);
}

void Timeline::findRevisions(Bursts bursts)
{
    PerKind<std::vector<Index>> latest; // by element, a position among the entries
    for (const Kind kind : graphKinds)
        latest[kind].assign(m_graph->indexLimit(kind), noIndex);
    for (Index position = 0; position < m_entries.size(); ++position) {
        Entry& entry = m_entries[position];
        const Version& version = versionOf(entry);
        const Origin& origin = m_graph->origin(version);
        const Stamp stamp = m_graph->stamp(version);
        const Index previous = std::exchange(latest[entry.kind][version.element], position);

        const Revision* last = m_revisions.empty() ? nullptr : &m_revisions.back();
        const bool goesOn = last && bursts == Bursts::Joined && origin.transaction == 0 &&
                            versionOf(m_entries[position - 1]).origin == version.origin &&
                            stamp.time - last->stamp.time < microsPerSecond &&
                            (previous == noIndex || previous < last->first);
        if (!goesOn && (!last || last->stamp != stamp))
            m_revisions.push_back({stamp, origin.author, position, 0, {}});
        Revision& revision = m_revisions.back();
        revision.stamp = stamp;
        ++revision.count;
        const bool existed = previous != noIndex && !versionOf(m_entries[previous]).deleted;
        ++revision.tally(version.deleted ? Mark::Removed : existed ? Mark::Changed : Mark::Added, entry.kind);

        m_hasOtherPrograms |= origin.transaction == 0;
        const Index before = entry.predecessor = m_graph->predecessor(
            entry.kind, entry.version, previous == noIndex ? noIndex : m_entries[previous].version);
        if (version.namesReplaced)
            m_lostVersions +=
                before == noIndex || m_graph->stamp(m_graph->table(entry.kind).versions[before]) != version.replaces();
    }
}

std::vector<Index> Timeline::matching(const TimelineFilter& filter) const
{
    const auto touchesElements = [&](const Revision& revision) {
        const auto entries = std::span(m_entries).subspan(revision.first, revision.count);
        return std::any_of(entries.begin(), entries.end(), [&](const Entry& entry) {
            return filter.elements.contains({entry.kind, versionOf(entry).element});
        });
    };
    std::vector<Index> positions;
    for (Index position = 0; position < m_revisions.size(); ++position) {
        const Revision& revision = m_revisions[position];
        if (revision.stamp.time >= filter.from && revision.stamp.time <= filter.to &&
            filter.author.value_or(revision.author) == revision.author &&
            (filter.elements.isEmpty() || touchesElements(revision)))
            positions.push_back(position);
    }
    return positions;
}

QString Timeline::describe(const Entry& entry) const
{
    const Snapshot& graph = *m_graph;
    const Column<Version>& versions = graph.table(entry.kind).versions;
    const Name nameKey = nameKeyOf(versionOf(entry).content());
    const auto exists = [&](Index version) { return version != noIndex && !versions[version].deleted; };
    const auto nameIn = [&](Index version) {
        const auto name =
            entry.kind == Kind::Node && exists(version) ? versions[version].content().find(nameKey) : std::nullopt;
        return inQuotes(name ? onOneLine(displayValue(*name))
                             : displayName(graph, {entry.kind, versionOf(entry).element}));
    };
    const Index before = entry.predecessor;
    const Index after = entry.version;
    if (!exists(after))
        return QObject::tr("Deleted %1").arg(nameIn(before));
    if (!exists(before))
        return (before == noIndex ? QObject::tr("Added %1") : QObject::tr("Brought back %1")).arg(nameIn(after));
    const std::vector<Name> changed =
        Fields::of(graph, entry.kind, after).differencesFrom(Fields::of(graph, entry.kind, before));
    if (entry.kind == Kind::Node && changed == std::vector{nameKey})
        return QObject::tr("Renamed %1 to %2").arg(nameIn(before), nameIn(after));
    QStringList names;
    for (const Name field : changed)
        names << (fields::isBuiltIn(field) ? QObject::tr("the %1").arg(displayKey(field).toLower())
                                           : displayKey(field));
    if (names.isEmpty() || names.size() > 3)
        return QObject::tr("Changed %1").arg(nameIn(after));
    return QObject::tr("Changed %1 of %2").arg(names.join(u", "), nameIn(after));
}

QString Timeline::summary(const Revision& revision) const
{
    const Entry& first = m_entries[revision.first];
    if (revision.count == 1)
        return describe(first);
    for (const Mark mark : {Mark::Added, Mark::Removed}) {
        const size_t edges = revision.tally(mark, Kind::Edge);
        if (first.kind == Kind::Node && revision.tally(mark, Kind::Node) == 1 && edges > 0 &&
            revision.tally.of(mark) == revision.count)
            return QObject::tr("%1 and %2").arg(describe(first), countedEdges(edges));
    }
    return revision.tally.text();
}

QString Timeline::gaps() const
{
    QStringList sentences;
    if (m_lostVersions > 0)
        sentences << counted(m_lostVersions, QObject::tr("%1 earlier version is not on this device."),
                             QObject::tr("%1 earlier versions are not on this device."));
    if (m_hasOtherPrograms)
        sentences << QObject::tr("Part of this history was compacted, or written by a program that drops old versions. "
                                 "It holds those that this device has seen.");
    return sentences.join(u' ');
}

} // namespace skein
