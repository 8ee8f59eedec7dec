#pragma once

#include "model/document.h"
#include "ui/widgets/list_detail_panel.h"

#include <QProgressBar>

namespace skein {

/// Checks the store, explains each finding, and repairs what it can.
class DoctorPanel : public ListDetailPanel {
    Q_OBJECT

public:
    explicit DoctorPanel(Document& document);
    void check();

private:
    const Notice* current() const;
    void forget();
    void startWaiting(const QString& activity);
    void present(const Result<std::vector<Notice>>& findings);
    void presentRow();
    void updateButtons();
    void showCurrent();
    void askToRepair();
    void repair();

    Document& m_document;
    std::optional<std::vector<Notice>> m_findings;
    std::vector<const Notice*> m_rows; // null for a heading
    QProgressBar* m_progress;
    QPushButton* m_show;
    QPushButton* m_repair;
    QPushButton* m_save;
    QPushButton* m_again;
    QTimer m_ticker;
    Job m_job;
    Job m_saveJob;
};

} // namespace skein
