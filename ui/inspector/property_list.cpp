#include "ui/inspector/property_list.h"

#include "model/display/display_text.h"
#include "ui/editing/field_delegate.h"
#include "ui/editing/property_dialog.h"
#include "ui/export/private_field_widgets.h"
#include "ui/icons.h"
#include "ui/widgets/plain_widgets.h"

#include <QApplication>
#include <QHeaderView>
#include <QScrollBar>

namespace skein {

PropertyList::PropertyList(Document& document) : m_document(document)
{
    setUpList(*this, "properties", tr("Properties"), {tr("Property"), tr("Value")});
    header()->resizeSection(0, 110);
    const auto targetOf = [this](const QModelIndex& index) {
        return std::pair(m_elements, size_t(index.row()) < m_fields.size() ? m_fields[size_t(index.row())] : Name());
    };
    m_delegate = new FieldDelegate(document, targetOf, this);
    setItemDelegate(m_delegate);
    setEditTriggers(NoEditTriggers);
    connect(m_delegate, &FieldDelegate::editingChanged, this, &PropertyList::fill, Qt::QueuedConnection);
    connect(this, &QTreeWidget::activated, this, [this](const QModelIndex& index) {
        if (index.column() == 0 && !currentProperty().isEmpty() && QApplication::mouseButtons() != Qt::NoButton)
            editCurrentInDialog();
        else if (!m_delegate->isEditing() && m_document.isEditable())
            edit(index.siblingAtColumn(1));
    });
    connect(&document, &Document::storeChanged, this, &QTreeWidget::clear);
}

void PropertyList::present(const Selection& elements, const ElementDetails& details)
{
    m_waiting = {elements, details.properties, details.vectors};
    fill();
}

void PropertyList::fill()
{
    if (!m_waiting || m_delegate->isEditing())
        return;
    const auto [elements, properties, vectors] = *std::exchange(m_waiting, std::nullopt);
    const bool isSame = std::exchange(m_elements, elements).isCopyOf(elements);
    const int current = isSame ? currentIndex().row() : -1;
    const int scrolled = isSame ? verticalScrollBar()->value() : 0;
    clear();
    m_fields.clear();
    for (const auto* rows : {&properties, &vectors}) {
        for (const PropertyRow& row : *rows) {
            const QString text = row.differs ? tr("(differs)") : displayValue(row.value);
            auto* item = new QTreeWidgetItem(this, {displayKey(row.key), text.isEmpty() && m_document.isEditable()
                                                                             ? tr("Double-click to set")
                                                                             : onOneLine(text)});
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setToolTip(1, plainToolTip(text.isEmpty() ? tr("Empty") : text));
            if (row.differs || text.isEmpty())
                item->setForeground(1, palette().placeholderText());
            if (isPrivateField(*m_document.present(), row.key)) {
                item->setIcon(0, icon("lock"));
                item->setToolTip(0, tr("Private: left out of exports, pictures and reports"));
            }
            if (rows == &properties)
                m_fields.push_back(row.key);
        }
    }
    setCurrentItem(topLevelItem(current));
    verticalScrollBar()->setValue(scrolled);
}

Name PropertyList::currentProperty() const
{
    const auto row = size_t(currentIndex().row());
    return row < m_fields.size() && m_document.isEditable() && !fields::isBuiltIn(m_fields[row]) &&
                   m_fields[row] != keys::directed()
               ? m_fields[row]
               : Name();
}

void PropertyList::askWhy()
{
    if (m_elements.single())
        emit whyAsked(m_elements.single(), currentProperty());
}

void PropertyList::addProperty()
{
    openDialog(new PropertyDialog(window(), m_document, m_elements, {}));
}

void PropertyList::editCurrentInDialog()
{
    if (!currentProperty().isEmpty())
        openDialog(new PropertyDialog(window(), m_document, m_elements, currentProperty()));
}

void PropertyList::togglePrivacyOfCurrent()
{
    if (const Name field = currentProperty(); !field.isEmpty())
        setFieldPrivate(m_document, field, !isPrivateField(*m_document.present(), field));
}

void PropertyList::removeCurrent()
{
    if (!currentProperty().isEmpty())
        setField(m_document, {m_elements, currentProperty(), std::nullopt, m_document.graph()});
}

} // namespace skein
