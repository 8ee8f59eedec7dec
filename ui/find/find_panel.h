#pragma once

#include "model/document.h"
#include "model/find/findings.h"
#include "ui/find/find_form.h"
#include "ui/widgets/dock_panel.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/lazy_list.h"

namespace skein {

/// Filters, neighbourhoods and paths, listed and lit on the canvas.
class FindPanel : public DockPanel {
    Q_OBJECT

public:
    explicit FindPanel(Document& document);

private:
    void followSelection();
    void offerChoices();
    void find();
    void present(Findings findings);
    void showMessage(const QString& title, const QString& advice);
    void reveal(size_t begin, size_t end);

    Document& m_document;
    FindForm* m_form;
    QLabel* m_summary;
    QToolButton* m_selectAll;
    LazyList* m_list;
    EmptyState* m_message;
    std::vector<Index> m_ends; // the nodes that the user last selected, in that order
    Selection m_revealed;
    Findings m_findings;
    QTimer m_patience;
    Job m_job;
    Job m_choicesJob;
    Job m_revealJob;
};

} // namespace skein
