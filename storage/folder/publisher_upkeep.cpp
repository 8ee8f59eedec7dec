// The publisher's work on files that it wrote earlier: putting back lost ones and folding small ones.

#include "storage/folder/folds.h"
#include "storage/folder/publisher.h"

namespace skein {

Result<size_t> Publisher::restoreLostFiles(const QSet<QString>& damaged)
{
    SKEIN_TRY(prepare());
    std::vector<LostFile> lost;
    {
        SKEIN_LET(session, m_journal.open());
        lost = findLostFiles(session.state().files, m_scan, damaged);
    }
    for (const LostFile& file : lost) {
        SKEIN_TRY(prepareForWriter(file.pieces.front().name.writer, {file.pieces, {}}));
        Status restored;
        for (size_t index = 0; restored && index < file.pieces.size(); ++index)
            restored = writePieces({file.pieces[index]}, false);
        if (!restored && restored.error().code == ErrorCode::AlreadyExists)
            restored = publishAgainElsewhere(file);
        SKEIN_TRY(restored);
    }
    SKEIN_TRY(fold());
    return lost.size();
}

Result<PublishPlan> Publisher::planAgain(Journal::Session& session, const std::vector<Piece>& pieces) const
{
    std::map<std::string, std::set<int>> shards; // by directory
    QStringList retired;
    qint64 firstPart = std::numeric_limits<qint64>::max();
    qint64 endPart = 0;
    for (const Piece& piece : pieces) {
        // An appended file has one name per writer, and that name is now spoilt.
        if (session.state().unfinished || (piece.name.sequence == 0 && piece.name.writer == session.state().writer))
            SKEIN_TRY(session.takeNewWriterId(m_device));
        shards[piece.place.directory()].insert(piece.name.shard);
        retired << piece.path();
        firstPart = std::min(firstPart, piece.firstPart);
        endPart = std::max(endPart, piece.endPart);
    }
    SKEIN_LET(plan, planFor(session.state(), session.state().partsBetween(firstPart, endPart),
                            [&](const RecordPlace& place, int shard) {
                                const std::set<int>& wanted = shards[place.directory()];
                                return wanted.contains(shard) || wanted.contains(everyShard) ||
                                       (shard == everyShard && !wanted.empty());
                            }));
    retired.removeDuplicates();
    plan.retired = retired;
    return std::move(plan);
}

// Zeros are what an interrupted download leaves.
Result<bool> Publisher::holdsOnlyOurBytes(const LostFile& file)
{
    SKEIN_LET(present, m_files.readAll(m_root + u'/' + file.path, SIZE_MAX));
    SKEIN_LET(sources, sourcesOf(file.pieces));
    std::string ours;
    for (const JournalPart& part : file.pieces.size() == 1 ? sources[0].parts : std::vector<JournalPart>())
        SKEIN_TRY(m_journal.readLines(part, ours));
    return present.size() <= ours.size() &&
           std::equal(present.begin(), present.end(), ours.begin(), [](char a, char b) { return a == b || a == '\0'; });
}

Status Publisher::publishAgainElsewhere(const LostFile& file)
{
    const auto isRemnant = holdsOnlyOurBytes(file);
    PublishPlan plan;
    {
        SKEIN_LET(session, m_journal.open());
        SKEIN_LET(planned, planAgain(session, file.pieces));
        plan = std::move(planned);
        plan.deletesAtOnce = isRemnant && *isRemnant;
        SKEIN_TRY(session.beginPublishing(plan));
    }
    return carryOut(plan);
}

Status Publisher::deleteRetiredFiles()
{
    SKEIN_TRY(prepare());
    QStringList doomed;
    {
        SKEIN_LET(session, m_journal.open());
        doomed = foldedFiles(session.state(), m_scan);
    }
    for (const QString& path : doomed)
        SKEIN_TRY(m_files.remove(m_root + u'/' + path));
    return {};
}

Status Publisher::fold()
{
    PublishPlan plan;
    QStringList doomed;
    Journal::State record;
    {
        SKEIN_LET(session, m_journal.open());
        const Journal::State& state = session.state();
        if (state.unfinished)
            return {};
        constexpr qsizetype deletionsInAPass = 4;
        doomed = foldedFiles(state, m_scan).mid(0, deletionsInAPass);
        record.writers = state.writers;
        record.folds = state.folds;
        record.madeGood = state.madeGood + cutFoldedFiles(state, m_scan);
        if (const std::vector<Piece> bundles = bundlesToFold(state, m_scan); !bundles.empty()) {
            SKEIN_LET(planned, planAgain(session, bundles));
            plan = std::move(planned);
            SKEIN_TRY(session.beginPublishing(plan));
        }
    }
    // The record and the deletions follow a pass behind, so that the new file has a start on them.
    SKEIN_TRY(writeFoldRecord(m_files, m_root, record));
    for (const QString& path : doomed)
        SKEIN_TRY(m_files.remove(m_root + u'/' + path));
    return plan.retired.isEmpty() ? Status() : carryOut(plan);
}

} // namespace skein
