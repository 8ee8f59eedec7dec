#pragma once

#include "model/job.h"
#include "model/story/files/story_preview.h"
#include "storage/store.h"
#include "ui/widgets/form_dialog.h"

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QRadioButton;

namespace skein {

class NewStoreForm;
class StoryChangesView;

/// Previews the import of a story, and asks what only the user can decide. It writes nothing.
class StoryImportDialog : public FormDialog {
    Q_OBJECT

public:
    /// `openGraph` is null if no store is open.
    StoryImportDialog(QWidget* parent, const QStringList& paths, SnapshotPtr openGraph, StoreInfo openStore);
    ~StoryImportDialog() override;

    // What was decided, once the dialog is accepted.
    std::shared_ptr<const StorySource> story() const;
    const StoryChoices& choices() const { return m_choices; }
    size_t cutOffCount() const { return m_preview->diff->count(StoryDiff::Topic::CutOff); }
    QString authorName() const;
    /// Null if the story goes into the open store.
    const NewStoreForm* newStore() const;

private:
    void layOut();
    void offerStories(std::vector<StorySource> stories);
    void chooseStory();
    void startOver();
    void preview();
    void present(std::shared_ptr<const StoryPreview> preview);
    void showFailure(const Error& error);
    void listBases();
    void listClashes();
    void refresh();

    SnapshotPtr m_openGraph;
    StoreInfo m_openStore;
    std::shared_ptr<const std::vector<StorySource>> m_stories;
    std::shared_ptr<const StoryPreview> m_preview;
    StoryChoices m_choices;
    bool m_listsClashesAnew = true;
    QVBoxLayout* m_asking = new QVBoxLayout;
    QLabel* m_storyCaption;
    QComboBox* m_story;
    QRadioButton* m_intoOpen;
    QRadioButton* m_intoNew;
    QLabel* m_otherStory;
    NewStoreForm* m_form = nullptr;
    QLineEdit* m_author;
    QLabel* m_baseCaption;
    QComboBox* m_base;
    QLabel* m_kept;
    QLabel* m_clashCaption;
    QTreeWidget* m_clashes;
    QPlainTextEdit* m_warnings;
    QLabel* m_forecast;
    QLabel* m_problem;
    StoryChangesView* m_changes;
    QProgressBar* m_progress;
    Job m_job;
};

} // namespace skein
