#pragma once

#include "ui/import/review_page.h"
#include "ui/widgets/form_dialog.h"

#include <QTimer>

class QProgressBar;
class QStackedWidget;

namespace skein {

class MappingPage;

/// The import wizard: the columns, if there are tables among the files, and then a review. It writes nothing.
class ImportDialog : public FormDialog {
    Q_OBJECT

public:
    /// `openGraph` is null if no store is open.
    ImportDialog(QWidget* parent, const QStringList& paths, const SnapshotPtr& openGraph, const QString& openName);

    /// What was decided, once the dialog is accepted.
    const ReviewPage& review() const { return *m_review; }

    void accept() override;

private:
    bool isReviewing() const;
    void startReview();
    void refresh();

    QStringList m_paths;
    MappingPage* m_mapping = nullptr;
    ReviewPage* m_review;
    QStackedWidget* m_pages;
    QPushButton* m_load;
    QPushButton* m_save;
    QPushButton* m_back;
    QProgressBar* m_progress;
    QTimer m_ticker;
    Job m_job;
};

} // namespace skein
