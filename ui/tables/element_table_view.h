#pragma once

#include "model/editing/table_clip.h"
#include "model/table/element_table_model.h"

#include <QElapsedTimer>
#include <QTableView>

namespace skein {

/// A sortable table of nodes or edges that shares the document's selection.
class ElementTableView : public QTableView {
    Q_OBJECT

public:
    ElementTableView(Document& document, Kind kind, QWidget* parent = nullptr);
    ElementTableModel& elements() const { return *m_model; }

    /// The cells from the current one on, for so many rows.
    PasteTarget pasteTarget(size_t rowCount) const;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void followSelection(bool scrolls);
    void restoreAfterReset();
    void fitColumns();
    std::pair<Selection, Name> fieldAt(const QModelIndex& index) const;

    Document& m_document;
    ElementTableModel* m_model;
    bool m_isSyncing = false;
    Selection m_ownSelection;
    std::vector<TableColumn> m_fittedColumns;
    std::vector<int> m_widths;
    QPoint m_scrolled;
    int m_currentColumn = 0;
    QElapsedTimer m_sinceSort;
    Job m_selectionJob;
};

} // namespace skein
