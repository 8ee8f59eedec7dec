// What a file set store does beyond reading and committing: rivals, the doctor, erasing and compacting.

#include "storage/dangling_edges.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/fileset/file_set_store.h"
#include "storage/wording.h"
#include "sync/file_names.h"

namespace skein {

namespace {

/// What `theirs` adds to `ours`: all that our history has never had. With `adopts`, every difference.
Result<ChangeSet> takenFrom(const Snapshot& theirs, const Snapshot& ours, bool adopts)
{
    ChangeSet changes;
    for (const Kind kind : allKinds) {
        theirs.forEachLive(kind, [&](const Version& version) {
            const Change change = theirs.change({kind, version.element});
            if (!adopts && wasEverSo(ours, change))
                return;
            for (const Uuid& end : {change.from, change.to}) {
                if (const ElementRef node = theirs.find(Kind::Node, end);
                    theirs.isLive(node) && !ours.isLive(ours.find(Kind::Node, end)))
                    changes.add(theirs.change(node));
            }
            changes.add(change);
        });
        ours.forEachLive(kind, [&](const Version& version) {
            if (const Change change = ours.change({kind, version.element});
                adopts && belongsInFiles(kind, change.key) && !theirs.isLive(theirs.find(kind, change.id)))
                changes.add(change.asDeletion());
        });
    }
    changes.allowDanglingEdges();
    SKEIN_TRY(changes.resolveAgainst(ours));
    return changes;
}

} // namespace

QStringList FileSetStore::rivalNames() const
{
    const std::lock_guard lock(m_stateMutex);
    QStringList names;
    if (m_outlook.fault && m_outlook.fault->code != ErrorCode::Unsupported)
        names << m_outlook.obstacles.back().path;
    for (const FileSurvey::Copies& copies : m_outlook.survey.copies)
        names << copies.names.first();
    return names;
}

Result<SnapshotPtr> FileSetStore::readRival(const QString& rival)
{
    if (!rivalNames().contains(rival))
        return Error{ErrorCode::NotFound, QObject::tr("That version is no longer there."), rival};
    FileSource source{m_outlook.source.paths};
    for (const FileSurvey::Copies& copies : m_outlook.survey.copies)
        source = copies.names.first() == rival ? copies.source : source;
    return readGraph(*m_format, source);
}

Result<SnapshotPtr> FileSetStore::graphOfRival(const QString& rival)
{
    const std::lock_guard pass(m_passMutex);
    return readRival(rival);
}

Status FileSetStore::mergeRivals(ProgressSpan progress)
{
    return settleRivals(rivalNames(), false, progress);
}

Status FileSetStore::adoptRival(const QString& rival)
{
    return settleRivals({rival}, true, {});
}

Status FileSetStore::settleRivals(const QStringList& rivals, bool adopts, ProgressSpan progress)
{
    const std::lock_guard pass(m_passMutex);
    return whileLocked([&]() -> Status {
        const bool isBlocked = !m_outlook.survey.cloudOnly.empty() || m_info.appDataPath.isEmpty() ||
                               !m_format->whyReadOnly().isEmpty() ||
                               (m_outlook.fault && !rivals.contains(m_outlook.obstacles.back().path));
        if (isBlocked)
            return Error{ErrorCode::Unsupported, whyReadOnly(), m_info.path};
        QStringList copies;
        for (const FileSurvey::Copies& group : m_outlook.survey.copies)
            copies += rivals.contains(group.names.first()) ? group.names : QStringList();
        for (const QString& name : copies + m_format->names())
            SKEIN_TRY(setAside(m_format->files(), m_format->pathOf(name), m_info.appDataPath));
        for (const QString& rival : rivals) {
            SKEIN_LET(theirs, readRival(rival));
            SKEIN_TRY(record([&, &theirs = theirs](const Snapshot& ours) { return takenFrom(*theirs, ours, adopts); },
                             Name("Merge")));
        }
        SKEIN_TRY(writeFiles(m_outlook.fault.has_value(), progress));
        for (const QString& name : copies)
            SKEIN_TRY(m_format->files().remove(m_format->pathOf(name)));
        SKEIN_TRY(m_format->files().syncDirectory(m_info.path));
        return look(Look::IfChanged, {});
    });
}

Result<QStringList> FileSetStore::formatOnlyData()
{
    const std::lock_guard pass(m_passMutex);
    SKEIN_TRY(look(Look::IfChanged, {}));
    return m_outlook.source.marks && !m_outlook.fault ? m_format->formatOnlyData(*m_outlook.source.marks)
                                                      : QStringList();
}

Result<std::vector<Notice>> FileSetStore::check(ProgressSpan progress)
{
    const std::lock_guard pass(m_passMutex);
    SKEIN_TRY(look(Look::Thorough, progress));
    std::vector<Notice> findings = notices();
    const SnapshotPtr graph = snapshot();
    listDanglingEdges(*graph, findings);
    for (Notice& finding : findings) {
        if (finding.code == NoticeCode::Recovered)
            finding.repair =
                QObject::tr("Write the graph afresh without the unfinished part, which is kept in app data.");
        if (!whyReadOnly().isEmpty())
            finding.repair.clear();
    }
    const std::vector<Notice> broken = m_format->brokenRules(*graph);
    findings.insert(findings.end(), broken.begin(), broken.end());
    for (const sync::DirectoryEntry& entry : m_outlook.survey.listing) {
        if (sync::isTemporaryName(entry.name))
            findings.push_back(
                {NoticeCode::TemporaryFile, QObject::tr("A transfer or a write left this behind."), entry.name});
    }
    return findings;
}

Result<Repair> FileSetStore::repair(const std::vector<Notice>& findings, Name author)
{
    const auto asksFor = [](const std::vector<Notice>& all, NoticeCode code) {
        return std::any_of(all.begin(), all.end(),
                           [&](const Notice& one) { return one.code == code && !one.repair.isEmpty(); });
    };
    SKEIN_LET(now, check({}));
    for (const Notice& finding : now) {
        if (!finding.repair.isEmpty() && !std::ranges::contains(findings, finding))
            return Error{ErrorCode::Contested,
                         QObject::tr("The store has changed since it was checked. Run the doctor again.")};
    }
    Repair done;
    if (asksFor(now, NoticeCode::DanglingEdges)) {
        SKEIN_LET(deleted, commit(deleteDanglingEdges, author, {}));
        done.stamp = deleted.stamp;
    }
    if (asksFor(now, NoticeCode::Recovered))
        SKEIN_TRY(writeAfresh({}));
    return done;
}

Status FileSetStore::writeAfresh(ProgressSpan progress)
{
    const std::lock_guard pass(m_passMutex);
    return whileLocked([&]() -> Status {
        SKEIN_TRY(checkCompactable());
        return writeFiles(true, progress);
    });
}

Status FileSetStore::checkCompactable()
{
    const QString reason = whyReadOnly();
    return reason.isEmpty() ? Status() : Error{ErrorCode::Unsupported, reason, m_info.path};
}

Status FileSetStore::rewriteHistory(const std::function<Status()>& rewrite, ProgressSpan progress)
{
    SKEIN_TRY(writeAfresh(progress));
    SKEIN_LET(session, m_history.open());
    Q_UNUSED(session);
    if (m_history.hasWaiting())
        return Error{ErrorCode::Contested,
                     QObject::tr("The graph is being edited elsewhere on this device. Try again."), m_info.path};
    SKEIN_TRY(rewrite());
    return removeSpareCopies(m_format->files(), m_info.appDataPath);
}

Status FileSetStore::compact(ProgressSpan progress)
{
    return rewriteHistory([this] { return m_history.forgetThePast(); }, progress);
}

Status FileSetStore::purge(const Erasures& erasures, ProgressSpan progress)
{
    return rewriteHistory([&] { return m_history.erase(erasures); }, progress);
}

} // namespace skein
