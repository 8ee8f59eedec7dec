#pragma once

#include "model/story/writing/cast.h"
#include "ui/widgets/dock_panel.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/lazy_list.h"

namespace skein {

/// The characters, places and items of the story, and the passages that each is in.
class CastPanel : public DockPanel {
    Q_OBJECT

public:
    explicit CastPanel(Document& document);

private:
    void askToAdd(CastRole role);
    void refresh();
    void present(std::vector<CastMember> cast);
    void presentButtons();
    const CastMember* current() const;
    /// The selected nodes, if they start with a passage; else none.
    Selection scenes() const;
    bool isInAll(const CastMember& member) const;
    void offerMentions();

    Document& m_document;
    std::shared_ptr<const std::vector<CastMember>> m_cast = std::make_shared<std::vector<CastMember>>();
    LazyList* m_list;
    QWidget* m_buttons;
    QPushButton* m_tie;
    QPushButton* m_mentions;
    QPushButton* m_scenes;
    QPushButton* m_select;
    EmptyState* m_emptyState;
    Job m_job;
    Job m_mentionsJob;
};

} // namespace skein
