#include "model/history/element_history.h"

#include "model/display/display_text.h"
#include "model/find/text_folding.h"
#include "model/history/erasing.h"
#include "storage/wording.h"

namespace skein {

namespace {

/// Of one of an element's versions, which are oldest first.
Index predecessorAmong(const Snapshot& graph, Kind kind, const std::vector<Index>& versions, size_t at)
{
    return graph.predecessor(kind, versions[at], at == 0 ? noIndex : versions[at - 1]);
}

class RevertedWork {
public:
    explicit RevertedWork(const Snapshot& graph) : m_graph(graph) {}

    /// Counts the element's versions after `kept`, which may be noIndex.
    void add(ElementRef element, Index kept, std::optional<Name> field = {})
    {
        const ElementTable& table = m_graph.table(element.kind);
        const std::vector<Index> versions = m_graph.versionsOf(element);
        for (size_t left = versions.size(); left > 0; --left) {
            const Index at = versions[left - 1];
            if (kept != noIndex && (at == kept || !m_graph.beats(element.kind, at, kept)))
                break;
            if (field && Fields::of(m_graph, element.kind, at)[*field] ==
                             Fields::of(m_graph, element.kind,
                                        predecessorAmong(m_graph, element.kind, versions, left - 1))[*field])
                continue;
            auto& [count, latest, example] = m_byAuthor[m_graph.origin(table.versions[at]).author.number()];
            example = count++ == 0 ? element : example;
            latest = std::max(latest, table.versions[at].time);
        }
    }

    QStringList lines() const
    {
        QStringList all;
        for (const auto& [author, work] : m_byAuthor) {
            const auto& [count, latest, example] = work;
            all << counted(count, QObject::tr("%2: a change to %3, on %4"),
                           QObject::tr("%2: %1 changes, such as to %3, the last on %4"))
                       .arg(displayAuthor(Name::fromNumber(author)), inQuotes(displayName(m_graph, example)),
                            displayTime(latest));
        }
        all.sort();
        return all;
    }

private:
    const Snapshot& m_graph;
    std::map<uint32_t, std::tuple<size_t, Micros, ElementRef>> m_byAuthor;
};

Change stateInEither(const Diff& diff, const Snapshot& side, ElementRef element)
{
    return side.isLive(element) ? side.change(element) : diff.sideWith(element).change(element).asDeletion();
}

/// Two long texts mostly start alike, so each is shown from the word where they part.
QString describeRewording(Name field, const QString& before, const QString& after)
{
    qsizetype start = std::ranges::mismatch(before, after).in1 - before.begin();
    for (const qsizetype parting = start; start > 0 && parting - start < 20 && !before[start - 1].isSpace();)
        --start;
    const auto shown = [&](const QString& text) {
        return (start > 0 ? QStringLiteral("…") : QString()) + onOneLine(text.mid(start, 400).simplified(), 120);
    };
    return QObject::tr("%1: %2 (was %3)").arg(displayKey(field), shown(after), shown(before));
}

QString describeField(const Snapshot& graph, Name field, const Fields& before, const Fields& after)
{
    const auto shown = [&](const Fields& state) { return onOneLine(displayField(graph, field, state[field], 120)); };
    if (!after[field])
        return QObject::tr("%1 removed (was %2)").arg(displayKey(field), shown(before));
    const auto prose = [&](const Fields& state) {
        const Value value = state[field].value_or(Value());
        return value.view().kind() == ValueKind::Text ? toQString(value.view().text()) : QString();
    };
    if (constexpr qsizetype longestWhole = 60; prose(before).size() > longestWhole && !prose(after).isEmpty())
        return describeRewording(field, prose(before), prose(after));
    return (before[field] ? QObject::tr("%1: %2 (was %3)") : QStringLiteral("%1: %2%3"))
        .arg(displayKey(field), shown(after), shown(before));
}

} // namespace

std::vector<FieldChange> historyOf(const Snapshot& graph, ElementRef element, size_t most)
{
    std::vector<FieldChange> changes;
    const std::vector<Index> versions = graph.versionsOf(element);
    for (size_t left = versions.size(); left > 0 && changes.size() < most; --left) {
        const Index version = versions[left - 1];
        const Record record = graph.record(element.kind, version);
        const Index previous = predecessorAmong(graph, element.kind, versions, left - 1);
        const Fields before = Fields::of(graph, element.kind, previous);
        const Fields after(record.change);
        const auto add = [&](Name field, const QString& text) {
            changes.push_back({version, record.time, record.origin.author, field, text});
        };
        for (const Name field : after.exists() ? after.differencesFrom(before) : std::vector<Name>())
            add(field, describeField(graph, field, before, after));
        if (after.exists() != before.exists())
            add(fields::existence(), !after.exists()       ? QObject::tr("Deleted")
                                     : previous != noIndex ? QObject::tr("Brought back")
                                     : record.origin.transaction != 0 && !record.replaces
                                         ? QObject::tr("Added")
                                         : QObject::tr("The earliest version known here"));
        if (record.replaces && !changes.empty())
            changes.back().followsGap =
                previous == noIndex || graph.record(element.kind, previous).stamp() != *record.replaces;
    }
    return changes;
}

std::vector<ElementRef> deletedElements(const Snapshot& graph, const QString& text)
{
    const std::string wanted = folded(text.trimmed().toStdString());
    const Erasures erased = requestedErasures(graph);
    std::vector<std::tuple<Micros, bool, ElementRef>> found;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        const ElementTable& table = graph.table(kind);
        for (Index index = 0; index < table.live.size(); ++index) {
            const ElementRef element{kind, index};
            if (table.live[index] != noIndex || table.winner[index] == noIndex ||
                !table.versions[table.winner[index]].deleted)
                continue;
            if (graph.lastContent(element) != noIndex && !erased.cutOffs.contains(graph.uuid(element)) &&
                (wanted.empty() || folded(displayName(graph, element).toStdString()).contains(wanted)))
                found.emplace_back(table.versions[table.winner[index]].time, kind == Kind::Node, element);
        }
    }
    std::sort(found.begin(), found.end(), std::greater());
    std::vector<ElementRef> elements;
    std::transform(found.begin(), found.end(), std::back_inserter(elements),
                   [](const auto& one) { return std::get<ElementRef>(one); });
    return elements;
}

Restoring Restoring::everything(const SnapshotPtr& present, const SnapshotPtr& past)
{
    const auto diff = std::make_shared<const Diff>(Diff::between(present, past));
    RevertedWork work(*present);
    for (const ElementRef element : diff->elements)
        work.add(element, past->winner(element));
    const auto edit = [diff](const Snapshot& graph, OnClash onClash) {
        Restoration restoration(graph, onClash);
        const Erasures erased = requestedErasures(graph);
        for (const ElementRef element : diff->elements) {
            // What is left of an erased element is an empty shell.
            if (const Change old = stateInEither(*diff, *diff->after, element);
                !erased.cutOffs.contains(old.id) && !erased.cutOffs.contains(old.from))
                restoration.change(stateInEither(*diff, *diff->before, element), old);
        }
        return restoration.finish();
    };
    return {edit, diff->tally, work.lines()};
}

Restoring Restoring::element(const SnapshotPtr& present, ElementRef element, Index version, std::optional<Name> field)
{
    const Fields from = Fields::of(*present, element.kind, present->liveVersion(element));
    Fields to = Fields::of(*present, element.kind, version);
    if (field && field != fields::existence() && from.exists()) {
        const auto value = to[*field];
        (to = from).set(*field, value);
    } else {
        field.reset();
    }
    RevertedWork work(*present);
    work.add(element, version, field);
    Tally tally;
    tally(!to.exists() ? Mark::Removed : from.exists() ? Mark::Changed : Mark::Added, element.kind) = from != to;
    const auto edit = [element, from, to](const Snapshot& graph, OnClash onClash) {
        Restoration restoration(graph, onClash);
        restoration.change(
            graph.stateOf(element),
            graph.isLive(element) || from.exists() ? from : Fields::of(graph, element.kind, graph.winner(element)), to);
        if (to.exists())
            restoration.bringBackAttachments(element);
        return restoration.finish();
    };
    return {edit, tally, work.lines()};
}

Restoring Restoring::difference(const SnapshotPtr& present, const DiffPtr& diff, ElementRef element)
{
    RevertedWork work(*present);
    if (const Index kept = diff->before->winner(element);
        kept == noIndex || kept < present->table(element.kind).versions.size())
        work.add(element, kept);
    Tally tally;
    const Mark mark = diff->markOf(element);
    tally(mark == Mark::Added ? Mark::Removed : mark == Mark::Removed ? Mark::Added : mark, element.kind) = 1;
    const auto edit = [diff, element](const Snapshot& graph, OnClash onClash) {
        Restoration restoration(graph, onClash);
        const auto takeBack = [&](ElementRef one) {
            restoration.change(stateInEither(*diff, *diff->after, one), stateInEither(*diff, *diff->before, one));
        };
        takeBack(element);
        // A node's edges come and go with it, and an edge needs its nodes.
        const Snapshot& side = diff->sideWith(element);
        if (element.kind == Kind::Node && diff->markOf(element) != Mark::Changed) {
            side.forEachEdgeOf(element.index, [&](const Version& edge) {
                if (edge.from == edge.to ||
                    graph.isLive(graph.find(Kind::Node, side.uuid({Kind::Node, edge.otherEnd(element.index)}))))
                    takeBack({Kind::Edge, edge.element});
            });
        }
        for (const Index end : {side.version(element).from, side.version(element).to}) {
            if (element.kind == Kind::Edge && diff->markOf({Kind::Node, end}) == Mark::Removed)
                takeBack({Kind::Node, end});
        }
        return restoration.finish();
    };
    return {edit, tally, work.lines()};
}

} // namespace skein
