#pragma once

#include "model/display/element_details.h"
#include "model/document.h"
#include "ui/inspector/element_history_view.h"
#include "ui/inspector/property_list.h"
#include "ui/widgets/empty_state.h"

class QTabWidget;

namespace skein {

/// The selection's properties, neighbours and history.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    explicit InspectorPanel(Document& document, QWidget* parent = nullptr);

private:
    void refresh();
    void present(const Selection& selection, ElementDetails details);
    QWidget* withButtons(PropertyList& properties);
    void presentConnections();

    Document& m_document;
    ElementDetails m_details;
    QWidget* m_body;
    EmptyState* m_emptyState;
    QLabel* m_title;

    QLabel* m_provenance;
    PropertyList* m_properties;
    QWidget* m_propertyButtons;
    QTabWidget* m_tabs;
    QTreeWidget* m_connections;
    ElementHistoryView* m_history;
    Job m_job;
};

} // namespace skein
