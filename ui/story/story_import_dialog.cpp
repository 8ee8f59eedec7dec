#include "ui/story/story_import_dialog.h"

#include "model/display/display_text.h"
#include "model/editing/editor.h"
#include "storage/exchange/story/story_files.h"
#include "storage/io/file_system.h"
#include "storage/wording.h"
#include "ui/action_registry.h"
#include "ui/stores/new_store_form.h"
#include "ui/story/story_change_list.h"
#include "ui/widgets/list_detail_panel.h"

#include <QComboBox>
#include <QDir>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QRadioButton>
#include <QRegularExpression>
#include <QScreen>

namespace skein {

class StoryChangesView : public ListDetailPanel {
public:
    StoryChangesView() : ListDetailPanel("storyImportChanges", "storyImportDetail", QObject::tr("Changes"))
    {
        summary().hide();
        controls().setContentsMargins({});
        connect(&list(), &LazyList::rowChosen, this, &StoryChangesView::describe);
    }

    void present(const StoryDiffPtr& changes)
    {
        m_changes = changes;
        if (changes->items.empty()) {
            showEmptyState().present("check", QObject::tr("No differences"),
                                     QObject::tr("The graph has everything that is in the file."));
            return;
        }
        showList();
        listStoryChanges(list(), changes, list().currentRow().value_or(0));
        describe(list().currentRow().value_or(0));
    }

    void turnTo(const Uuid& passage)
    {
        const auto item = std::ranges::find_if(
            m_changes->items,
            [&, node = m_changes->diff->joined->find(Kind::Node, passage)](const StoryDiff::Item& one) {
                return node && one.element == node && one.topic >= StoryDiff::Topic::Changed;
            });
        if (item != m_changes->items.end()) {
            list().setCurrentRow(size_t(item - m_changes->items.begin()));
            describe(size_t(item - m_changes->items.begin()));
        }
    }

private:
    void describe(size_t row)
    {
        m_job.run([changes = m_changes, row](ProgressSpan) { return changes->describe(changes->items[row]); },
                  [this](const QString& html) { setDetail(html); });
    }

    StoryDiffPtr m_changes;
    Job m_job;
};

StoryImportDialog::StoryImportDialog(QWidget* parent, const QStringList& paths, SnapshotPtr openGraph,
                                     StoreInfo openStore)
    : FormDialog(parent, "storyImportDialog",
                 tr("Import %1")
                     .arg(paths.size() == 1 ? inQuotes(fileNameOf(QDir::cleanPath(paths.first())))
                                            : tr("%1 files").arg(paths.size())),
                 tr("Import")),
      m_openGraph(std::move(openGraph)), m_openStore(std::move(openStore)),
      m_storyCaption(wrappedLabel(tr("A graph holds one story. Which of these?"), "strong")), m_story(new QComboBox),
      m_intoOpen(new QRadioButton), m_intoNew(new QRadioButton(tr("Make a new graph"))),
      m_otherStory(wrappedLabel({}, "faint")), m_author(new QLineEdit),
      m_baseCaption(plainLabel(tr("The file started from"), "strong")), m_base(new QComboBox),
      m_kept(wrappedLabel({}, "faint")), m_clashCaption(wrappedLabel({}, "strong")),
      m_clashes(listWidget("storyClashes", tr("Clashes"), {QString(), QString()})), m_warnings(new QPlainTextEdit),
      m_forecast(wrappedLabel(tr("Reading…"), "strong")), m_problem(wrappedLabel({}, "problem")),
      m_changes(new StoryChangesView), m_progress(progressBar(160))
{
    layOut();
    connect(m_story, &QComboBox::activated, this, &StoryImportDialog::chooseStory);
    for (const QRadioButton* button : {m_intoOpen, m_intoNew})
        connect(button, &QRadioButton::clicked, this, &StoryImportDialog::startOver);
    connect(m_base, &QComboBox::activated, this, [this] {
        const QVariant time = m_base->currentData();
        m_choices = {time.isValid() ? std::optional<Micros>(time.toLongLong()) : std::nullopt, !time.isValid(),
                     m_choices.isSameStory};
        m_listsClashesAnew = true;
        preview();
    });
    connect(m_clashes, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            m_changes->turnTo(Uuid::forId(item->data(0, Qt::UserRole).toString().toStdString()));
    });
    m_job.run([paths](ProgressSpan progress) { return readStoryFiles(paths, progress); },
              [this](Result<std::vector<StorySource>> stories) {
                  if (stories)
                      offerStories(std::move(*stories));
                  else
                      showFailure(stories.error());
              });
    refresh();
}

StoryImportDialog::~StoryImportDialog()
{
    releaseInBackground(std::pair(std::move(m_stories), std::move(m_preview)));
}

void StoryImportDialog::layOut()
{
    for (const auto& [widget, name, title] : std::initializer_list<std::tuple<QWidget*, const char*, QString>>{
             {m_story, "importStory", tr("Story")},
             {m_author, "importAuthor", tr("Your name")},
             {m_base, "importBase", m_baseCaption->text()},
             {m_warnings, "importDetails", tr("Warnings")},
             {m_progress, "importProgress", tr("Reading")},
             {m_forecast, "importForecast", {}},
             {m_problem, "importProblem", {}},
             {m_kept, "importKept", {}},
             {m_otherStory, "importOtherStory", {}}}) {
        widget->setObjectName(name);
        widget->setAccessibleName(title);
    }
    for (QComboBox* box : {m_story, m_base})
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_author->setPlaceholderText(tr("Your name, for the history (optional)"));
    m_warnings->setReadOnly(true);
    m_warnings->setTabChangesFocus(true);
    m_clashes->setFrameShape(QFrame::StyledPanel);
    m_clashes->setWordWrap(true);
    m_clashes->setUniformRowHeights(false);
    m_clashes->header()->setStretchLastSection(false);
    m_clashes->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_clashes->header()->resizeSection(1, fontMetrics().averageCharWidth() * 18);
    m_progress->setRange(0, 0);

    addBesideButtons(m_progress);

    auto* left = new QWidget;
    left->setFixedWidth(fontMetrics().averageCharWidth() * 58);
    left->setLayout(m_asking);
    m_asking->setContentsMargins({});
    m_asking->setSpacing(8);
    for (QWidget* widget : std::initializer_list<QWidget*>{
             m_storyCaption, m_story, plainLabel(tr("Where it goes"), "strong"), m_intoOpen, m_intoNew, m_otherStory,
             m_author, m_baseCaption, m_base, m_kept, m_clashCaption})
        m_asking->addWidget(widget);
    m_asking->addWidget(m_clashes, 200);
    m_asking->addWidget(m_warnings, 100);
    m_asking->addStretch(1);
    auto* showing = new QVBoxLayout;
    showing->addWidget(m_forecast);
    showing->addWidget(m_problem);
    showing->addWidget(m_changes, 1000);
    showing->addStretch(1);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(20);
    columns->addWidget(left);
    columns->addLayout(showing, 1);
    body().addLayout(columns, 1);
    m_otherStory->hide();
    resize(QSize(1240, 720).boundedTo(screen()->availableSize() - QSize(40, 60)));
}

void StoryImportDialog::offerStories(std::vector<StorySource> stories)
{
    const StoryFacts stored = (m_openGraph ? StoryFacts::of(*m_openGraph) : std::nullopt).value_or(StoryFacts());
    for (const StorySource& story : stories) {
        m_story->addItem(
            tr("%1 (%2)").arg(onOneLine(toQString(story.facts.title), 60), countedPassages(story.passageCount())));
        if (!ifidOf(stored).isEmpty() && ifidOf(story.facts) == ifidOf(stored))
            m_story->setCurrentIndex(m_story->count() - 1);
    }
    m_stories = std::make_shared<const std::vector<StorySource>>(std::move(stories));
    chooseStory();
}

void StoryImportDialog::chooseStory()
{
    const auto chosen = story();
    const bool holdsOne = m_openGraph && holdsStory(*m_openGraph);
    m_intoOpen->setText(
        (holdsOne ? tr("Merge into %1") : tr("Add to %1")).arg(withoutMnemonics(inQuotes(m_openStore.name))));
    m_intoOpen->setEnabled(true);
    // A story is rarely meant to join somebody's investigation.
    (holdsOne || (m_openGraph && m_openGraph->count(Kind::Node) == 0) ? m_intoOpen : m_intoNew)->setChecked(true);
    m_otherStory->hide();
    m_choices.isSameStory = false;
    delete m_form;
    QString name = chosen->facts.title.empty() ? QFileInfo(chosen->name).completeBaseName()
                                               : onOneLine(toQString(chosen->facts.title), 80);
    m_form = new NewStoreForm(name.replace(QRegularExpression(R"([\\/:*?"<>|])"), " ").simplified());
    m_asking->insertWidget(m_asking->indexOf(m_author), m_form);
    connect(m_form, &NewStoreForm::validityChanged, this, &StoryImportDialog::refresh);
    startOver();
}

void StoryImportDialog::startOver()
{
    m_choices = {.isSameStory = m_choices.isSameStory};
    m_listsClashesAnew = true;
    m_base->clear();
    preview();
}

void StoryImportDialog::preview()
{
    m_problem->clear();
    m_job.run([graph = newStore() ? nullptr : m_openGraph, story = story(),
               appData = newStore() ? QString() : m_openStore.appDataPath, choices = m_choices](
                  ProgressSpan progress) { return StoryPreview::of(graph, *story, appData, choices, progress); },
              [this](Result<StoryPreview> preview) {
                  if (preview) {
                      present(std::make_shared<const StoryPreview>(std::move(*preview)));
                  } else if (const Error& error = preview.error(); newStore()) {
                      showFailure(error);
                  } else {
                      // The open graph holds another story. Choosing it all the same says that it is this one.
                      m_choices.isSameStory = true;
                      m_intoOpen->setEnabled(error.code == ErrorCode::AlreadyExists);
                      m_otherStory->setText(error.message);
                      m_otherStory->show();
                      m_intoNew->setChecked(true);
                      startOver();
                  }
              });
    refresh();
}

void StoryImportDialog::present(std::shared_ptr<const StoryPreview> preview)
{
    constexpr qsizetype mostWarnings = 500;
    releaseInBackground(std::exchange(m_preview, std::move(preview)));
    const StoryImportReport& report = m_preview->report;
    const StoryDiff& diff = *m_preview->diff;
    const std::string& format = story()->facts.format;
    if (diff.before->exists())
        m_forecast->setText(report.changesNothing() ? tr("Nothing in the file is new.") : diff.summary() + u'.');
    else
        m_forecast->setText(
            tr("%1 and %2%3.")
                .arg(countedPassages(report.added), counted(diff.after->wordCount(), tr("%1 word"), tr("%1 words")),
                     format.empty() ? QString() : tr(", written for %1").arg(onOneLine(toQString(format), 40))));
    m_kept->setText(m_choices.replaces ? tr("What was done in Skein will be left only in the history.")
                    : report.kept == 0
                        ? tr("The cast, the chapters and marked endings stay as they are.")
                        : tr("What was done in Skein since then stays: the work on %1, the cast and the chapters.")
                              .arg(countedPassages(report.kept)));
    m_warnings->setPlainText(report.warnings.mid(0, mostWarnings).join(u'\n'));
    m_changes->present(m_preview->diff);
    if (m_base->count() == 0 && diff.before->exists())
        listBases();
    if (std::exchange(m_listsClashesAnew, false))
        listClashes();
    refresh();
}

void StoryImportDialog::listBases()
{
    const StoryImportReport& report = m_preview->report;
    // What was previewed is what gets imported, whatever arrives meanwhile.
    m_choices.base = report.base;
    for (const auto& [time, title] : report.bases) {
        m_base->addItem(title.left(1).toUpper() + title.mid(1), qlonglong(time));
        if (time == report.base)
            m_base->setCurrentIndex(m_base->count() - 1);
    }
    if (report.bases.empty())
        m_base->addItem(tr("Unknown: keep everything of both"), qlonglong(0));
    m_base->addItem(tr("Do not merge: take the file as it is"));
}

void StoryImportDialog::listClashes()
{
    constexpr size_t mostListed = 100;
    const std::vector<StoryClash>& clashes = m_preview->report.clashes;
    m_clashes->clear();
    m_clashCaption->setText(counted(clashes.size(), tr("%1 passage was changed on both sides"),
                                    tr("%1 passages were changed on both sides")) +
                            (clashes.size() > mostListed ? tr(". Those not listed keep both.") : QString()));
    for (const StoryClash& clash : std::span(clashes).first(std::min(clashes.size(), mostListed))) {
        auto* item = new QTreeWidgetItem(m_clashes, {onOneLine(clash.name) + u'\n' + clash.what});
        item->setData(0, Qt::UserRole, toQString(clash.passage.toString()));
        item->setToolTip(0, plainToolTip(item->text(0)));
        auto* choice = new QComboBox;
        choice->setObjectName("clashChoice");
        choice->setAccessibleName(tr("What to keep of %1").arg(clash.name));
        choice->addItems({clash.isDeletion ? tr("Keep it") : tr("Keep both"), tr("As in Skein"), tr("As in the file")});
        m_clashes->setItemWidget(item, 1, choice);
        connect(choice, &QComboBox::activated, this, [this, item, passage = clash.passage](int chosen) {
            m_clashes->setCurrentItem(item);
            m_choices.byPassage[passage] = ClashChoice(chosen);
            preview();
        });
    }
}

void StoryImportDialog::showFailure(const Error& error)
{
    m_preview.reset();
    m_forecast->setText(tr("This cannot be imported."));
    m_problem->setText(error.text());
    refresh();
}

void StoryImportDialog::refresh()
{
    const bool hasSeveral = m_stories && m_stories->size() > 1;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_storyCaption, m_story})
        widget->setVisible(hasSeveral);
    for (QWidget* widget : {m_intoOpen, m_intoNew})
        widget->setVisible(m_stories && m_openGraph);
    m_asking->itemAt(m_asking->indexOf(m_story) + 1)->widget()->setVisible(m_stories != nullptr);
    if (m_form)
        m_form->setVisible(newStore());
    m_author->setVisible(m_stories && !Editor::authorName());
    for (QWidget* widget : std::initializer_list<QWidget*>{m_baseCaption, m_base, m_kept})
        widget->setVisible(m_base->count() > 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_clashCaption, m_clashes})
        widget->setVisible(m_clashes->topLevelItemCount() > 0);
    m_warnings->setVisible(m_preview && !m_preview->report.warnings.isEmpty());
    m_problem->setVisible(!m_problem->text().isEmpty());
    m_changes->setVisible(m_preview != nullptr);
    m_progress->setVisible(m_job.isRunning());
    const bool hasWork = m_preview && (!m_preview->report.changesNothing() || !m_preview->report.clashes.empty());
    setAcceptable(hasWork && !m_job.isRunning() && (!newStore() || m_form->isValid()));
}

std::shared_ptr<const StorySource> StoryImportDialog::story() const
{
    return {m_stories, &m_stories->at(size_t(m_story->currentIndex()))};
}

QString StoryImportDialog::authorName() const
{
    return m_author->text().trimmed();
}

const NewStoreForm* StoryImportDialog::newStore() const
{
    return m_intoNew->isChecked() ? m_form : nullptr;
}

} // namespace skein
