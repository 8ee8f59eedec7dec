#include "model/import/file_match.h"

#include "model/display/display_text.h"
#include "model/import/likeness.h"
#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/provenance.h"
#include "storage/parallel.h"
#include "storage/wording.h"

namespace skein {

namespace {

using Overlap = ImportChoices::Overlap;

/// The half of an edge's id that comes from its signature, so that it is recognised however it is edited later.
uint64_t signatureHalf(uint64_t signature)
{
    return (signature & ~uint64_t(0xf000)) | 0x8000;
}

bool contradicts(const Fields& stored, const Fields& row, bool comparesProperties)
{
    const std::vector<Name> differing = row.differencesFrom(stored);
    return std::any_of(differing.begin(), differing.end(), [&](Name field) {
        const auto ours = stored[field];
        const auto theirs = row[field];
        return fields::isBuiltIn(field) ? ours != theirs
                                        : comparesProperties && ours && theirs && !areAlike(*ours, *theirs);
    });
}

class FileMatcher {
public:
    FileMatcher(const Snapshot& graph, const EarlierImports& earlier, const ImportedGraph& file,
                const ImportChoices& choices, Index updated)
        : m_graph(graph), m_earlier(earlier), m_file(file), m_choices(choices), m_updated(updated),
          m_shared(earlier.all().size()), m_resembling(m_shared.size()), m_isMatched(file.edges.size()),
          m_isTaken(graph.indexLimit(Kind::Edge))
    {
    }

    FileMatch run(Micros now)
    {
        identifyNodes();
        identifyEdges();
        const bool isSameFile = matchByIds();
        std::vector<size_t> equalRows;
        for (Index import = 0; import < m_shared.size(); ++import) {
            equalRows.push_back(pairsWith(import).size());
            m_shared[import] += equalRows.back();
        }
        chooseLikeliest(now);
        const Index likeliest = m_match.likeliest;
        if (likeliest != noIndex) {
            m_match.sharedRows = m_shared[likeliest];
            m_match.continuesLikeliest = m_choices.overlap == Overlap::Update || hasAllOf(likeliest);
        }
        if (m_match.continuesLikeliest)
            take(likeliest);
        for (Index import = 0; import < m_shared.size(); ++import) {
            if (equalRows[import] > 0 && (isSameFile || m_choices.overlap == Overlap::AddNew || hasAllOf(import)))
                take(import);
        }
        m_match.repeatedRows = likeliest == noIndex ? 0 : pairsWith(likeliest).size();
        return std::move(m_match);
    }

private:
    using Pairs = std::vector<std::pair<Index, Index>>; // a row and a stored edge
    struct EqualRows {
        Index first = noIndex;
        Index count = 0;
    };

    bool isUpdated(ElementRef element) const
    {
        return m_updated != noIndex && m_earlier.importOf(element) == m_updated;
    }

    void countShared(ElementRef element)
    {
        if (const Index import = m_earlier.importOf(element); import != noIndex)
            ++m_shared[import];
    }

    void identifyNodes()
    {
        m_match.nodeIds.resize(m_file.nodes.size());
        parallelSlices(m_file.nodes.size(), 8192, [this](size_t begin, size_t end) {
            for (size_t node = begin; node < end; ++node)
                m_match.nodeIds[node] = Uuid::forId(m_file.nodes[node].key);
        });
        for (Index node = 0; node < m_file.nodes.size() && m_graph.indexLimit(Kind::Node) > 0; ++node) {
            if (m_file.hasLocalIds)
                separateIfClashing(node);
            if (m_file.edges.empty())
                countShared(m_graph.find(Kind::Node, m_match.nodeIds[node]));
        }
    }

    void separateIfClashing(Index position)
    {
        const ImportedGraph::Node& node = m_file.nodes[position];
        const auto name = node.content.find(keys::name());
        const ElementRef stored = m_graph.find(Kind::Node, m_match.nodeIds[position]);
        if (!name || name->kind() != ValueKind::Text || name->text() == node.key)
            return;
        const auto isNamedOtherwise = [&](const Fields& fields) {
            const auto other = fields[keys::name()];
            return !other || !areAlike(*other, *name);
        };
        const std::string apart = std::string(node.key).append(" (").append(name->text()).append(")");
        if (!m_earlier.isKnown(m_graph.find(Kind::Node, apart))) {
            if (!m_earlier.isKnown(stored) || isUpdated(stored))
                return;
            const Fields last = Fields::of(m_graph, Kind::Node, m_graph.lastContent(stored));
            const Value storedName = last[keys::name()].value_or(Value::text(node.key));
            if (storedName.view().text() == node.key || !isNamedOtherwise(last) ||
                !isNamedOtherwise(m_earlier.asImported(stored)))
                return;
            m_match.clashes.push_back({toQString(node.key), displayValue(storedName, 200), displayValue(*name, 200)});
            if (m_choices.joinsClashes)
                return;
        }
        m_match.nodeIds[position] = Uuid::forId(apart);
        m_match.keysApart[Kind::Node][position] = apart;
    }

    /// An edge without a key gets an id from its content, its occurrence and the file's content. So colleagues who
    /// import the same rows make the same edges, and equal rows of different files do not collide.
    void identifyEdges()
    {
        const auto& edges = m_file.edges;
        std::vector<Uuid>& ids = m_match.edgeIds;
        ids.resize(edges.size());
        parallelSlices(edges.size(), 65536, [&](size_t begin, size_t end) {
            EdgeSignatures signatureOf;
            for (size_t row = begin; row < end; ++row) {
                const ImportedGraph::Edge& edge = edges[row];
                ids[row].high = signatureHalf(
                    signatureOf(m_match.nodeIds[edge.from], m_match.nodeIds[edge.to], edge.type, edge.content));
            }
        });
        // Keys make ids by themselves, and an empty store has nothing to pair them with.
        const bool comparesRows = !m_isTaken.empty() || std::any_of(edges.begin(), edges.end(),
                                                                    [](const auto& edge) { return edge.key.empty(); });
        uint64_t fingerprint = 0;
        m_equalRows.reserve(comparesRows ? edges.size() : 0);
        m_nextEqualRow.resize(edges.size());
        for (auto row = Index(edges.size()); comparesRows && row-- > 0;) {
            m_equalRows.prefetch(ids[row - std::min<Index>(row, 8)].high);
            EqualRows& equal = m_equalRows[ids[row].high];
            m_nextEqualRow[row] = std::exchange(equal.first, row);
            ids[row].low = equal.count++;
            fingerprint += ids[row].high;
        }
        std::vector<uint64_t> signatures(edges.size());
        parallelSlices(edges.size(), 65536, [&](size_t begin, size_t end) {
            for (size_t row = begin; row < end; ++row) {
                signatures[row] = ids[row].high;
                ids[row] = edges[row].key.empty()
                               ? Uuid{ids[row].high, Uuid::fromHash(packing::bytesOf(ids[row]), fingerprint).low}
                               : Uuid::forId(edges[row].key);
            }
        });
        for (Index row = 0; row < edges.size() && !m_isTaken.empty(); ++row) {
            if (!edges[row].key.empty())
                separateIfClashing(row, signatures[row]);
        }
    }

    void separateIfClashing(Index row, uint64_t signature)
    {
        const ImportedGraph::Edge& edge = m_file.edges[row];

        const ElementRef stored = m_graph.find(Kind::Edge, m_match.edgeIds[row]);
        if (!m_earlier.isKnown(stored))
            return;
        const Change last = m_graph.changeOf(Kind::Edge, m_graph.lastContent(stored));
        const Change wanted{Kind::Edge,  false, edge.type, {}, m_match.nodeIds[edge.from], m_match.nodeIds[edge.to], {},
                            edge.content};
        if (isSameButForProvenance(last, wanted))
            return;
        const std::string apart = std::string(edge.key) + '~' + toHex(signature).substr(0, 8);
        const bool isLocal = m_file.hasLocalIds || looksLikeLocalId(edge.key);
        if (!m_earlier.isKnown(m_graph.find(Kind::Edge, apart))) {
            if (isUpdated(stored) || !contradicts(Fields(last), Fields(wanted), isLocal) ||
                !contradicts(m_earlier.asImported(stored), Fields(wanted), isLocal))
                return;
            if (const Index import = m_earlier.importOf(stored);
                import != noIndex && last.from == wanted.from && last.to == wanted.to)
                ++m_resembling[import];
        }
        m_match.edgeIds[row] = Uuid::forId(apart);
        m_match.keysApart[Kind::Edge][row] = apart;
    }

    /// Says whether this very file has been imported before.
    bool matchByIds()
    {
        bool isSameFile = false;
        for (Index row = 0; row < m_file.edges.size() && !m_isTaken.empty(); ++row) {
            if (const ElementRef stored = m_graph.find(Kind::Edge, m_match.edgeIds[row]); m_earlier.isKnown(stored)) {
                m_isMatched[row] = m_isTaken[stored.index] = true;
                isSameFile |= m_file.edges[row].key.empty();
                countShared(stored);
            }
        }
        return isSameFile;
    }

    /// Pairs rows with equal edges of an import, among those that have no partner yet.
    Pairs pairsWith(Index import) const
    {
        const bool isUnrecorded = m_earlier.all()[import].identity.empty();
        Pairs pairs;
        std::vector<Index> unpaired;
        absl::flat_hash_map<uint64_t, Index> nextRow;
        EdgeSignatures signatures;
        for (const Index edge : m_earlier.all()[import].edges) {
            if (m_isTaken[edge])
                continue;
            const Change first = isUnrecorded ? firstChangeOf(edge) : Change{.id = m_graph.uuid({Kind::Edge, edge})};
            const auto equal = m_equalRows.find(
                isUnrecorded ? signatureHalf(signatures(first.from, first.to, first.type, first.content))
                             : first.id.high);
            if (equal == m_equalRows.end()) {
                if (isUnrecorded)
                    unpaired.push_back(edge);
                continue;
            }
            Index& row = nextRow.try_emplace(equal->first, equal->second.first).first->second;
            while (row != noIndex && m_isMatched[row])
                row = m_nextEqualRow[row];
            if (row != noIndex)
                pairs.emplace_back(std::exchange(row, m_nextEqualRow[row]), edge);
        }
        if (!unpaired.empty())
            pairOlderReadings(unpaired, pairs);
        return pairs;
    }

    Change firstChangeOf(Index edge) const
    {
        return m_graph.changeOf(Kind::Edge, firstContentOf(m_graph, {Kind::Edge, edge}));
    }

    void pairOlderReadings(std::span<const Index> edges, Pairs& pairs) const
    {
        const auto endsHash = [](const Uuid& from, const Uuid& to) {
            return hashBytes(packing::bytesOf(std::array{from, to}));
        };
        absl::flat_hash_map<uint64_t, std::vector<std::pair<Index, ContentView>>> byEnds;
        // Last first, since rows mostly come in the order of their edges and the back is cheap to remove.
        for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
            const Change first = firstChangeOf(*edge);
            byEnds[endsHash(first.from, first.to)].emplace_back(*edge, first.content);
        }
        std::vector<bool> isPaired = m_isMatched;
        for (const auto& pair : pairs)
            isPaired[pair.first] = true;
        for (Index row = 0; row < m_file.edges.size(); ++row) {
            const ImportedGraph::Edge& edge = m_file.edges[row];
            const auto entry = byEnds.find(endsHash(m_match.nodeIds[edge.from], m_match.nodeIds[edge.to]));
            if (isPaired[row] || entry == byEnds.end())
                continue;
            auto& older = entry->second;
            const auto found = std::find_if(older.rbegin(), older.rend(),
                                            [&](const auto& one) { return isOlderReadingOf(one.second, edge); });
            if (found != older.rend()) {
                pairs.emplace_back(row, found->first);
                older.erase(std::next(found).base());
            }
        }
    }

    void take(Index import)
    {
        for (const auto& [row, edge] : pairsWith(import)) {
            m_match.edgeIds[row] = m_graph.uuid({Kind::Edge, edge});
            m_isMatched[row] = m_isTaken[edge] = true;
        }
    }

    bool hasAllOf(Index position) const
    {
        const EarlierImports::Import& import = m_earlier.all()[position];
        // Several files imported together left no sign of which row came from which.
        const bool isPartOfIt = import.identity.empty() && m_shared[position] == m_file.edges.size();
        return isPartOfIt || m_shared[position] >= (m_file.edges.empty() ? import.nodes : import.edges).size();
    }

    void chooseLikeliest(Micros now)
    {
        std::tuple<size_t, bool, Micros> best{0, false, std::numeric_limits<Micros>::max()};
        for (Index position = 0; position < m_shared.size(); ++position) {
            const EarlierImports::Import& import = m_earlier.all()[position];
            const std::tuple score(m_shared[position] + m_resembling[position], import.file == m_file.fileName,
                                   import.time);
            if (import.time != now && import.edges.empty() == m_file.edges.empty() && score > best)
                std::tie(best, m_match.likeliest) = std::pair(score, position);
        }
        if (m_updated != noIndex)
            m_match.likeliest = m_updated;
    }

    const Snapshot& m_graph;
    const EarlierImports& m_earlier;
    const ImportedGraph& m_file;
    const ImportChoices& m_choices;
    Index m_updated;
    FileMatch m_match;
    std::vector<size_t> m_shared;     // by earlier import
    std::vector<size_t> m_resembling; // the same key and ends, with other values
    std::vector<bool> m_isMatched;    // by row
    std::vector<bool> m_isTaken;      // by stored edge
    absl::flat_hash_map<uint64_t, EqualRows> m_equalRows;
    std::vector<Index> m_nextEqualRow;
};

} // namespace

FileMatch FileMatch::of(const Snapshot& graph, const EarlierImports& earlier, const ImportedGraph& file,
                        const ImportChoices& choices, Micros now)
{
    FileMatch match = FileMatcher(graph, earlier, file, choices, noIndex).run(now);
    // In a newer version of the same file, an id under another name is no clash but a change.
    const bool keepsApart = !match.clashes.empty() || !match.keysApart[Kind::Edge].empty();
    if (choices.overlap == Overlap::Update && match.likeliest != noIndex && keepsApart)
        return FileMatcher(graph, earlier, file, choices, match.likeliest).run(now);
    return match;
}

} // namespace skein
