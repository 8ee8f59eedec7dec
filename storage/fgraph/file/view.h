#pragma once

#include "storage/fgraph/file/database.h"
#include "storage/fgraph/file/declaration.h"
#include "storage/fgraph/file/fact_table.h"

namespace skein::fgraph {

/// The database as of one transaction. It holds a read transaction open, so keep it only for the job at hand.
class View {
public:
    /// The newest state.
    explicit View(Database& database);
    View(const View& other);
    ~View();

    /// `time` is a transaction, microseconds or RFC 3339 text. The result never sees past this view.
    View at(const Json& time) const;
    Id transactionAt(const Json& time) const;

    Database& database() const { return m_database; }
    /// The database, unless this view is of its past.
    Database& forWriting() const;
    Connection& sql() const { return m_database.sql(); }
    Identities& ids() const { return m_database.ids(); }
    Id basis() const { return m_basis; }
    bool isHistorical() const { return m_isHistorical; }

    /// A reference is a name, a number, {"eid": uuid} or [unique attribute, value]. Zero if there is no such entity.
    Id find(const Json& reference) const;
    Id resolve(const Json& reference) const;
    Id resolveAttribute(std::string_view name) const;
    const Declaration& declaration(Id attribute) const;
    /// The size of the oldest vector that the attribute holds, or zero.
    int64_t storedDimensions(Id attribute) const;
    void checkDimensions(Id attribute, const Declaration& declared, size_t dimensions) const;
    /// A value to look for, which creates nothing and must suit the declaration.
    Atom atom(const Json& value, const Declaration& declared = {}) const;

    /// Selects from the facts that are true in this view. Parameters in `rest` start at ?2,
    /// and its first column, e or a, chooses the index.
    template <class... Arguments>
    Rows select(std::string_view columns, std::string_view rest, const Arguments&... arguments) const
    {
        return sql().select(visibleFactsSql(columns, rest), m_basis, arguments...);
    }
    template <class... Arguments>
    std::vector<Fact> facts(std::string_view rest, const Arguments&... arguments) const
    {
        return readFacts(sql(), select("*", rest, arguments...));
    }
    /// By attribute, then by age.
    std::vector<Fact> factsOf(Id entity) const;
    /// Visits each fact asserted after `since` in order, retracted or not, and then each older one retracted after it.
    void scanFacts(Id since, const std::function<void(const Fact&)>& visit) const;

    Json render(const Atom& value) const;
    /// Shows no retraction that is still to come in this view.
    Json render(const Fact& fact) const;
    Json render(const std::vector<Fact>& facts) const;

private:
    static std::string visibleFactsSql(std::string_view columns, std::string_view rest);
    Id visibleId(const Identity* identity) const;
    Id findOwner(const Json& attribute, const Json& value) const;
    void release() noexcept;

    Database& m_database;
    Id m_basis = 0;
    bool m_isHistorical = false;
    mutable std::map<Id, Declaration> m_declarations;
};

/// Counts units of work, and ends the job when they run out or it is cancelled.
class WorkBudget {
public:
    explicit WorkBudget(const View& view) : m_sql(view.sql()), m_limit(view.database().settings().workBudget) {}

    void spend(int64_t units = 1);
    int64_t used() const { return m_used; }

private:
    const Connection& m_sql;
    int64_t m_limit;
    int64_t m_used = 0;
};

void checkType(const Atom& value, const Declaration& declared);

} // namespace skein::fgraph
