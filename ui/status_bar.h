#pragma once

#include "ui/stores/store_opener.h"
#include "ui/widgets/plain_widgets.h"

#include <QProgressBar>
#include <QStatusBar>

namespace skein {

/// Counts, the job that is running, and whether edits are safe.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Document& document, StoreOpener& opener);

private:
    struct Activity {
        QString text;
        double fraction = 0;
        std::function<void()> cancel;
    };
    Activity activity() const;
    void refresh();
    void showActivity();

    Document& m_document;
    StoreOpener& m_opener;
    QLabel* m_counts;
    QLabel* m_activity;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    QLabel* m_saved;
    bool m_hasEdited = false;
    QTimer m_ticker;
};

} // namespace skein
