#include "storage/exchange/tables/element_sheet.h"

#include "storage/exchange/pieces.h"
#include "storage/exchange/tables/table_mapping.h"
#include "storage/json/json_writer.h"
#include "storage/wording.h"

namespace skein {

namespace {

void spellInCell(std::string& out, ValueView value)
{
    if (isSpelledAsText(value.kind())) {
        out += value.text();
    } else if (value.kind() == ValueKind::Several) {
        for (const ValueView item : value.items())
            spellInCell(out.append(out.empty() ? "" : "; "), item);
    } else if (value.kind() != ValueKind::Null) {
        json::appendValue(out, value);
    }
}

void setCell(ElementSheet::Cell& cell, ValueView value)
{
    cell.text.clear();
    spellInCell(cell.text, value);
    // A float that is not finite is spelt as an object.
    cell.kind = cell.text.starts_with('{') ? ValueKind::Text : value.kind();
}

void setCell(ElementSheet::Cell& cell, std::string_view text)
{
    cell.kind = ValueKind::Text;
    cell.text = text;
}

bool isAsciiText(std::string_view text)
{
    return std::all_of(text.begin(), text.end(), [](char c) { return uint8_t(c) < 0x80; });
}

} // namespace

ElementSheet::ElementSheet(const Snapshot& graph, Kind kind)
    : m_graph(graph), m_kind(kind), m_rowsPerPiece(elementsPerPiece(graph, kind))
{
    survey();
    addTitles();
    sortRows();
}

void ElementSheet::survey()
{
    m_nodes.resize(m_graph.indexLimit(Kind::Node));
    m_graph.forEachLive(Kind::Node, [&](const Version& node) {
        m_nodes[node.element] = {m_graph.id({Kind::Node, node.element}),
                                 node.content().find(keys::name()).value_or(ValueView())};
        const std::string& id = m_nodes[node.element].id;
        const std::string_view name = m_nodes[node.element].name.text();
        m_namesEnds |= m_kind == Kind::Edge && !name.empty() && name != id;
        m_isAscii = m_isAscii && isAsciiText(id) && isAsciiText(name);
    });
    m_graph.forEachLive(m_kind, [&](const Version& version) {
        m_rows.push_back(version.element);
        m_hasUndirected |= m_kind == Kind::Edge && version.undirected;
        version.content().forEachLabel([this](Name label) { m_isAscii = m_isAscii && isAsciiText(label.text()); });
        m_isAscii =
            m_isAscii && isAsciiText(version.type().text()) && isAsciiText(m_graph.table(m_kind).key(version.element));
        for (const auto& [key, value] : version.content()) {
            m_columnOfKey.resize(std::max<size_t>(m_columnOfKey.size(), key.number() + 1));
            m_columnOfKey[key.number()] = 1;
            m_isAscii = m_isAscii && isAsciiText(value.text());
        }
    });
}

void ElementSheet::addTitles()
{
    const bool isNode = m_kind == Kind::Node;
    QStringList titles = isNode ? QStringList{"Id", "Name", "Labels"} : QStringList{"Source", "Target", "Type", "Id"};
    const QStringList reserved = isNode ? titles : titles + QStringList{"Directed"};
    if (m_namesEnds)
        titles << titles[0] + nameTitleSuffix.toString() << titles[1] + nameTitleSuffix.toString();
    if (m_hasUndirected)
        titles << "Directed";
    for (const Name key : m_graph.propertyKeys(m_kind)) {
        if (key.number() >= m_columnOfKey.size() || m_columnOfKey[key.number()] == 0)
            continue;
        if (key == (isNode ? keys::name() : keys::directed())) {
            m_columnOfKey[key.number()] = isNode ? 1 : 0;
            continue;
        }
        const QString title = toQString(key.text());
        const bool mayMislead = reserved.contains(title, Qt::CaseInsensitive) || title.endsWith(propertyTitleSuffix) ||
                                title.endsWith(nameTitleSuffix);
        m_columnOfKey[key.number()] = size_t(titles.size());
        titles << (mayMislead ? title + propertyTitleSuffix.toString() : title);
        m_isAscii = m_isAscii && isAsciiText(key.text());
    }
    for (const QString& title : titles)
        m_titles.push_back({ValueKind::Text, title.toStdString()});
}

void ElementSheet::sortRows()
{
    std::vector<Index> nodes;
    m_graph.forEachLive(Kind::Node, [&](const Version& node) { nodes.push_back(node.element); });
    std::sort(nodes.begin(), nodes.end(), [this](Index a, Index b) { return m_nodes[a].id < m_nodes[b].id; });
    if (m_kind == Kind::Node) {
        m_rows = std::move(nodes);
        return;
    }
    std::vector<Index> rank(m_nodes.size());
    for (Index at = 0; at < nodes.size(); ++at)
        rank[nodes[at]] = at;
    std::vector<std::tuple<Index, Index, Uuid, Index>> order;
    order.reserve(m_rows.size());
    for (const Index edge : m_rows) {
        const Version& version = m_graph.version({Kind::Edge, edge});
        order.emplace_back(rank[version.from], rank[version.to], m_graph.uuid({Kind::Edge, edge}), edge);
    }
    std::sort(order.begin(), order.end());
    std::transform(order.begin(), order.end(), m_rows.begin(), [](const auto& entry) { return std::get<3>(entry); });
}

/// Rows are not in the order of memory, so each step to a later row's content is started some rows early.
void ElementSheet::fetchAhead(size_t row) const
{
    constexpr size_t step = 3;
    if (row + 3 * step >= m_rows.size())
        return;
    const ElementTable& table = m_graph.table(m_kind);
    table.live.prefetch(m_rows[row + 3 * step]);
    table.versions.prefetch(table.live[m_rows[row + 2 * step]]);
    const ElementRef soon{m_kind, m_rows[row + step]};
    prefetchAddress(&m_graph.uuid(soon));
    prefetchAddress(m_graph.content(soon).packed().data());
}

void ElementSheet::fill(size_t row, std::vector<Cell>& cells) const
{
    fetchAhead(row);
    const ElementRef element{m_kind, m_rows[row]};
    const Version& version = m_graph.version(element);
    cells.resize(m_titles.size());
    for (Cell& cell : cells)
        setCell(cell, std::string_view());
    if (m_kind == Kind::Node) {
        setCell(cells[0], m_nodes[element.index].id);
        std::string& labels = cells[2].text;
        version.content().forEachLabel(
            [&](Name label) { labels.append(labels.empty() ? "" : "; ").append(label.text()); });
    } else {
        size_t column = 0;
        for (const Index end : {version.from, version.to})
            setCell(cells[column++], m_nodes[end].id);
        setCell(cells[column++], version.type().text());
        setCell(cells[column++], m_graph.id(element));
        for (const Index end : {version.from, version.to}) {
            if (m_namesEnds)
                setCell(cells[column++], m_nodes[end].name);
        }
        if (m_hasUndirected)
            setCell(cells[column], Value::boolean(!version.undirected));
    }
    for (const auto& [key, value] : version.content()) {
        if (const size_t column = m_columnOfKey[key.number()])
            setCell(cells[column], value);
    }
}

} // namespace skein
