#include "storage/crystal/replay.h"

#include "storage/json/line_parser.h"
#include "storage/pipeline.h"

namespace skein::crystal {

namespace {

constexpr size_t recordsPerBatch = 1024;

Status parseRecords(std::span<const WalRecord> records, EntityBatch& batch)
{
    if (records[0].deletes) {
        if (records[0].data.empty() || !isValidUtf8(records[0].data))
            return Error{ErrorCode::Damaged, QObject::tr("It names no id.")};
        batch.entities.emplace_back(Entity::deletionOf(records[0].kind, records[0].data)).keepIn(batch.bytes);
        return {};
    }
    std::string items;
    items.reserve(size_t(records.back().data.data() - records.front().data.data()) + records.back().data.size());
    for (const WalRecord& record : records)
        items.append(items.empty() ? "" : ",").append(record.data);
    const size_t had = batch.entities.size();
    SKEIN_TRY(parseEntities(items, records[0].kind, batch));
    if (batch.entities.size() == had + records.size())
        return {};
    batch.entities.resize(had);
    return Error{ErrorCode::Damaged, QObject::tr("It is not one JSON object.")};
}

/// Adds one entity for each record, even where that is unreadable.
void parseBatch(std::span<const WalRecord> records, EntityBatch& batch,
                std::vector<std::pair<uint64_t, Notice>>& failures)
{
    batch.entities.reserve(records.size());
    while (!records.empty()) {
        size_t alike = 1;
        while (alike < records.size() && !records[0].deletes && !records[alike].deletes &&
               records[alike].kind == records[0].kind)
            ++alike;
        for (const WalRecord& record : records.first(parseRecords(records.first(alike), batch) ? 0 : alike)) {
            if (const Status parsed = parseRecords({&record, 1}, batch); !parsed) {
                batch.entities.emplace_back();
                failures.emplace_back(record.transaction,
                                      Notice{NoticeCode::DamagedFile,
                                             QObject::tr("The record at byte %1, of transaction %2, cannot be read. %3")
                                                 .arg(QString::number(record.offset),
                                                      QString::number(record.transaction), parsed.error().message),
                                             walName});
            }
        }
        records = records.subspan(alike);
    }
}

} // namespace

std::vector<Notice> Replay::parse(std::span<const WalRecord> records)
{
    m_batches.resize(sliceCount(records.size(), recordsPerBatch));
    std::vector<std::vector<std::pair<uint64_t, Notice>>> failures(m_batches.size());
    const auto edges = size_t(std::ranges::count(records, Kind::Edge, &WalRecord::kind));
    m_ids[Kind::Edge].reserve(edges);
    m_ids[Kind::Node].reserve(records.size() - edges);
    m_logged.reserve(records.size());
    const auto recordsOf = [&](size_t batch) {
        return records.subspan(batch * recordsPerBatch,
                               m_batches.size() - 1 == batch ? std::dynamic_extent : recordsPerBatch);
    };
    pipeline(
        m_batches.size(),
        [&](size_t batch, size_t) { parseBatch(recordsOf(batch), m_batches[batch], failures[batch]); },
        [&](size_t batch, size_t) { note(m_batches[batch].entities, recordsOf(batch)); });

    std::vector<Notice> damage;
    std::set<uint64_t> broken;
    for (const auto& some : failures) {
        for (const auto& [transaction, notice] : some) {
            broken.insert(transaction);
            damage.push_back(notice);
        }
    }
    if (!broken.empty())
        std::erase_if(m_logged, [&](const Logged& logged) { return broken.contains(logged.transaction); });
    return damage;
}

void Replay::note(std::span<const Entity> entities, std::span<const WalRecord> records)
{
    for (size_t at = 0; at < entities.size(); ++at) {
        const Change& later = entities[std::min(at + 8, entities.size() - 1)].change;
        m_ids[later.kind].prefetch(later.id);
        const Change& change = entities[at].change;
        m_logged.push_back({&entities[at], records[at].transaction, m_ids[change.kind].add(change.id)});
        if (change.deleted && change.kind == Kind::Node)
            m_deletedVertices.add(change.id);
    }
}

bool Replay::touches(const Change& change) const
{
    const auto isIn = [](const IdIndex& ids, const Uuid& id) { return ids.size() > 0 && ids.find(id) != noIndex; };
    return isIn(m_ids[change.kind], change.id) ||
           (change.kind == Kind::Edge && (isIn(m_deletedVertices, change.from) || isIn(m_deletedVertices, change.to)));
}

std::vector<Uuid> Replay::deletedVertices() const
{
    std::vector<Uuid> ids(m_deletedVertices.size());
    for (Index at = 0; at < ids.size(); ++at)
        ids[at] = m_deletedVertices[at];
    return ids;
}

void Replay::finish(uint64_t lsn, const std::function<void(const Entity&)>& visit) const
{
    // Positions in the log count from 1, so that 0 stands for before it.
    PerKind<std::vector<size_t>> last;
    for (const Kind kind : allKinds)
        last[kind].resize(m_ids[kind].size());
    std::vector<size_t> lastDeleted(m_deletedVertices.size());
    for (size_t position = 1; position <= m_logged.size(); ++position) {
        const auto& [entity, transaction, id] = m_logged[position - 1];
        if (transaction <= lsn)
            continue;
        last[entity->change.kind][id] = position;
        if (entity->change.deleted && entity->change.kind == Kind::Node)
            lastDeleted[m_deletedVertices.find(entity->change.id)] = position;
    }
    const auto settle = [&](const Entity& entity, size_t position) {
        const auto goesLater = [&](const Uuid& end) {
            const Index vertex = lastDeleted.empty() ? noIndex : m_deletedVertices.find(end);
            return vertex != noIndex && lastDeleted[vertex] > position;
        };
        if (entity.change.kind == Kind::Edge && (goesLater(entity.change.from) || goesLater(entity.change.to)))
            visit({entity.change.asDeletion()});
        else
            visit(entity);
    };
    for (const Entity& entity : m_held.entities) {
        if (const Index id = m_ids[entity.change.kind].find(entity.change.id);
            id == noIndex || last[entity.change.kind][id] == 0)
            settle(entity, 0);
    }
    for (size_t position = 1; position <= m_logged.size(); ++position) {
        if (const Logged& logged = m_logged[position - 1]; last[logged.entity->change.kind][logged.id] == position)
            settle(*logged.entity, position);
    }
}

} // namespace skein::crystal
