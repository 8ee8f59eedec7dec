#pragma once

#include "model/document.h"
#include "model/table/totals.h"
#include "ui/widgets/dock_panel.h"
#include "ui/widgets/text_table.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace skein {

/// Counts and sums what is shown, in groups.
class TotalsPanel : public DockPanel {
    Q_OBJECT

public:
    explicit TotalsPanel(Document& document);

private:
    Kind kind() const;
    void offerColumns();
    void refresh();

    Document& m_document;
    QComboBox* m_kind;
    QComboBox* m_grouping;
    QComboBox* m_summed;
    QCheckBox* m_onCanvas;
    QLabel* m_total;
    TextTable* m_table;
    std::vector<TableColumn> m_columns;
    std::shared_ptr<const Totals> m_totals;
    Kind m_kindOfTotals = Kind::Edge;
    Job m_job;
};

} // namespace skein
