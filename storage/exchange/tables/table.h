#pragma once

#include <QStringList>

#include <string>
#include <string_view>
#include <vector>

namespace skein {

struct RejectedRow {
    qint64 line = 0;
    QString reason;
    QStringList cells = {};
};

/// Rows of trimmed text cells, as they stand in a file. Rows may differ in length.
class Table {
public:
    size_t rowCount() const { return m_rows.size(); }
    /// Up to the last cell that is not empty.
    size_t width(size_t row) const { return m_rows[row].width; }
    /// Counting empty cells at the end.
    size_t writtenWidth(size_t row) const { return m_rows[row].writtenWidth; }
    qint64 line(size_t row) const { return m_rows[row].line; }
    /// Empty past the end of the row.
    std::string_view cell(size_t row, size_t column) const
    {
        if (column >= m_rows[row].width)
            return {};
        const size_t index = m_rows[row].firstCell + column;
        return std::string_view(m_text).substr(m_cellStarts[index], m_cellStarts[index + 1] - m_cellStarts[index]);
    }

    void addCell(std::string_view text);
    /// Closes the cells added since the last row. A row of empty cells is only counted.
    void endRow(qint64 line);
    void discardOpenRow();
    size_t openCellCount() const { return m_cellStarts.size() - 1 - m_firstOpenCell; }
    void reserveText(size_t bytes) { m_text.reserve(bytes); }

    std::vector<RejectedRow> unreadableRows;
    QStringList warnings;
    size_t blankRows = 0;
    char separator = ',';

private:
    struct Row {
        size_t firstCell;
        qint64 line;
        uint32_t width;
        uint32_t writtenWidth;
    };

    std::string m_text;
    std::vector<size_t> m_cellStarts{0};
    std::vector<Row> m_rows;
    size_t m_firstOpenCell = 0;
};

} // namespace skein
