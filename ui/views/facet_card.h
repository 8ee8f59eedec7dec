#pragma once

#include "model/views/filtering.h"
#include "ui/views/range_fields.h"
#include "ui/views/range_slider.h"

#include <QFrame>

class QLabel;
class QTreeWidget;

namespace skein {

/// One filter: values to tick with their counts, or a histogram with a range.
class FacetCard : public QFrame {
    Q_OBJECT

public:
    explicit FacetCard(const Facet& facet);

    const Facet& facet() const { return m_facet; }
    /// Without counts, the earlier ones stay.
    void present(const Facet& facet, const FacetCounts* counts);

signals:
    void changed(const skein::Facet& facet, bool continues);
    void removeAsked();

private:
    void presentValues();
    void toggle(int row);

    Facet m_facet;
    std::vector<std::pair<Value, size_t>> m_values;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    RangeSlider* m_slider;
    RangeFields* m_fields;
    QLabel* m_note;
};

} // namespace skein
