#include "ui/main_window.h"

#include "model/display/display_text.h"
#include "ui/canvas/canvas_actions.h"

#include "ui/analysis/analysis_panel.h"
#include "ui/conflicts/conflicts_panel.h"
#include "ui/crystal/crystal_actions.h"
#include "ui/diff/diff_panel.h"
#include "ui/doctor/doctor_panel.h"
#include "ui/duplicates/duplicates_dialog.h"
#include "ui/editing/edit_actions.h"
#include "ui/editing/edit_prompts.h"
#include "ui/editing/evidence_actions.h"
#include "ui/export/export_actions.h"
#include "ui/facts/fact_actions.h"
#include "ui/find/find_panel.h"
#include "ui/help/help_actions.h"
#include "ui/history/history_pages.h"
#include "ui/history/time_banner.h"
#include "ui/history/timeline_page.h"
#include "ui/icons.h"
#include "ui/import/import_actions.h"
#include "ui/inspector/inspector_panel.h"
#include "ui/inspector/property_list.h"
#include "ui/search/search_panel.h"
#include "ui/status_bar.h"
#include "ui/stores/convert_dialog.h"
#include "ui/stores/forgetting.h"
#include "ui/stores/store_banners.h"
#include "ui/story/walk_actions.h"
#include "ui/story/writing_tools.h"
#include "ui/sync/rival_actions.h"
#include "ui/sync/sync_light.h"
#include "ui/sync/sync_panel.h"
#include "ui/tables/bundle_dialog.h"
#include "ui/tables/element_table_view.h"
#include "ui/tables/totals_panel.h"
#include "ui/timing.h"
#include "ui/views/group_actions.h"
#include "ui/views/time_bar.h"
#include "ui/views/view_actions.h"
#include "ui/views/view_bar.h"
#include "ui/welcome/welcome_page.h"
#include "ui/widgets/file_dialogs.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTabWidget>
#include <QToolBar>

namespace skein {
namespace {

QStringList localPaths(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

MainWindow::MainWindow()
    : m_banners(new BannerStack), m_opener(*this, m_document), m_pages(new QStackedWidget),
      m_canvas(new CanvasView(m_document)), m_input(new CanvasInput(m_document, *m_canvas))
{
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    m_opener.addActions(m_actions);
    auto* imports = new ImportActions(*this, m_actions, m_document, *m_banners, m_opener);
    addCanvasActions(m_actions, m_document, *m_canvas, *m_input);
    new EditActions(m_actions, m_document, *m_canvas, *m_input);
    addEditPrompts(*this, m_actions, m_document);
    addExportActions(*this, m_actions, m_document, *m_canvas);
    addWindowActions();
    addHelpActions(*this, m_actions, m_opener);
    addPanels();
    addHistoryAndHealthPanels();
    showStoreStateIn(*m_banners, m_docks, m_document);
    auto* facts = new FactActions(*this, m_actions, m_docks, m_document, m_opener);
    new RivalActions(*this, m_actions, m_docks, *m_banners, m_document, m_opener);
    addConversionActions(*this, m_actions, m_document, m_opener);
    addForgetAction(*this, m_actions, m_document, m_opener);
    auto* crystal = new CrystalActions(*this, m_actions, m_document, m_opener);
    connect(findChild<PropertyList*>(), &PropertyList::whyAsked, facts, &FactActions::showWhy);
    addTimeTravel(*m_banners, m_actions, m_docks, m_document);
    showTeamStateIn(*m_banners, m_actions, m_docks, m_document, m_team, m_upkeep);
    auto* analysis = new AnalysisPanel(m_document, m_docks);
    m_docks.add({"analysis", tr("Anal&ysis"), "target", {"Ctrl+Shift+Y"}, analysis, Qt::RightDockWidgetArea});
    addEvidenceActions(*this, m_actions, m_document);
    addWalkPanels(m_actions, m_docks, m_document);
    addDuplicateActions(*this, m_actions, m_document);
    addWritingTools(*this, m_actions, m_docks, *m_banners, m_document, m_team, m_opener);
    auto* timeBar = new TimeBar(m_document);
    addViewActions(*this, m_actions, m_docks, m_document, *timeBar);
    addGroupActions(m_actions, m_document, *m_canvas);
    m_actions.buildMenus(*menuBar());
    crystal->addSwitcherTo(*addToolBar());
    setStatusBar(new StatusBar(m_document, m_opener));
    auto* light = new SyncLight(m_document);
    statusBar()->addPermanentWidget(light);
    light->hide();
    connect(light, &QToolButton::clicked, this, [this] { m_docks.reveal("sync"); });
    connect(&m_document.edits(), &EditQueue::stateChanged, this, [this] {
        if (m_document.edits().isEmpty())
            m_sinceEdit.invalidate();
        else if (!m_sinceEdit.isValid())
            m_sinceEdit.start();
    });
    connect(&m_document.editor(), &Editor::committed, this, [this](bool changedStore) {
        if (changedStore)
            timing::log("saved", m_sinceEdit);
    });
    connect(&m_team, &TeamWatch::colleaguesChanged, m_canvas, &CanvasView::highlight);

    auto* welcome = new WelcomePage(m_actions);
    m_pages->addWidget(welcome);
    m_pages->addWidget(new QWidget);
    auto* stage = new QVBoxLayout(m_pages->widget(1));
    stage->setContentsMargins({});
    stage->setSpacing(0);
    stage->addWidget(new ViewBar(m_document, m_actions));
    stage->addWidget(m_canvas, 1);
    stage->addWidget(timeBar);
    m_pages->widget(1)->setFocusProxy(m_canvas);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_banners);
    column->addWidget(m_pages, 1);

    LayoutKeeper& layout = m_document.layout();
    connect(welcome, &WelcomePage::openRequested, this, [this](const QString& path) { openPaths({path}); });
    connect(imports, &ImportActions::imported, m_canvas, &CanvasView::fitAll);
    connect(m_input, &CanvasInput::cardOpened, m_actions["show.passage"], &QAction::trigger);
    connect(m_input, &CanvasInput::menuRequested, this, &MainWindow::showContextMenu);
    connect(&m_document, &Document::storeChanged, this, &MainWindow::followStore);
    connect(&m_document, &Document::graphChanged, &m_actions, &ActionRegistry::refresh);
    connect(&m_document, &Document::selectionChanged, &m_actions, &ActionRegistry::refresh);
    connect(&layout, &LayoutKeeper::stateChanged, this, [this, &layout] {
        if (!layout.isWorking())
            m_sinceLayoutStart.invalidate();
        else if (!m_sinceLayoutStart.isValid())
            m_sinceLayoutStart.start();
        m_actions.refresh();
    });
    connect(&layout, &LayoutKeeper::layoutDone, this, [this] { timing::log("layout-done", m_sinceLayoutStart); });

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.94));
    followStore();
}

MainWindow::~MainWindow()
{
    // The widgets refer to the document, which as a member would go before them.
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        child->hide();
    // A field that lost the focus only as it went would tell an owner that is half gone.
    for (QWidget* child : findChildren<QWidget*>())
        child->clearFocus();
    delete centralWidget();
    delete statusBar();
    for (QDockWidget* dock : findChildren<QDockWidget*>())
        delete dock->widget();
}

void MainWindow::addPanels()
{
    m_docks.add(
        {"search", tr("&Search"), "search", QKeySequence::Find, new SearchPanel(m_document), Qt::LeftDockWidgetArea});
    auto* find = new FindPanel(m_document);
    m_docks.add({"find", tr("Fin&d"), "filter", {"Ctrl+Shift+F"}, find, Qt::LeftDockWidgetArea});
    m_docks.add(
        {"inspector", tr("&Inspector"), "info", {"Ctrl+2"}, new InspectorPanel(m_document), Qt::RightDockWidgetArea});
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        auto* table = new ElementTableView(m_document, kind);
        table->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(table, &QWidget::customContextMenuRequested, this,
                [this, table](QPoint at) { showContextMenu(table->viewport()->mapToGlobal(at)); });
        if (kind == Kind::Node)
            m_docks.add({"nodes", tr("&Nodes"), "node", {"Ctrl+3"}, table, Qt::BottomDockWidgetArea});
        else
            m_docks.add({"edges", tr("&Edges"), "edge", {"Ctrl+4"}, table, Qt::BottomDockWidgetArea});
    }
    auto* totals = new TotalsPanel(m_document);
    m_docks.add({"totals", tr("Tota&ls"), "schema", {"Ctrl+Shift+S"}, totals, Qt::BottomDockWidgetArea});
    QAction* bundle = m_actions.add(
        {.id = "edges.bundle",
         .text = tr("&List the Edges Between These Nodes…"),
         .menu = "explore/20",
         .enabled =
             [this] {
                 const ElementRef edge = m_document.selection().single();
                 return edge.kind == Kind::Edge && m_document.graph()->isLive(edge);
             },
         .run = [this] { openDialog(new BundleDialog(*this, m_document, m_document.selection().single())); }});
    connect(m_input, &CanvasInput::bundleRequested, bundle, &QAction::trigger);
}

void MainWindow::addHistoryAndHealthPanels()
{
    auto* history = new QTabWidget;
    history->setObjectName("historyTabs");
    history->setDocumentMode(true);
    auto* deleted = new DeletedPage(m_document);
    connect(deleted, &DeletedPage::eraseRequested, this, [this](ElementRef element) { m_upkeep.askToErase(element); });
    history->addTab(new TimelinePage(m_document), tr("Changes"));
    history->addTab(new VersionsPage(m_document), tr("Versions"));
    history->addTab(deleted, tr("Deleted"));
    m_docks.add({"history", tr("&History"), "history", {"Ctrl+5"}, history, Qt::LeftDockWidgetArea});
    m_docks.add(
        {"diff", tr("Co&mpare"), "diff", {"Ctrl+6"}, new DiffPanel(m_document, m_team), Qt::BottomDockWidgetArea});
    m_docks.add({"conflicts",
                 tr("Con&flicts"),
                 "conflict",
                 {"Ctrl+7"},
                 new ConflictsPanel(m_document, m_team),
                 Qt::BottomDockWidgetArea});
    m_docks.add({"sync", tr("S&ync"), "cloud", {"Ctrl+8"}, new SyncPanel(m_document), Qt::LeftDockWidgetArea});
    auto* doctor = new DoctorPanel(m_document);
    m_docks.add({"doctor", tr("Doct&or"), "doctor", {"Ctrl+9"}, doctor, Qt::BottomDockWidgetArea, false});
    m_actions.add({.id = "store.doctor",
                   .text = tr("Run &Doctor"),
                   .menu = "store/30",
                   .icon = "doctor",
                   .keys = {{"Ctrl+Shift+D"}},
                   .enabled = [this] { return m_document.isOpen(); },
                   .run =
                       [this, doctor] {
                           m_docks.reveal("doctor");
                           doctor->check();
                       }});
}

void MainWindow::addWindowActions()
{
    // In no menu: it only answers the habit.
    m_actions.add(
        {.id = "file.save",
         .text = tr("Save"),
         .keys = {QKeySequence::Save},
         .enabled = [this] { return m_document.isOpen(); },
         .run =
             [this] {
                 emit m_document.aboutToClose();
                 if (const auto& failure = m_document.edits().failure())
                     tellBriefly(*this, tr("Some edits are not saved yet. %1").arg(failure->text()));
                 else
                     tellBriefly(
                         *this,
                         tr("Every change is saved at once. To mark this moment, choose Store > Name This Version."));
             }});
    m_actions.add(
        {.id = "file.quit", .text = tr("&Quit"), .menu = "file/90", .keys = {{"Ctrl+Q"}}, .run = [this] { close(); }});
    m_actions.add({.id = "show.canvas",
                   .text = tr("&Canvas"),
                   .menu = "window/10",
                   .icon = "graph",
                   .keys = {{"Ctrl+1"}},
                   .enabled = [this] { return m_document.isOpen(); },
                   .run = [this] { m_canvas->setFocus(); }});
    const std::initializer_list<std::tuple<const char*, QString, theme::Choice>> themes = {
        {"theme.system", tr("Theme of the S&ystem"), theme::Choice::System},
        {"theme.light", tr("&Light Theme"), theme::Choice::Light},
        {"theme.dark", tr("&Dark Theme"), theme::Choice::Dark}};
    for (const auto& [id, text, choice] : themes) {
        m_actions.add({.id = id,
                       .text = text,
                       .menu = "window/30",
                       .checked = [choice = choice] { return theme::chosen() == choice; },
                       .oneOf = "theme",
                       .run = [choice = choice] { theme::choose(choice); }});
    }
}

QToolBar* MainWindow::addToolBar()
{
    QToolBar* bar = QMainWindow::addToolBar(tr("Toolbar"));
    bar->setObjectName("toolBar");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->hide();
    for (const QString id : {"file.open",
                             "file.import",
                             "file.export",
                             "",
                             "edit.undo",
                             "edit.redo",
                             "",
                             "tool.move",
                             "tool.select",
                             "tool.connect",
                             "",
                             "edit.add",
                             "edit.delete",
                             "",
                             "view.zoomOut",
                             "view.zoomIn",
                             "view.fit",
                             "view.showSelection",
                             "",
                             "layout.pin",
                             "layout.again",
                             "",
                             "show.history",
                             "show.diff",
                             "",
                             "help.palette"}) {
        if (id.isEmpty())
            bar->addSeparator();
        else
            bar->addAction(m_actions[id]);
    }
    return bar;
}

void MainWindow::showContextMenu(QPoint globalPosition)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_document.selection().isEmpty())
        m_actions.fill(*menu, {"edit.add", "edit.paste", "", "select.all", "view.fit", "layout.again"});
    else
        m_actions.fill(*menu, {"edit.rename",
                               "edit.relabel",
                               "edit.property",
                               "edit.connect",
                               "edit.reverse",
                               "duplicates.merge",
                               "",
                               "story.start",
                               "story.entry",
                               "story.ending",
                               "",
                               "edit.cut",
                               "edit.copy",
                               "edit.paste",
                               "",
                               "story.walk",
                               "story.routes",
                               "",
                               "edit.evidence",
                               "edit.openLink",
                               "edges.bundle",
                               "",
                               "views.widen",
                               "views.hide",
                               "",
                               "groups.new",
                               "groups.move",
                               "groups.fold",
                               "groups.rename",
                               "",
                               "select.neighbours",
                               "view.showSelection",
                               "facts.why",
                               "facts.similar",
                               "",
                               "layout.pin",
                               "layout.unpin",
                               "",
                               "edit.delete"});
    menu->popup(globalPosition);
}

void MainWindow::followStore()
{
    const bool isOpen = m_document.isOpen();
    setWindowTitle(isOpen ? onOneLine(m_document.info().name).replace("[*]", "[*][*]") + QStringLiteral(" — Skein")
                          : QStringLiteral("Skein"));
    m_pages->setCurrentIndex(isOpen ? 1 : 0);
    m_docks.setActive(isOpen);
    m_pages->currentWidget()->setFocus();
    if (m_document.layout().isHeldBack()) {
        m_docks.reveal("nodes");
        m_docks.reveal("search");
    }
    m_actions.refresh();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    emit m_document.aboutToClose();
    if (!m_document.edits().isEmpty()) {
        event->ignore();
        m_opener.whenEditsAreSafe([this] { close(); });
        return;
    }
    m_docks.save();
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // Always a copy, or a file manager might delete the file as if it had been moved here.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localPaths(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openPaths(localPaths(*event->mimeData()));
}

void MainWindow::paintEvent(QPaintEvent* event)
{
    QMainWindow::paintEvent(event);
    if (std::exchange(m_hasPainted, true))
        return;
    QMetaObject::invokeMethod(this, [] { timing::logOnce("first-frame"); }, Qt::QueuedConnection);
}

} // namespace skein
