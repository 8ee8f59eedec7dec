#pragma once

#include "model/display/element_details.h"
#include "model/document.h"

#include <QTreeWidget>

namespace skein {

class FieldDelegate;

/// The properties of the selection, edited in place.
class PropertyList : public QTreeWidget {
    Q_OBJECT

public:
    explicit PropertyList(Document& document);

    /// While a value is being typed, new details wait.
    void present(const Selection& elements, const ElementDetails& details);
    void addProperty();
    void editCurrentInDialog();
    void removeCurrent();
    void togglePrivacyOfCurrent();
    /// The current row's key, if it is a property that can be changed.
    Name currentProperty() const;

    /// For the current property, or else the whole element.
    void askWhy();

signals:
    void whyAsked(skein::ElementRef element, skein::Name key);

private:
    void fill();

    Document& m_document;
    FieldDelegate* m_delegate;
    std::optional<std::tuple<Selection, std::vector<PropertyRow>, std::vector<PropertyRow>>> m_waiting;
    Selection m_elements;
    std::vector<Name> m_fields;
};

} // namespace skein
