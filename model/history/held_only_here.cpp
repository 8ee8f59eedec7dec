#include "model/history/held_only_here.h"

#include "model/editing/undo_log.h"
#include "model/history/diff.h"
#include "model/history/moment.h"
#include "model/story/writing/draft_file.h"
#include "model/views/named_views.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/graph/graph_builder.h"
#include "storage/wording.h"

namespace skein {

namespace {

/// The names in `ours` that `theirs` lacks.
template <class Named>
QString namesLacking(const std::vector<Named>& ours, const std::vector<Named>& theirs)
{
    constexpr qsizetype mostNamed = 20;
    QSet<QString> known;
    for (const Named& one : theirs)
        known.insert(one.name);
    QStringList names;
    for (const Named& one : ours) {
        if (!known.contains(one.name))
            names << inQuotes(one.name);
    }
    if (const qsizetype more = names.size() - mostNamed; more > 0)
        names = names.first(mostNamed) << QObject::tr("%1 more").arg(groupedNumber(size_t(more)));
    return QLocale().createSeparatedList(names);
}

size_t countLacking(Kind kind, const Snapshot& ours, const Snapshot& theirs)
{
    size_t count = 0;
    ours.forEachLive(kind, [&](const Version& version) {
        const Change change = ours.change({kind, version.element});
        const ElementRef twin = theirs.find(kind, change.id);
        count += !theirs.isLive(twin) || !theirs.change(twin).isSameAs(change);
    });
    return count;
}

size_t earlierVersionCount(const Snapshot& graph)
{
    size_t count = 0;
    for (const Kind kind : graphKinds)
        count += graph.table(kind).versions.size() - graph.count(kind);
    return count;
}

QStringList differencesInWords(const SnapshotPtr& ours, const Snapshot& theirs, bool hasUnpublished)
{
    QStringList lines;
    if (const Tally tally = Diff::between(overlaid(ours, theirs), ours).tally; tally.counts != Tally().counts)
        lines << QObject::tr("Edits that the store's own files lack: %1.").arg(tally.text().toLower());
    else if (hasUnpublished)
        lines << QObject::tr("Edits that have not reached the store's own files.");
    if (const size_t here = earlierVersionCount(*ours), there = earlierVersionCount(theirs); here > there)
        lines << counted(here - there, QObject::tr("History: %1 earlier version of a node or edge."),
                         QObject::tr("History: %1 earlier versions of nodes and edges."));
    if (const QString names = namesLacking(namedVersions(*ours), namedVersions(theirs)); !names.isEmpty())
        lines << QObject::tr("Named versions: %1.").arg(names);
    if (const QString names = namesLacking(NamedView::allOf(*ours), NamedView::allOf(theirs)); !names.isEmpty())
        lines << QObject::tr("Views: %1.").arg(names);
    if (const size_t count = countLacking(Kind::View, *ours, theirs))
        lines << counted(count, QObject::tr("%1 pin, style, filter or note."),
                         QObject::tr("%1 pins, styles, filters and notes."));
    return lines;
}

} // namespace

QStringList heldOnlyHere(Store& store, const Device& device, ProgressSpan progress)
{
    // What these cannot do shows up as a difference.
    std::ignore = store.publish(progress.part(0, 0.1));
    std::ignore = store.refresh(progress.part(0.1, 0.2));
    QStringList lines;
    SnapshotPtr theirs = GraphBuilder().snapshot();
    const Status seen = lookAsStranger(
        store.info().path, device,
        [&](const Store& other) {
            theirs = other.snapshot();
            return Status();
        },
        progress.part(0.2, 1));
    if (!seen)
        lines
            << QObject::tr("Perhaps the whole graph, since its own files cannot be read. %1").arg(seen.error().text());
    lines << differencesInWords(store.snapshot(), *theirs, store.hasUnpublished());
    if (const size_t count = DraftFile::countIn(store.info().appDataPath))
        lines << counted(count, QObject::tr("%1 draft of a passage, with typing that is not in the story yet."),
                         QObject::tr("%1 drafts of passages, with typing that is not in the story yet."));
    if (const auto steps = UndoLog(store).nextSteps(); steps && !(steps->undo + steps->redo).isEmpty())
        lines << QObject::tr("The steps that Undo and Redo would take.");
    if (const auto count = size_t(spareCopiesIn(store.info().appDataPath).size()))
        lines << counted(count, QObject::tr("%1 file that was set aside, as before a repair or a merge."),
                         QObject::tr("%1 files that were set aside, as before repairs and merges."));
    return lines;
}

} // namespace skein
