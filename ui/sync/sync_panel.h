#pragma once

#include "model/document.h"
#include "model/monitor/sync_report.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QTextBrowser;

namespace skein {

/// Whether everything is here, who writes to the folder, and which files need attention.
class SyncPanel : public QWidget {
    Q_OBJECT

public:
    explicit SyncPanel(Document& document);

protected:
    void showEvent(QShowEvent*) override { lookAtWriters(); }

private:
    void followStore();
    void lookAtWriters();
    void present();
    void runOnFolder(const QString& failureTitle, const std::function<Status(Store&)>& work);

    Document& m_document;

    std::vector<WriterActivity> m_writers;
    QStringList m_erasures;
    QComboBox* m_client;
    QTextBrowser* m_report;
    QString m_html;
    QPushButton* m_download;
    QPushButton* m_keep;
    QPushButton* m_putBack;
    Job m_clientsJob;
    Job m_writersJob;
    Job m_folderJob;
};

} // namespace skein
