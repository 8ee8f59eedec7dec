#include "storage/fgraph/store/fact_loader.h"

#include "storage/fgraph/store/mapping.h"

#include <absl/container/flat_hash_set.h>

namespace skein::fgraph {

FactLoader::Entity& FactLoader::entity(Id id)
{
    // A damaged file may name an entity that it never registered.
    return m_entities[id > 0 && size_t(id) < m_entities.size() ? size_t(id) : 0];
}

const FactLoader::Attribute& FactLoader::attribute(int32_t id)
{
    Attribute& known = m_attributes[id];
    if (known.role != Role::Unknown)
        return known;
    const std::string& name = entity(id).name;
    known = {id == sys::Shape   ? Role::Shape
             : id < firstUserId ? Role::Ignored
                                : Role::Ordinary,
             Name(keyOfAttribute(name)), Name(typeOfAttribute(name)), hashBytes(name)};
    for (const auto& [ours, role] : {std::pair(own::node, Role::Node),
                                     {own::key, Role::Key},
                                     {own::labels, Role::Labels},
                                     {own::from, Role::From},
                                     {own::to, Role::To},
                                     {own::type, Role::Type},
                                     {own::property, Role::Property},
                                     {own::device, Role::Device},
                                     {own::more, Role::More},
                                     {own::edgeIds, Role::EdgeIds}})
        known.role = name == ours ? role : known.role;
    return known;
}

Status FactLoader::checkRegistered(const FactScan& scan) const
{
    const auto isRegistered = [&](Id id) { return size_t(id) < m_isRegistered.size() && m_isRegistered[size_t(id)]; };
    for (const FactScan::Step& fact : scan.asserted) {
        if (!isRegistered(fact.entity) || (fact.value < 0 && !isRegistered(fact.target)) ||
            !isRegistered(fact.attribute) || m_entities[size_t(fact.attribute)].name.empty())
            return Error{
                ErrorCode::BadInput,
                QObject::tr("Transaction %1 speaks of an entity or attribute that the file lacks. Restore a backup.")
                    .arg(fact.tx)};
    }
    return {};
}

Status FactLoader::add(const FactScan& scan)
{
    if (m_basis > 0 && std::any_of(scan.asserted.begin(), scan.asserted.end(),
                                   [](const auto& fact) { return fact.attribute == sys::Excised; }))
        return Error{ErrorCode::Rewritten, QObject::tr("Something was excised from this graph. Open it again.")};
    const size_t known = std::max<size_t>(m_entities.size(), firstUserId);
    for (const Identity& identity : scan.identities) {
        if (identity.id <= 0 || size_t(identity.id) > known + 2 * scan.identities.size() + 1'000'000 ||
            identity.id > INT32_MAX)
            return Error{ErrorCode::BadInput, QObject::tr("The entity number %1 is out of range.").arg(identity.id)};
        if (!isUtf8(identity.name))
            return Error{ErrorCode::BadInput,
                         QObject::tr("The name of entity %1 is damaged. Restore a backup.").arg(identity.id)};
    }
    for (const Identity& identity : scan.identities) {
        m_entities.resize(std::max(m_entities.size(), size_t(identity.id) + 1));
        entity(identity.id).id = uuidOf(identity);
        entity(identity.id).name = identity.name;
        m_isRegistered.resize(m_entities.size());
        m_isRegistered[size_t(identity.id)] = true;
    }
    SKEIN_TRY(checkRegistered(scan));
    if (m_basis == 0) {
        m_builder.reserve(Kind::Node, scan.identities.size());
        m_builder.reserve(Kind::Edge, scan.asserted.size() - std::min(scan.asserted.size(), scan.values.size()));
    }

    auto retracted = scan.retracted.begin();
    for (auto asserted = scan.asserted.begin(); asserted != scan.asserted.end();) {
        const Id tx = asserted->tx;
        m_step.goesOn = false;
        for (; retracted != scan.retracted.end() && retracted->tx <= tx; ++retracted)
            apply(scan, *retracted, false);
        for (; asserted != scan.asserted.end() && asserted->tx == tx; ++asserted) {
            if (constexpr int lookAhead = 16;
                scan.asserted.end() - asserted > lookAhead && asserted[lookAhead].value < 0) {
                const Entity& target = entity(asserted[lookAhead].target);
                prefetchAddress(&target.refCount);
                prefetchAddress(&target.id);
            }
            apply(scan, *asserted, true);
        }
        if (!m_step.goesOn || asserted == scan.asserted.end())
            finishStep(tx);
    }
    startBuilding(std::launch::deferred);
    std::exchange(m_building, {}).get();
    m_basis = scan.basis;
    m_lastEvent = scan.lastEvent;
    return {};
}

void FactLoader::touch(Id id, bool changes)
{
    Entity& touched = entity(id);
    touched.hasChanged |= changes;
    if (!std::exchange(touched.isTouched, true))
        m_step.touched.push_back(id);
}

void FactLoader::noteOfTransaction(const Attribute& attribute, int32_t id, const Atom& value)
{
    if (id == sys::At)
        m_step.time = value.integer;
    else if (id == sys::ImportedAt)
        m_step.importedAt = value.integer;
    else if (id == sys::By || id == sys::Source)
        (id == sys::By ? m_step.origin.author : m_step.origin.source) = Name(value.data);
    else if (attribute.role == Role::Device)
        m_step.origin.writer = Name(value.data);
    m_step.goesOn |= attribute.role == Role::More;
    for (size_t at = 0; attribute.role == Role::EdgeIds && at + 2 * sizeof(Uuid) <= value.data.size();
         at += 2 * sizeof(Uuid))
        m_step.edgeIds[packing::load<Uuid>(&value.data[at])] = packing::load<Uuid>(&value.data[at + sizeof(Uuid)]);
}

void FactLoader::apply(const FactScan& scan, const FactScan::Step& fact, bool isAsserted)
{
    const Attribute kind = attribute(fact.attribute);
    const bool isRef = fact.value < 0;
    if (fact.entity == fact.tx && !isRef)
        noteOfTransaction(kind, fact.attribute, scan.values[size_t(fact.value)]);
    if (fact.entity == fact.tx || kind.role == Role::Ignored || kind.role >= Role::Device)
        return;

    Entity& subject = entity(fact.entity);
    if (isRef && kind.role != Role::Shape) {
        const bool isEnd = kind.role == Role::From || kind.role == Role::To;
        const auto refs = entity(fact.target).refCount += isAsserted ? 1 : -1;
        // Only its first and its last ref can decide whether the target is a node.
        if (refs <= 1)
            touch(fact.target, false);
        touch(fact.entity, isEnd);
        if (isEnd) {
            subject.ends[kind.role == Role::To] = isAsserted ? fact.target : 0;
        } else {
            subject.refCount += isAsserted ? 1 : -1;
            m_step.refs.push_back({fact.tx, fact.entity, fact.attribute, isAsserted, fact.target});
        }
        return;
    }
    std::pair entry(fact.attribute,
                    isRef ? Value::text(entity(fact.target).name) : valueOf(scan.values[size_t(fact.value)]));
    const bool isVector = !isRef && scan.values[size_t(fact.value)].tag == Tag::Vector;
    if (isVector) {
        entry.first = -fact.attribute;
        m_step.vectors.emplace_back(fact.entity, fact.attribute);
    }
    if (isAsserted)
        subject.facts.push_back(std::move(entry));
    else if (const auto found = std::find(subject.facts.begin(), subject.facts.end(), entry);
             found != subject.facts.end())
        subject.facts.erase(found);
    touch(fact.entity, !isVector);
}

Content FactLoader::contentOf(const Entity& entity, std::string& key, Name& type)
{
    Content content;
    std::vector<std::vector<Value>> values;
    for (const auto& [id, value] : entity.facts) {
        const Attribute& kind = attribute(std::abs(id));
        if (kind.role == Role::Key) {
            key = value.view().text();
        } else if (kind.role == Role::Type) {
            type = value.view().text().empty() ? type : Name(value.view().text());
        } else if (kind.role == Role::Labels) {
            for (const ValueView label : value.view().items())
                content.labels.emplace_back(label.text());
        } else if (id > 0 && (kind.role == Role::Ordinary || kind.role == Role::Shape)) {
            const auto same = size_t(std::find_if(content.properties.begin(), content.properties.end(),
                                                  [&](const auto& one) { return one.first == kind.key; }) -
                                     content.properties.begin());
            if (same == values.size()) {
                content.properties.emplace_back(kind.key, value);
                values.emplace_back();
            }
            values[same].push_back(value);
        }
    }
    for (size_t at = 0; at < values.size(); ++at) {
        if (values[at].size() > 1)
            content.properties[at].second = Value::ofItems(ValueKind::Several, values[at]);
    }
    return content;
}

void FactLoader::addEntity(Entity& entity, ChangeSet& changes)
{
    const bool isProperty = std::any_of(entity.facts.begin(), entity.facts.end(), [&](const auto& fact) {
        return attribute(std::abs(fact.first)).role == Role::Property;
    });
    const auto otherKind = entity.ends[0] && entity.ends[1] ? std::optional(Kind::Edge)
                           : isProperty                     ? std::optional(Kind::Property)
                                                            : std::nullopt;
    const bool isNode = entity.refCount > 0 || (!otherKind && !entity.facts.empty());
    const bool hasChanged = std::exchange(entity.hasChanged, false);
    entity.isTouched = false;
    if (!hasChanged && isNode == entity.isNode)
        return;

    std::string key;
    Name type = plainEdgeType();
    const Content content = contentOf(entity, key, type);
    const auto changeOf = [&](Kind kind, bool isDeleted) {
        Change change{.kind = kind, .deleted = isDeleted, .id = uuidOf({0, entity.name, entity.id}, kind)};
        // A name that is no UUID is the id as users see it.
        const std::string_view text =
            key.empty() && (kind == Kind::Node || (kind == Kind::Edge && !entity.name.starts_with("edge-")))
                ? entity.name
                : key;
        if (!text.empty() && !Uuid::parseCanonical(text) && (key.empty() || Uuid::forId(text) == change.id))
            change.key = text;
        return change;
    };
    if (std::exchange(entity.isNode, isNode) || isNode)
        changes.add(changeOf(Kind::Node, !isNode), isNode && !otherKind ? content : Content());
    if (const auto former = std::exchange(entity.otherKind, otherKind); former && former != otherKind)
        changes.add(changeOf(*former, true));
    if (!otherKind || !hasChanged)
        return;
    Change change = changeOf(*otherKind, false);
    if (otherKind == Kind::Edge) {
        change.type = type;
        change.from = this->entity(entity.ends[0]).id;
        change.to = this->entity(entity.ends[1]).id;
    }
    changes.add(change, content);
}

void FactLoader::addVector(const Entity& owner, int32_t attributeId, ChangeSet& changes)
{
    const Name key = attribute(attributeId).type;
    const Change vector =
        Change::vectorOf(owner.name.starts_with("edge-") ? uuidOf({0, owner.name}, Kind::Edge) : owner.id, key);
    const auto last = std::find_if(owner.facts.rbegin(), owner.facts.rend(), [&](const auto& fact) {
        return fact.first < 0 && attribute(-fact.first).type == key;
    });
    if (last == owner.facts.rend())
        changes.add(vector.asDeletion());
    else
        changes.add(vector, Content().set(keys::value(), last->second));
}

std::vector<Change> FactLoader::edgesOfRefs(const ChangeSet& others)
{
    std::vector<Change> edges;
    edges.reserve(m_step.refs.size());
    bool hasDeletions = false;
    int32_t lastAttribute = 0;
    Attribute kind;
    for (const FactScan::Step& ref : m_step.refs) {
        if (constexpr int lookAhead = 16; &m_step.refs.back() - &ref >= lookAhead)
            prefetchAddress(&entity((&ref)[lookAhead].target).id);
        if (std::exchange(lastAttribute, ref.attribute) != ref.attribute)
            kind = attribute(ref.attribute);
        Change edge{Kind::Edge, false, kind.type, {}, entity(ref.entity).id, entity(ref.target).id};
        const Uuid derived = edge.id = idOfRef(edge.from, kind.hash, edge.to);
        if (ref.value == 0) {
            if (const auto given = m_edgeIds.extract(derived))
                edge.id = given.mapped();
            edge = edge.asDeletion();
            hasDeletions = true;
        } else if (const auto given = m_step.edgeIds.empty() ? m_step.edgeIds.end() : m_step.edgeIds.find(derived);
                   given != m_step.edgeIds.end()) {
            edge.id = m_edgeIds[derived] = given->second;
        }
        edges.push_back(edge);
    }
    if (hasDeletions) {
        // An edge that was reversed, retyped or given properties has gone in one form and come in another.
        absl::flat_hash_set<Uuid, UuidHash> present;
        for (const auto* changes : {&std::as_const(edges), &others.changes()}) {
            for (const Change& change : *changes) {
                if (change.kind == Kind::Edge && !change.deleted)
                    present.insert(change.id);
            }
        }
        std::erase_if(edges, [&](const Change& edge) { return edge.deleted && present.contains(edge.id); });
    }
    return edges;
}

void FactLoader::finishStep(Id tx)
{
    ChangeSet changes;
    for (const Id id : m_step.touched)
        addEntity(entity(id), changes);
    std::sort(m_step.vectors.begin(), m_step.vectors.end());
    absl::flat_hash_set<std::pair<Id, Name>> vectorsAdded;
    for (const auto& [owner, attributeId] : m_step.vectors) {
        if (vectorsAdded.insert({owner, attribute(attributeId).type}).second)
            addVector(entity(owner), attributeId, changes);
    }
    std::vector<Change> edges = edgesOfRefs(changes);

    Origin origin = m_step.origin;
    // Other programs name no device.
    origin.writer = origin.writer.isEmpty() ? Name("fgraph") : origin.writer;
    origin.transaction = uint64_t(tx);
    origin.firstTime = m_step.importedAt.value_or(m_step.time);
    origin.transactionSize = changes.changes().size() + edges.size();
    m_lastStamp = {std::max(m_step.time, m_lastStamp.time), uint64_t(tx), origin.writer};
    m_waitingChanges += origin.transactionSize + 1;
    m_waiting.push_back({std::move(changes), std::move(edges), origin, m_lastStamp});
    m_step = {};
    if (constexpr size_t worthAThread = 30'000; m_waitingChanges >= worthAThread)
        startBuilding(std::launch::async);
}

/// The waiting steps go into the graph, while the next ones are worked out.
void FactLoader::startBuilding(std::launch policy)
{
    if (m_building.valid())
        m_building.get();
    m_waitingChanges = 0;
    m_building = std::async(policy, [this, steps = std::exchange(m_waiting, {})] {
        for (const FinishedStep& step : steps) {
            for (const auto* list : {&step.changes.changes(), &step.edges}) {
                m_builder.addEach(*list, [&](const Change& change) {
                    m_builder.addInLine({change, step.stamp.time, step.stamp.counter, step.origin, {}});
                });
            }
        }
    });
}

} // namespace skein::fgraph
