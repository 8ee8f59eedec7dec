#include "model/editing/restoration.h"

#include "model/display/display_text.h"
#include "storage/wording.h"

namespace skein {

namespace {

/// A merge of two fgraph files stamps one side's transactions afresh.
Stamp presentStampOf(const Snapshot& graph, const Stamp& recorded)
{
    if (graph.origins().size() == 0 || graph.origins()[0].firstTime == 0)
        return recorded;
    for (const Kind kind : allKinds) {
        const Column<Version>& versions = graph.table(kind).versions;
        for (size_t index = versions.size(); index-- > 0;) {
            if (const Origin& origin = graph.origin(versions[index]);
                origin.firstTime == recorded.time && origin.writer == recorded.writer)
                return graph.stamp(versions[index]);
        }
    }
    return recorded;
}

} // namespace

void Restoration::change(const Change& from, const Change& to)
{
    const ElementRef element = m_graph.find(to.kind, to.id);
    const Index winner = m_graph.winner(element);
    if (winner == noIndex ? !from.deleted : !from.isSameAs(m_graph.changeOf(to.kind, winner))) {
        change(to, Fields(from), Fields(to));
        return;
    }
    m_changes.add(to);
    note(to);
}

void Restoration::change(const Change& identity, const Fields& from, const Fields& to)
{
    const ElementRef element = m_graph.find(identity.kind, identity.id);
    const Fields present = Fields::of(m_graph, element.kind, m_graph.winner(element));
    const Merge merge = Merge::of(from, to, present);
    for (const Name field : element ? merge.clashes : std::vector<Name>()) {
        const QString name = inQuotes(displayName(m_graph, element));
        noteClash(element,
                  element.kind > Kind::Vector    ? QObject::tr("changed a position or a setting")
                  : !present.exists()            ? QObject::tr("deleted %1").arg(name)
                  : field == fields::existence() ? QObject::tr("changed %1").arg(name)
                  : field == keys::name() && element.kind == Kind::Node
                      ? QObject::tr("renamed a node to %1").arg(name)
                      : QObject::tr("changed %1 of %2 to %3")
                            .arg(displayKey(field), name, inQuotes(displayField(m_graph, field, present[field]))));
    }
    if (const Fields result = m_onClash == OnClash::Overwrite ? merge.favouring(to) : merge.merged; result != present) {
        result.addTo(m_changes, identity);
        note(m_changes.changes().back());
    }
}

void Restoration::note(const Change& change)
{
    if (change.kind == Kind::Node && !change.deleted)
        m_nodesPut.insert(change.id);
    if (const ElementRef edge = change.kind == Kind::Edge ? m_graph.find(Kind::Edge, change.id) : ElementRef()) {
        m_edgesChanged.resize(m_graph.indexLimit(Kind::Edge));
        m_edgesChanged[edge.index] = true;
    }
}

void Restoration::noteClash(ElementRef element, const QString& what)
{
    constexpr size_t mostListed = 200;
    if (m_onClash != OnClash::Ask || ++m_clashCount > mostListed || m_graph.winner(element) == noIndex)
        return;
    const Record latest = m_graph.record(element.kind, m_graph.winner(element));
    m_clashes << QObject::tr("%1 %2, on %3.").arg(displayAuthor(latest.origin.author), what, displayTime(latest.time));
}

void Restoration::undo(const Stamp& recorded)
{
    const Stamp transaction = presentStampOf(m_graph, recorded);
    m_undone = transaction;
    for (const Kind kind : allKinds) {
        const Column<Version>& versions = m_graph.table(kind).versions;
        for (Index version = 0; version < versions.size(); ++version) {
            if (versions[version].time != transaction.time || m_graph.stamp(versions[version]) != transaction)
                continue;
            const Change done = m_graph.changeOf(kind, version);
            const Index before = m_graph.predecessor(kind, version);
            // An edit of a version that is no longer known must not be undone by deleting the element.
            if (before != noIndex || !versions[version].namesReplaced)
                change(done, before == noIndex ? done.asDeletion() : m_graph.changeOf(kind, before));
        }
    }
}

void Restoration::bringBack(ElementRef element)
{
    const Index last = m_graph.lastContent(element);
    if (last == noIndex || m_graph.isLive(element))
        return;
    const Change content = m_graph.changeOf(element.kind, last);
    m_changes.add(content);
    note(content);
    bringBackAttachments(element);
}

void Restoration::bringBackAttachments(ElementRef element)
{
    if (element.kind > Kind::Edge || m_graph.isLive(element) || m_graph.winner(element) == noIndex)
        return;
    const Record deletion = m_graph.record(element.kind, m_graph.winner(element));
    const auto wentWithIt = [&](ElementRef other) {
        if (m_graph.winner(other) == noIndex)
            return false;
        // Other programs name no transaction, but delete in one breath.
        const Record last = m_graph.record(other.kind, m_graph.winner(other));
        return last.change.deleted && last.origin == deletion.origin &&
               std::abs(last.time - deletion.time) < microsPerSecond;
    };
    for (const Name property : m_graph.vectorProperties()) {
        if (const ElementRef vector = m_graph.find(Kind::Vector, Change::vectorOf(deletion.change.id, property).id);
            wentWithIt(vector))
            bringBack(vector);
    }
    if (element.kind != Kind::Node)
        return;
    m_graph.adjacency().forEachVersion(element.index, [&](Index version) {
        const Version& row = m_graph.table(Kind::Edge).versions[version];
        const ElementRef edge{Kind::Edge, row.element};
        const bool hasOtherEnd =
            row.from == row.to || willLive(m_graph.uuid({Kind::Node, row.otherEnd(element.index)}));
        if (hasOtherEnd && wentWithIt(edge) && m_graph.lastContent(edge) == version)
            bringBack(edge);
    });
}

bool Restoration::willLive(const Uuid& node) const
{
    return m_nodesPut.contains(node) || m_graph.isLive(m_graph.find(Kind::Node, node));
}

bool Restoration::mayDeleteNode(const Change& node)
{
    const ElementRef element = m_graph.find(Kind::Node, node.id);
    bool hasOtherEdges = false;
    m_graph.forEachEdgeOf(element.index, [&](const Version& edge) {
        if (edge.element < m_edgesChanged.size() && m_edgesChanged[edge.element])
            return;
        hasOtherEdges = true;
        noteClash({Kind::Edge, edge.element},
                  QObject::tr("connected %1").arg(inQuotes(displayName(m_graph, {Kind::Edge, edge.element}))));
    });
    return !hasOtherEdges || m_onClash == OnClash::Overwrite;
}

bool Restoration::findEnds(const Change& edge, ChangeSet& changes)
{
    for (const Uuid& end : {edge.from, edge.to}) {
        if (willLive(end))
            continue;
        const ElementRef node = m_graph.find(Kind::Node, end);
        if (m_graph.winner(node) == noIndex || m_graph.lastContent(node) == noIndex)
            return m_undone.has_value();
        // The edge was hidden already when the step deleted it.
        if (m_undone && m_graph.record(Kind::Node, m_graph.winner(node)).stamp() < *m_undone)
            continue;
        noteClash(node, QObject::tr("deleted %1").arg(inQuotes(displayName(m_graph, node))));
        if (m_onClash != OnClash::Overwrite)
            return false;
        changes.add(m_graph.changeOf(Kind::Node, m_graph.lastContent(node)));
        m_nodesPut.insert(end);
    }
    return true;
}

Result<ChangeSet> Restoration::finish()
{
    ChangeSet changes;
    changes.allowDanglingEdges();
    changes.reserve(m_changes.changes().size());
    for (const Change& change : m_changes.changes()) {
        const bool goesAhead = change.kind == Kind::Node && change.deleted
                                   ? mayDeleteNode(change)
                                   : change.kind != Kind::Edge || change.deleted || findEnds(change, changes);
        if (goesAhead)
            changes.add(change);
    }
    if (m_clashCount == 0)
        return changes;
    if (const size_t unlisted = m_clashCount - size_t(m_clashes.size()))
        m_clashes << QObject::tr("… and %1 more.").arg(groupedNumber(unlisted));
    return Error{ErrorCode::Contested, m_clashes.join(u'\n')};
}

} // namespace skein
