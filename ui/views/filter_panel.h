#pragma once

#include "model/document.h"
#include "ui/views/facet_card.h"

class QCheckBox;
class QMenu;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace skein {

class EmptyState;

/// The view's filters, a card each.
class FilterPanel : public QWidget {
    Q_OBJECT

public:
    explicit FilterPanel(Document& document);

private:
    void offerFields(QMenu& menu);
    void present();
    void addCard(const Facet& facet);

    Document& m_document;
    QPushButton* m_add;
    QCheckBox* m_unconnected;
    QScrollArea* m_scroll;
    QVBoxLayout* m_column;
    EmptyState* m_emptyState;
    std::vector<FacetCard*> m_cards;
};

} // namespace skein
