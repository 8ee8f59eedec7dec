#pragma once

#include "model/import/import_preview.h"
#include "ui/stores/new_store_form.h"

class QPlainTextEdit;
class QPushButton;
class QRadioButton;

namespace skein {

class GraphSketch;
class LazyList;
class QuestionList;

/// Asks where an import goes and how it meets what is there, and shows what it would do.
class ReviewPage : public QWidget {
    Q_OBJECT

public:
    using Files = std::shared_ptr<const std::vector<ImportedGraph>>;

    /// `openGraph` is null if no store is open.
    ReviewPage(const QString& suggestedName, SnapshotPtr openGraph, const QString& openName);
    ~ReviewPage() override;

    /// Null while they are being read.
    void setFiles(Files files);
    void showFailure(const Error& error);

    bool isComplete() const;
    /// Nothing while idle.
    std::optional<double> progress() const;
    const Files& files() const { return m_files; }
    ImportChoices choices() const;
    /// Empty unless the user, who had given no name yet, gave one here.
    QString authorName() const;
    /// Null if the files go into the open graph.
    const NewStoreForm* newStore() const;

signals:
    void changed();

private:
    void startOver();
    void preview();
    void noteQuestions(const ImportReport& report);
    void present(std::shared_ptr<const ImportPreview> preview);

    SnapshotPtr m_openGraph;
    Files m_files;
    std::shared_ptr<const ImportPreview> m_preview;
    bool m_hasAsked = false;
    std::optional<ImportChoices::Overlap> m_overlap; // empty while the user has yet to say
    bool m_joinsClashes = false;

    QRadioButton* m_intoNew;
    NewStoreForm* m_form;
    QLineEdit* m_author;
    QuestionList* m_questions;
    QLabel* m_forecast;
    QLabel* m_problem;
    QLabel* m_size;
    QPlainTextEdit* m_details;
    QPushButton* m_saveRejected;
    GraphSketch* m_sketch;
    QLabel* m_excerptNote;
    LazyList* m_changes;
    Job m_job;
};

/// Asks where to save them, and does so in the background.
void askToSaveRejectedRows(QWidget& parent, const std::shared_ptr<const ImportReport>& report);

} // namespace skein
