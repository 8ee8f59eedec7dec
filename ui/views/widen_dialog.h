#pragma once

#include "model/views/exploring.h"
#include "ui/widgets/form_dialog.h"

namespace skein {

/// Lists what lies one edge further, by type and direction, before any of it is added.
class WidenDialog : public FormDialog {
    Q_OBJECT

public:
    WidenDialog(QWidget& window, Document& document);

private:
    void present(std::vector<Widening> ways);
    void count();

    Document& m_document;
    const Selection m_start;
    std::vector<Widening> m_ways;
    Selection m_chosen;
    QTreeWidget* m_list;
    QLabel* m_note;
    Job m_job;
};

} // namespace skein
