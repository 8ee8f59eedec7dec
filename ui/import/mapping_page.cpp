#include "ui/import/mapping_page.h"

#include "model/display/display_text.h"
#include "model/import/import_preview.h"
#include "model/import/importing.h"
#include "storage/exchange/tables/table_graph.h"
#include "storage/wording.h"
#include "ui/action_registry.h"
#include "ui/import/column_table.h"
#include "ui/import/graph_sketch.h"
#include "ui/import/link_list.h"
#include "ui/import/question_list.h"
#include "ui/timing.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDate>
#include <QFileInfo>
#include <QTabBar>

namespace skein {

namespace {

constexpr size_t sketchedRows = 12;

QString mappingFilter()
{
    return QObject::tr("Skein mappings (*.json)");
}

/// So that neither answer can be misread in the way that the cell could.
QString spelledOut(const ColumnType::Doubt& doubt, size_t way)
{
    const QString& reading = doubt.readings.at(way);
    if (doubt.isAboutDates)
        return QLocale(QLocale::English).toString(QDate::fromString(reading.left(10), Qt::ISODate), u"d MMMM yyyy");
    return reading.contains(u'.') ? QObject::tr("%1 and a fraction").arg(reading.section(u'.', 0, 0))
                                  : QObject::tr("%1, a whole number").arg(reading);
}

std::optional<int> answerIn(const ColumnFormat& format, bool isAboutDates)
{
    if (isAboutDates)
        return format.dayFirst ? std::optional(*format.dayFirst ? 0 : 1) : std::nullopt;
    return format.decimalMark ? std::optional(*format.decimalMark == '.' ? 0 : 1) : std::nullopt;
}

bool haveSameColumns(const TableMapping& a, const TableMapping& b)
{
    return std::equal(
        a.columns.begin(), a.columns.end(), b.columns.begin(), b.columns.end(),
        [&](const ColumnUse& one, const ColumnUse& other) { return a.hasHeader || one.name == other.name; });
}

} // namespace

struct MappingPage::Reading {
    Sheets sheets = {};
    std::vector<TableMapping> mappings = {};
    std::optional<Error> failure = {};
    std::vector<EncodingChoice> encodings = {};
};

MappingPage::MappingPage(QStringList paths)
    : m_paths(std::move(paths)), m_tabs(new QTabBar), m_importsSheet(new QCheckBox(tr("Import this &table"))),
      m_hasHeader(new QCheckBox(tr("The &first row names the columns"))), m_table(new ColumnTable),
      m_questions(new QuestionList("columnQuestions", Qt::Horizontal)), m_problem(wrappedLabel({}, "problem")),
      m_links(new LinkList), m_caption(plainLabel({}, "strong")), m_sketch(new GraphSketch("mappingSketch"))
{
    m_sinceOpening.start();
    m_tabs->setObjectName("sheets");
    m_tabs->setExpanding(false);
    m_problem->setObjectName("importProblem");
    m_caption->setObjectName("sketchCaption");
    for (QWidget* widget : std::initializer_list<QWidget*>{m_tabs, m_importsSheet, m_hasHeader, m_problem})
        widget->hide();
    auto* top = new QHBoxLayout;
    top->setSpacing(16);
    top->addWidget(m_tabs, 1);
    top->addWidget(m_importsSheet);
    top->addWidget(m_hasHeader);
    auto* outcome = new QVBoxLayout;
    outcome->addWidget(m_caption);
    outcome->addWidget(m_sketch, 1);
    auto* bottom = new QHBoxLayout;
    bottom->setSpacing(16);
    bottom->addWidget(m_links, 1);
    bottom->addLayout(outcome, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addLayout(top);
    layout->addWidget(m_table, 5);
    layout->addWidget(m_questions);
    layout->addWidget(m_problem);
    layout->addLayout(bottom, 6);

    const auto present = [this] { presentSheet(); };
    connect(m_tabs, &QTabBar::currentChanged, this, present);
    connect(m_hasHeader, &QCheckBox::clicked, this, &MappingPage::setHasHeader);
    connect(m_importsSheet, &QCheckBox::clicked, this, [this](bool isChosen) {
        m_isChosen[m_tabs->currentIndex()] = isChosen;
        presentSheet();
    });
    connect(m_table, &ColumnTable::rolesChanged, this, present);
    connect(m_table, &ColumnTable::formatChanged, this, &MappingPage::survey);
    connect(m_links, &LinkList::linksChanged, this, present);
    connect(m_links, &LinkList::wordsChanged, this, &MappingPage::presentOutcome);
    read(Extent::Start);
}

MappingPage::~MappingPage()
{
    m_table->forget();
    releaseInBackground(std::move(m_sheets));
}

bool MappingPage::isComplete() const
{
    const std::vector<TableMapping> chosen = mappings();
    return m_isWhole && !progress() && !m_hasOpenQuestion &&
           std::any_of(chosen.begin(), chosen.end(), std::mem_fn(&TableMapping::isUsed));
}

std::optional<double> MappingPage::progress() const
{
    return m_readJob.isRunning()     ? std::optional(m_readJob.fraction())
           : m_surveyJob.isRunning() ? std::optional(1.0)
                                     : std::nullopt;
}

std::vector<TableMapping> MappingPage::mappings() const
{
    std::vector<TableMapping> chosen = m_mappings;
    for (size_t sheet = 0; sheet < chosen.size(); ++sheet) {
        if (m_isChosen[sheet])
            continue;
        chosen[sheet].links.clear();
        for (ColumnUse& use : chosen[sheet].columns)
            use.role = ColumnUse::Role::LeftOut;
    }
    return chosen;
}

void MappingPage::read(Extent extent, const std::optional<SavedMapping>& saved)
{
    const auto work = [paths = m_paths, extent, encoding = m_encoding, saved](ProgressSpan progress) -> Reading {
        auto sheets = readSheets(paths, extent, encoding, progress);
        if (!sheets)
            return {.failure = sheets.error(),
                    .encodings = encoding.isEmpty() ? encodingChoices(sheets.error()) : std::vector<EncodingChoice>()};
        const auto mappings = saved ? saved->fitTo(*sheets) : proposeMappings(*sheets);
        if (!mappings)
            return {.failure = mappings.error()};
        return {std::make_shared<const std::vector<Sheet>>(std::move(*sheets)), *mappings};
    };
    m_readJob.run(work, [this, extent, isSaved = saved.has_value()](Reading reading) {
        take(std::move(reading), extent, isSaved);
    });
    emit changed();
}

void MappingPage::take(Reading reading, Extent extent, bool isSaved)
{
    if (!reading.encodings.empty()) {
        m_encodings = reading.encodings;
        m_encoding = m_encodings.front().encoding;
        read(extent);
        return;
    }
    setProblem(reading.failure ? reading.failure->text() : QString());
    if (reading.failure) {

        emit changed();
        return;
    }
    // What the user chose while only the start was read still holds.
    const bool keepsChoices = !isSaved && std::equal(m_mappings.begin(), m_mappings.end(), reading.mappings.begin(),
                                                     reading.mappings.end(), haveSameColumns);
    const auto work = [sheets = reading.sheets, mappings = keepsChoices ? m_mappings : reading.mappings](
                          ProgressSpan progress) { return SheetSurvey::ofEach(*sheets, mappings, progress); };
    m_surveyJob.cancel();
    m_readJob.run(work, [this, reading = std::move(reading), keepsChoices, extent](std::vector<SheetSurvey> surveys) {
        m_surveyJob.cancel();
        releaseInBackground(std::exchange(m_sheets, reading.sheets));
        m_surveys = std::move(surveys);
        m_isWhole = extent == Extent::Whole;
        if (!keepsChoices)
            startFrom(reading.mappings);
        presentSheet(!keepsChoices);
        if (!m_isWhole)
            read(Extent::Whole);
    });
}

void MappingPage::startFrom(const std::vector<TableMapping>& mappings)
{
    m_table->forget();
    m_questions->ask({});
    m_mappings = mappings;
    m_isChosen.clear();
    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > 0)
        m_tabs->removeTab(0);
    for (const Sheet& sheet : *m_sheets) {
        m_isChosen.push_back(sheet.name.isEmpty() || m_sheets->size() == 1 || m_mappings[m_isChosen.size()].isUsed());
        m_tabs->addTab(
            withoutMnemonics(onOneLine(m_paths.size() == 1 && !sheet.name.isEmpty() ? sheet.name : sheet.title, 40)));
    }
    m_tabs->setCurrentIndex(int(std::find(m_isChosen.begin(), m_isChosen.end(), true) - m_isChosen.begin()));
    m_tabs->setVisible(m_tabs->count() > 1);
    m_importsSheet->setVisible(m_tabs->count() > 1);
    m_hasHeader->show();
}

void MappingPage::setHasHeader(bool hasHeader)
{
    const int current = m_tabs->currentIndex();
    const auto work = [sheets = m_sheets, hasHeader, current](ProgressSpan progress) {
        // Without named ends, a proposal cannot fail.
        const TableMapping mapping = (*proposeMappings(*sheets, {.hasHeader = hasHeader}))[current];
        return std::pair(
            mapping,
            SheetSurvey::ofEach(std::span(*sheets).subspan(size_t(current), 1), {&mapping, 1}, progress).front());
    };
    m_surveyJob.run(work, [this, current](const std::pair<TableMapping, SheetSurvey>& outcome) {
        m_table->forget();
        std::tie(m_mappings[current], m_surveys[current]) = outcome;
        presentSheet();
        if (!m_isWhole)
            read(Extent::Whole);
    });
    if (!m_isWhole)
        m_readJob.cancel();
    emit changed();
}

void MappingPage::survey()
{
    if (!m_isWhole) {
        read(Extent::Whole);
        return;
    }
    m_surveyJob.run([sheets = m_sheets, mappings = m_mappings](
                        ProgressSpan progress) { return SheetSurvey::ofEach(*sheets, mappings, progress); },
                    [this](std::vector<SheetSurvey> surveys) {
                        m_surveys = std::move(surveys);
                        presentSheet(false);
                    });
    emit changed();
}

void MappingPage::presentSheet(bool withLinks)
{
    const auto current = size_t(m_tabs->currentIndex());
    m_importsSheet->setChecked(m_isChosen[current]);
    m_hasHeader->setChecked(m_surveys[current].header.row.has_value());
    m_table->present((*m_sheets)[current], m_surveys[current], m_mappings[current]);
    if (withLinks)
        m_links->present(&m_mappings[current]);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_table, m_links, m_hasHeader})
        widget->setEnabled(m_isChosen[current]);
    askQuestions();
    presentOutcome();
}

void MappingPage::presentOutcome()
{
    const auto work = [sheets = m_sheets, chosen = mappings()](ProgressSpan progress) -> Result<ImportPreview> {
        SKEIN_LET(files, graphsOfTables(*sheets, chosen, progress, sketchedRows));
        return ImportPreview::of({}, files, {}, progress);
    };
    m_sketchJob.run(work, [this](const Result<ImportPreview>& preview) {
        m_caption->setText(preview ? tr("The first rows make %1 and %2")
                                         .arg(countedNodes(preview->report.tally(Mark::Added, Kind::Node)),
                                              countedEdges(preview->report.tally(Mark::Added, Kind::Edge)))
                                   : tr("Choose “A node” for at least one column"));
        m_sketch->present(preview ? preview->excerpt : nullptr, false);
        if (m_sinceOpening.isValid())
            timing::log("import-preview", m_sinceOpening);
        m_sinceOpening.invalidate();
    });
    emit changed();
}

void MappingPage::askQuestions()
{
    std::vector<QuestionList::Question> questions;
    if (!m_encodings.empty()) {
        QStringList answers;
        for (const EncodingChoice& choice : m_encodings)
            answers << tr("%1 (%2)").arg(onOneLine(choice.example, 40), choice.title);
        const auto chosen = std::find_if(m_encodings.begin(), m_encodings.end(),
                                         [this](const EncodingChoice& one) { return one.encoding == m_encoding; });
        questions.push_back({tr("The file does not say which alphabet it uses. Which spelling is right?"), answers,
                             int(chosen - m_encodings.begin()), [this](int answer) {
                                 m_encoding = m_encodings[answer].encoding;
                                 m_isWhole = false;
                                 read(Extent::Start);
                             }});
    }
    constexpr size_t mostAsked = 3;
    m_hasOpenQuestion = false;
    for (size_t sheet = 0; m_isWhole && sheet < m_mappings.size(); ++sheet) {
        for (size_t column = 0; m_isChosen[sheet] && column < m_mappings[sheet].columns.size(); ++column) {
            const ColumnUse& use = m_mappings[sheet].columns[column];
            const auto& doubt = m_surveys[sheet].types[column].doubt;
            if (!use.isProperty() || !doubt)
                continue;
            const std::optional<int> given = answerIn(use.format, doubt->isAboutDates);
            m_hasOpenQuestion |= !given;
            if (questions.size() < mostAsked || (!given && questions.size() == mostAsked && questions.back().chosen)) {
                questions.push_back({tr("In column %1, what does %2 on line %3 mean?")
                                         .arg(inQuotes(use.name), inQuotes(doubt->cell), QString::number(doubt->line)),
                                     {spelledOut(*doubt, 0), spelledOut(*doubt, 1)},
                                     given,
                                     [this, sheet, column, isAboutDates = doubt->isAboutDates](int way) {
                                         settle(sheet, column, isAboutDates, way);
                                     }});
            }
        }
    }
    m_questions->ask(questions);
}

void MappingPage::settle(size_t sheet, size_t column, bool isAboutDates, int way)
{
    // One table mostly has one habit, so the answer also serves for columns that have none yet.
    for (size_t other = 0; other < m_mappings[sheet].columns.size(); ++other) {
        ColumnFormat& format = m_mappings[sheet].columns[other].format;
        if (other != column && (!m_surveys[sheet].types[other].doubt || answerIn(format, isAboutDates)))
            continue;
        if (isAboutDates)
            format.dayFirst = way == 0;
        else
            format.decimalMark = way == 0 ? '.' : ',';
    }
    presentSheet(false);
}

void MappingPage::setProblem(const QString& problem)
{
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty());
}

void MappingPage::askToLoadMapping()
{
    askWhatToOpen(*this, tr("Load a Mapping"), mappingFilter(), [this](const QString& path) {
        const auto load = [path, sheets = m_sheets](ProgressSpan) -> Result<SavedMapping> {
            SKEIN_LET(saved, SavedMapping::read(path));
            if (sheets && saved.encoding.isEmpty())
                SKEIN_TRY(saved.fitTo(*sheets));
            return saved;
        };
        m_fileJob.run(load, [this](const Result<SavedMapping>& saved) {
            if (!saved) {
                showProblem(this, tr("The mapping could not be used"), saved.error().text());
                return;
            }
            m_encoding = saved->encoding.isEmpty() ? m_encoding : saved->encoding;
            read(Extent::Whole, *saved);
        });
    });
}

void MappingPage::askToSaveMapping()
{
    askWhereToSave(*this, tr("%1 mapping.json").arg(QFileInfo(m_paths.first()).completeBaseName()), mappingFilter(),
                   [this](const QString& path) {
                       m_fileJob.run([saved = SavedMapping{m_encoding, mappings()},
                                      path](ProgressSpan) { return saved.write(path); },
                                     [this, path](const Status& written) { tellWhetherSaved(*this, path, written); });
                   });
}

} // namespace skein
