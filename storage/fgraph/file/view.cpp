#include "storage/fgraph/file/view.h"

namespace skein::fgraph {

View::View(Database& database) : m_database(database)
{
    if (!sql().isInTransaction() && !database.isWriting())
        sql().runScript("BEGIN");
    ++database.m_openViews;
    try {
        m_basis = database.latestTx();
    } catch (...) {
        release();
        throw;
    }
}

View::View(const View& other)
    : m_database(other.m_database), m_basis(other.m_basis), m_isHistorical(other.m_isHistorical)
{
    ++m_database.m_openViews;
}

View::~View()
{
    release();
}

void View::release() noexcept
{
    // Nothing was written, so nothing is lost if this fails.
    if (--m_database.m_openViews == 0 && !m_database.isWriting() && sql().isInTransaction())
        (void)attempt([this] { sql().runScript("ROLLBACK"); });
}

Database& View::forWriting() const
{
    if (m_isHistorical)
        fail(Fault::ReadOnly, "The past cannot be written to.");
    return m_database;
}

View View::at(const Json& time) const
{
    View earlier(*this);
    earlier.m_basis = std::min(m_basis, transactionAt(time));
    earlier.m_isHistorical = true;
    return earlier;
}

Id View::transactionAt(const Json& time) const
{
    if (time.isInteger() && m_database.isTransaction(time.integer()))
        return time.integer();
    const Atom instant = Atom::instant(time.only("instant") ? time["instant"] : time);
    const Id tx = sql().number(
        "SELECT e FROM fgraph_facts WHERE a=1 AND t=5 AND v<=? AND tx=e ORDER BY v DESC,e DESC LIMIT 1", instant);
    if (!tx)
        fail(Fault::NotFound, time.brief(), " is neither a transaction nor a time since the database was created.");
    return tx;
}

Id View::visibleId(const Identity* identity) const
{
    return identity && identity->createdTx <= m_basis ? identity->id : 0;
}

Id View::find(const Json& reference) const
{
    if (reference.isText())
        return visibleId(ids().byName(reference.text()));
    if (reference.isInteger())
        return visibleId(ids().byId(reference.integer()));
    if (reference.items().size() == 2)
        return findOwner(reference[0], reference[1]);
    if (const auto gid = Uuid::parse(reference["eid"].text()); gid && reference.size() == 1)
        return visibleId(ids().byGid(*gid));
    fail(Fault::Type, reference.brief(),
         R"( is not an entity. Give a name, a number, {"eid":UUID} or [attribute,value].)");
}

Id View::findOwner(const Json& attribute, const Json& value) const
{
    if (!attribute.isText())
        fail(Fault::Schema, "A lookup starts with the name of an attribute, not with ", attribute.brief(), ".");
    const Id id = find(attribute);
    if (!id)
        return 0;
    if (!declaration(id).isUnique())
        fail(Fault::Schema, attribute.brief(), " is not declared unique, so it cannot identify an entity.");
    const Atom sought = atom(value, declaration(id));
    Rows owner = select("e", "a=?2 AND t=?3 AND v=?4", id, sought.tag, sought);
    return owner.next() ? owner.integer(0) : 0;
}

Id View::resolve(const Json& reference) const
{
    const Id id = find(reference);
    if (!id)
        fail(Fault::NotFound, "There is no entity ", reference.brief(), ".");
    return id;
}

Id View::resolveAttribute(std::string_view name) const
{
    const Id id = ids().idOf(name);
    if (!id)
        fail(Fault::NotFound, "There is no attribute ", Json(name).brief(), ".");
    return id;
}

const Declaration& View::declaration(Id attribute) const
{
    if (const auto known = m_declarations.find(attribute); known != m_declarations.end())
        return known->second;
    Declaration declared;
    for (const Fact& fact : facts("e=?2 AND +a IN (5,6,7,8,9,10,14) ORDER BY +id", attribute))
        declared.set(fact.attribute, fact.value);
    return m_declarations[attribute] = std::move(declared);
}

int64_t View::storedDimensions(Id attribute) const
{
    const auto oldest = selectFacts(sql(), "id=(SELECT min(+id) FROM fgraph_facts WHERE a=? AND t=7)", attribute);
    return oldest.empty() ? 0 : int64_t(oldest.front().value.dimensions());
}

void View::checkDimensions(Id attribute, const Declaration& declared, size_t dimensions) const
{
    const int64_t fixed = declared.dimensions() ? declared.dimensions() : storedDimensions(attribute);
    if (fixed && fixed != int64_t(dimensions))
        fail(Fault::Type, "The attribute holds vectors of ", std::to_string(fixed), " numbers, and this one has ",
             std::to_string(dimensions), ".");
}

Atom View::atom(const Json& value, const Declaration& declared) const
{
    Atom result = Atom::fromWire(value, [this](const Json& reference) { return resolve(reference); });
    checkType(result, declared);
    return result;
}

std::string View::visibleFactsSql(std::string_view columns, std::string_view rest)
{
    // Left to itself, SQLite scans a whole attribute to find one entity's value, because that index has every column.
    const char* index = rest.starts_with("e=")  ? "INDEXED BY fgraph_hist"
                        : rest.starts_with('a') ? "INDEXED BY fgraph_avet"
                                                : "";
    return std::string("SELECT ")
        .append(columns)
        .append(" FROM fgraph_facts ")
        .append(index)
        .append(" WHERE +tx<=?1 AND (+rx IS NULL OR +rx>?1) AND ")
        .append(rest);
}

std::vector<Fact> View::factsOf(Id entity) const
{
    return facts("e=?2 ORDER BY a,tx,id", entity);
}

Json View::render(const Atom& value) const
{
    return value.toWire([this](Id id) { return ids().label(id); });
}

Json View::render(const Fact& fact) const
{
    return Json::object({{"a", ids().label(fact.attribute)},
                         {"e", ids().label(fact.entity)},
                         {"id", fact.id},
                         {"rx", fact.rx && fact.rx <= m_basis ? Json(fact.rx) : Json()},
                         {"tx", fact.tx},
                         {"v", render(fact.value)}});
}

Json View::render(const std::vector<Fact>& facts) const
{
    Json rendered = Json::array();
    for (const Fact& fact : facts)
        rendered.push(render(fact));
    return rendered;
}

void WorkBudget::spend(int64_t units)
{
    m_sql.checkCancelled();
    if (units > m_limit - m_used)
        fail(Fault::TooLarge, "This needs more than the budget of ", std::to_string(m_limit),
             " units of work. Narrow it, or run it with skein-cli and a higher --query-budget.");
    m_used += units;
}

void checkType(const Atom& value, const Declaration& declared)
{
    if (!declared.accepts(value.tag))
        fail(Fault::Type, "The attribute is declared as ", Json(declared.type()).brief(), ", but this value is ",
             typeName(value.tag), ".");
}

} // namespace skein::fgraph
