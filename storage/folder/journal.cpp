#include "storage/folder/journal.h"

#include "storage/io/compression.h"
#include "storage/wording.h"

namespace skein {
namespace {

// Stored, so never renumber. An unknown type means that a newer Skein wrote it.
enum JournalFrame : uint32_t { Identity = 1, Transaction, Plan, Published, DamageNoted };

RecordPlace takePlace(LabelReader& label)
{
    return RecordPlace::inDirectory(label.bytes()).value_or(RecordPlace());
}

std::string planLabel(const PublishPlan& plan)
{
    std::string label;
    packing::putNumber(label, uint64_t(plan.publishedUpTo));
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
    qint64& end = state.plannedEnds[piece.path()];
    end = std::max(end, piece.fileOffset + qint64(piece.size));
    if (piece.name.writer == state.writer) {
        int& last = state.lastSequence[piece.place.directory()];
        last = std::max(last, piece.name.sequence);
    }
}

void notePublished(Journal::State& state, const PublishPlan& plan)
{
    state.publishedUpTo = std::max(state.publishedUpTo, plan.publishedUpTo);
    for (const QString& path : plan.retired)
        state.files.erase(path);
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
    const auto isBefore = [](const JournalPart& part, qint64 offset) { return part.offset < offset; };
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

Status Journal::readLines(const JournalPart& part, std::string& out) const
{
    SKEIN_LET(compressed, m_log.read(part.offset, part.size, part.hash));
    if (!decompress(compressed, out))
        return Error{ErrorCode::BadInput, QObject::tr("The file is damaged near byte %1.").arg(part.offset),
                     m_log.path()};
    return {};
}

Status Journal::apply(const FrameLog::Frame& frame)
{
    LabelReader label(frame.label);
    switch (frame.type) {
    case Identity:
        m_state.writer = label.text();
        m_state.machineId = label.text();
        m_state.lastSequence.clear();
        m_state.unfinished.reset();
        return {};
    case Transaction:
        for (qint64 offset = frame.bodyOffset; !label.atEnd(); offset += qint64(m_state.parts.back().size))
            m_state.parts.push_back({takePlace(label), offset, label.number(), label.number(), label.number()});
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

Status Journal::Session::addTransaction(const std::vector<EncodedPart>& parts)
{
    std::string label;
    size_t bodySize = 0;
    for (const EncodedPart& part : parts) {
        packing::putBytes(label, part.place.directory());
        packing::putNumber(label, part.compressed.size());
        packing::putNumber(label, hashBytes(part.compressed));
        packing::putNumber(label, part.lineBytes);
        bodySize += part.compressed.size();
    }
    std::string body;
    body.reserve(bodySize);
    for (const EncodedPart& part : parts)
        body += part.compressed;
    return append(Transaction, std::move(label), body);
}

Status Journal::Session::takeNewWriterId(const QString& machineId)
{
    std::string label;
    packing::putBytes(label, newWriterId().toStdString());
    packing::putBytes(label, machineId.toStdString());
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
