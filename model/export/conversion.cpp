#include "model/export/conversion.h"

#include "model/display/display_text.h"
#include "model/history/erasing.h"
#include "model/layout/placement_file.h"
#include "model/new_store.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/graph/graph_builder.h"
#include "storage/parallel.h"
#include "storage/rivals.h"
#include "storage/wording.h"

namespace skein {

namespace {

/// The live elements whose change passes `test`, in order. Tested side by side.
template <class Test>
std::vector<ElementRef> elementsWhere(const Snapshot& graph, std::span<const Kind> kinds, const Test& test)
{
    constexpr size_t sliceSize = 8192;
    std::vector<ElementRef> found;
    for (const Kind kind : kinds) {
        std::vector<std::vector<ElementRef>> slices(sliceCount(graph.indexLimit(kind), sliceSize));
        parallelSlices(graph.indexLimit(kind), sliceSize, [&](size_t begin, size_t end) {
            graph.forEachLive(kind, begin, end, [&](const Version& version) {
                const ElementRef element{kind, version.element};
                if ((kind != Kind::Vector || graph.ownerOf(element)) && test(graph.change(element)))
                    slices[begin / sliceSize].push_back(element);
            });
        });
        for (const std::vector<ElementRef>& slice : slices)
            found.insert(found.end(), slice.begin(), slice.end());
    }
    return found;
}

} // namespace

ChangeSet presentElements(const Snapshot& graph)
{
    ChangeSet changes;
    changes.reserve(graph.count(Kind::Node) + graph.count(Kind::Edge));
    for (const Kind kind : allKinds) {
        graph.forEachLive(kind, [&](const Version& version) {
            const Change change = graph.change({kind, version.element});
            if (!speaksOfThePast(change) && (kind != Kind::Vector || graph.ownerOf({kind, version.element})))
                changes.add(change);
        });
    }
    return changes;
}

Status copyLayout(const QString& fromAppData, const Store& copy)
{
    const auto positions = FileSystem::real().readAll(positionsPathIn(fromAppData), SIZE_MAX);
    return positions ? FileSystem::real().writeWhole(positionsPathIn(copy.info().appDataPath), *positions, true)
                     : Status();
}

Conversion::Conversion(SnapshotPtr graph, const Store& source, const QString& format)
    : m_graph(std::move(graph)), m_sourceAppData(source.info().appDataPath), m_format(&storeFormatNamed(format))
{
    for (const Notice& notice : source.notices()) {
        if (notice.meansIncomplete())
            m_losses << QObject::tr("Part of the graph may be missing. %1").arg(notice.text());
    }
    if (const size_t hidden = m_graph->danglingCount())
        m_losses << counted(hidden, QObject::tr("%1 hidden edge that lacks one of its nodes."),
                            QObject::tr("%1 hidden edges that lack one of their nodes."));
    leaveOutRefused();
}

Result<Conversion> Conversion::plan(Store& source, const QString& format, ProgressSpan progress)
{
    SKEIN_TRY(source.refresh(progress));
    SKEIN_LET(unknown, source.formatOnlyData());
    Conversion conversion(source.snapshot(), source, format);
    conversion.m_losses += unknown;
    return conversion;
}

Result<Conversion> Conversion::planSalvage(Store& source, const QString& format)
{
    SKEIN_LET(findings, source.check({}));
    const QStringList rivals = source.rivals() ? source.rivals()->rivalNames() : QStringList();
    const auto damage = std::find_if(findings.begin(), findings.end(), [&](const Notice& finding) {
        return finding.code != NoticeCode::Diverged && rivals.contains(finding.path);
    });
    SKEIN_LET(readable, damage == findings.end() ? source.snapshot() : source.rivals()->graphOfRival(damage->path));
    return Conversion(readable, source, format);
}

void Conversion::leaveOutRefused()
{
    constexpr size_t mostListed = 200;
    const Snapshot& graph = *m_graph;
    ChangeSet cuts;
    size_t count = 0;
    const auto note = [&](ElementRef element, const QString& part, const QString& refusal) {
        const ElementRef owner = element.kind == Kind::Vector ? graph.ownerOf(element) : element;
        if (++count <= mostListed)
            m_losses << part.arg(inQuotes(owner.kind <= Kind::Edge ? displayName(graph, owner)
                                                                   : toQString(graph.id(owner)))) +
                            u' ' + refusal;
    };
    const auto isRefused = [this](const Change& change) {
        return !m_format->refusalOf(change).isEmpty() && !speaksOfThePast(change);
    };
    for (const ElementRef element : elementsWhere(graph, allKinds, isRefused)) {
        Change change = graph.change(element);
        const QString refusal = m_format->refusalOf(change);
        const ContentView whole = std::exchange(change.content, {});
        if (element.kind == Kind::Vector || !m_format->refusalOf(change).isEmpty()) {
            note(element,
                 element.kind == Kind::Vector ? QObject::tr("A vector of %1.") : QObject::tr("%1, with its edges."),
                 refusal);
            cuts.add(change.asDeletion());
            continue;
        }
        Content kept(whole);
        for (const auto& [key, value] : whole) {
            const std::string alone = Content().set(key, value).packed();
            change.content = ContentView(alone);
            if (const QString cause = m_format->refusalOf(change); !cause.isEmpty()) {
                note(element, QObject::tr("A value of %1:"), inQuotes(key.text()) + ". " + cause);
                kept.remove(key);
            }
        }
        cuts.add(change, kept);
    }
    if (count > mostListed)
        m_losses << QObject::tr("Another %1 like these.").arg(groupedNumber(count - mostListed));
    if (cuts.isEmpty())
        return;
    GraphBuilder builder(m_graph);
    const Stamp stamp = builder.nextStamp(0, {});
    for (const Change& cut : cuts.changes())
        builder.add({cut, stamp.time, stamp.counter, {}, {}});
    m_graph = builder.snapshot();
}

QString Conversion::remark() const
{
    return (QObject::tr("History, authors and named versions stay with the original.") + u' ' +
            QObject::tr(m_format->remark))
        .trimmed();
}

Status Conversion::verify(const QString& path, const Device& device) const
{
    SnapshotPtr copy;
    SKEIN_TRY(lookAsStranger(path, device, [&](const Store& store) {
        copy = store.snapshot();
        return Status();
    }));
    const std::vector<ElementRef> changed = elementsWhere(*m_graph, graphKinds, [&](const Change& change) {
        const ElementRef twin = copy->find(change.kind, change.id);
        return !copy->isLive(twin) || !copy->change(twin).isSameAs(change);
    });
    if (changed.empty())
        return {};
    const ElementRef named = changed[0].kind == Kind::Vector ? m_graph->ownerOf(changed[0]) : changed[0];
    return Error{
        ErrorCode::Unsupported,
        QObject::tr("%1 would not come back unchanged from this format.").arg(inQuotes(displayName(*m_graph, named))),
        path};
}

Result<std::unique_ptr<Store>> Conversion::write(const QString& path, CreateOptions options, Name author,
                                                 ProgressSpan progress) const
{
    options.format = QLatin1String(m_format->name);
    return createStoreWith(presentElements(*m_graph), path, options, author, progress, [&](Store& store) -> Status {
        SKEIN_TRY(verify(path, options.device));
        return copyLayout(m_sourceAppData, store);
    });
}

} // namespace skein
