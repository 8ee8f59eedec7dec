#pragma once

#include "model/monitor/team_watch.h"
#include "model/story/story_diff.h"
#include "ui/widgets/list_detail_panel.h"

class QComboBox;

namespace skein {

/// Chooses two moments or stores, and lists what differs between them.
class DiffPanel : public ListDetailPanel {
    Q_OBJECT

public:
    DiffPanel(Document& document, const TeamWatch& team);
    void compareWithStore(const QString& path);

private:
    void listChoices();
    void fillChoices();
    void choose(QComboBox& box);
    void present();
    void presentStory(StoryDiffPtr story);
    void presentRow();
    /// None for a heading.
    ElementRef currentElement() const;
    void followSelection();
    void revertCurrent();
    void saveReport();

    Document& m_document;
    const TeamWatch& m_team;
    DiffPtr m_diff;
    StoryDiffPtr m_story; // what is listed instead, for a story
    std::vector<NamedVersion> m_versions;
    std::vector<Moment> m_choices;
    QComboBox* m_before;
    QComboBox* m_after;
    QPushButton* m_revert;
    QPushButton* m_save;
    Job m_versionsJob;
    Job m_detailJob;
    Job m_storyJob;
    Job m_fileJob;
};

} // namespace skein
