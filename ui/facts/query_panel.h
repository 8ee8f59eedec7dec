#pragma once

#include "model/document.h"
#include "ui/facts/answer_table.h"
#include "ui/widgets/dock_panel.h"
#include "ui/widgets/empty_state.h"

class QComboBox;
class QPlainTextEdit;

namespace skein {

/// Datalog on an fgraph file, and the table that other questions are answered in.
class QueryPanel : public DockPanel {
    Q_OBJECT

public:
    explicit QueryPanel(Document& document);

    void findSimilarTo(ElementRef element);

private:
    using Question = std::function<Result<FactAnswer>(Store&, ProgressSpan)>;

    QLayout* controls();
    void run();
    void ask(const Question& question, const QString& adviceIfNone);
    void showMessage(const QString& iconName, const QString& title, const QString& advice);
    void showButtons();
    void showOnCanvas();
    void lookForExamples();
    void followStore();

    Document& m_document;
    QPlainTextEdit* m_text;
    QComboBox* m_examples;
    QPushButton* m_run = nullptr;
    QPushButton* m_stop = nullptr;
    QPushButton* m_onCanvas = nullptr;
    QLabel* m_summary;
    AnswerTable* m_table;
    EmptyState* m_message;
    Job m_job;
    Job m_examplesJob;
    Job m_selectionJob;
};

} // namespace skein
