#include "ui/help/manual_window.h"

#include "ui/icons.h"
#include "ui/widgets/plain_widgets.h"

#include <QDesktopServices>
#include <QEvent>
#include <QGridLayout>
#include <QRegularExpression>
#include <QScreen>

namespace skein {

ManualWindow::ManualWindow(QWidget& window)
    : QDialog(&window), m_contents(new TwoLineList("manualContents", tr("Contents"))),
      m_back(iconButton("manualBack", "back", tr("Back to the page before"), [this] {
          m_trail.removeLast();
          present();
      }))
{
    setObjectName("manual");
    setWindowTitle(tr("Skein Manual"));
    m_search->setObjectName("manualSearch");
    m_search->setPlaceholderText(tr("Search the manual"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_back->setShortcut(QKeySequence::Back);
    m_contents->setFixedWidth(300);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(6, 6, 6, 6);
    top->setSpacing(4);
    top->addWidget(m_back);
    top->addWidget(m_search);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(1);
    grid->addLayout(top, 0, 0);
    grid->addWidget(m_contents, 1, 0);
    grid->addWidget(m_page, 0, 1, 2, 1);
    grid->setColumnStretch(1, 1);
    resize(QSize(1120, 820).boundedTo(screen()->availableSize() - QSize(40, 60)));
    m_search->setFocus();

    steerListFrom(*m_search, *m_contents);
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::listPages);
    connect(m_page, &QTextBrowser::anchorClicked, this, &ManualWindow::follow, Qt::QueuedConnection);
    connect(m_contents, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item && item->data(Qt::UserRole).isValid())
            turnTo(item->data(Qt::UserRole).toString());
    });
    listPages();
}

void ManualWindow::listPages()
{
    static const QRegularExpression line(R"(^## (.+)|^\| \[(.+?)\]\((.+?)\) \| (.+) \|)",
                                         QRegularExpression::MultilineOption);
    const QString words = m_search->text().trimmed();
    m_contents->clear();
    for (const QRegularExpressionMatch& entry : line.globalMatch(ManualPage::textOf("README.md"))) {
        if (entry.hasCaptured(1) && words.isEmpty())
            m_contents->add({}, entry.captured(1), {})->setFlags(Qt::ItemIsEnabled);
        else if (entry.hasCaptured(3) &&
                 ManualPage::textOf(entry.captured(3)).simplified().contains(words, Qt::CaseInsensitive))
            m_contents->add(icon("book", QPalette::PlaceholderText), entry.captured(2), entry.captured(4).remove(u'`'))
                ->setData(Qt::UserRole, entry.captured(3));
    }
    if (m_contents->count() == 0)
        m_contents->add({}, tr("Nothing matches"), tr("Try fewer letters, or another word."))->setFlags({});
    else if (!words.isEmpty())
        m_contents->setCurrentRow(0);
}

void ManualWindow::turnTo(const QString& page)
{
    if (!m_trail.endsWith(page))
        m_trail << page;
    present();
}

void ManualWindow::present()
{
    m_page->present(m_trail.last());
    m_page->highlight(m_search->text().trimmed());
    m_back->setEnabled(m_trail.size() > 1);
    const QSignalBlocker quiet(m_contents);
    const QAbstractItemModel& pages = *m_contents->model();
    m_contents->setCurrentIndex(
        pages.match(pages.index(0, 0), Qt::UserRole, m_trail.last().section(u'#', 0, 0)).value(0));
}

void ManualWindow::follow(const QUrl& link)
{
    if (!link.isRelative())
        QDesktopServices::openUrl(link);
    else if (link.path().isEmpty())
        turnTo(m_trail.last().section(u'#', 0, 0) + link.toString());
    else if (link.path().endsWith(u".md"))
        turnTo(link.toString());
    else
        emit exampleChosen(link.fileName());
}

void ManualWindow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && !m_trail.isEmpty())
        QMetaObject::invokeMethod(this, &ManualWindow::present, Qt::QueuedConnection);
}

} // namespace skein
