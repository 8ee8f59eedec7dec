#pragma once

#include "model/document.h"
#include "model/story/checking/checks.h"
#include "ui/widgets/list_detail_panel.h"

namespace skein {

/// What is wrong with the story, kept up to date as it is written.
class ChecksPanel : public ListDetailPanel {
    Q_OBJECT

public:
    explicit ChecksPanel(Document& document);

signals:
    void placeChosen(const skein::Story& story, skein::Index passage, skein::TextSpan span);
    void presented(const skein::StoryChecks& checks);

private:
    void refresh();
    void present(std::shared_ptr<const StoryChecks> checks);
    const StoryFinding* current() const;
    void presentDetail();
    void goToCurrent();
    void mendCurrent();

    Document& m_document;
    std::shared_ptr<const StoryChecks> m_checks;
    QPushButton* m_mend;
    Job m_job;
};

} // namespace skein
