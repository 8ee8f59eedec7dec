#include "model/history/diff.h"

#include "storage/exchange/provenance.h"
#include "storage/graph/graph_builder.h"
#include "storage/wording.h"

#include <numeric>

namespace skein {

QString displayMark(Mark mark)
{
    return QObject::tr(std::array{QT_TRANSLATE_NOOP("QObject", "Unchanged"), QT_TRANSLATE_NOOP("QObject", "Added"),
                                  QT_TRANSLATE_NOOP("QObject", "Removed"), QT_TRANSLATE_NOOP("QObject", "Changed")}
                           .at(size_t(mark)));
}

size_t Tally::of(Mark mark) const
{
    return std::accumulate(counts[size_t(mark) - 1].begin(), counts[size_t(mark) - 1].end(), size_t(0));
}

QString Tally::text() const
{
    QStringList phrases;
    for (const auto& [mark, phrase] : {std::pair(Mark::Added, QObject::tr("added %1")),
                                       {Mark::Changed, QObject::tr("changed %1")},
                                       {Mark::Removed, QObject::tr("deleted %1")}}) {
        QStringList things;
        if (const size_t nodes = (*this)(mark, Kind::Node))
            things << countedNodes(nodes);
        if (const size_t edges = (*this)(mark, Kind::Edge))
            things << countedEdges(edges);
        if (const size_t vectors = (*this)(mark, Kind::Vector))
            things << counted(vectors, QObject::tr("%1 vector"), QObject::tr("%1 vectors"));
        if (!things.isEmpty())
            phrases << phrase.arg(QLocale(QLocale::English).createSeparatedList(things));
    }
    const QString all = phrases.join(u"; ");
    return all.isEmpty() ? QObject::tr("No differences") : all.left(1).toUpper() + all.mid(1);
}

Diff Diff::between(SnapshotPtr before, SnapshotPtr after)
{
    Diff diff;
    for (const Kind kind : graphKinds) {
        const auto shownVersion = [kind](const Snapshot& graph, Index index) {
            const Index version = graph.liveVersion({kind, index});
            return version == noIndex || kind != Kind::Vector || graph.ownerOf({kind, index}) ? version : noIndex;
        };
        diff.m_marks[kind].resize(std::max(before->indexLimit(kind), after->indexLimit(kind)));
        for (Index index = 0; index < diff.m_marks[kind].size(); ++index) {
            const Index was = shownVersion(*before, index);
            const Index is = shownVersion(*after, index);
            if (was == is || (was != noIndex && is != noIndex &&
                              isSameButForProvenance(before->changeOf(kind, was), after->changeOf(kind, is))))
                continue;
            const Mark mark = diff.m_marks[kind][index] = was == noIndex  ? Mark::Added
                                                          : is == noIndex ? Mark::Removed
                                                                          : Mark::Changed;
            diff.elements.push_back({kind, index});
            ++diff.tally(mark, kind);
        }
    }
    diff.joined = diff.tally.of(Mark::Removed) > 0 ? after->joinedWith(*before) : after;
    diff.before = std::move(before);
    diff.after = std::move(after);
    return diff;
}

SnapshotPtr overlaid(const SnapshotPtr& present, const Snapshot& other)
{
    GraphBuilder builder(present);
    const Stamp stamp = builder.nextStamp(systemTime(), {});
    for (const Kind kind : graphKinds) {
        other.forEachLive(kind, [&](const Version& version) {
            const Change theirs = other.change({kind, version.element});
            if (const ElementRef ours = present->find(kind, theirs.id);
                !present->isLive(ours) || !present->change(ours).isSameAs(theirs))
                builder.add({theirs, stamp.time, stamp.counter, {{}, other.origin(version).author}, {}});
        });
        present->forEachLive(kind, [&](const Version& version) {
            if (const ElementRef ours{kind, version.element}; !other.isLive(other.find(kind, present->uuid(ours))))
                builder.add({present->change(ours).asDeletion(), stamp.time, stamp.counter, {}, {}});
        });
    }
    return builder.snapshot();
}

} // namespace skein
