#include "ui/import/import_dialog.h"

#include "model/import/importing.h"
#include "storage/exchange/graphs/graph_files.h"
#include "storage/wording.h"
#include "ui/import/mapping_page.h"

#include <QFileInfo>
#include <QProgressBar>
#include <QScreen>
#include <QStackedWidget>

namespace skein {

ImportDialog::ImportDialog(QWidget* parent, const QStringList& paths, const SnapshotPtr& openGraph,
                           const QString& openName)
    : FormDialog(parent, "importDialog",
                 tr("Import %1")
                     .arg(paths.size() == 1 ? inQuotes(fileNameOf(paths.first())) : tr("%1 files").arg(paths.size())),
                 tr("Import")),
      m_paths(paths), m_review(new ReviewPage(QFileInfo(paths.first()).completeBaseName(), openGraph, openName)),
      m_pages(new QStackedWidget),
      m_load(pushButton("loadMapping", tr("Load Mapping…"), [this] { m_mapping->askToLoadMapping(); })),
      m_save(pushButton("saveMapping", tr("Save Mapping…"), [this] { m_mapping->askToSaveMapping(); })),
      m_back(pushButton("back", tr("Back"),
                        [this] {
                            m_job.cancel();
                            m_pages->setCurrentWidget(m_mapping);
                            m_review->setFiles({});
                            m_mapping->setFocus();
                        })),
      m_progress(progressBar(160))
{
    if (!std::all_of(paths.begin(), paths.end(), isGraphFile)) {
        m_mapping = new MappingPage(paths);
        m_pages->addWidget(m_mapping);

        connect(m_mapping, &MappingPage::changed, this, &ImportDialog::refresh);
    }
    m_pages->addWidget(m_review);
    connect(m_review, &ReviewPage::changed, this, &ImportDialog::refresh);
    body().addWidget(m_pages);
    for (QPushButton* button : {m_load, m_save, m_back}) {
        button->setAutoDefault(false);
        addBesideButtons(button);
    }
    m_progress->setObjectName("importProgress");
    addBesideButtons(m_progress);
    m_ticker.setInterval(100);
    connect(&m_ticker, &QTimer::timeout, this, &ImportDialog::refresh);
    resize(QSize(1040, 700).boundedTo(screen()->availableSize() - QSize(40, 60)));
    if (m_mapping)
        m_mapping->setFocus();
    else
        startReview();
    refresh();
}

void ImportDialog::accept()
{
    if (isReviewing())
        FormDialog::accept();
    else
        startReview();
}

bool ImportDialog::isReviewing() const
{
    return m_pages->currentWidget() == m_review;
}

void ImportDialog::startReview()
{
    const auto read = [paths = m_paths,
                       sheets = m_mapping ? m_mapping->sheets() : std::make_shared<const std::vector<Sheet>>(),
                       mappings = m_mapping ? m_mapping->mappings() : std::vector<TableMapping>()](
                          ProgressSpan progress) { return readImportFiles(paths, *sheets, mappings, progress); };
    m_job.run(read, [this](Result<std::vector<ImportedGraph>> files) {
        if (files)
            m_review->setFiles(std::make_shared<const std::vector<ImportedGraph>>(std::move(*files)));
        else
            m_review->showFailure(files.error());
    });
    m_pages->setCurrentWidget(m_review);
    m_review->setFocus();
    refresh();
}

void ImportDialog::refresh()
{
    const bool isMapping = !isReviewing();
    setVerb(isMapping ? tr("Next") : tr("Import"));
    setAcceptable(isMapping ? m_mapping->isComplete() : m_review->isComplete());
    m_load->setVisible(isMapping);
    m_save->setVisible(isMapping);
    m_save->setEnabled(isMapping && m_mapping->sheets());
    m_back->setVisible(m_mapping && !isMapping);
    const auto fraction = isMapping           ? m_mapping->progress()
                          : m_job.isRunning() ? m_job.fraction()
                                              : m_review->progress();
    m_progress->setValue(int(fraction.value_or(0) * 100));
    m_progress->setVisible(fraction.has_value());
    if (!fraction)
        m_ticker.stop();
    else if (!m_ticker.isActive())
        m_ticker.start();
}

} // namespace skein
