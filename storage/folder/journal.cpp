#include "storage/folder/journal.h"

#include "storage/wording.h"

namespace skein {
namespace {

// Stored, so never renumber. An unknown type means that a newer Skein wrote it.
enum JournalFrame : uint32_t { Identity = 1, Transaction, Plan, Published, DamageNoted, Rewritten, MadeGood };

RecordPlace takePlace(LabelReader& label)
{
    return RecordPlace::inDirectory(label.bytes()).value_or(RecordPlace());
}

std::string planLabel(const PublishPlan& plan)
{
    std::string label;
    packing::putNumber(label, uint64_t(plan.publishedUpTo));
    packing::putNumber(label, plan.deletesAtOnce);
    packing::putBytes(label, plan.retired.join(u'\n').toStdString());
    for (const Piece& piece : plan.pieces) {
        packing::putBytes(label, piece.place.directory());
        packing::putBytes(label, piece.name.writer.toStdString());
        for (const qint64 number : {qint64(piece.name.shard - everyShard), qint64(piece.name.sequence),
                                    piece.fileOffset, qint64(piece.size), piece.firstPart, piece.endPart})
            packing::putNumber(label, uint64_t(number));
    }
    return label;
}

PublishPlan takePlan(LabelReader& label)
{
    PublishPlan plan;
    plan.publishedUpTo = qint64(label.number());
    plan.deletesAtOnce = label.number() != 0;
    plan.retired = label.text().split(u'\n', Qt::SkipEmptyParts);
    while (!label.atEnd()) {
        Piece& piece = plan.pieces.emplace_back();
        piece.place = takePlace(label);
        piece.name.writer = label.text();
        piece.name.shard = int(label.number()) + everyShard;
        piece.name.sequence = int(label.number());
        piece.fileOffset = qint64(label.number());
        piece.size = label.number();
        piece.firstPart = qint64(label.number());
        piece.endPart = qint64(label.number());
    }
    return plan;
}

void notePlanned(Journal::State& state, const Piece& piece)
{
    qint64& end = state.planned[piece.path()].end;
    end = std::max(end, piece.fileOffset + qint64(piece.size));
    if (piece.name.writer == state.writer) {
        int& last = state.lastSequence[piece.place.directory()];
        last = std::max(last, piece.name.sequence);
    }
}

void notePublished(Journal::State& state, const PublishPlan& plan)
{
    state.publishedUpTo = std::max(state.publishedUpTo, plan.publishedUpTo);
    for (const QString& path : plan.retired) {
        state.files.erase(path);
        state.folds.erase(path);
        state.outdated.erase(path);
        state.planned[path].isRetired = true;
    }
    if (plan.pieces.size() == 1 && !plan.retired.isEmpty() && !plan.deletesAtOnce)
        state.folds[plan.pieces[0].path()] = plan.retired;
    for (const Piece& piece : plan.pieces)
        state.files[piece.path()].push_back(piece);
}

} // namespace

QString Piece::path() const
{
    return toQString(place.directory()) + u'/' + name.toString(place);
}

std::span<const JournalPart> Journal::State::partsBetween(qint64 first, qint64 end) const
{
    const auto isBefore = [](const JournalPart& part, qint64 number) { return part.number < number; };
    const auto from = std::lower_bound(parts.begin(), parts.end(), first, isBefore);
    return {from, std::lower_bound(from, parts.end(), end, isBefore)};
}

std::span<const JournalPart> Journal::State::pendingParts() const
{
    return partsBetween(publishedUpTo, std::numeric_limits<qint64>::max());
}

Journal::Journal(FileSystem& files, const QString& directory) : m_files(files), m_log(files, directory + "/journal") {}

Result<Journal::Session> Journal::open()
{
    Session session;
    session.m_journal = this;
    session.m_threadLock = std::unique_lock(m_mutex);
    if (m_refusal)
        return *m_refusal;
    SKEIN_LET(lock, m_files.lock(m_log.path() + ".lock", true));
    session.m_processLock = std::move(lock);
    SKEIN_LET(frames, m_log.catchUp());
    for (const auto& frame : frames)
        SKEIN_TRY(apply(frame));
    return session;
}

Status Journal::apply(const FrameLog::Frame& frame)
{
    LabelReader label(frame.label);
    switch (frame.type) {
    case Identity:
        m_state.writer = label.text();
        m_state.machineId = label.text();
        m_state.writers.emplace_back(m_state.writer.toStdString());
        m_state.lastSequence.clear();
        m_state.unfinished.reset();
        return {};
    case Transaction:
        for (const JournalPart& part : partsDescribedBy(label, frame.bodyOffset))
            m_state.parts.push_back(part);
        return {};
    case Rewritten:
        m_state.damageNoted = 0;
        m_state.mergesOutdated = label.number() != 0;
        for (const QString& path : label.text().split(u'\n')) {
            if (m_state.files.contains(path))
                m_state.outdated.insert(path);
        }
        while (!label.atEnd()) {
            const Uuid id{label.number(), label.number()};
            m_state.erasures.add(id, Stamp::parse(label.bytes()).value_or(Stamp()));
        }
        return {};
    case Plan:
        m_state.unfinished = takePlan(label);
        for (const Piece& piece : m_state.unfinished->pieces)
            notePlanned(m_state, piece);
        return {};
    case Published:
        if (const auto plan = std::exchange(m_state.unfinished, std::nullopt))
            notePublished(m_state, *plan);
        return {};
    case MadeGood:
        m_state.madeGood << toQString(frame.label).split(u'\n');
        return {};
    case DamageNoted:
        m_state.damageNoted = qint64(label.number());
        return {};
    default:
        m_refusal = {ErrorCode::Unsupported, QObject::tr("A newer Skein wrote this. Update Skein to edit the store."),
                     m_log.path()};
        return *m_refusal;
    }
}

Status Journal::Session::append(uint32_t type, std::string label, std::string_view body)
{
    SKEIN_LET(frame, m_journal->m_log.append(type, std::move(label), body));
    return m_journal->apply(frame);
}

Status Journal::Session::addTransaction(std::vector<EncodedPart> parts)
{
    const qint64 number = std::max(state().parts.empty() ? 0 : state().parts.back().number + 1, state().publishedUpTo);
    std::string label = describeParts(number, parts);
    std::vector<std::string> body(parts.size());
    std::transform(parts.begin(), parts.end(), body.begin(),
                   [](EncodedPart& part) { return std::move(part.compressed); });
    SKEIN_LET(frame, m_journal->m_log.appendPieces(Transaction, std::move(label), std::move(body)));
    return m_journal->apply(frame);
}

Status Journal::Session::rewrite(const RecordRewrite& change, const Erasures& erasures, bool mergesFiles,
                                 ProgressSpan progress)
{
    if (state().hasWorkLeft())
        return Error{ErrorCode::Io, QObject::tr("Some edits are still being written. Try again in a moment.")};
    std::map<qint64, std::bitset<256>> changedShards;
    const auto rewriteFrame = [&](FrameLog::Frame& frame, std::string& body) -> Status {
        if (frame.type != Transaction)
            return {};
        LabelReader label(frame.label);
        const std::vector<JournalPart> old = partsDescribedBy(label, 0);
        std::vector<EncodedPart> parts;
        for (const JournalPart& part : old) {
            parts.push_back({part.place, body.substr(size_t(part.offset), part.size), part.lineBytes});
            SKEIN_LET(shards, rewritePart(parts.back(), change));
            changedShards[part.number] = shards;
            progress.report(changedShards.size(), state().parts.size());
        }
        frame.label = describeParts(old.front().number, parts, body);
        return {};
    };
    const auto isChanged = [&](const Piece& piece) {
        const auto parts = state().partsBetween(piece.firstPart, piece.endPart);
        return std::any_of(parts.begin(), parts.end(), [&](const JournalPart& part) {
            const auto& shards = changedShards[part.number];
            return part.place == piece.place &&
                   (piece.name.shard == everyShard ? shards.any() : shards[size_t(piece.name.shard)]);
        });
    };
    return m_journal->m_log.rewrite(rewriteFrame, [&] {
        QStringList outdated;
        for (const auto& [path, pieces] : state().files) {
            if (mergesFiles || std::any_of(pieces.begin(), pieces.end(), isChanged))
                outdated << path;
        }
        std::string label;
        packing::putNumber(label, mergesFiles);
        packing::putBytes(label, outdated.join(u'\n').toStdString());
        for (const auto& [id, cutOff] : erasures.cutOffs) {
            packing::putNumber(label, id.high);
            packing::putNumber(label, id.low);
            packing::putBytes(label, cutOff.toString());
        }
        return FrameLog::Frame{Rewritten, label};
    });
}

Status Journal::Session::takeNewWriterId(const Device& device)
{
    std::string label;
    packing::putBytes(label, 'w' + toHex(device.random()));
    packing::putBytes(label, device.machineId.toStdString());
    return append(Identity, std::move(label));
}

Status Journal::Session::beginPublishing(const PublishPlan& plan)
{
    return append(Plan, planLabel(plan));
}

Status Journal::Session::finishPublishing()
{
    return append(Published, {});
}

Status Journal::Session::noteMadeGood(const QStringList& paths)
{
    return paths.isEmpty() ? Status() : append(MadeGood, paths.join(u'\n').toStdString());
}

Result<bool> Journal::Session::setDamageAside()
{
    const qint64 damageEnd = m_journal->m_log.damageEnd();
    if (damageEnd <= state().damageNoted)
        return false;
    SKEIN_TRY(m_journal->m_log.setCopyAside());
    std::string label;
    packing::putNumber(label, uint64_t(damageEnd));
    SKEIN_TRY(append(DamageNoted, std::move(label)));
    return true;
}

} // namespace skein
