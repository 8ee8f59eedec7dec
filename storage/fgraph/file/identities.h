#pragma once

#include "storage/fgraph/file/format.h"

namespace skein::fgraph {

/// Either named, or known in every copy of the store by `gid`.
struct Identity {
    Id id = 0;
    std::string name = {};
    Uuid gid = {};
    Id createdTx = 0;
};

/// The identity registry. Its rows never change, so each is read once. Pointers last until a write fails.
class Identities {
public:
    explicit Identities(Connection& sql);
    ~Identities();

    const Identity* byId(Id id);
    const Identity* byName(std::string_view name);
    const Identity* byGid(const Uuid& gid);
    /// Zero for an unknown name.
    Id idOf(std::string_view name);
    /// A FormatError for an unknown id.
    const Identity& get(Id id);
    /// The name, or else the number.
    Json label(Id id);
    /// The name, or else {"eid": gid}.
    Json selector(Id id);

    /// Visits those created after a transaction, in order, and keeps none.
    void scan(Id since, const std::function<void(const Identity&)>& visit);
    /// Reads every row now, which is quicker than most of them one by one.
    void preload();
    void insert(std::vector<Identity> identities);
    void forget();

private:
    struct Cache;
    const Identity* remember(Identity identity);
    const Identity* fetch(Rows rows);

    Connection& m_sql;
    std::unique_ptr<Cache> m_cache;
};

} // namespace skein::fgraph
