#pragma once

#include "model/document.h"
#include "model/table/table_rows.h"

#include <QAbstractTableModel>

namespace skein {

/// The nodes or the edges of a Document. Rows are listed and sorted in the background; cells are read from
/// the snapshot as they are painted.
class ElementTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int selectedRole = Qt::UserRole;

    ElementTableModel(Document& document, Kind kind, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    void sort(int column, Qt::SortOrder order) override;

    Kind kind() const { return m_kind; }
    const std::shared_ptr<const TableRows>& rows() const { return m_rows; }
    const std::vector<TableColumn>& columns() const { return m_columns; }
    const std::optional<SortOrder>& order() const { return m_order; }
    ElementRef elementAt(int row) const { return {m_kind, m_rows->elements[size_t(row)]}; }
    /// -1 if it has no row.
    int rowOf(Index element) const;

    /// A paused model keeps its rows where they are: while hidden, or while a cell is being edited.
    void setPaused(bool paused);

signals:
    /// The rows are those of the present graph and order.
    void upToDate();

private:
    void refresh();

    Document& m_document;
    Kind m_kind;
    std::vector<TableColumn> m_columns;
    std::shared_ptr<const TableRows> m_rows = std::make_shared<TableRows>();
    std::optional<SortOrder> m_order;
    bool m_paused = false;
    bool m_stale = false;
    Job m_job;
};

} // namespace skein
