#include "model/export/conversion.h"

#include "model/display/display_text.h"
#include "model/history/erasing.h"
#include "model/layout/placement_file.h"
#include "model/new_store.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/graph/graph_builder.h"
#include "storage/rivals.h"
#include "storage/wording.h"

namespace skein {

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
    for (const Kind kind : allKinds) {
        graph.forEachLive(kind, [&](const Version& version) {
            const ElementRef element{kind, version.element};
            Change change = graph.change(element);
            const QString refusal = m_format->refusalOf(change);
            if (refusal.isEmpty() || speaksOfThePast(change) || (kind == Kind::Vector && !graph.ownerOf(element)))
                return;
            const ContentView whole = std::exchange(change.content, {});
            if (kind == Kind::Vector || !m_format->refusalOf(change).isEmpty()) {
                note(element,
                     kind == Kind::Vector ? QObject::tr("A vector of %1.") : QObject::tr("%1, with its edges."),
                     refusal);
                cuts.add(change.asDeletion());
                return;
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
        });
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
    std::optional<ElementRef> changed;
    for (const Kind kind : graphKinds) {
        m_graph->forEachLive(kind, [&](const Version& version) {
            const ElementRef element{kind, version.element};
            const Change change = m_graph->change(element);
            const ElementRef twin = copy->find(kind, change.id);
            if ((kind != Kind::Vector || m_graph->ownerOf(element)) &&
                !(copy->isLive(twin) && copy->change(twin).isSameAs(change)))
                changed = kind == Kind::Vector ? m_graph->ownerOf(element) : element;
        });
    }
    if (!changed)
        return {};
    return Error{ErrorCode::Unsupported,
                 QObject::tr("%1 would not come back unchanged from this format.")
                     .arg(inQuotes(displayName(*m_graph, *changed))),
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
