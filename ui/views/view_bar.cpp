#include "ui/views/view_bar.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTabBar>

namespace skein {

namespace {

QToolButton* buttonFor(QAction* action, bool withText = false)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setToolButtonStyle(withText ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    return button;
}

} // namespace

ViewBar::ViewBar(Document& document, ActionRegistry& actions)
    : m_document(document), m_tabs(new QTabBar), m_state(plainLabel({}, "faint")),
      m_add(buttonFor(actions["views.add"], true)), m_showAll(buttonFor(actions["views.showAll"], true))
{
    setObjectName("viewBar");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_tabs->setObjectName("viewTabs");
    m_tabs->setAccessibleName(tr("Views"));
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    m_tabs->setContextMenuPolicy(Qt::CustomContextMenu);
    m_state->setObjectName("viewState");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 0, 6, 1);
    row->setSpacing(2);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{buttonFor(actions["views.back"]), buttonFor(actions["views.forward"]), m_tabs,
                                         buttonFor(actions["views.new"])})
        row->addWidget(widget);
    row->addStretch();
    for (QWidget* widget : std::initializer_list<QWidget*>{m_state, m_showAll, m_add, buttonFor(actions["views.widen"]),
                                                           buttonFor(actions["views.time"])})
        row->addWidget(widget);

    ViewKeeper& views = document.views();
    connect(m_tabs, &QTabBar::currentChanged, this,
            [this, &views](int tab) { views.open(m_tabs->tabData(tab).toString().toStdString()); });
    connect(m_tabs, &QTabBar::tabBarDoubleClicked, actions["views.rename"], &QAction::trigger);
    connect(m_tabs, &QWidget::customContextMenuRequested, this, [this, &actions](QPoint at) {
        m_tabs->setCurrentIndex(m_tabs->tabAt(at));
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        actions.fill(*menu, {"views.new", "views.fromShown", "", "views.rename", "views.delete"});
        menu->popup(m_tabs->mapToGlobal(at));
    });
    for (const auto signal : {&ViewKeeper::viewsChanged, &ViewKeeper::switched})
        connect(&views, signal, this, &ViewBar::presentTabs);
    for (const auto signal :
         {&ViewKeeper::viewsChanged, &ViewKeeper::switched, &ViewKeeper::filtersChanged, &ViewKeeper::shownChanged})
        connect(&views, signal, &actions, &ActionRegistry::refresh);
    connect(&views, &ViewKeeper::shownChanged, this, &ViewBar::presentState);
    for (const QToolButton* button : {m_add, m_showAll})
        connect(button->defaultAction(), &QAction::enabledChanged, this, &ViewBar::presentState);
    presentTabs();
    presentState();
}

void ViewBar::presentTabs()
{
    const QSignalBlocker quiet(m_tabs);
    std::vector<NamedView> views = m_document.views().all();
    views.insert(views.begin(), {{}, tr("Whole graph")});
    while (size_t(m_tabs->count()) > views.size())
        m_tabs->removeTab(m_tabs->count() - 1);
    for (int tab = 0; size_t(tab) < views.size(); ++tab) {
        const NamedView& view = views[size_t(tab)];
        if (tab == m_tabs->count())
            m_tabs->addTab({});
        m_tabs->setTabText(tab, withoutMnemonics(onOneLine(view.name, 32)));
        m_tabs->setTabData(tab, toQString(view.id));
        if (view.id == m_document.views().current())
            m_tabs->setCurrentIndex(tab);
    }
}

void ViewBar::presentState()
{
    const Snapshot& shown = *m_document.views().graph();
    const bool isPart = shown.count(Kind::Node) < m_document.graph()->count(Kind::Node) ||
                        shown.count(Kind::Edge) < m_document.graph()->count(Kind::Edge);
    const bool isNarrowed = m_document.views().isNamed() || m_showAll->isEnabled();
    m_state->setText(
        isPart && isNarrowed
            ? tr("Showing %1, %2").arg(countedNodes(shown.count(Kind::Node)), countedEdges(shown.count(Kind::Edge)))
            : QString());
    for (QToolButton* button : {m_add, m_showAll})
        button->setVisible(button->isEnabled());
}

} // namespace skein
