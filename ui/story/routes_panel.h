#pragma once

#include "model/document.h"
#include "model/story/checking/routes.h"
#include "ui/widgets/list_detail_panel.h"

class QComboBox;

namespace skein {

/// Lists the routes into the selected passage or to the endings, and what all of them must pass.
class RoutesPanel : public ListDetailPanel {
    Q_OBJECT

public:
    explicit RoutesPanel(Document& document);

    /// Turns to the selected passage, if there is one.
    void followSelection();

private:
    struct Found;

    void aimAt(Index target);
    void find();
    void present(std::shared_ptr<const Found> found);
    void presentRow(bool lightsMap);
    void light(const Selection& selection);

    Document& m_document;
    Index m_target = noIndex; // noIndex for any ending
    size_t m_most = 0;
    bool m_isLighting = false;
    bool m_isNewTarget = true;
    std::shared_ptr<const Found> m_found;
    QComboBox* m_targets;
    QPushButton* m_more;
    QPushButton* m_lightAll;
    Job m_job;
    Job m_rowJob;
};

} // namespace skein
