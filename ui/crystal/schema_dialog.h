#pragma once

#include "model/document.h"
#include "storage/crystal/schema.h"
#include "ui/widgets/form_dialog.h"

class QTableWidget;

namespace skein {

/// Edits a Crystal directory's schema, a rule a row.
class SchemaDialog : public FormDialog {
    Q_OBJECT

public:
    SchemaDialog(QWidget& window, Document& document);

    /// Closes only once the schema is saved.
    void accept() override;

private:
    void addRow(const crystal::Schema::Rule& rule);
    crystal::Schema edited() const;
    void import(const QString& path);
    void review();

    Document& m_document;
    const crystal::Schema m_former;
    QTableWidget* m_table;
    QLabel* m_verdict;
    Job m_job;
    Job m_reviewJob;
};

} // namespace skein
