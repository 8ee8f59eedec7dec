// What an fgraph store does beyond reading and committing: queries, merging, excision and the doctor.

#include "storage/device/app_data_upkeep.h"
#include "storage/fgraph/doctor/doctor.h"
#include "storage/fgraph/store/fact_store.h"
#include "storage/fgraph/store/mapping.h"
#include "storage/fgraph/writing/transact.h"
#include "storage/wording.h"

namespace skein::fgraph {

Status FactStore::read(const std::function<void(const View&)>& look, ProgressSpan progress)
{
    SKEIN_LET(session, m_copy.open());
    const Access access = m_copy.readAccess(session);
    return withDatabase(session.path, access, {}, [&, &session = session](Database& database) {
        const CancelScope cancellable(database, progress);
        const View view(database);
        // The view is fixed now, so edits need not wait, unless they would change the file under it.
        if (access != Access::Immutable)
            session.lock.reset();
        look(view);
    });
}

bool FactStore::worksInPlace() const
{
    const std::lock_guard lock(m_stateMutex);
    return m_state.isInPlace;
}

Status FactStore::setWorksInPlace(bool inPlace)
{
    SKEIN_TRY(publish({}));
    SKEIN_TRY(refresh({}));
    SKEIN_TRY(m_copy.setInPlace(inPlace));
    return refresh({});
}

QStringList FactStore::rivalNames() const
{
    QStringList names;
    for (const Notice& notice : notices()) {
        if (notice.code == NoticeCode::Diverged)
            names << notice.path;
    }
    return names;
}

Result<WorkingCopy::Rival> FactStore::rivalNamed(const QString& name) const
{
    const std::lock_guard lock(m_stateMutex);
    const auto found =
        std::find_if(m_rivals.begin(), m_rivals.end(), [&](const auto& rival) { return rival.name == name; });
    if (found == m_rivals.end())
        return Error{ErrorCode::NotFound, QObject::tr("That version is no longer there."), name};
    return *found;
}

Result<SnapshotPtr> FactStore::graphOfRival(const QString& rival)
{
    SKEIN_LET(found, rivalNamed(rival));
    FactScan scanned;
    SKEIN_TRY(withDatabase(found.copy, Access::Immutable, rival,
                           [&](Database& database) { scanned = FactScan::of(View(database), 0); }));
    FactLoader loader;
    SKEIN_TRY(loader.add(scanned));
    return loader.builder().snapshot();
}

Status FactStore::mergeRivals(ProgressSpan)
{
    SKEIN_TRY(checkWritable());
    SKEIN_LET(rivals, m_copy.follow());
    SKEIN_TRY(m_copy.merge(rivals));
    return m_copy.publish();
}

Status FactStore::adoptRival(const QString& rival)
{
    SKEIN_TRY(checkWritable());
    SKEIN_LET(found, rivalNamed(rival));
    SKEIN_TRY(m_copy.adopt(found));
    return m_copy.publish();
}

Status FactStore::rewrite(const std::function<void(Database&)>& work)
{
    SKEIN_TRY(checkWritable());
    SKEIN_LET(session, m_copy.open());
    SKEIN_TRY(m_copy.makeDurable(session));
    ++session.state.rewrites;
    SKEIN_TRY(m_copy.save(session));
    SKEIN_TRY(withDatabase(session.path, Access::Write, m_info.path, [&, &session = session](Database& database) {
        work(database);
        session.state.lastOwnEvent = database.ids().get(database.latestTx()).gid;
    }));
    return m_copy.save(session);
}

Status FactStore::excise(const PerKind<std::vector<Uuid>>& ids)
{
    SKEIN_TRY(refresh({}));
    if (rivalNames().contains(fileNameOf(m_info.path)))
        return Error{ErrorCode::Unsupported,
                     QObject::tr("The file has been changed elsewhere too. Merge the two versions first."),
                     m_info.path};
    bool isScrubbed = false;
    Status viewsErased;
    SKEIN_TRY(rewrite([&, graph = snapshot()](Database& database) {
        std::set<Id> entities;
        for (const Kind kind : {Kind::Node, Kind::Edge, Kind::Property}) {
            const View view(database);
            for (const Uuid& id : ids[kind])
                entities.insert(entityOf(view, kind, id, graph->table(kind).key(graph->find(kind, id).index)));
        }
        entities.erase(0);
        if (entities.empty())
            fail(Fault::Unsupported,
                 "This edge is a single fact of its first node. Only that whole node can be excised.");
        // First, since only the facts tell which views name their values.
        if (viewsErased = m_views.erase(ids[Kind::View]); !viewsErased)
            return;
        database.atomically([&] {
            for (const Id entity : entities)
                fgraph::excise(database, entity);
        });
        isScrubbed = scrub(database);
    }));
    SKEIN_TRY(std::move(viewsErased));
    {
        SKEIN_LET(session, m_copy.open());
        SKEIN_TRY(m_copy.removeOtherCopies(session.state));
        SKEIN_TRY(removeSpareCopies(*m_device.files, m_info.appDataPath));
    }
    if (!isScrubbed)
        return Error{ErrorCode::Io,
                     QObject::tr("The facts are gone, but another program is reading the file, so their bytes may "
                                 "remain in its log. Close that program."),
                     m_info.path};
    return m_copy.publish();
}

Status FactStore::purge(const Erasures&, ProgressSpan)
{
    return Error{ErrorCode::Unsupported, QObject::tr("In an fgraph file, excise it instead."), m_info.path};
}

Status FactStore::checkCompactable()
{
    return Error{ErrorCode::Unsupported, QObject::tr("An fgraph file always keeps its history.")};
}

Result<std::vector<Notice>> FactStore::check(ProgressSpan progress)
{
    SKEIN_TRY(refresh(progress.part(0, 0.2)));
    Diagnosis diagnosis;
    SKEIN_TRY(read([&](const View& view) { diagnosis = diagnose(view.database()); }, progress.part(0.2, 1)));
    std::vector<Notice> findings = notices();
    const QString name = fileNameOf(m_info.path);
    for (const std::string& problem : diagnosis.damage)
        findings.push_back({NoticeCode::DamagedFile, toQString(problem), name});
    for (const std::string& problem : diagnosis.repairable) {
        findings.push_back({NoticeCode::StaleIndex,
                            toQString(problem),
                            name,
                            0,
                            {},
                            diagnosis.damage.empty()
                                ? QObject::tr("Build the search index afresh and drop unused blobs. No fact changes.")
                                : QString()});
    }
    if (const auto broken = size_t(diagnosis.shapeViolations + diagnosis.schemaProblems))
        findings.push_back({NoticeCode::BrokenRule,
                            counted(broken, QObject::tr("%1 rule is broken."), QObject::tr("%1 rules are broken.")),
                            name});
    return findings;
}

Result<Repair> FactStore::repair(const std::vector<Notice>&, Name)
{
    SKEIN_TRY(rewrite([](Database& database) { fgraph::repair(database); }));
    SKEIN_TRY(refresh({}));
    return Repair();
}

} // namespace skein::fgraph
