#include "ui/help/command_palette.h"

#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/two_line_list.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>

namespace skein {

CommandPalette::CommandPalette(const ActionRegistry& actions, QWidget* parent)
    : QDialog(parent, Qt::Popup), m_actions(actions.all()), m_field(new QLineEdit),
      m_list(listWidget("paletteList", tr("Commands"), {{}, {}}))
{
    setObjectName("palette");
    setAttribute(Qt::WA_DeleteOnClose);
    std::erase_if(m_actions, [](const QAction* action) { return !action->isEnabled(); });
    m_field->setObjectName("paletteField");
    m_field->setPlaceholderText(tr("Type a command"));
    m_field->setAccessibleName(tr("Command"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->resizeSection(1, 130);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_field);
    layout->addWidget(m_list);

    steerListFrom(*m_field, *m_list);
    connect(m_field, &QLineEdit::textChanged, this, &CommandPalette::filter);
    connect(m_field, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
    filter();
    resize(520, 380);
    move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, 70)));
    m_field->setFocus();
}

void CommandPalette::filter()
{
    m_list->clear();
    const QStringList words = m_field->text().split(u' ', Qt::SkipEmptyParts);
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    int leading = 0;
    for (size_t position = 0; position < m_actions.size(); ++position) {
        const QAction& action = *m_actions[position];
        const QString name = action.iconText();
        if (!std::all_of(words.begin(), words.end(),
                         [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); }))
            continue;
        auto* item = new QTreeWidgetItem({name, action.shortcut().toString(QKeySequence::NativeText)});
        item->setIcon(0, action.icon().isNull() ? QIcon(blank) : action.icon());
        item->setData(0, Qt::UserRole, int(position));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, palette().placeholderText());
        const bool leads = name.startsWith(m_field->text(), Qt::CaseInsensitive);
        m_list->insertTopLevelItem(leads ? leading++ : m_list->topLevelItemCount(), item);
    }
    if (m_list->topLevelItemCount() == 0)
        (new QTreeWidgetItem(m_list, {tr("No such command is available now")}))->setFlags({});
    else
        m_list->setCurrentItem(m_list->topLevelItem(0));
}

void CommandPalette::runCurrent()
{
    if (const QTreeWidgetItem* item = m_list->currentItem()) {
        QMetaObject::invokeMethod(m_actions.at(item->data(0, Qt::UserRole).toUInt()), &QAction::trigger,
                                  Qt::QueuedConnection);
        accept();
    }
}

} // namespace skein
