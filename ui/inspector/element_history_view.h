#pragma once

#include "model/document.h"
#include "model/history/element_history.h"
#include "ui/widgets/lazy_list.h"

#include <QPushButton>

namespace skein {

/// One node's or edge's changes, field by field, each of which can be gone back to.
class ElementHistoryView : public QWidget {
    Q_OBJECT

public:
    explicit ElementHistoryView(Document& document);
    void present(ElementRef element, const std::vector<FieldChange>& changes);

private:
    void restore(bool onlyTheField);
    void followRow();

    Document& m_document;
    ElementRef m_element;
    std::vector<FieldChange> m_changes;
    LazyList* m_list;
    QPushButton* m_restoreField;
    QPushButton* m_restoreAll;
};

} // namespace skein
