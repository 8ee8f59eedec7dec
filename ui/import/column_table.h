#pragma once

#include "model/import/sheet_survey.h"

#include <QTableWidget>

namespace skein {

/// A sheet's first rows, under a choice of what each column is and what it holds.
class ColumnTable : public QTableWidget {
    Q_OBJECT

public:
    ColumnTable();

    /// All three must last until the next call, or until forget(). The user's choices change `mapping`.
    void present(const Sheet& sheet, const SheetSurvey& survey, TableMapping& mapping);
    void forget();
    /// Takes in changes that were made to the mapping elsewhere.
    void refresh();

signals:
    void rolesChanged();
    void formatChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void fillColumnsInView();
    void createColumn(int column);
    void offerRoles(int column);
    void offerFormats(int column);

    const Sheet* m_sheet = nullptr;
    const SheetSurvey* m_survey = nullptr;
    TableMapping* m_mapping = nullptr;
    std::vector<int> m_created; // a wide table's columns are made as they come into view
};

} // namespace skein
