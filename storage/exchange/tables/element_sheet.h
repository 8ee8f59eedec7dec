#pragma once

#include "storage/graph/snapshot.h"

namespace skein {

/// A graph's live nodes or edges as rows of cells, under titles that the import knows again.
/// The order of the rows depends only on the graph, which must outlive this.
class ElementSheet {
public:
    struct Cell {
        ValueKind kind = ValueKind::Null;
        std::string text;
    };

    ElementSheet(const Snapshot& graph, Kind kind);

    const std::vector<Cell>& titles() const { return m_titles; }
    size_t rowCount() const { return m_rows.size(); }
    /// Makes `cells` that row, reusing their memory.
    void fill(size_t row, std::vector<Cell>& cells) const;
    bool isAscii() const { return m_isAscii; }

private:
    void survey();
    void addTitles();
    void sortRows();

    const Snapshot& m_graph;
    Kind m_kind;
    std::vector<Index> m_rows;
    std::vector<Cell> m_titles;
    std::vector<size_t> m_columnOfKey; // by Name::number(); 0 for none
    std::vector<std::string> m_nodeIds;
    bool m_namesEnds = false;
    bool m_hasUndirected = false;
    bool m_isAscii = true;
};

} // namespace skein
