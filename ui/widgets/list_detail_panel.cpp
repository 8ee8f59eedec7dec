#include "ui/widgets/list_detail_panel.h"

#include "ui/widgets/plain_widgets.h"

#include <QSplitter>
#include <QTextBrowser>

namespace skein {

ListDetailPanel::ListDetailPanel(const char* listName, const char* detailName, const QString& accessibleName)
    : m_controls(new QHBoxLayout), m_summary(plainLabel({}, "faint")), m_list(new LazyList(listName, accessibleName)),
      m_detail(new QTextBrowser), m_emptyState(new EmptyState(this))
{
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_controls->setContentsMargins(10, 0, 8, 4);
    m_controls->setSpacing(6);
    m_controls->addWidget(m_summary, 1);
    m_detail->setObjectName(detailName);
    m_detail->setAccessibleName(tr("Details"));
    m_detail->setFrameShape(QFrame::NoFrame);
    m_detail->setOpenLinks(false);
    m_detail->setMinimumHeight(50);
    m_detail->document()->setDocumentMargin(8);

    auto* content = new QSplitter;
    content->setChildrenCollapsible(false);
    content->addWidget(m_list);
    content->addWidget(m_detail);
    content->setSizes({1000, 2000});
    m_content = content;
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(m_controls);
    layout->addWidget(m_content, 1);
    layout->addWidget(m_emptyState, 1);
    setFocusProxy(m_list);
}

QPushButton* ListDetailPanel::addButton(const QString& text, const std::function<void()>& run)
{
    QPushButton* button = pushButton("panelButton", text, run);
    m_controls->addWidget(button);
    return button;
}

void ListDetailPanel::setDetail(const QString& html)
{
    if (std::exchange(m_html, html) != html)
        m_detail->setHtml(html);
}

void ListDetailPanel::showList()
{
    m_emptyState->hide();
    m_content->show();
}

EmptyState& ListDetailPanel::showEmptyState()
{
    m_content->hide();
    m_list->setRows(0, {});
    m_summary->clear();
    return *m_emptyState;
}

} // namespace skein
