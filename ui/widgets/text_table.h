#pragma once

#include <QTableView>
#include <functional>

namespace skein {

/// A read-only table of any length, whose cells are spelt when they come into view.
class TextTable : public QTableView {
    Q_OBJECT

public:
    using CellText = std::function<QString(size_t row, int column)>;

    TextTable(const char* name, const QString& accessibleName);

    /// The last `numberColumns` are set right.
    void present(const QStringList& titles, size_t rows, CellText text, int numberColumns = 0);

signals:
    void rowChosen(size_t row);

private:
    class Cells;
    Cells* m_cells;
};

} // namespace skein
