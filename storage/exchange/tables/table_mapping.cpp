#include "storage/exchange/tables/table_mapping.h"

namespace skein {

std::vector<int> TableMapping::keyColumns() const
{
    std::vector<int> found;
    for (size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].role == ColumnUse::Role::NodeKey)
            found.push_back(int(column));
    }
    return found;
}

void TableMapping::makeProperty(int column)
{
    const std::vector<int> nodes = links.empty() ? keyColumns() : std::vector<int>();
    ColumnUse& use = columns[column];
    use.role = !links.empty()  ? ColumnUse::Role::EdgeProperty
               : nodes.empty() ? ColumnUse::Role::LeftOut
                               : ColumnUse::Role::NodeProperty;
    use.owner = use.role == ColumnUse::Role::NodeProperty ? nodes.front() : ColumnUse::everyLink;
}

void TableMapping::setRole(int column, ColumnUse::Role role, int owner)
{
    const bool wasUsed = isUsed();
    columns[column].role = role;
    columns[column].owner = owner;
    for (int link = int(links.size()); link-- > 0;) {
        if (role != ColumnUse::Role::NodeKey && (links[link].from == column || links[link].to == column))
            removeLink(link);
    }
    for (int other = 0; other < int(columns.size()); ++other) {
        const ColumnUse& use = columns[other];
        const bool lostItsNode = use.describesNode() && columns[use.owner].role != ColumnUse::Role::NodeKey;
        const bool isReplaced = other != column && role > ColumnUse::Role::NodeKey && !use.isProperty() &&
                                use.role == role && use.owner == owner;
        if (lostItsNode || isReplaced || (use.describesEdge() && links.empty()) || (!wasUsed && other != column))
            makeProperty(other);
    }
}

void TableMapping::addLink(const LinkRule& link)
{
    links.push_back(link);
    for (const int end : {link.from, link.to})
        setRole(end, ColumnUse::Role::NodeKey);
}

void TableMapping::removeLink(int link)
{
    links.erase(links.begin() + link);
    for (int column = 0; column < int(columns.size()); ++column) {
        ColumnUse& use = columns[column];
        if (use.describesEdge() && (use.owner == link || links.empty()))
            makeProperty(column);
        else if (use.describesEdge() && use.owner > link)
            --use.owner;
    }
}

void TableMapping::moveEnd(int link, int LinkRule::* end, int column)
{
    LinkRule& rule = links[link];
    const int former = rule.*end;
    if (column != former && (column == rule.from || column == rule.to))
        std::swap(rule.from, rule.to);
    rule.*end = column;
    setRole(column, ColumnUse::Role::NodeKey);
    if (std::none_of(links.begin(), links.end(),
                     [&](const LinkRule& one) { return one.from == former || one.to == former; }) &&
        std::none_of(columns.begin(), columns.end(),
                     [&](const ColumnUse& use) { return use.describesNode() && use.owner == former; }))
        setRole(former, ColumnUse::Role::EdgeProperty);
}

} // namespace skein
