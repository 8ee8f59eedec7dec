#pragma once

#include "storage/exchange/tables/column_type.h"
#include "storage/exchange/tables/table_file.h"
#include "storage/graph/content.h"
#include "storage/wording.h"

namespace skein {

/// What becomes of one column.
struct ColumnUse {
    enum class Role {
        LeftOut,
        NodeKey,
        NodeName,
        NodeLabels,
        NodeProperty,
        EdgeKey,
        EdgeType,
        EdgeDirection,
        EdgeProperty
    };
    static constexpr int everyLink = -1;

    QString name;
    Role role = Role::LeftOut;
    int owner = everyLink; // the position of the node's key column, or of the link
    QString label = {};    // for all the nodes of a key column
    ColumnFormat format = {};

    bool describesNode() const { return role > Role::NodeKey && role <= Role::NodeProperty; }
    bool describesEdge() const { return role >= Role::EdgeKey; }
    bool isProperty() const { return role == Role::NodeProperty || role == Role::EdgeProperty; }
};

/// An edge that each row makes between two of its key columns.
struct LinkRule {
    int from = 0;
    int to = 1;
    QString type = toQString(plainEdgeType().text()); // unless a column gives one
    bool isDirected = true;
};

/// How the rows of one table become nodes and edges.
struct TableMapping {
    QString sheet;
    std::optional<bool> hasHeader; // as the table suggests if empty
    std::vector<ColumnUse> columns;
    std::vector<LinkRule> links;

    std::vector<int> keyColumns() const;
    /// A sheet without a key column is not imported.
    bool isUsed() const { return !keyColumns().empty(); }
    /// Makes the column a property of the edges, else of the first node.
    void makeProperty(int column);
    /// These keep the other columns and the links in step.
    void setRole(int column, ColumnUse::Role role, int owner = ColumnUse::everyLink);
    void addLink(const LinkRule& link);
    void removeLink(int link);
    /// Choosing the link's other end reverses it. A node that is left without a use becomes a property.
    void moveEnd(int link, int LinkRule::* end, int column);
};

/// Added to the title of a property that would otherwise be taken for one of a table's own columns.
constexpr QStringView propertyTitleSuffix = u" (property)";
/// Added to the title of an end's column for the column that gives the node's name.
constexpr QStringView nameTitleSuffix = u" (name)";
/// Added to a column's name for the property that keeps the currency of its amounts.
constexpr std::string_view currencyKeySuffix = " currency";

} // namespace skein
