#include "storage/exchange/graphs/collector.h"

#include "storage/io/file_system.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>
#include <cmath>

namespace skein {

GraphCollector::GraphCollector(const QString& path, std::string_view format, bool hasLocalIds)
{
    m_graph.fileName = fileNameOf(path);
    m_graph.hasLocalIds = hasLocalIds;
    m_extras->format = format;
}

Index GraphCollector::nodeFor(std::string_view key, qint64 line)
{
    const Index node = m_nodeKeys.add(Uuid::fromHash(key, 0));
    if (node == m_graph.nodes.size()) {
        m_graph.nodes.push_back({m_graph.bytes.keep(key), {}, line});
        m_isDescribed.push_back(false);
    }
    return node;
}

std::string_view GraphCollector::nameOf(Index node) const
{
    const ValueView name = firstOf(m_graph.nodes[node].content.find(keys::name()).value_or(ValueView()));
    return isSpelledAsText(name.kind()) ? name.text() : m_graph.nodes[node].key;
}

Index GraphCollector::addNode(std::string_view key, const Content& content, const Look& look, qint64 line)
{
    if (key.empty()) {
        reject(line, QObject::tr("The node has no id."));
        return noIndex;
    }
    const Index node = nodeFor(key, line);
    if (m_isDescribed[node]) {
        reject(
            line,
            QObject::tr("The node on line %1 has the id %2 already.").arg(m_graph.nodes[node].line).arg(inQuotes(key)));
        return noIndex;
    }
    ++m_graph.rows;
    m_isDescribed[node] = true;
    m_graph.nodes[node].content = ContentView(m_graph.bytes.keep(content.packed()));
    m_graph.nodes[node].line = line;
    keepLook({Kind::Node, node}, look);
    return node;
}

void GraphCollector::addEdge(const Edge& edge, Content& content, Look& look, qint64 line)
{
    if (edge.from.empty() || edge.to.empty()) {
        reject(line,
               edge.from.empty() ? QObject::tr("The edge has no source.") : QObject::tr("The edge has no target."));
        return;
    }
    ++m_graph.rows;
    const auto position = Index(m_graph.edges.size());
    Index from = nodeFor(edge.from, line);
    Index to = nodeFor(edge.to, line);
    if (edge.arrowAtStart == edge.arrowAtEnd)
        content.set(keys::directed(), Value::boolean(false));
    if (edge.arrowAtStart && edge.arrowAtEnd)
        look.hints.set(keys::bothArrows(), Value::boolean(true));
    else if (edge.arrowAtStart)
        std::swap(from, to);
    m_graph.edges.push_back({from, to, edge.type.isEmpty() ? plainEdgeType() : edge.type,
                             ContentView(m_graph.bytes.keep(content.packed())), line, m_graph.bytes.keep(edge.key)});
    keepLook({Kind::Edge, position}, look);
}

/// Done for many edges at once, which lets the look-ups overlap.
void GraphCollector::indexEdgeKeys()
{
    constexpr size_t batchSize = 32;
    std::vector<Uuid> hashes;
    while (m_indexedEdges < m_graph.edges.size()) {
        hashes.clear();
        for (size_t at = m_indexedEdges; at < std::min<size_t>(m_indexedEdges + batchSize, m_graph.edges.size()); ++at)
            m_edgeKeys.prefetch(hashes.emplace_back(Uuid::fromHash(m_graph.edges[at].key, 0)));
        for (const Uuid& hash : hashes) {
            ImportedGraph::Edge& edge = m_graph.edges[m_indexedEdges];
            if (!edge.key.empty() && m_edgeKeys.add(hash) < m_keyedEdges.size()) {
                warn(QT_TRANSLATE_NOOP("QObject", "The edge on line %3 repeats the id %2. It was kept under a new id."),
                     QT_TRANSLATE_NOOP("QObject",
                                       "%1 edges repeat an id, the first %2 on line %3. They were kept under new ids."),
                     edge.key, edge.line);
                edge.key = {};
            } else if (!edge.key.empty()) {
                m_keyedEdges.push_back(m_indexedEdges);
            }
            ++m_indexedEdges;
        }
    }
}

void GraphCollector::addVector(std::string_view owner, Name property, ValueView vector, qint64 line)
{
    indexEdgeKeys();
    const Uuid hash = Uuid::fromHash(owner, 0);
    ElementRef element{Kind::Node, m_nodeKeys.find(hash)};
    if (const Index keyed = element ? noIndex : m_edgeKeys.find(hash); keyed != noIndex)
        element = {Kind::Edge, m_keyedEdges[keyed]};
    if (!element) {
        reject(line, QObject::tr("The vector belongs to %1, which is no node or edge before it.").arg(inQuotes(owner)));
        return;
    }
    ++m_graph.rows;
    m_extras->vectors.push_back(
        {element, ContentView(m_extras->bytes.keep(Content().set(keys::value(), vector).packed())), property});
}

size_t GraphCollector::addGroup(Group group)
{
    m_extras->groups.push_back(std::move(group));
    return m_extras->groups.size() - 1;
}

void GraphCollector::keepLook(ElementRef owner, const Look& look)
{
    if (!look.isEmpty())
        m_extras->looks.push_back({owner, ContentView(m_extras->bytes.keep(look.content().packed()))});
}

void GraphCollector::reject(qint64 line, const QString& reason)
{
    ++m_graph.rows;
    m_graph.rejected.push_back({.line = line, .reason = reason});
}

void GraphCollector::warn(const char* one, const char* many, std::string_view subject, qint64 line)
{
    for (Warning& earlier : m_warnings) {
        if (std::string_view(earlier.one) == one) {
            ++earlier.count;
            return;
        }
    }
    m_warnings.push_back({one, many, inQuotes(subject), line, 1});
}

void GraphCollector::warnOfUndeclared(std::string_view attribute, qint64 line)
{
    warn(QT_TRANSLATE_NOOP("QObject", "The attribute %2 on line %3 is not declared. It was kept as text."),
         QT_TRANSLATE_NOOP("QObject",
                           "%1 attributes are not declared, the first %2 on line %3. They were kept as text."),
         attribute, line);
}

void GraphCollector::settleMissingNodes()
{
    absl::flat_hash_map<std::string_view, Group*> groups;
    for (Group& one : m_extras->groups)
        groups.emplace(one.saved.key, &one);
    for (Index position = 0; position < m_graph.nodes.size(); ++position) {
        ImportedGraph::Node& node = m_graph.nodes[position];
        if (m_isDescribed[position])
            continue;
        const auto found = groups.find(node.key);
        if (found == groups.end()) {
            warn(QT_TRANSLATE_NOOP(
                     "QObject",
                     "An edge on line %3 leads to %2, which the file does not describe. It became a bare node."),
                 QT_TRANSLATE_NOOP(
                     "QObject", "Edges lead to %1 nodes that the file does not describe, the first %2 on line %3. They "
                                "became bare nodes."),
                 node.key, node.line);
            continue;
        }
        Group& target = *found->second;
        warn(QT_TRANSLATE_NOOP("QObject",
                               "An edge on line %3 ends at the group %2. A node in the group now stands for it."),
             QT_TRANSLATE_NOOP("QObject",
                               "Edges end at %1 groups, the first %2 on line %3. A node in each now stands for it."),
             target.saved.name, node.line);
        node.content =
            ContentView(m_graph.bytes.keep(Content().set(keys::name(), Value::text(target.saved.name)).packed()));
        target.members.push_back(position);
        if (const Look& box = target.saved.look; box.centre && box.size)
            keepLook({Kind::Node, position}, {Spot{box.centre->x, box.centre->y - box.size->y / 2}});
    }
}

// Programs that lay out within a unit square would give one heap.
void GraphCollector::spreadCrowdedPositions()
{
    constexpr double leastGap = 12;
    constexpr double usualGap = 90;
    Spot low{HUGE_VAL, HUGE_VAL};
    Spot high{-HUGE_VAL, -HUGE_VAL};
    double count = 0;
    for (const Extras::Owned& look : m_extras->looks) {
        if (const auto at = positionIn(look.content)) {
            low = {std::min(low.x, at->x), std::min(low.y, at->y)};
            high = {std::max(high.x, at->x), std::max(high.y, at->y)};
            ++count;
        }
    }
    if (const double gap = count < 2 ? leastGap : std::max(high.x - low.x, high.y - low.y) / std::sqrt(count);
        gap < leastGap)
        m_extras->spread = gap > 0 ? std::exp2(std::round(std::log2(usualGap / gap))) : 0;
}

ImportedGraph GraphCollector::finish()
{
    m_edgeKeys.reserve(
        size_t(std::ranges::count_if(m_graph.edges, [](const auto& edge) { return !edge.key.empty(); })));
    indexEdgeKeys();
    settleMissingNodes();
    spreadCrowdedPositions();
    for (const Warning& warning : m_warnings) {
        m_graph.warnings << counted(warning.count, QObject::tr(warning.one), QObject::tr(warning.many))
                                .arg(warning.subject, QString::number(warning.line));
    }
    m_graph.addExtras = [extras = m_extras](const ImportedGraph::Ids& ids, ChangeSet& changes) {
        extras->addTo(changes, ids);
    };
    return std::move(m_graph);
}

void GraphCollector::Extras::addTo(ChangeSet& changes, const ImportedGraph::Ids& ids) const
{
    const auto idOf = [&](ElementRef owner) { return (owner.kind == Kind::Node ? ids.nodes : ids.edges)[owner.index]; };
    for (const Owned& kept : looks) {
        Look look = Look::from(kept.content);
        // Positions that are all the same say nothing.
        if (look.centre)
            look.centre = spread > 0 ? Spot::of(look.centre->x * spread, look.centre->y * spread) : std::nullopt;
        addViewPart(changes, ViewPart::Look, idOf(kept.owner), look);
    }
    for (const Owned& kept : vectors) {
        Change vector = Change::vectorOf(idOf(kept.owner), kept.property);
        vector.content = kept.content;
        changes.add(vector);
    }
    // The same file gives the same groups again, while another file's "n1" is another group.
    const auto groupId = [&](size_t position) {
        const NodeGroup& saved = groups[position].saved;
        return Uuid::parseCanonical(saved.key).value_or(
            Uuid::fromHash(saved.key.empty() ? saved.name : saved.key, ids.nodes.empty() ? 0 : ids.nodes[0].low));
    };
    for (size_t position = 0; position < groups.size(); ++position) {
        NodeGroup saved = groups[position].saved;
        saved.id = groupId(position);
        if (const auto parent = groups[position].parent)
            saved.parent = groupId(*parent);
        for (const Index member : groups[position].members)
            saved.members.push_back(ids.nodes[member]);
        saved.addTo(changes);
    }
    if (!fileFields.properties.empty())
        changes.add(Change{.kind = Kind::Property}.named(std::string(fileFieldsPrefix) + format), fileFields);
}

} // namespace skein
