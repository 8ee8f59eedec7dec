#pragma once

#include "storage/fgraph/store/fact_scan.h"
#include "storage/graph/change_set.h"
#include "storage/graph/graph_builder.h"
#include <future>

namespace skein::fgraph {

/// Turns transactions into versions of nodes and edges. One thread at a time.
class FactLoader {
public:
    /// Fails with ErrorCode::Rewritten if something that was loaded before has been excised.
    Status add(const FactScan& scan);
    GraphBuilder& builder() { return m_builder; }
    Id basis() const { return m_basis; }
    const Uuid& lastEvent() const { return m_lastEvent; }
    const Stamp& lastStamp() const { return m_lastStamp; }

private:
    enum class Role : uint8_t {
        Unknown,
        Ignored,
        Ordinary,
        Shape,
        Node,
        Key,
        Labels,
        From,
        To,
        Type,
        Property,
        Device,
        More,
        EdgeIds
    };

    struct Attribute {
        Role role = Role::Unknown;
        Name key;
        Name type;
        uint64_t hash = 0;
    };
    struct Entity {
        Uuid id;
        std::string name;
        std::vector<std::pair<int32_t, Value>> facts; // live, and not edges
        std::array<Id, 2> ends{};
        int32_t refCount = 0;
        bool isTouched = false;
        bool hasChanged = false;
        bool isNode = false;
        std::optional<Kind> otherKind; // that it was last written as
    };
    /// One commit, which may be several transactions.
    struct Step {
        Micros time = 0;
        std::optional<Micros> importedAt;
        Origin origin;
        bool goesOn = false;
        std::vector<Id> touched;
        std::vector<FactScan::Step> refs; // `value` is 1 for an assertion and 0 for a retraction
        std::vector<std::pair<Id, int32_t>> vectors;
        absl::flat_hash_map<Uuid, Uuid, UuidHash> edgeIds;
    };

    struct FinishedStep {
        ChangeSet changes;
        std::vector<Change> edges;
        Origin origin;
        Stamp stamp;
    };

    Entity& entity(Id id);
    const Attribute& attribute(int32_t id);
    Status checkRegistered(const FactScan& scan) const;
    void touch(Id id, bool changes);
    void apply(const FactScan& scan, const FactScan::Step& fact, bool isAsserted);
    void noteOfTransaction(const Attribute& attribute, int32_t id, const Atom& value);
    Content contentOf(const Entity& entity, std::string& key, Name& type);
    void addEntity(Entity& entity, ChangeSet& changes);
    void addVector(const Entity& owner, int32_t attributeId, ChangeSet& changes);
    std::vector<Change> edgesOfRefs(const ChangeSet& others);
    void finishStep(Id tx);
    void startBuilding(std::launch policy);

    GraphBuilder m_builder;
    std::vector<Entity> m_entities;
    std::vector<bool> m_isRegistered; // apart from the entities, so that checking stays in the cache
    absl::flat_hash_map<int32_t, Attribute> m_attributes;
    absl::flat_hash_map<Uuid, Uuid, UuidHash> m_edgeIds; // of live refs that were given one
    Step m_step;
    Id m_basis = 0;
    Uuid m_lastEvent;
    Stamp m_lastStamp;
    std::vector<FinishedStep> m_waiting;
    size_t m_waitingChanges = 0; // and one for each step
    std::future<void> m_building;
};

} // namespace skein::fgraph
