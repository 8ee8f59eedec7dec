#include "ui/facts/query_panel.h"

#include "model/facts/fact_schema.h"
#include "ui/facts/query_highlighter.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QShortcut>
#include <QSplitter>

namespace skein {

QueryPanel::QueryPanel(Document& document)
    : m_document(document), m_text(new QPlainTextEdit), m_examples(new QComboBox), m_summary(plainLabel({}, "faint")),
      m_table(new AnswerTable("queryResults", tr("Results"))), m_message(new EmptyState)
{
    connect(this, &DockPanel::inViewChanged, this, &QueryPanel::lookForExamples);
    m_text->setObjectName("queryText");
    m_text->setAccessibleName(tr("Query"));
    m_text->setPlaceholderText(tr("Choose an example, or write a query"));
    m_text->setTabChangesFocus(true);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setMinimumHeight(50);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setStyleHint(QFont::Monospace);
    m_text->document()->setDefaultFont(fixed);
    new QueryHighlighter(m_text->document());
    m_message->setObjectName("queryMessage");
    setFocusProxy(m_text);

    auto* results = new QWidget;
    auto* resultsColumn = new QVBoxLayout(results);
    resultsColumn->setContentsMargins({});
    resultsColumn->addWidget(m_table);
    resultsColumn->addWidget(m_message);
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(m_text);
    halves->addWidget(results);
    halves->setSizes({1000, 1100});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls());
    layout->addWidget(halves, 1);

    auto* shortcut = new QShortcut(QKeySequence("Ctrl+Return"), this);
    shortcut->setContext(Qt::WidgetWithChildrenShortcut);
    connect(shortcut, &QShortcut::activated, this, &QueryPanel::run);
    connect(m_table, &AnswerTable::elementChosen, this, [this](ElementRef element) {
        if (m_document.graph()->isLive(element))
            m_document.reveal(element);
    });
    connect(&document, &Document::storeChanged, this, &QueryPanel::followStore);
    followStore();
}

QLayout* QueryPanel::controls()
{
    m_examples->setObjectName("queryExamples");
    m_examples->setAccessibleName(tr("Examples"));
    m_examples->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(m_examples, &QComboBox::activated, this, [this](int row) {
        if (row == 0)
            return;
        // Typed over, so that Ctrl+Z brings the user's own query back.
        m_text->selectAll();
        m_text->insertPlainText(m_examples->itemData(row).toString());
        m_examples->setCurrentIndex(0);
        run();
    });
    m_run = pushButton("panelButton", tr("Run"), [this] { run(); });
    m_run->setToolTip(tr("Run the query (%1)").arg(QKeySequence("Ctrl+Return").toString(QKeySequence::NativeText)));
    m_stop = pushButton("panelButton", tr("Stop"), [this] {
        m_job.cancel();
        showMessage("query", tr("Stopped"), tr("Explain shows which clause reads the most."));
    });
    m_onCanvas = pushButton("panelButton", tr("Show on the Canvas"), [this] { showOnCanvas(); });
    m_summary->setObjectName("querySummary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 0, 8, 4);
    row->setSpacing(6);
    row->addWidget(m_examples);
    row->addWidget(m_run);
    row->addWidget(m_stop);
    row->addWidget(pushButton("panelButton", tr("Explain"), [this] {
        ask([text = m_text->toPlainText()](Store& store, ProgressSpan) { return explainQuery(store, text); },
            tr("The query has no clauses."));
    }));
    row->addWidget(m_summary, 1);
    row->addWidget(m_onCanvas);
    return row;
}

void QueryPanel::followStore()
{
    m_job.cancel();
    m_examplesJob.cancel();
    m_selectionJob.cancel();
    m_examples->clear();
    m_examples->addItem(tr("Examples"));
    showMessage("query", tr("Ask this file a question"),
                tr("Start from one of the examples. They are made from its own attributes."));
    lookForExamples();
}

void QueryPanel::lookForExamples()
{
    if (!isInView() || !m_document.facts())
        return;
    m_examplesJob.run([store = m_document.store()](ProgressSpan progress) { return FactSchema::of(*store, progress); },
                      [this](const Result<FactSchema>& schema) {
                          if (!schema)
                              return;
                          while (m_examples->count() > 1)
                              m_examples->removeItem(1);
                          for (const FactSchema::Example& example : schema->examples)
                              m_examples->addItem(example.title, example.query);
                      });
}

void QueryPanel::run()
{
    ask([text = m_text->toPlainText()](Store& store, ProgressSpan progress) { return runQuery(store, text, progress); },
        tr("No facts match all of the clauses. Text must match in case too."));
}

void QueryPanel::findSimilarTo(ElementRef element)
{
    ask([element](Store& store, ProgressSpan progress) { return findSimilar(store, element, progress); },
        tr("Nothing else has a vector of that kind."));
}

void QueryPanel::ask(const Question& question, const QString& adviceIfNone)
{
    if (!m_document.facts())
        return;
    m_job.run([store = m_document.store(), question](ProgressSpan progress) { return question(*store, progress); },
              [this, adviceIfNone](Result<FactAnswer> answer) {
                  if (!answer) {
                      showMessage("warning", tr("The query did not run"), answer.error().text());
                  } else if (answer->rows.empty()) {
                      showMessage("query", tr("Nothing was found"), adviceIfNone);
                  } else {
                      m_summary->setText(answer->summary);
                      m_message->hide();
                      m_table->show();
                      m_table->setAnswer(std::move(*answer));
                      showButtons();
                  }
              });
    m_summary->setText(tr("Working…"));
    showButtons();
}

void QueryPanel::showMessage(const QString& iconName, const QString& title, const QString& advice)
{
    m_summary->clear();
    m_table->hide();
    m_table->setAnswer({});
    m_message->present(iconName, title, advice);
    showButtons();
}

void QueryPanel::showButtons()
{
    const auto& rows = m_table->answer()->rows;
    m_run->setVisible(!m_job.isRunning());
    m_stop->setVisible(m_job.isRunning());
    m_onCanvas->setEnabled(std::any_of(rows.begin(), rows.end(), [](const auto& row) {
        return std::any_of(row.begin(), row.end(), [](const FactAnswer::Cell& cell) { return bool(cell.element); });
    }));
}

void QueryPanel::showOnCanvas()
{
    m_document.show({});
    m_selectionJob.run(
        [answer = m_table->answer(), graph = m_document.present()](ProgressSpan) { return answer->elementsIn(*graph); },
        [this](const Selection& found) { m_document.reveal(found); });
}

} // namespace skein
