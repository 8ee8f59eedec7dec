#pragma once

#include "model/facts/fact_answers.h"

#include <QTableView>

namespace skein {

/// Shows a FactAnswer of any length.
class AnswerTable : public QTableView {
    Q_OBJECT

public:
    AnswerTable(const char* name, const QString& accessibleName);

    void setAnswer(FactAnswer answer);
    const std::shared_ptr<const FactAnswer>& answer() const;

signals:
    void elementChosen(skein::ElementRef element);

private:
    class Cells;
    Cells* m_cells;
};

} // namespace skein
