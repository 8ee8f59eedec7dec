#include "model/import/earlier_imports.h"

#include "model/duplicates/merging.h"
#include "storage/exchange/provenance.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

namespace {

constexpr std::string_view updateMarkPrefix = "import-update/";

std::set<Stamp> stampsOfUpdates(const Snapshot& graph)
{
    std::set<Stamp> stamps;
    const ElementTable& properties = graph.table(Kind::Property);
    for (size_t version = 0; version < properties.versions.size(); ++version) {
        if (properties.key(properties.versions[version].element).starts_with(updateMarkPrefix))
            stamps.insert(graph.stamp(properties.versions[version]));
    }
    return stamps;
}

/// Groups elements by the import of one file that wrote them, else by the transaction that made them.
class WriteBatches {
public:
    struct Batch {
        Provenance provenance;
        bool hasLiveElement = false;
        Index import = noIndex;
    };

    explicit WriteBatches(const Snapshot& graph) : m_graph(graph) {}

    /// The element must have had content.
    Index batchOf(ElementRef element)
    {
        const Column<Version>& versions = m_graph.table(element.kind).versions;
        const Version& last = versions[m_graph.lastContent(element)];
        const auto provenance = Provenance::of(last.content());
        const bool isLive = m_graph.isLive(element);
        const Index batch =
            note(provenance, provenance ? 0 : versions[firstContentOf(m_graph, element)].origin, isLive);
        // An element that a later import has changed still speaks for the one that made it.
        if (isLive && provenance && last.arrivedAfter != noIndex) {
            for (const Index version : m_graph.versionsOf(element)) {
                if (versions[version].deleted)
                    continue;
                if (const auto older = Provenance::of(versions[version].content());
                    !older || older->time < provenance->time)
                    note(older, older ? 0 : versions[version].origin, true);
            }
        }
        return batch;
    }

    std::vector<Batch> all;

private:
    using Key = std::tuple<std::string_view, std::string_view, Index>;

    Index note(const std::optional<Provenance>& found, Index origin, bool isLive)
    {
        const Provenance provenance = found.value_or(Provenance());
        // Neighbours are nearly always of one batch.
        if (const Key key(provenance.file, provenance.time, origin); all.empty() || key != m_recent.first) {
            const auto [entry, isNew] = m_positions.try_emplace(key, Index(all.size()));
            if (isNew)
                all.push_back({provenance});
            m_recent = *entry;
        }
        all[m_recent.second].hasLiveElement |= isLive;
        return m_recent.second;
    }

    const Snapshot& m_graph;
    absl::flat_hash_map<Key, Index> m_positions;
    std::pair<Key, Index> m_recent;
};

/// Edge lists imported before sources were recorded left edges of one type, with ids made from a hash.
bool isFromUnrecordedImport(const Snapshot& graph, ElementRef element)
{
    static const Name type("LINKS_TO");
    return element.kind == Kind::Edge && (graph.uuid(element).high >> 12 & 15) == 8 &&
           graph.table(Kind::Edge).versions[firstContentOf(graph, element)].type() == type;
}

} // namespace

Index firstContentOf(const Snapshot& graph, ElementRef element)
{
    const ElementTable& table = graph.table(element.kind);
    if (const Index last = table.lastArrived[element.index]; table.versions[last].arrivedAfter == noIndex)
        return last;
    const std::vector<Index> versions = graph.versionsOf(element);
    const auto first =
        std::find_if(versions.begin(), versions.end(), [&](Index version) { return !table.versions[version].deleted; });
    return first == versions.end() ? noIndex : *first;
}

void EarlierImports::follow(const Snapshot& later)
{
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        const Column<Version>& versions = later.table(kind).versions;
        for (size_t version = m_versionsRead[kind]; version < versions.size(); ++version) {
            if (versions[version].element < m_importOf[kind].size()) {
                *this = EarlierImports(later);
                return;
            }
        }
    }
    m_graph = &later;
    readNewElements();
}

void EarlierImports::readNewElements()
{
    const Snapshot& graph = *m_graph;
    WriteBatches batches(graph);
    PerKind<std::vector<Index>> batchOf;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        m_versionsRead[kind] = graph.table(kind).versions.size();
        for (auto index = Index(m_importOf[kind].size()); index < graph.indexLimit(kind); ++index)
            batchOf[kind].push_back(graph.lastContent({kind, index}) == noIndex ? noIndex
                                                                                : batches.batchOf({kind, index}));
    }

    const auto importFor = [&](const Provenance& provenance, Micros written) {
        const std::string identity = provenance.time.empty() ? std::string() : provenance.identity();
        const Index next = Index(m_imports.size());
        const Index import = identity.empty() ? next : m_byIdentity.try_emplace(identity, next).first->second;
        if (import == next)
            m_imports.push_back({identity, {}});
        if (const Micros time = parseTimestamp(provenance.time).value_or(written); time >= m_imports[import].time)
            std::tie(m_imports[import].file, m_imports[import].time) = std::pair(toQString(provenance.file), time);
        return import;
    };
    const std::set<Stamp> updates = stampsOfUpdates(graph);
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        const auto first = Index(m_importOf[kind].size());
        m_importOf[kind].resize(graph.indexLimit(kind), noIndex);
        m_isKnown[kind].resize(graph.indexLimit(kind));
        for (Index index = first; index < graph.indexLimit(kind); ++index) {
            if (batchOf[kind][index - first] == noIndex)
                continue;
            WriteBatches::Batch& batch = batches.all[batchOf[kind][index - first]];
            const Version& winner = graph.table(kind).versions[graph.winner({kind, index})];
            if (winner.deleted && (!batch.hasLiveElement || updates.contains(graph.stamp(winner))))
                continue;
            m_isKnown[kind][index] = true;
            if (batch.provenance.time.empty() && !isFromUnrecordedImport(graph, {kind, index}))
                continue;
            if (batch.import == noIndex)
                batch.import = importFor(batch.provenance, winner.time);
            m_importOf[kind][index] = batch.import;
            (kind == Kind::Node ? m_imports[batch.import].nodes : m_imports[batch.import].edges).push_back(index);
        }
    }
}

Fields EarlierImports::asImported(ElementRef element) const
{
    if (const Index import = importOf(element); import != noIndex && m_imports[import].identity.empty())
        return Fields::of(*m_graph, element.kind, firstContentOf(*m_graph, element));
    Fields imported{Change()};
    Change previous;
    for (const Index version : m_graph->versionsOf(element)) {
        const Change change = m_graph->changeOf(element.kind, version);
        if (change.deleted)
            continue;
        // Only imports write provenance; a user's edit carries it along.
        if (Provenance::of(change.content) != Provenance::of(previous.content)) {
            const Fields after(change);
            for (const Name field : after.differencesFrom(Fields(previous)))
                imported.set(field, after[field]);
        }
        previous = change;
    }
    return imported;
}

bool EarlierImports::wasEdited(ElementRef element) const
{
    return m_graph->version(element).arrivedAfter != noIndex && asImported(element) != Fields(m_graph->change(element));
}

Index EarlierImports::survivorOf(Index node) const
{
    if (const ElementRef heir = liveHeirOf(*m_graph, m_graph->uuid({Kind::Node, node})))
        return heir.index;
    std::set<Index> heirs;
    m_graph->adjacency().forEachVersion(node, [&](Index version) {
        const Version& was = m_graph->table(Kind::Edge).versions[version];
        if (!m_graph->isLive({Kind::Edge, was.element}))
            return;
        const Version& is = m_graph->version({Kind::Edge, was.element});
        if (is.from == was.from || is.to == was.to || was.from == was.to)
            heirs.insert(was.from == node ? is.from : is.to);
    });
    return heirs.size() == 1 ? *heirs.begin() : noIndex;
}

void EarlierImports::markAsUpdate(ChangeSet& changes, std::string_view time)
{
    changes.add(Change{.kind = Kind::Property}.named(std::string(updateMarkPrefix).append(time)));
}

} // namespace skein
