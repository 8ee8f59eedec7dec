#pragma once

#include "model/import/sheet_survey.h"
#include "model/job.h"
#include "storage/exchange/tables/mapping_file.h"
#include "storage/exchange/text_file.h"

#include <QElapsedTimer>
#include <QWidget>

class QCheckBox;
class QLabel;
class QTabBar;

namespace skein {

class ColumnTable;
class GraphSketch;
class LinkList;
class QuestionList;

/// Shows the start of each table at once, reads the rest meanwhile, and lets the user say what the columns are.
class MappingPage : public QWidget {
    Q_OBJECT

public:
    using Sheets = std::shared_ptr<const std::vector<Sheet>>;

    explicit MappingPage(QStringList paths);
    ~MappingPage() override;

    /// Everything is read, some column names nodes, and no question is open.
    bool isComplete() const;
    /// Nothing while idle.
    std::optional<double> progress() const;
    const Sheets& sheets() const { return m_sheets; }
    std::vector<TableMapping> mappings() const;
    void askToLoadMapping();
    void askToSaveMapping();

signals:
    void changed();

private:
    struct Reading;

    void read(Extent extent, const std::optional<SavedMapping>& saved = {});
    void take(Reading reading, Extent extent, bool isSaved);
    void setHasHeader(bool hasHeader);
    void survey();
    void startFrom(const std::vector<TableMapping>& mappings);
    /// The links are left alone where they cannot have changed, since the user may be typing there.
    void presentSheet(bool withLinks = true);
    void presentOutcome();
    void askQuestions();
    void settle(size_t sheet, size_t column, bool isAboutDates, int way);
    void setProblem(const QString& problem);

    QStringList m_paths;
    QString m_encoding;
    std::vector<EncodingChoice> m_encodings;
    Sheets m_sheets;
    bool m_isWhole = false;
    bool m_hasOpenQuestion = false;
    // These three go by sheet.
    std::vector<TableMapping> m_mappings;
    std::vector<SheetSurvey> m_surveys;
    std::vector<bool> m_isChosen;

    QTabBar* m_tabs;
    QCheckBox* m_importsSheet;
    QCheckBox* m_hasHeader;
    ColumnTable* m_table;
    QuestionList* m_questions;
    QLabel* m_problem;
    LinkList* m_links;
    QLabel* m_caption;
    GraphSketch* m_sketch;
    QElapsedTimer m_sinceOpening; // until the first picture
    Job m_readJob;
    Job m_surveyJob;
    Job m_sketchJob;
    Job m_fileJob;
};

} // namespace skein
