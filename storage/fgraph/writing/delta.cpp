#include "storage/fgraph/writing/delta.h"

#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <deque>

namespace skein::fgraph {
namespace {

struct WorkingFact {
    enum class State { Stored, Retracted, Asserted, Cancelled };

    Fact fact;
    State state = State::Stored;
    size_t changedAt = 0;

    bool isLive() const { return state == State::Stored || state == State::Asserted; }
};

struct FactKey {
    Id entity;
    Id attribute;
    const Atom* value;

    bool operator==(const FactKey& other) const
    {
        return entity == other.entity && attribute == other.attribute && *value == *other.value;
    }
};

struct FactKeyHash {
    size_t operator()(const FactKey& key) const { return absl::HashOf(key.entity, key.attribute, key.value->hash()); }
};

using WorkingFacts = absl::InlinedVector<WorkingFact*, 2>;

class DeltaPlanner {
public:
    explicit DeltaPlanner(Request& request) : m_request(request), m_sql(request.view().sql())
    {
        m_byKey.reserve(request.operations().size());
        m_bySlot.reserve(request.operations().size());
        m_dropsEntities = std::ranges::contains(request.operations(), 0, &Operation::attribute);
    }

    Delta plan()
    {
        checkSwapsStandAlone();
        for (const Operation& operation : m_request.operations()) {
            if (operation.kind == Operation::Kind::Retract)
                retract(operation);
            else if ((operation.kind == Operation::Kind::Assert || clearForSwap(operation)) && operation.value)
                assertValue(operation.entity, operation.attribute, *operation.value);
        }
        return {take(WorkingFact::State::Asserted), take(WorkingFact::State::Retracted)};
    }

private:
    bool isStored(Id id) const { return id > 0 && id < m_request.firstNewId(); }
    std::string nameOf(Id id) const
    {
        const bool isNew = id >= m_request.firstNewId();
        return (isNew ? Json(m_request.newNames()[id - m_request.firstNewId()]) : m_request.view().ids().label(id))
            .brief();
    }

    WorkingFact* track(Fact fact, WorkingFact::State state)
    {
        WorkingFact* entry = &m_facts.emplace_back(WorkingFact{std::move(fact), state});
        const Fact& kept = entry->fact;
        m_byKey[{kept.entity, kept.attribute, &kept.value}] = entry;
        m_bySlot[{kept.entity, kept.attribute}].push_back(entry);
        if (m_dropsEntities) {
            m_byEntity[kept.entity].push_back(entry);
            if (kept.value.tag == Tag::Ref && kept.value.integer != kept.entity)
                m_byEntity[kept.value.integer].push_back(entry);
        }
        return entry;
    }

    WorkingFact* tracked(Id entity, Id attribute, const Atom& value) const
    {
        const auto found = m_byKey.find({entity, attribute, &value});
        return found == m_byKey.end() ? nullptr : found->second;
    }

    template <class... Arguments>
    void load(std::string_view sql, const Arguments&... arguments)
    {
        for (Fact& fact : readFacts(m_sql, m_sql.select(sql, arguments...))) {
            if (!tracked(fact.entity, fact.attribute, fact.value))
                track(std::move(fact), WorkingFact::State::Stored);
        }
    }

    WorkingFact* exactly(Id entity, Id attribute, const Atom& value)
    {
        if (isStored(entity) && isStored(attribute))
            load("SELECT * FROM fgraph_facts INDEXED BY fgraph_eavt WHERE e=? AND a=? AND v=? AND t=? AND rx IS NULL",
                 entity, attribute, value, value.tag);
        return tracked(entity, attribute, value);
    }

    WorkingFacts liveIn(Id entity, Id attribute)
    {
        if (isStored(entity) && isStored(attribute))
            load("SELECT * FROM fgraph_facts INDEXED BY fgraph_eavt WHERE e=? AND a=? AND rx IS NULL", entity,
                 attribute);
        WorkingFacts live;
        std::ranges::copy_if(m_bySlot[{entity, attribute}], std::back_inserter(live), &WorkingFact::isLive);
        return live;
    }

    /// The entity's own facts, and references to it other than those of transactions.
    WorkingFacts liveAround(Id entity)
    {
        load("SELECT * FROM fgraph_facts WHERE e=? AND rx IS NULL", entity);
        load("SELECT * FROM fgraph_facts INDEXED BY fgraph_vaet WHERE v=? AND t=0 AND rx IS NULL", entity);
        WorkingFacts live;
        for (WorkingFact* entry : m_byEntity[entity]) {
            const Id owner = entry->fact.entity;
            if (entry->isLive() && owner > genesisTx && !m_request.view().database().isTransaction(owner))
                live.push_back(entry);
        }
        return live;
    }

    void change(WorkingFact& entry, WorkingFact::State state)
    {
        entry.state = state;
        entry.changedAt = ++m_changes;
    }

    void remove(WorkingFact& entry)
    {
        change(entry, entry.fact.id ? WorkingFact::State::Retracted : WorkingFact::State::Cancelled);
    }

    /// Event hashes depend on this order, which is the peers': facts of the entities that the request names, in
    /// groups of 400 entities, then other facts, then those that the request took back and asserted again.
    void removeInPeerOrder(WorkingFacts entries)
    {
        if (entries.size() > 1 && m_subjects.empty()) {
            for (const Operation& operation : m_request.operations()) {
                if (operation.entity != thisTransaction)
                    m_subjects.emplace(operation.entity, 0);
            }
            size_t position = 0;
            for (auto& [entity, group] : m_subjects)
                group = position++ / 400;
        }
        std::ranges::sort(entries, {}, [this](const WorkingFact* entry) {
            const auto subject = m_subjects.find(entry->fact.entity);
            return std::tuple(entry->changedAt, subject == m_subjects.end() ? SIZE_MAX : subject->second,
                              entry->fact.id);
        });
        for (WorkingFact* entry : entries)
            remove(*entry);
    }

    void retract(const Operation& operation)
    {
        if (!operation.value)
            removeInPeerOrder(operation.attribute ? liveIn(operation.entity, operation.attribute)
                                                  : liveAround(operation.entity));
        else if (WorkingFact* entry = exactly(operation.entity, operation.attribute, *operation.value);
                 entry && entry->isLive())
            remove(*entry);
    }

    /// Returns whether the swap changes anything.
    bool clearForSwap(const Operation& swap)
    {
        const WorkingFacts current = liveIn(swap.entity, swap.attribute);
        if (swap.expected ? current.size() != 1 || current[0]->fact.value != *swap.expected : !current.empty())
            fail(Fault::Conflict, nameOf(swap.attribute), " of ", nameOf(swap.entity), " is not what cas expected.");
        if (swap.expected && swap.value == *swap.expected)
            return false;
        removeInPeerOrder(current);
        return true;
    }

    void assertValue(Id entity, Id attribute, const Atom& value)
    {
        const Declaration& declared = m_request.declaration(attribute);
        const WorkingFacts rivals = declared.isMany() ? WorkingFacts() : liveIn(entity, attribute);
        WorkingFact* entry = declared.isMany() ? exactly(entity, attribute, value) : tracked(entity, attribute, value);
        if (entry && entry->isLive())
            return;
        if (std::ranges::contains(rivals, WorkingFact::State::Asserted, &WorkingFact::state))
            fail(Fault::Conflict, nameOf(attribute), " holds one value, and this transaction gives an entity two.");
        removeInPeerOrder(rivals);
        if (!entry)
            entry = track({0, entity, attribute, value}, WorkingFact::State::Cancelled);
        if (declared.isUnique())
            claimUnique(*entry);
        change(*entry, entry->fact.id ? WorkingFact::State::Stored : WorkingFact::State::Asserted);
    }

    void claimUnique(WorkingFact& entry)
    {
        const Fact& fact = entry.fact;
        WorkingFact*& claimant = m_claims[{0, fact.attribute, &fact.value}];
        bool isTaken = claimant && claimant->isLive();
        for (const Id owner :
             m_sql.numbers("SELECT e FROM fgraph_facts INDEXED BY fgraph_avet WHERE a=? AND t=? AND v=? AND rx IS NULL",
                           fact.attribute, fact.value.tag, fact.value)) {
            const WorkingFact* stored = tracked(owner, fact.attribute, fact.value);
            isTaken |= !stored || stored->isLive();
        }
        if (isTaken)
            fail(Fault::Conflict, nameOf(fact.attribute), " is unique, and another entity has ",
                 m_request.view().render(fact.value).brief(), ".");
        claimant = &entry;
    }

    void checkSwapsStandAlone() const
    {
        const auto& operations = m_request.operations();
        if (!std::ranges::contains(operations, Operation::Kind::Swap, &Operation::kind))
            return;
        std::map<std::pair<Id, Id>, int> touches;
        for (const Operation& operation : operations)
            ++touches[{operation.entity, operation.attribute}];
        for (const Operation& swap : operations) {
            if (swap.kind == Operation::Kind::Swap &&
                touches[{swap.entity, swap.attribute}] + touches[{swap.entity, 0}] > 1)
                fail(Fault::Conflict, "cas must be the only operation on ", nameOf(swap.attribute), " of ",
                     nameOf(swap.entity), ".");
        }
    }

    std::vector<Fact> take(WorkingFact::State state)
    {
        std::vector<WorkingFact*> byTime(m_changes + 1);
        for (WorkingFact& entry : m_facts) {
            if (entry.state == state)
                byTime[entry.changedAt] = &entry;
        }
        std::erase(byTime, nullptr);
        std::vector<Fact> facts;
        facts.reserve(byTime.size());
        for (WorkingFact* entry : byTime)
            facts.push_back(std::move(entry->fact));
        return facts;
    }

    Request& m_request;
    Connection& m_sql;
    bool m_dropsEntities = false;
    size_t m_changes = 0;
    std::deque<WorkingFact> m_facts;
    absl::flat_hash_map<FactKey, WorkingFact*, FactKeyHash> m_byKey;
    absl::flat_hash_map<FactKey, WorkingFact*, FactKeyHash> m_claims;
    absl::flat_hash_map<std::pair<Id, Id>, WorkingFacts> m_bySlot;
    absl::flat_hash_map<Id, WorkingFacts> m_byEntity;
    std::map<Id, size_t> m_subjects;
};

} // namespace

Delta planDelta(Request& request)
{
    return DeltaPlanner(request).plan();
}

} // namespace skein::fgraph
