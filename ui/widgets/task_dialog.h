#pragma once

#include "model/job.h"

#include <QDialog>
#include <QTimer>

namespace skein {

/// Runs work for a window, and shows its progress and a Cancel button if it takes a while. It deletes itself.
class TaskDialog : public QDialog {
public:
    /// As Job::run(). `done` is not called after Cancel.
    template <class Work, class Done>
    static void run(QWidget& parent, const QString& title, Work work, Done done)
    {
        auto* dialog = new TaskDialog(parent, title);
        dialog->m_job.run(std::move(work), [dialog, done = std::move(done)]<class Outcome>(Outcome&& result) {
            dialog->accept();
            done(std::forward<Outcome>(result));
        });
    }

private:
    TaskDialog(QWidget& parent, const QString& title);

    Job m_job;
    QTimer m_ticker;
};

} // namespace skein
