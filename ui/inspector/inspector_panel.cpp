#include "ui/inspector/inspector_panel.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/icons.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QSplitter>
#include <QTabWidget>

namespace skein {

InspectorPanel::InspectorPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_body(new QWidget), m_emptyState(new EmptyState(this)),
      m_title(wrappedLabel({}, "heading")), m_provenance(wrappedLabel({}, "faint")),
      m_properties(new PropertyList(document)), m_propertyButtons(new QWidget), m_tabs(new QTabWidget),
      m_connections(listWidget("connections", tr("Neighbours"), {{}, {}})), m_history(new ElementHistoryView(document))
{
    m_title->setObjectName("inspectorTitle");
    m_title->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_provenance->setObjectName("provenance");

    m_connections->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_connections, {});
    m_tabs->addTab(m_history, tr("History"));
    m_tabs->setObjectName("inspectorTabs");
    setFocusProxy(m_properties);

    auto* heading = new QVBoxLayout;
    heading->setContentsMargins(10, 2, 10, 8);
    heading->setSpacing(2);
    for (QLabel* label : {m_title, m_provenance})
        heading->addWidget(label);
    auto* lists = new QSplitter(Qt::Vertical);
    lists->setChildrenCollapsible(false);
    lists->addWidget(withButtons(*m_properties));
    lists->addWidget(m_tabs);
    auto* body = new QVBoxLayout(m_body);
    body->setContentsMargins({});
    body->setSpacing(0);
    body->addLayout(heading);
    body->addWidget(lists, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_body);
    layout->addWidget(m_emptyState);

    const auto follow = [this](QTreeWidgetItem* item, int column) {
        const auto row = size_t(m_connections->indexOfTopLevelItem(item));
        if (row < m_details.connections.size()) {
            const Connection& connection = m_details.connections[row];
            m_document.reveal(column == 0 ? ElementRef{Kind::Node, connection.node}
                                          : ElementRef{Kind::Edge, connection.edge});
        }
    };
    connect(m_connections, &QTreeWidget::itemActivated, this, follow);
    connect(&document, &Document::selectionChanged, this, &InspectorPanel::refresh);
    connect(&document, &Document::graphChanged, this, &InspectorPanel::refresh);
    present({}, {});
}

void InspectorPanel::refresh()
{
    m_job.run(
        [graph = m_document.graph(), selection = m_document.selection()](ProgressSpan) {
            return ElementDetails::of(*graph, selection);
        },
        [this, selection = m_document.selection()](ElementDetails details) { present(selection, std::move(details)); });
}

void InspectorPanel::present(const Selection& selection, ElementDetails details)
{
    m_details = std::move(details);
    m_body->setVisible(!m_details.title.isEmpty());
    if (m_details.title.isEmpty())
        m_emptyState->present("pointer", tr("Nothing is selected"),
                              tr("Click a node or an edge to see and change its properties."));
    else
        m_emptyState->hide();
    m_title->setText(m_details.title);
    m_provenance->setText(m_details.provenance);
    m_provenance->setVisible(!m_details.provenance.isEmpty());
    m_properties->present(selection, m_details);
    m_propertyButtons->setVisible(m_document.isEditable());
    m_history->present(selection.single(), m_details.history);
    presentConnections();
}

QWidget* InspectorPanel::withButtons(PropertyList& properties)
{
    QToolButton* add =
        iconButton("addProperty", "add", tr("Add a Property"), [&properties] { properties.addProperty(); });
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QToolButton* edit = iconButton("editProperty", "pencil", tr("Change its name, kind or value"),
                                   [&properties] { properties.editCurrentInDialog(); });
    QToolButton* remove =
        iconButton("removeProperty", "trash", tr("Remove the property"), [&properties] { properties.removeCurrent(); });
    QToolButton* lock = iconButton("lockProperty", "lock", tr("Make the field private, or ordinary again"),
                                   [&properties] { properties.togglePrivacyOfCurrent(); });
    QToolButton* why =
        iconButton("whyProperty", "why", tr("Why is this here?"), [&properties] { properties.askWhy(); });
    const auto offerWhy = [this, why] { why->setVisible(m_document.facts() && m_document.selection().single()); };
    connect(&m_document, &Document::selectionChanged, why, offerWhy);
    const auto follow = [&properties, edit, remove, lock] {
        edit->setEnabled(!properties.currentProperty().isEmpty());
        remove->setEnabled(edit->isEnabled());
        lock->setEnabled(edit->isEnabled());
    };
    follow();
    connect(&properties, &QTreeWidget::currentItemChanged, this, follow);

    auto* buttons = new QHBoxLayout(m_propertyButtons);
    buttons->setContentsMargins(4, 2, 4, 2);
    buttons->setSpacing(2);
    buttons->addWidget(add);
    buttons->addStretch();
    buttons->addWidget(why);
    buttons->addWidget(lock);
    buttons->addWidget(edit);
    buttons->addWidget(remove);
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(&properties, 1);
    column->addWidget(m_propertyButtons);
    return both;
}

void InspectorPanel::presentConnections()
{
    m_connections->clear();
    const std::array arrows = {icon("arrow-out", QPalette::PlaceholderText),
                               icon("arrow-in", QPalette::PlaceholderText),
                               icon("arrow-both", QPalette::PlaceholderText)};
    QList<QTreeWidgetItem*> items;
    for (const Connection& connection : m_details.connections) {
        items << new QTreeWidgetItem({connection.name, connection.type});
        items.last()->setIcon(0, arrows.at(size_t(connection.direction)));
        items.last()->setToolTip(0, tr("Double-click to go to this node"));
        items.last()->setToolTip(1, tr("Double-click to go to this edge"));
    }
    m_connections->addTopLevelItems(items);
    if (m_details.connectionCount > m_details.connections.size()) {
        auto* more = new QTreeWidgetItem(
            m_connections,
            {tr("… and %1 more").arg(groupedNumber(m_details.connectionCount - m_details.connections.size()))});
        more->setFirstColumnSpanned(true);
        more->setFlags({});
    }
    m_tabs->setTabText(0, m_details.connectionCount > 0
                              ? tr("Connections (%1)").arg(groupedNumber(m_details.connectionCount))
                              : tr("Connections"));
    m_tabs->setVisible(bool(m_document.selection().single()));
}

} // namespace skein
