#include "storage/fgraph/file/identities.h"

#include "storage/fgraph/values/digest.h"

#include <absl/container/flat_hash_map.h>

#include <deque>

namespace skein::fgraph {
namespace {

Identity identityInRow(const Rows& rows)
{
    return {rows.integer(0), std::string(rows.bytes(1)), uuidFromBytes(rows.bytes(2)).value_or(Uuid()),
            rows.integer(3)};
}

template <class Map, class Key>
const Identity* cachedIdentity(const Map& map, const Key& key)
{
    const auto found = map.find(key);
    return found == map.end() ? nullptr : found->second;
}

} // namespace

struct Identities::Cache {
    std::deque<Identity> all;
    absl::flat_hash_map<Id, const Identity*> byId;
    absl::flat_hash_map<std::string_view, const Identity*> byName;
    absl::flat_hash_map<Uuid, const Identity*, UuidHash> byGid;
};

Identities::Identities(Connection& sql) : m_sql(sql), m_cache(std::make_unique<Cache>()) {}

Identities::~Identities() = default;

const Identity* Identities::remember(Identity identity)
{
    const Identity*& kept = m_cache->byId[identity.id];
    if (!kept) {
        kept = &m_cache->all.emplace_back(std::move(identity));
        (kept->name.empty() ? m_cache->byGid[kept->gid] : m_cache->byName[kept->name]) = kept;
    }
    return kept;
}

const Identity* Identities::fetch(Rows rows)
{
    return rows.next() ? remember(identityInRow(rows)) : nullptr;
}

const Identity* Identities::byId(Id id)
{
    const Identity* known = cachedIdentity(m_cache->byId, id);
    return known ? known : fetch(m_sql.select("SELECT * FROM fgraph_ids WHERE id=?", id));
}

const Identity* Identities::byName(std::string_view name)
{
    const Identity* known = cachedIdentity(m_cache->byName, name);
    return known ? known : fetch(m_sql.select("SELECT * FROM fgraph_ids WHERE name=?", name));
}

const Identity* Identities::byGid(const Uuid& gid)
{
    const Identity* known = cachedIdentity(m_cache->byGid, gid);
    return known ? known : fetch(m_sql.select("SELECT * FROM fgraph_ids WHERE gid=?", Blob{uuidBytes(gid)}));
}

Id Identities::idOf(std::string_view name)
{
    const Identity* identity = byName(name);
    return identity ? identity->id : 0;
}

const Identity& Identities::get(Id id)
{
    const Identity* identity = byId(id);
    if (!identity)
        fail(Fault::Format, "Entity ", std::to_string(id),
             " is missing from the registry, so the file is damaged. Restore a backup.");
    return *identity;
}

Json Identities::label(Id id)
{
    const Identity* identity = byId(id);
    return identity && !identity->name.empty() ? Json(identity->name) : Json(id);
}

Json Identities::selector(Id id)
{
    const Identity& identity = get(id);
    return identity.name.empty() ? Json::object({{"eid", identity.gid.toString()}}) : Json(identity.name);
}

void Identities::scan(Id since, const std::function<void(const Identity&)>& visit)
{
    // A transaction is numbered after everything that it creates.
    for (Rows rows = m_sql.select("SELECT * FROM fgraph_ids WHERE id>? ORDER BY id", since); rows.next();)
        visit(identityInRow(rows));
}

void Identities::preload()
{
    if (int64_t(m_cache->all.size()) < m_sql.number("SELECT count(*) FROM fgraph_ids"))
        scan(0, [this](const Identity& identity) { remember(identity); });
}

void Identities::insert(std::vector<Identity> identities)
{
    m_sql.insertRows("fgraph_ids(id,name,gid,created_tx)", identities.size(), [&](Rows& rows, size_t index) {
        const Identity& identity = identities[index];
        rows.bind(identity.id);
        rows.bindIf(!identity.name.empty(), identity.name);
        rows.bindIf(identity.name.empty(), Blob{uuidBytes(identity.gid)});
        rows.bind(identity.createdTx);
    });
    for (Identity& identity : identities)
        remember(std::move(identity));
}

void Identities::forget()
{
    m_cache = std::make_unique<Cache>();
}

} // namespace skein::fgraph
