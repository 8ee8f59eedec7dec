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
    size_t rowsPerPiece() const { return m_rowsPerPiece; }
    /// Makes `cells` that row, reusing their memory.
    void fill(size_t row, std::vector<Cell>& cells) const;
    bool isAscii() const { return m_isAscii; }

private:
    struct NodeCells {
        std::string id;
        ValueView name;
    };

    void survey();
    void addTitles();
    void sortRows();
    void fetchAhead(size_t row) const;

    const Snapshot& m_graph;
    Kind m_kind;
    size_t m_rowsPerPiece;
    std::vector<Index> m_rows;
    std::vector<Cell> m_titles;
    std::vector<size_t> m_columnOfKey; // by Name::number(); 0 for none
    std::vector<NodeCells> m_nodes;
    bool m_namesEnds = false;
    bool m_hasUndirected = false;
    bool m_isAscii = true;
};

} // namespace skein
