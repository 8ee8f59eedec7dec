#pragma once

#include "model/analysis/measures.h"
#include "model/document.h"
#include "ui/dock_set.h"
#include "ui/widgets/dock_panel.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QTreeWidget;

namespace skein {

/// Explains one measure, lists its top nodes or its groups, and puts it to use.
class AnalysisPanel : public DockPanel {
    Q_OBJECT

public:
    AnalysisPanel(Document& document, DockSet& docks);

private:
    struct Row {
        QString title;
        QString value;
        Selection nodes;
    };
    using Listing = std::pair<std::vector<Row>, size_t>; // with the number of sampled sources

    static Result<Listing> list(const Snapshot& graph, const MeasureKind& kind, ProgressSpan progress);
    const MeasureKind& chosen() const;
    void refresh();
    void present(Listing listing);
    void askToWrite();

    Document& m_document;
    QComboBox* m_choice;
    QLabel* m_meaning;
    QCheckBox* m_colours;
    QCheckBox* m_sizes;
    QPushButton* m_write;
    QTreeWidget* m_list;
    std::vector<Row> m_rows;
    Job m_job;
};

} // namespace skein
