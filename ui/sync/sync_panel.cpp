#include "ui/sync/sync_panel.h"

#include "model/display/display_text.h"
#include "model/history/erasing.h"
#include "storage/wording.h"
#include "sync/placeholders.h"
#include "sync/sync_roots.h"
#include "ui/sync/sync_light.h"
#include "ui/theme.h"
#include "ui/widgets/plain_widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QScrollBar>
#include <QSettings>
#include <QTextBrowser>

namespace skein {

namespace {

QString clientSetting(const Document& document)
{
    return "syncClients/" + toQString(toHex(hashBytes(document.info().path.toStdString())));
}

QString heading(const QString& text)
{
    return "<p style='margin:14px 0 2px 0'><b>" + text.toHtmlEscaped() + "</b></p>";
}

QString entry(const QString& text, const QString& remark)
{
    return QStringLiteral("<p style='margin:4px 0'>%1%2<span style='color:#78808d'>%3</span></p>")
        .arg(text.toHtmlEscaped(), text.isEmpty() || remark.isEmpty() ? "" : "<br>", remark.toHtmlEscaped());
}

QString explanationOf(SyncState state, const Document& document)
{
    if (const auto& failure = document.sync().readFailure())
        return QObject::tr("%1 You see the graph as it last was, and your edits are kept on this device.")
            .arg(failure->text());
    if (state == SyncState::UpToDate)
        return QObject::tr("Everything in the folder on this device is shown. Only your sync client knows whether more "
                           "is on its way.");
    return state == SyncState::Arriving
               ? QObject::tr("Some changes are here only in part. They will appear by themselves.")
               : QObject::tr("The graph that you see may lack something.");
}

QString filesNeedingAttention(std::vector<Notice> notices)
{
    constexpr size_t mostOfAKind = 30;
    std::stable_sort(notices.begin(), notices.end(), [](const Notice& a, const Notice& b) { return a.code < b.code; });
    QString html;
    size_t listed = 0;
    for (size_t at = 0; at < notices.size(); ++at) {
        const Notice& notice = notices[at];
        if (at == 0 || notices[at - 1].code != notice.code) {
            html += heading(QObject::tr(notice.kind().title)) + entry(QObject::tr(notice.kind().advice), {});
            listed = 0;
        }
        if (++listed <= mostOfAKind)
            html += entry(notice.line > 0 ? QObject::tr("%1, line %2").arg(notice.path, QString::number(notice.line))
                                          : notice.path,
                          notice.message);
        else if (listed == mostOfAKind + 1)
            html += entry({}, QObject::tr("The doctor lists the rest."));
    }
    return html;
}

QStringList erasureLines(const Snapshot& graph, const std::vector<WriterActivity>& writers)
{
    QStringList lines;
    for (const EraseRequest& request : eraseRequests(graph)) {
        const std::vector<Name> awaited = request.awaitedWriters(graph);
        QStringList names;
        for (const WriterActivity& writer : writers) {
            if (std::count(awaited.begin(), awaited.end(), writer.writer) > 0)
                names << writer.title();
        }
        lines << QObject::tr("Asked by %1 on %2").arg(displayAuthor(request.author), displayTime(request.time))
              << (names.isEmpty()
                      ? QObject::tr("Every writer has erased it. The cloud service may still keep old versions.")
                      : QObject::tr("Not yet erased by: %1.").arg(names.join(u"; ")));
    }
    return lines;
}

} // namespace

SyncPanel::SyncPanel(Document& document) : m_document(document), m_client(new QComboBox), m_report(new QTextBrowser)
{
    m_client->setObjectName("syncClient");
    m_client->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_client->addItems({QString(), "OneDrive", "Dropbox", "Google Drive", "iCloud Drive", "Nextcloud", "Syncthing",
                        "rclone bisync", tr("Another client"), tr("Nothing")});
    m_report->setObjectName("syncReport");
    m_report->setAccessibleName(tr("Sync state"));
    m_report->setFrameShape(QFrame::NoFrame);
    m_report->document()->setDocumentMargin(10);
    m_download = pushButton("download", tr("Download the Files"), [this] { m_document.sync().download(); });
    m_keep = pushButton("keepOnDevice", tr("Keep on This Device"), [this] {
        runOnFolder(tr("The sync client did not take that up"), [](Store& store) {
            const std::error_code failure = sync::keepOnDevice(store.info().path);
            return failure ? Status(fileError(store.info().path, failure)) : Status();
        });
    });
    m_putBack = pushButton("putBack", tr("Put Lost Records Back"),
                           [this] { runOnFolder(tr("The records were not put back"), &Store::putBackMissing); });
    m_putBack->setToolTip(tr("Writes this device's copy of them to the folder, for everyone"));

    auto* controls = new QFormLayout;
    controls->setContentsMargins(10, 6, 10, 6);
    controls->setSpacing(6);
    controls->addRow(tr("Synced by"), m_client);
    for (QPushButton* button : {m_download, m_keep, m_putBack})
        controls->addRow(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_report, 1);
    layout->addLayout(controls);
    setFocusProxy(m_report);

    connect(m_client, &QComboBox::activated, this, [this](int choice) {
        QSettings().setValue(clientSetting(m_document), choice > 0 ? m_client->currentText() : QString());
    });
    connect(&document, &Document::storeChanged, this, &SyncPanel::followStore);
    connect(&document, &Document::presentChanged, this, &SyncPanel::lookAtWriters);
    connect(&document, &Document::noticesChanged, this, &SyncPanel::present);
    connect(&document.sync(), &StoreSync::passEnded, this, &SyncPanel::present);
}

void SyncPanel::followStore()
{
    m_writers.clear();
    m_erasures.clear();
    m_writersJob.cancel();
    m_client->setItemText(0, tr("Not known"));
    m_client->setCurrentIndex(std::max(m_client->findText(QSettings().value(clientSetting(m_document)).toString()), 0));
    if (!m_document.isOpen())
        return;
    m_clientsJob.run([path = m_document.info().path](ProgressSpan) { return sync::clientsOf(path); },
                     [this](const QStringList& clients) {
                         if (!clients.isEmpty())
                             m_client->setItemText(0, clients.join(u", "));
                     });
}

void SyncPanel::lookAtWriters()
{
    if (!isVisible() || !m_document.isOpen())
        return;
    present();
    const auto look = [graph = m_document.present(), own = m_document.store()->ownWriters()](ProgressSpan) {
        const std::vector<WriterActivity> writers = writersOf(*graph, own);
        return std::pair(writers, erasureLines(*graph, writers));
    };
    m_writersJob.run(look, [this](const std::pair<std::vector<WriterActivity>, QStringList>& found) {
        std::tie(m_writers, m_erasures) = found;
        present();
    });
}

void SyncPanel::present()
{
    if (!isVisible())
        return;
    const std::vector<Notice>& notices = m_document.notices();
    const SyncState state = syncStateOf(m_document);
    QString html = "<h3 style='margin:0'>" + displaySyncState(state) + "</h3>" +
                   entry({}, explanationOf(state, m_document)) + filesNeedingAttention(notices);
    if (!m_erasures.isEmpty())
        html += heading(tr("Erased permanently"));
    for (qsizetype at = 0; at + 1 < m_erasures.size(); at += 2)
        html += entry(m_erasures[at], m_erasures[at + 1]);
    html += heading(tr("Writers")) +
            (m_writers.empty() ? entry({}, tr("Nobody has written to this graph yet.")) : QString());
    for (const WriterActivity& writer : m_writers)
        html += entry(writer.title(), tr("Last wrote on %1").arg(displayTime(writer.lastWrite)));
    if (std::exchange(m_html, html) != html) {
        const int scrolled = m_report->verticalScrollBar()->value();
        m_report->setHtml(html);
        m_report->verticalScrollBar()->setValue(scrolled);
    }
    const auto any = [&](bool Notice::* flag) {
        return std::any_of(notices.begin(), notices.end(), std::mem_fn(flag));
    };
    m_download->setVisible(any(&Notice::isFetchable));
    m_download->setEnabled(!m_document.sync().isDownloading());
    m_keep->setVisible(sync::canKeepOnDevice());
    m_putBack->setVisible(any(&Notice::isKeptHere));
}

void SyncPanel::runOnFolder(const QString& failureTitle, const std::function<Status(Store&)>& work)
{
    m_folderJob.run([store = m_document.store(), work](ProgressSpan) { return work(*store); },
                    [this, failureTitle](const Status& done) {
                        m_document.sync().syncNow();
                        if (!done)
                            showProblem(window(), failureTitle, done.error().text());
                    });
}

} // namespace skein
