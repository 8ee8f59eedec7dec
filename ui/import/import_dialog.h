#pragma once

#include "storage/exchange/edge_list.h"
#include "ui/import/new_store_form.h"
#include "ui/widgets/form_dialog.h"
#include <QLineEdit>

class QCheckBox;
class QComboBox;
class QRadioButton;

namespace skein {

/// Shows the start of an edge list, and asks which columns are the ends and where the edges go.
class ImportDialog : public FormDialog {
    Q_OBJECT

public:
    /// `openGraph` names the graph that the rows could be added to, if there is one.
    ImportDialog(QWidget* parent, const QStringList& paths, const QString& openGraph, bool prefersOpenGraph);

    EdgeListOptions options() const;
    /// Empty unless the user, who had given no name yet, gave one here.
    QString authorName() const;
    /// Null if the rows go into the open graph.
    const NewStoreForm* newStore() const;

private:
    void loadPreview();
    void present(const TablePreview& preview);
    void validate();

    QString m_path;
    QTreeWidget* m_rows;
    QComboBox* m_from;
    QComboBox* m_to;
    QCheckBox* m_hasHeader;
    QRadioButton* m_intoNew;
    NewStoreForm* m_form;
    QLabel* m_problem;
    QLineEdit* m_author = new QLineEdit;
    std::optional<bool> m_headerChoice;
    Job m_job;
};

} // namespace skein
