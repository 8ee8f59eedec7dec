#pragma once

#include "model/monitor/team_watch.h"
#include "ui/widgets/list_detail_panel.h"

namespace skein {

/// Edits that lost to concurrent ones, until somebody decides.
class ConflictsPanel : public ListDetailPanel {
    Q_OBJECT

public:
    ConflictsPanel(Document& document, const TeamWatch& team);

private:
    const Conflict& current() const { return m_conflicts->all.at(list().currentRow().value_or(0)); }
    void present(const std::shared_ptr<const Conflicts>& conflicts);
    void presentRow();
    void settle(Settling settling);
    void askForMerge();

    Document& m_document;
    std::shared_ptr<const Conflicts> m_conflicts;
    QPushButton* m_keepWinner;
    QPushButton* m_keepLoser;
    QPushButton* m_merge;
    Job m_job;
};

} // namespace skein
