#include "ui/import/review_page.h"

#include "model/editing/editor.h"
#include "storage/wording.h"
#include "ui/action_registry.h"
#include "ui/diff/diff_row.h"
#include "ui/import/graph_sketch.h"
#include "ui/import/question_list.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRadioButton>

namespace skein {

ReviewPage::ReviewPage(const QString& suggestedName, SnapshotPtr openGraph, const QString& openName)
    : m_openGraph(std::move(openGraph)), m_intoNew(new QRadioButton(tr("Make a new graph"))),
      m_form(new NewStoreForm(suggestedName)), m_author(new QLineEdit),
      m_questions(new QuestionList("importQuestions", Qt::Vertical)), m_forecast(wrappedLabel({}, "strong")),
      m_problem(wrappedLabel({}, "problem")), m_size(wrappedLabel()), m_details(new QPlainTextEdit),
      m_saveRejected(pushButton("saveRejected", tr("Save Rejected Rows…"),
                                [this] { askToSaveRejectedRows(*this, {m_preview, &m_preview->report}); })),
      m_sketch(new GraphSketch("importSketch")),
      m_excerptNote(plainLabel(tr("The picture shows only the first of them."), "faint")),
      m_changes(new LazyList("importChanges", tr("Changes")))
{
    auto* intoOpen = new QRadioButton(tr("Add to %1").arg(withoutMnemonics(inQuotes(openName))));
    (m_openGraph ? intoOpen : m_intoNew)->setChecked(true);
    m_author->setObjectName("importAuthor");
    m_author->setPlaceholderText(tr("Your name, for the history (optional)"));
    m_author->setAccessibleName(tr("Your name"));
    m_forecast->setObjectName("importForecast");
    m_problem->setObjectName("importProblem");
    m_size->setObjectName("importSize");
    m_details->setObjectName("importDetails");
    m_details->setAccessibleName(tr("Warnings and rejected rows"));
    m_details->setReadOnly(true);
    m_details->setTabChangesFocus(true);
    m_details->setMinimumHeight(60);
    m_saveRejected->setAutoDefault(false);
    m_changes->setFrameShape(QFrame::StyledPanel);

    auto* asking = new QVBoxLayout;
    asking->setSpacing(8);
    for (QWidget* widget : std::initializer_list<QWidget*>{plainLabel(tr("Where it goes"), "strong"), intoOpen,
                                                           m_intoNew, m_form, m_author, m_questions, m_size})
        asking->addWidget(widget);
    asking->addWidget(m_details, 100);
    asking->addWidget(m_saveRejected, 0, Qt::AlignLeft);
    asking->addStretch(1);
    auto* showing = new QVBoxLayout;
    showing->setSpacing(8);
    showing->addWidget(m_forecast);
    showing->addWidget(m_problem);
    showing->addWidget(m_sketch, 3);
    showing->addWidget(m_excerptNote);
    showing->addWidget(m_changes, 2);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(20);
    layout->addLayout(asking, 1);
    layout->addLayout(showing, 1);
    intoOpen->setVisible(m_openGraph != nullptr);
    m_intoNew->setVisible(m_openGraph != nullptr);
    m_author->setVisible(!Editor::authorName());
    setFocusProxy(m_openGraph ? static_cast<QWidget*>(intoOpen) : m_form);

    connect(m_intoNew, &QRadioButton::toggled, this, &ReviewPage::startOver);
    connect(m_form, &NewStoreForm::validityChanged, this, &ReviewPage::changed);
    startOver();
}

ReviewPage::~ReviewPage()
{
    releaseInBackground(std::pair(std::move(m_files), std::move(m_preview)));
}

void ReviewPage::setFiles(Files files)
{
    releaseInBackground(std::exchange(m_files, std::move(files)));
    m_problem->clear();
    startOver();
}

void ReviewPage::showFailure(const Error& error)
{
    m_forecast->setText(tr("This cannot be imported."));
    m_problem->setText(error.text());
    m_problem->show();
    emit changed();
}

bool ReviewPage::isComplete() const
{
    return m_preview && !m_job.isRunning() && !m_preview->report.changesNothing() && (!newStore() || m_form->isValid());
}

std::optional<double> ReviewPage::progress() const
{
    return m_job.isRunning() ? std::optional(m_job.fraction()) : std::nullopt;
}

ImportChoices ReviewPage::choices() const
{
    return {m_overlap.value_or(ImportChoices::Overlap::Add), m_joinsClashes};
}

QString ReviewPage::authorName() const
{
    return m_author->text().trimmed();
}

const NewStoreForm* ReviewPage::newStore() const
{
    return m_intoNew->isChecked() ? m_form : nullptr;
}

void ReviewPage::startOver()
{
    m_form->setVisible(m_intoNew->isChecked());
    if (!m_problem->text().isEmpty())
        return;
    m_problem->hide();
    m_hasAsked = m_joinsClashes = false;
    m_overlap = ImportChoices::Overlap::Add;
    m_questions->ask({});
    m_job.cancel();
    present({});
    if (m_files)
        preview();
}

void ReviewPage::preview()
{
    m_job.run([graph = newStore() ? nullptr : m_openGraph, files = m_files, chosen = choices()](
                  ProgressSpan progress) { return ImportPreview::of(graph, *files, chosen, progress); },
              [this](Result<ImportPreview> preview) {
                  if (!preview) {
                      showFailure(preview.error());
                      return;
                  }
                  if (!std::exchange(m_hasAsked, true))
                      noteQuestions(preview->report);
                  present(m_overlap ? std::make_shared<const ImportPreview>(std::move(*preview)) : nullptr);
              });
    emit changed();
}

void ReviewPage::noteQuestions(const ImportReport& report)
{
    using enum ImportChoices::Overlap;
    std::vector<QuestionList::Question> questions;
    QStringList overlaps;
    bool repeatsRows = false;
    for (const ImportReport::Overlap& overlap : report.overlaps) {
        constexpr qsizetype mostTold = 2;
        const bool isSameFile = overlap.onlyInFile + overlap.onlyInEarlier + overlap.otherValues == 0;
        if (!isSameFile && overlaps.size() < mostTold)
            overlaps << overlap.text();
        repeatsRows |= overlap.repeated > 0;
    }
    if (!overlaps.isEmpty()) {
        QStringList answers = {tr("It is a newer version: update the earlier import"),
                               tr("It adds to it: import only what is new")};
        if (repeatsRows)
            answers << tr("It adds to it, and equal rows are separate events");
        m_overlap.reset();
        questions.push_back({overlaps.join(u' '), answers, {}, [this](int answer) {
                                 m_overlap = std::array{Update, AddNew, Add}.at(size_t(answer));
                                 preview();
                             }});
    }
    if (!report.clashes.empty()) {
        questions.push_back(
            {describeClashes(report.clashes),
             {tr("They are different nodes: keep them apart"), tr("They are the same nodes under other names")},
             0,
             [this](int answer) {
                 m_joinsClashes = answer == 1;
                 preview();
             }});
    }
    m_questions->ask(questions);
}

void ReviewPage::present(std::shared_ptr<const ImportPreview> preview)
{
    constexpr size_t mostDetails = 500;
    releaseInBackground(std::exchange(m_preview, std::move(preview)));
    const ImportReport none;
    const ImportReport& report = m_preview ? m_preview->report : none;
    m_forecast->setText(m_preview   ? report.forecast()
                        : m_overlap ? tr("Reading…")
                                    : tr("Answer the question to see what would change."));
    m_size->setText(report.sizeText());
    m_size->setVisible(report.isLarge());
    m_details->setPlainText(report.details(mostDetails).join(u'\n'));
    m_details->setVisible(!report.warnings.isEmpty() || !report.rejected.empty());
    m_saveRejected->setVisible(!report.rejected.empty());
    const DiffPtr diff = m_preview ? m_preview->diff : nullptr;
    m_sketch->present(m_preview ? m_preview->excerpt : nullptr, diff != nullptr);
    m_changes->setRows(diff ? diff->elements.size() : 0,
                       [diff](size_t row) { return diffRowFor(*diff, diff->elements[row]); });
    const auto drawn = [](const Tally& tally) {
        return tally(Mark::Added, Kind::Node) + tally(Mark::Added, Kind::Edge) + tally.of(Mark::Changed) +
               tally.of(Mark::Removed);
    };
    m_excerptNote->setVisible(m_preview && drawn(m_preview->excerpt->tally) < drawn(report.tally));
    m_changes->setVisible(diff && !diff->elements.empty());
    emit changed();
}

void askToSaveRejectedRows(QWidget& parent, const std::shared_ptr<const ImportReport>& report)
{
    askWhereToSave(parent, QObject::tr("Rejected rows.csv"), QObject::tr("CSV files (*.csv)"),
                   [&parent, report](const QString& path) {
                       const auto job = std::make_shared<Job>();
                       job->run([report, path](ProgressSpan) { return report->saveRejected(path); },
                                [&parent, path](const Status& saved) { tellWhetherSaved(parent, path, saved); });
                       // The connection owns the job, so that it ends with the widget.
                       QObject::connect(&parent, &QObject::destroyed, [job] { job->cancel(); });
                   });
}

} // namespace skein
