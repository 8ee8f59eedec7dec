#include "storage/fgraph/store/fact_writer.h"

#include "storage/fgraph/store/mapping.h"
#include "storage/fgraph/values/digest.h"
#include "storage/fgraph/writing/transact.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <map>

namespace skein::fgraph {

namespace {

using WantedFacts = std::vector<std::pair<std::string, Atom>>;

/// Commits operations as they come, in events that stay within the limit of size.
class EventWriter {
public:
    EventWriter(Database& database, Name author, Name device) : m_database(database), m_author(author), m_device(device)
    {
    }

    /// The operations up to the next call belong in one event, if they fit.
    void startGroup() { m_startsGroup = true; }

    void add(Json operation)
    {
        // An event spells out names where these operations have numbers, and lists what it creates besides.
        constexpr size_t usualEventBytes = 2 << 20;
        constexpr size_t largestEventBytes = 5 << 20;
        constexpr size_t bytesForNames = 100;
        if (m_bytes > (std::exchange(m_startsGroup, false) ? usualEventBytes : largestEventBytes))
            write(false);
        m_text.clear();
        operation.appendCanonical(m_text);
        m_bytes += m_text.size() + bytesForNames;
        m_operations.push_back(std::move(operation));
    }

    /// For the ref that was added last.
    void noteEdgeId(const Uuid& derived, const Uuid& given)
    {
        m_edgeIds += packing::bytesOf(std::array{derived, given});
    }

    /// The last event, if there was any.
    std::optional<Uuid> finish() { return m_operations.empty() ? std::nullopt : std::optional(write(true)); }

private:
    Uuid write(bool isLast)
    {
        Json facts = Json::object({{own::device, m_device.text()}});
        if (!isLast)
            facts.set(own::more, true);
        if (!m_edgeIds.empty())
            facts.set(own::edgeIds, Json::object({{"bytes", base64Text(std::exchange(m_edgeIds, {}))}}));
        TransactOptions options{.facts = std::move(facts)};
        if (!m_author.isEmpty())
            options.by = m_author.text();
        m_bytes = 0;
        return transact(m_database, std::exchange(m_operations, {}), options).event;
    }

    Database& m_database;
    Name m_author;
    Name m_device;
    Json::Array m_operations;
    std::string m_edgeIds;
    std::string m_text;
    size_t m_bytes = 0;
    bool m_startsGroup = false;
};

/// Reads only through `view`, which does not see the events written meanwhile.
class FactPlanner {
public:
    FactPlanner(const View& view, const ChangeSet& changes, const Snapshot& before, EventWriter& events,
                ProgressSpan progress)
        : m_view(view), m_changes(changes.changes()), m_before(before), m_events(events), m_progress(progress)
    {
    }

    void plan()
    {
        for (const Change& change : m_changes) {
            if (change.kind == Kind::Vector && !change.deleted)
                m_vectorOwners.insert(change.from);
            if (change.kind == Kind::Edge)
                m_edgesChanged.insert(change.id);
            if (change.kind == Kind::Node)
                m_nodesChanged.insert(change.id);
        }
        // Edges go first and come last, so that no event leaves one without its nodes.
        forEach(Kind::Edge, [&](const Change& edge) { retractFormerRef(edge.id); });
        forEach(Kind::Edge, [&](const Change& edge) {
            if (edge.deleted)
                makeEntity(edge);
        });
        for (const Kind kind : {Kind::Node, Kind::Property})
            forEach(kind, [&](const Change& change) {
                makeEntity(change);
                advance();
            });
        forEach(Kind::Edge, [&](const Change& edge) {
            if (!edge.deleted && !makeRef(edge))
                makeEntity(edge);
            advance();
        });
        forEach(Kind::Vector, [&](const Change& vector) { makeVector(vector); });
        keepBareNodes();
    }

private:
    template <class Visit>
    void forEach(Kind kind, const Visit& visit)
    {
        for (const Change& change : m_changes) {
            if (change.kind != kind)
                continue;
            m_events.startGroup();
            visit(change);
        }
    }

    void add(const char* verb, const Json& subject, std::string_view attribute, Json value)
    {
        m_events.add(Json::array(verb, subject, attribute, std::move(value)));
    }
    void advance() { m_progress.report(++m_done, m_changes.size()); }

    static Json wire(const Atom& atom)
    {
        return atom.toWire([](Id id) { return Json(id); });
    }

    Id existing(Kind kind, const Uuid& id)
    {
        const auto [known, isNew] = m_entities[kind].try_emplace(id);
        if (isNew) {
            const ElementRef element = m_before.find(kind, id);
            known->second =
                entityOf(m_view, kind, id, element ? m_before.table(kind).key(element.index) : std::string_view());
        }
        return known->second;
    }

    Json subject(Kind kind, const Uuid& id)
    {
        const Id entity = existing(kind, id);
        return entity ? Json(entity) : Json(entityNameFor(kind, id));
    }

    const Declaration& declared(std::string_view attribute) const
    {
        static const Declaration none;
        const Id id = m_view.find(attribute);
        return id ? m_view.declaration(id) : none;
    }

    void declareOnce(const std::string& attribute, std::initializer_list<std::pair<const char*, Json>> fields)
    {
        if (m_view.find(attribute) != 0 || !m_declared.insert(attribute).second)
            return;
        for (const auto& [field, value] : fields)
            add("assert", attribute, field, value);
    }

    bool isEntityEdge(const Uuid& id)
    {
        const Id entity = existing(Kind::Edge, id);
        return entity && m_view.select("id", "e=?2", entity).next();
    }

    /// By the index that has all three, since either end may be a hub.
    std::vector<Fact> refsBetween(Id from, Id attribute, Id to) const
    {
        return m_view.facts("a=?2 AND t=0 AND v=?3 AND e=?4", attribute, to, from);
    }

    /// Every attribute that is read as this type of edge.
    std::vector<Id> attributesOfType(std::string_view key)
    {
        if (!m_escapedAttributes) {
            m_escapedAttributes.emplace();
            for (Rows rows = m_view.sql().select("SELECT name,id FROM fgraph_ids WHERE name GLOB 'skein.*'");
                 rows.next();)
                m_escapedAttributes->emplace(typeOfAttribute(rows.bytes(0)), rows.integer(1));
        }
        std::vector<Id> attributes;
        if (const Id plain = key.starts_with("skein.") ? 0 : m_view.find(key))
            attributes.push_back(plain);
        for (auto [entry, end] = m_escapedAttributes->equal_range(key); entry != end; ++entry)
            attributes.push_back(entry->second);
        return attributes;
    }

    void retractFormerRef(const Uuid& id)
    {
        const ElementRef edge = m_before.find(Kind::Edge, id);
        if (!m_before.isLive(edge))
            return;
        const Change former = m_before.change(edge);
        m_formerEnds.insert({former.from, former.to});
        if (isEntityEdge(id))
            return;
        const Id from = existing(Kind::Node, former.from);
        const Id to = existing(Kind::Node, former.to);
        for (const Id attribute : attributesOfType(former.type.text())) {
            for (const Fact& fact : refsBetween(from, attribute, to)) {
                add("retract", from, m_view.ids().get(attribute).name, wire(fact.value));
                m_retracted.insert(fact.id);
            }
        }
    }

    /// False if the edge cannot be a plain ref.
    bool makeRef(const Change& edge)
    {
        if (edge.content.begin() != ContentView::end() || m_vectorOwners.contains(edge.id) || isEntityEdge(edge.id))
            return false;
        const std::string attribute = attributeFor(KeyUse::Ref, edge.type.text());
        const Id known = m_view.find(attribute);
        const Declaration& declaration = declared(attribute);
        const bool isSingle = known && !declaration.isMany();
        const Uuid derived = idOfRef(edge.from, hashBytes(attribute), edge.to);
        if (!isAttributeName(attribute) || !isPlainName(attribute) || !declaration.accepts(Tag::Ref) ||
            declaration.isUnique() || (!known && m_valueAttributes.contains(attribute)))
            return false;
        if (const Id from = known ? existing(Kind::Node, edge.from) : 0) {
            const Id to = existing(Kind::Node, edge.to);
            for (const Fact& fact :
                 isSingle ? m_view.facts("e=?2 AND a=?3", from, known) : refsBetween(from, known, to)) {
                if (!m_retracted.contains(fact.id) || fact.value == Atom::ref(to))
                    return false;
            }
        }
        if (!m_refsTaken.insert(isSingle ? idOfRef(edge.from, hashBytes(attribute), {}) : derived).second)
            return false;
        declareOnce(attribute, {{"fgraph/type", "ref"}, {"fgraph/many", true}});
        add("assert", subject(Kind::Node, edge.from), attribute, Json::object({{"ref", subject(Kind::Node, edge.to)}}));
        if (derived != edge.id)
            m_events.noteEdgeId(derived, edge.id);
        return true;
    }

    /// A key may be spelt like an edge type, whose attribute then holds only refs.
    std::string attributeOfProperty(Name key)
    {
        std::string attribute = attributeFor(KeyUse::Property, key.text());
        if (attribute != key.text())
            return attribute;
        if (m_declared.contains(attribute) || declared(attribute).type() == "ref")
            return escapedAttributeFor(KeyUse::Property, key.text());
        m_valueAttributes.insert(attribute);
        return attribute;
    }

    WantedFacts factsFor(const Change& change, Id entity)
    {
        WantedFacts wanted;
        if (change.deleted)
            return wanted;
        const auto want = [&](std::string_view attribute, Atom value) {
            wanted.emplace_back(attribute, std::move(value));
        };
        if (!change.key.empty() && (!entity || m_view.ids().get(entity).name != change.key))
            want(own::key, Atom::text(std::string(change.key)));
        Json::Array labels;
        change.content.forEachLabel([&](Name label) { labels.emplace_back(label.text()); });
        if (!labels.empty())
            want(own::labels, Atom::json(std::move(labels)));
        for (const auto& [key, value] : change.content) {
            const bool isShape =
                key.text() == systemName(sys::Shape) && value.kind() == ValueKind::Text && m_view.find(value.text());
            const std::string attribute = isShape ? std::string(key.text()) : attributeOfProperty(key);
            const Declaration& declaration = declared(attribute);
            const bool isSpread =
                declaration.isMany() && (value.kind() == ValueKind::Several ||
                                         (value.kind() == ValueKind::List && !declaration.accepts(Tag::Json)));
            for (const ValueView one : isSpread ? value.items() : std::vector{value})
                want(attribute, isShape ? Atom::ref(m_view.ids().idOf(one.text())) : atomOf(one, declaration));
        }
        if (change.kind == Kind::Edge)
            want(own::type, Atom::text(std::string(change.type.text())));
        else if (change.kind == Kind::Property)
            want(own::property, Atom::boolean(true));
        else if (wanted.empty())
            want(own::node, Atom::boolean(true));
        return wanted;
    }

    void makeEntity(const Change& change)
    {
        const Id entity = existing(change.kind, change.id);
        const Json self = subject(change.kind, change.id);
        WantedFacts wanted = factsFor(change, entity);
        std::array<std::optional<Uuid>, 2> ends;
        if (change.kind == Kind::Edge && !change.deleted)
            ends = {change.from, change.to};
        for (const Fact& fact : entity ? m_view.factsOf(entity) : std::vector<Fact>()) {
            const std::string& attribute = m_view.ids().get(fact.attribute).name;
            const bool isEnd = attribute == own::from || attribute == own::to;
            const bool isOwnElement =
                fact.value.tag == Tag::Vector || (fact.value.tag == Tag::Ref && !isEnd && fact.attribute != sys::Shape);
            if (isOwnElement || (fact.attribute < firstUserId && fact.attribute != sys::Shape))
                continue;
            const auto same = std::find_if(wanted.begin(), wanted.end(), [&](const auto& one) {
                return one.first == attribute && one.second.tag == fact.value.tag &&
                       valueOf(one.second) == valueOf(fact.value);
            });
            if (auto& end = ends[attribute == own::to];
                isEnd && end && existing(Kind::Node, *end) == fact.value.integer)
                end.reset();
            else if (same != wanted.end())
                wanted.erase(same);
            else
                add("retract", self, attribute, wire(fact.value));
        }
        for (const auto& [attribute, value] : wanted)
            add("assert", self, attribute, wire(value));
        for (const size_t side : {0U, 1U}) {
            if (const auto& end = ends[side])
                add("assert", self, side ? own::to : own::from, Json::object({{"ref", subject(Kind::Node, *end)}}));
        }
    }

    void makeVector(const Change& vector)
    {
        const bool isOnEdge =
            m_edgesChanged.contains(vector.from) || m_before.isLive(m_before.find(Kind::Edge, vector.from));
        const Kind kind = isOnEdge && !m_nodesChanged.contains(vector.from) &&
                                  !m_before.isLive(m_before.find(Kind::Node, vector.from))
                              ? Kind::Edge
                              : Kind::Node;
        if (kind == Kind::Edge && !vector.deleted && m_edgesChanged.insert(vector.from).second &&
            !isEntityEdge(vector.from)) {
            retractFormerRef(vector.from);
            makeEntity(m_before.change(m_before.find(Kind::Edge, vector.from)));
        }
        const Json self = subject(kind, vector.from);
        const Id entity = existing(kind, vector.from);
        for (const Fact& fact : entity ? m_view.facts("e=?2 AND t=7", entity) : std::vector<Fact>()) {
            if (const std::string& attribute = m_view.ids().get(fact.attribute).name;
                typeOfAttribute(attribute) == vector.type.text())
                add("retract", self, attribute, wire(fact.value));
        }
        if (vector.deleted) {
            m_formerEnds.insert(vector.from);
            return;
        }
        Json::Array numbers;
        for (const float number : vector.content.find(keys::value()).value_or(ValueView()).toVector())
            numbers.emplace_back(double(number));
        const std::string attribute = attributeFor(KeyUse::Vector, vector.type.text(), numbers.size());
        declareOnce(attribute, {{"fgraph/nohistory", false}});
        add("assert", self, attribute, Json::object({{"vector", std::move(numbers)}}));
    }

    /// A node that only refs or vectors spoke of would vanish with them.
    void keepBareNodes()
    {
        for (const Uuid& id : m_formerEnds) {
            m_events.startGroup();
            const ElementRef node = m_before.find(Kind::Node, id);
            if (!m_nodesChanged.contains(id) && m_before.isLive(node) &&
                !m_view.select("id", "e=?2 AND t NOT IN (0,7) AND a>64", existing(Kind::Node, id)).next())
                add("assert", subject(Kind::Node, id), own::node, true);
        }
    }

    const View& m_view;
    const std::vector<Change>& m_changes;
    const Snapshot& m_before;
    EventWriter& m_events;
    ProgressSpan m_progress;
    size_t m_done = 0;
    std::optional<std::multimap<std::string, Id, std::less<>>> m_escapedAttributes; // by key
    PerKind<absl::flat_hash_map<Uuid, Id, UuidHash>> m_entities;
    absl::flat_hash_set<Uuid, UuidHash> m_nodesChanged, m_vectorOwners, m_edgesChanged, m_refsTaken;
    std::set<Uuid> m_formerEnds;
    absl::flat_hash_set<int64_t> m_retracted;
    std::set<std::string> m_declared;
    std::set<std::string> m_valueAttributes;
};

} // namespace

std::optional<Uuid> writeChanges(Database& database, const ChangeSet& changes, const Snapshot& before, Name author,
                                 Name device, ProgressSpan progress)
{
    EventWriter events(database, author, device);
    FactPlanner(View(database), changes, before, events, progress).plan();
    return events.finish();
}

} // namespace skein::fgraph
