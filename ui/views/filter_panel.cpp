#include "ui/views/filter_panel.h"

#include "model/analysis/measures.h"
#include "model/display/display_text.h"
#include "model/editing/fields.h"
#include "storage/exchange/provenance.h"
#include "ui/action_registry.h"
#include "ui/widgets/empty_state.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

namespace skein {

FilterPanel::FilterPanel(Document& document)
    : m_document(document), m_add(new QPushButton(tr("Add a Filter"))),
      m_unconnected(new QCheckBox(tr("Hide nodes without edges"))), m_scroll(new QScrollArea),
      m_emptyState(new EmptyState(this))
{
    m_add->setObjectName("addFilter");
    m_unconnected->setObjectName("hideUnconnected");
    auto* menu = new QMenu(m_add);
    menu->setStyleSheet("menu-scrollable: 1");
    m_add->setMenu(menu);
    setFocusProxy(m_add);
    m_scroll->setWidget(new QWidget);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setBackgroundRole(QPalette::Base);
    m_column = new QVBoxLayout(m_scroll->widget());
    m_column->setContentsMargins({});
    m_column->setSpacing(0);
    m_column->addStretch(1);
    m_emptyState->present(
        "bars", tr("Narrow what is shown"),
        tr("Filter by a label, a type or any property. The canvas and the tables follow, and nothing is deleted."));
    auto* top = new QVBoxLayout;
    top->setContentsMargins(8, 4, 8, 6);
    top->setSpacing(6);
    top->addWidget(m_add, 0, Qt::AlignLeft);
    top->addWidget(m_unconnected);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_scroll, 1);
    layout->addWidget(m_emptyState, 1);

    connect(menu, &QMenu::aboutToShow, this, [this, menu] { offerFields(*menu); });
    connect(m_unconnected, &QCheckBox::clicked, this, [this](bool hides) {
        Filters filters = m_document.views().filters();
        filters.hidesUnconnected = hides;
        m_document.views().setFilters(filters);
    });
    connect(&document.views(), &ViewKeeper::filtersChanged, this, &FilterPanel::present);
    connect(&document.views(), &ViewKeeper::shownChanged, this, &FilterPanel::present);
    present();
}

void FilterPanel::offerFields(QMenu& menu)
{
    menu.clear();

    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        std::vector<Name> keys = m_document.graph()->propertyKeys(kind);
        std::erase_if(keys, isProvenanceKey);
        keys.insert(keys.begin(), kind == Kind::Node ? fields::labels() : fields::type());
        for (const MeasureKind& measure : kind == Kind::Node ? measureKinds() : std::span<const MeasureKind>())
            keys.push_back(measure.key());
        menu.addSeparator();
        for (const Name key : keys) {
            const Facet facet{kind, key};
            QAction* choice = menu.addAction(withoutMnemonics(facet.title()), this,
                                             [this, facet] { m_document.views().addFacet(facet); });
            choice->setEnabled(!m_document.views().filters().has(facet));
        }
    }
}

void FilterPanel::addCard(const Facet& facet)
{
    const size_t position = m_cards.size();
    FacetCard* card = m_cards.emplace_back(new FacetCard(facet));
    m_column->insertWidget(int(position), card);
    connect(card, &FacetCard::changed, this, [this, position](const Facet& changed, bool continues) {
        Filters filters = m_document.views().filters();
        filters.facets.at(position) = changed;
        m_document.views().setFilters(filters, continues);
    });
    connect(card, &FacetCard::removeAsked, this, [this, position] {
        Filters filters = m_document.views().filters();
        filters.facets.erase(filters.facets.begin() + ptrdiff_t(position));
        m_document.views().setFilters(filters);
    });
}

void FilterPanel::present()
{
    const Filters filters = m_document.views().filters();
    const Filtered* filtered = m_document.views().filtered();
    const auto isSameField = [](const Facet& a, const Facet& b) { return a.kind == b.kind && a.key == b.key; };
    size_t kept = 0;
    while (kept < std::min(m_cards.size(), filters.facets.size()) &&
           isSameField(m_cards[kept]->facet(), filters.facets[kept]))
        ++kept;
    for (; m_cards.size() > kept; m_cards.pop_back()) {
        m_cards.back()->disconnect(this);
        m_cards.back()->hide();
        m_column->removeWidget(m_cards.back());
        m_cards.back()->deleteLater();
    }
    for (size_t at = 0; at < filters.facets.size(); ++at) {
        if (at == m_cards.size())
            addCard(filters.facets[at]);
        const bool isCounted =
            filtered && at < filtered->facets.size() && isSameField(filtered->filters.facets[at], filters.facets[at]);
        m_cards[at]->present(filters.facets[at], isCounted ? &filtered->facets[at] : nullptr);
    }
    m_unconnected->setChecked(filters.hidesUnconnected);
    m_add->setEnabled(filters.facets.size() < Filters::mostFacets);
    m_scroll->setVisible(!m_cards.empty());
    m_emptyState->setVisible(m_cards.empty());
}

} // namespace skein
