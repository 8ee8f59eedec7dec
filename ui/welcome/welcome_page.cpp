#include "ui/welcome/welcome_page.h"

#include "model/display/display_text.h"
#include "ui/icons.h"
#include "ui/welcome/recent_stores.h"

#include <QBoxLayout>
#include <QDir>

namespace skein {

WelcomePage::WelcomePage(const ActionRegistry& actions, QWidget* parent)
    : QWidget(parent), m_recent(new TwoLineList("recentStores", tr("Recent graphs"))),
      m_noRecent(wrappedLabel(tr("The graphs that you open will be listed here."), "faint"))
{
    setObjectName("welcome");
    setAttribute(Qt::WA_StyledBackground);
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap({56, 56}, devicePixelRatioF()));
    auto* heading = new QGridLayout;
    heading->setHorizontalSpacing(16);
    heading->setVerticalSpacing(0);
    heading->addWidget(logo, 0, 0, 2, 1);
    heading->addWidget(plainLabel(QStringLiteral("Skein"), "title"), 0, 1);
    heading->addWidget(plainLabel(tr("See how people, places and scenes connect."), "faint"), 1, 1);
    heading->setColumnStretch(1, 1);

    auto* starts = new TwoLineList("welcomeActions", tr("Ways to start"));
    const std::initializer_list<std::tuple<const char*, QString, QString>> ways = {
        {"file.open", tr("Open a graph"), tr("A folder on this device, in OneDrive or the like")},
        {"file.openFile", tr("Open an fgraph file"), tr("Facts and their history in one file")},
        {"file.import", tr("Import a spreadsheet"), tr("A CSV or Excel file, or a graph from another program")},
        {"file.importStory", tr("Import a story"), tr("From Twine, Twee or Yarn Spinner")},
        {"file.new", tr("Start a new graph"), tr("An empty folder of your own")},
        {"file.newStory", tr("Start a new story"), tr("Passages and links, for Twine or Yarn Spinner")},
        {"file.sample", tr("Explore the sample"), tr("An invented case about a harbour contract")},
        {"help.manual", tr("Read the manual"), tr("Getting started, and two short guides")}};
    for (const auto& [id, title, detail] : ways)
        starts->add(actions[id]->icon(), title, detail)->setData(Qt::UserRole, QVariant::fromValue(actions[id]));
    setFocusProxy(starts);

    auto* columns = new QGridLayout;
    columns->setHorizontalSpacing(36);
    columns->addWidget(plainLabel(tr("Start"), "strong"), 0, 0);
    columns->addWidget(plainLabel(tr("Recent"), "strong"), 0, 1);
    columns->addWidget(starts, 1, 0);
    columns->addWidget(m_recent, 1, 1);
    columns->addWidget(m_noRecent, 1, 1, Qt::AlignTop);
    columns->setColumnStretch(0, 1);
    columns->setColumnStretch(1, 1);

    auto* page = new QWidget;
    page->setMaximumSize(820, 530);
    auto* inner = new QVBoxLayout(page);
    inner->addLayout(heading);
    inner->addSpacing(28);
    inner->addLayout(columns, 1);
    inner->addWidget(
        plainLabel(tr("You can also drop a graph, a spreadsheet or a story anywhere on this window."), "faint"));
    (new QGridLayout(this))->addWidget(page);

    // One click or Enter, whichever the platform takes for activation, and never both.
    const auto onChoice = [this](TwoLineList* list, const std::function<void(const QVariant&)>& run) {
        connect(list, &QListWidget::itemClicked, this, [run](QListWidgetItem* item) { run(item->data(Qt::UserRole)); });
        addKeys(*list, {Qt::Key_Return, Qt::Key_Enter}, [list, run] {
            if (list->currentItem())
                run(list->currentItem()->data(Qt::UserRole));
        });
    };
    onChoice(starts, [](const QVariant& action) { action.value<QAction*>()->trigger(); });
    onChoice(m_recent, [this](const QVariant& path) { emit openRequested(path.toString()); });
}

void WelcomePage::showEvent(QShowEvent*)
{
    listRecent();
}

void WelcomePage::listRecent()
{
    m_recent->clear();
    for (const RecentStore& store : RecentStore::all()) {
        QListWidgetItem* item =
            m_recent->add(icon("graph"), onOneLine(store.name), QDir::toNativeSeparators(store.path));
        item->setData(Qt::UserRole, store.path);
        item->setToolTip(plainToolTip(QDir::toNativeSeparators(store.path)));
    }
    m_recent->setVisible(m_recent->count() > 0);
    m_noRecent->setVisible(m_recent->count() == 0);
}

} // namespace skein
