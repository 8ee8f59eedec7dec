#include "ui/inspector/element_history_view.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/history/restore_prompt.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>

namespace skein {

ElementHistoryView::ElementHistoryView(Document& document)
    : m_document(document), m_list(new LazyList("elementHistory", tr("History of the selection"))),
      m_restoreField(pushButton("restoreField", tr("Restore Value"), [this] { restore(true); })),
      m_restoreAll(pushButton("restoreElement", tr("Restore Version"), [this] { restore(false); }))
{
    m_restoreField->setToolTip(tr("Give this one field the value that it got then"));
    m_restoreAll->setToolTip(tr("Make the whole node or edge as it was then"));
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(8, 6, 8, 6);
    buttons->setSpacing(6);
    buttons->addWidget(m_restoreField);
    buttons->addWidget(m_restoreAll);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_list, 1);
    layout->addLayout(buttons);
    connect(m_list, &LazyList::rowChosen, this, &ElementHistoryView::followRow);
}

void ElementHistoryView::present(ElementRef element, const std::vector<FieldChange>& changes)
{
    const bool isSame = std::exchange(m_element, element) == element && changes.size() == m_changes.size();
    m_changes = changes;
    m_list->setRows(
        changes.size(),
        [changes](size_t row) -> LazyList::Row {
            const FieldChange& change = changes[row];
            return {{},
                    change.text,
                    displayAuthor(change.author) + QStringLiteral(" · ") + displayTime(change.time) +
                        (change.followsGap ? tr(" · a version before it is missing") : QString())};
        },
        isSame ? m_list->currentRow() : std::nullopt);
    followRow();
}

void ElementHistoryView::followRow()
{
    const auto row = m_list->currentRow();
    m_restoreAll->setEnabled(row && !m_document.diff());
    m_restoreField->setEnabled(row && !m_document.diff() && m_changes[*row].field != fields::existence());
}

void ElementHistoryView::restore(bool onlyTheField)
{
    const FieldChange change = m_changes.at(m_list->currentRow().value_or(0));
    const QString name = inQuotes(displayName(*m_document.graph(), m_element));
    askToRestore(*this, m_document,
                 onlyTheField ? tr("Restore %1 of %2").arg(inQuotes(displayKey(change.field)), name)
                              : tr("Restore %1").arg(name),
                 [element = m_element, change, onlyTheField](const SnapshotPtr& present) {
                     return Restoring::element(present, element, change.version,
                                               onlyTheField ? std::optional(change.field) : std::nullopt);
                 });
}

} // namespace skein
