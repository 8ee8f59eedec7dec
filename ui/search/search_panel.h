#pragma once

#include "model/document.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/two_line_list.h"

#include <QElapsedTimer>
#include <QLineEdit>

namespace skein {

/// Search as you type.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    explicit SearchPanel(Document& document, QWidget* parent = nullptr);
    bool isSearching() const { return m_job.isRunning(); }

private:
    struct Row {
        ElementRef element;
        QString title;
        QString detail;
    };
    /// In a named view, this also adds it.
    void open(int row);
    void search();
    void present(std::vector<Row> rows, size_t total);
    void followSelection();
    void selectEveryMatch();

    Document& m_document;
    QLineEdit* m_field;
    QLabel* m_count;
    QToolButton* m_selectAll;
    TwoLineList* m_list;
    EmptyState* m_emptyState;
    std::vector<Row> m_rows;
    bool m_isFollowing = false;
    bool m_opensFirst = false;
    Job m_job;
};

} // namespace skein
