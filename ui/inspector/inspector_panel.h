#pragma once

#include "model/document.h"
#include "model/element_details.h"
#include "ui/widgets/empty_state.h"

class QTabWidget;

namespace skein {

/// The selection's properties and neighbours, and who changed it last.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    explicit InspectorPanel(Document& document, QWidget* parent = nullptr);

private:
    void refresh();
    void present(ElementDetails details);
    void presentProperties();
    void presentConnections();

    Document& m_document;
    ElementDetails m_details;
    QWidget* m_body;
    EmptyState* m_emptyState;
    QLabel* m_title;
    QLabel* m_subtitle;
    QLabel* m_provenance;
    QTreeWidget* m_properties;
    QTabWidget* m_tabs;
    QTreeWidget* m_connections;
    Job m_job;
};

} // namespace skein
