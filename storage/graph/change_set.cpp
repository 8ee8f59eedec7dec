#include "storage/graph/change_set.h"

#include "storage/graph/snapshot.h"
#include "storage/parallel.h"
#include "storage/wording.h"

namespace skein {
namespace {

constexpr size_t lookAhead = 12;

/// Finds the last change to each element, and says what will be live afterwards.
class Outcome {
public:
    Outcome(const Snapshot& graph, const std::vector<Change>& changes)
        : m_graph(graph), m_changes(changes), m_superseded(changes.size())
    {
        PerKind<size_t> counts;
        for (const Change& change : changes)
            ++counts[change.kind];
        for (const Kind kind : allKinds) {
            m_ids[kind].reserve(counts[kind]);
            m_last[kind].reserve(counts[kind]);
        }
        for (size_t position = 0; position < changes.size(); ++position) {
            if (position + lookAhead < changes.size())
                m_ids[changes[position + lookAhead].kind].prefetch(changes[position + lookAhead].id);
            note(position);
        }
    }

    void note(size_t position)
    {
        const Change& change = m_changes[position];
        auto& last = m_last[change.kind];
        const Index index = m_ids[change.kind].add(change.id);
        if (index == last.size()) {
            last.push_back(Index(position));
            m_deleted[change.kind].push_back(change.deleted);
        } else {
            m_deleted[change.kind][index] = change.deleted;
            m_superseded[last[index]] = true;
            last[index] = Index(position);
        }
    }
    bool isSuperseded(size_t position) const { return position < m_superseded.size() && m_superseded[position]; }
    void prefetchEnds(const Change& later, const Change& sooner) const
    {
        for (const Uuid& end : {later.from, later.to})
            m_ids[Kind::Node].prefetch(end);
        for (const Uuid& end : {sooner.from, sooner.to})
            m_ids[Kind::Node].prefetchLikely(end);
    }
    bool mentions(Kind kind, const Uuid& id) const { return m_ids[kind].find(id) != noIndex; }
    bool willLive(Kind kind, const Uuid& id) const
    {
        const Index index = m_ids[kind].find(id);
        return index == noIndex ? m_graph.isLive(m_graph.find(kind, id)) : !m_deleted[kind][index];
    }

private:
    const Snapshot& m_graph;
    const std::vector<Change>& m_changes;
    std::vector<bool> m_superseded;
    PerKind<IdIndex> m_ids;
    PerKind<std::vector<Index>> m_last;
    PerKind<std::vector<bool>> m_deleted;
};

QString missingPart(const Change& change, const Outcome& outcome)
{
    if (change.kind == Kind::Edge) {
        if (change.type.isEmpty())
            return QObject::tr("An edge needs a type.");
        if (!outcome.willLive(Kind::Node, change.from))
            return QObject::tr("The node that this edge starts from does not exist.");
        if (!outcome.willLive(Kind::Node, change.to))
            return QObject::tr("The node that this edge leads to does not exist.");
    }
    if (change.kind == Kind::Vector && !outcome.willLive(Kind::Node, change.from) &&
        !outcome.willLive(Kind::Edge, change.from))
        return QObject::tr("The node or edge that this vector belongs to does not exist.");
    return {};
}

bool changesNothing(const Change& change, const Snapshot& graph)
{
    const Index winner = graph.winner(graph.find(change.kind, change.id));
    return winner == noIndex ? change.deleted : change.isSameAs(graph.changeOf(change.kind, winner));
}

} // namespace

void ChangeSet::add(Change change)
{
    change.key = m_bytes.keep(change.key);
    change.content = ContentView(m_bytes.keep(change.content.packed()));
    m_changes.push_back(change);
}

void ChangeSet::add(Change change, const Content& content)
{
    const std::string packed = content.packed();
    change.content = ContentView(packed);
    add(change);
}

void ChangeSet::remove(Kind kind, std::string_view id)
{
    add(Change{.kind = kind, .deleted = true}.named(id));
}

void ChangeSet::rename(const std::function<std::string(const Change&)>& idFor)
{
    for (Change& change : m_changes) {
        if (const std::string id = idFor(change); !id.empty())
            change.named(m_bytes.keep(id));
    }
}

Status ChangeSet::resolveAgainst(const Snapshot& graph)
{
    Outcome outcome(graph, m_changes);
    const size_t asked = m_changes.size();
    const auto alsoDelete = [&](ElementRef element) {
        if (graph.isLive(element) && !outcome.mentions(element.kind, graph.uuid(element))) {
            add(graph.change(element).asDeletion());
            outcome.note(m_changes.size() - 1);
        }
    };
    for (size_t position = 0; position < m_changes.size(); ++position) {
        const Change change = m_changes[position];
        if (!change.deleted || outcome.isSuperseded(position) || change.kind > Kind::Edge)
            continue;
        const ElementRef element = graph.find(change.kind, change.id);
        if (!graph.isLive(element))
            continue;
        if (change.kind == Kind::Node)
            graph.forEachEdgeOf(element.index, [&](const Version& edge) { alsoDelete({Kind::Edge, edge.element}); });
        for (const ElementRef vector : graph.vectorsOf(change.id))
            alsoDelete(vector);
    }

    // Each slice notes its first fault, so that the earliest is told whichever thread finds it.
    constexpr size_t sliceSize = 65536;
    std::vector<Status> faults(m_allowsDanglingEdges ? 0 : sliceCount(asked, sliceSize));
    parallelSlices(faults.empty() ? 0 : asked, sliceSize, [&](size_t begin, size_t end) {
        Status& fault = faults[begin / sliceSize];
        for (size_t position = begin; position < end && fault; ++position) {
            if (position + lookAhead < end)
                outcome.prefetchEnds(m_changes[position + lookAhead], m_changes[position + lookAhead / 2]);
            if (m_changes[position].deleted || outcome.isSuperseded(position))
                continue;
            if (const QString problem = missingPart(m_changes[position], outcome); !problem.isEmpty())
                fault = Error{ErrorCode::BadInput, problem, {}, qint64(position + 1)};
        }
    });
    for (const Status& fault : faults)
        SKEIN_TRY(fault);

    std::vector<uint8_t> isNeeded(m_changes.size());
    parallelSlices(m_changes.size(), sliceSize, [&](size_t begin, size_t end) {
        for (size_t position = begin; position < end; ++position)
            isNeeded[position] = !outcome.isSuperseded(position) && !changesNothing(m_changes[position], graph);
    });
    std::erase_if(m_changes, [&](const Change& change) { return !isNeeded[size_t(&change - m_changes.data())]; });
    return {};
}

} // namespace skein
