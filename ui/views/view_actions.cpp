#include "ui/views/view_actions.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/views/filter_panel.h"
#include "ui/views/notes_panel.h"
#include "ui/views/rules_dialog.h"
#include "ui/views/time_bar.h"
#include "ui/views/widen_dialog.h"

namespace skein {

namespace {

NamedView currentViewOf(const ViewKeeper& views)
{
    const auto found = std::find_if(views.all().begin(), views.all().end(),
                                    [&](const NamedView& view) { return view.id == views.current(); });
    return found == views.all().end() ? NamedView{views.current(), {}} : *found;
}

void addTabActions(QWidget& window, ActionRegistry& actions, DockSet& docks, Document& document)
{
    ViewKeeper& views = document.views();
    const auto isEditable = [&] { return document.isEditable(); };
    const auto isNamed = [&] { return document.isEditable() && views.isNamed(); };
    const auto askForName = [&](const QString& explanation, const std::function<void(const QString&)>& create) {
        askForText(&window,
                   {"viewName", QObject::tr("New view"), explanation, QObject::tr("Create"),
                    QObject::tr("View %1").arg(views.all().size() + 1)},
                   create);
    };
    actions.add({.id = "views.new",
                 .text = QObject::tr("&New View…"),
                 .menu = "explore/10",
                 .icon = "add",
                 .keys = {{"Ctrl+T"}},
                 .enabled = isEditable,
                 .run = [&, askForName] {
                     const Selection nodes({document.selection().nodes().begin(), document.selection().nodes().end()},
                                           {});
                     askForName(nodes.isEmpty() ? QObject::tr("It starts empty. Add nodes from the search, then widen.")
                                                : QObject::tr("It starts with the selected nodes."),
                                [&, nodes](const QString& name) {
                                    createView(document, name, nodes);
                                    if (nodes.isEmpty())
                                        docks.reveal("search");
                                });
                 }});
    actions.add({.id = "views.fromShown",
                 .text = QObject::tr("&Keep What Is Shown as a View…"),
                 .menu = "explore/10",
                 .enabled = isEditable,
                 .run = [&, askForName] {
                     askForName(QObject::tr("It keeps these nodes, their places and the filters."),
                                [&](const QString& name) { keepShownAsView(document, name); });
                 }});
    actions.add({.id = "views.rename",
                 .text = QObject::tr("&Rename the View…"),
                 .menu = "explore/10",
                 .enabled = isNamed,
                 .run = [&] {
                     const NamedView view = currentViewOf(views);
                     askForText(&window,
                                {"viewName", QObject::tr("Rename the view"), {}, QObject::tr("Rename"), view.name},
                                [&, view](const QString& name) { renameView(document, {view.id, name}); });
                 }});
    actions.add({.id = "views.delete",
                 .text = QObject::tr("&Delete the View…"),
                 .menu = "explore/10",
                 .enabled = isNamed,
                 .run = [&] {
                     const NamedView view = currentViewOf(views);
                     askUser(&window, QObject::tr("Delete the view %1?").arg(inQuotes(view.name)),
                             QObject::tr("Its nodes and edges stay in the graph. Undo brings the view back."),
                             {{QObject::tr("Delete the View"), [&, view] { removeView(document, view); }}});
                 }});
    for (const bool forward : {false, true}) {
        actions.add({.id = forward ? "views.forward" : "views.back",
                     .text = forward ? QObject::tr("&Forward") : QObject::tr("&Back"),
                     .menu = "explore/40",
                     .icon = forward ? "forward" : "back",
                     .keys = {{forward ? "Alt+Right" : "Alt+Left"}},
                     .enabled = [&, forward] { return views.canGo(forward); },
                     .run = [&, forward] { views.go(forward); }});
    }
}

void addNarrowingActions(QWidget& window, ActionRegistry& actions, Document& document, TimeBar& timeBar)
{
    ViewKeeper& views = document.views();
    // Looks at a few only: the command is harmless where it has nothing to do.
    const auto lacksSelected = [&] {
        bool lacks = document.selection().size() > 200;
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            for (const Index index : lacks ? std::span<const Index>() : document.selection().indices(kind))
                lacks |= !views.members()->isLive({kind, index});
        }
        return document.isEditable() && views.isNamed() && lacks && !views.isWorking();
    };
    actions.add({.id = "views.add",
                 .text = QObject::tr("&Add to This View"),
                 .menu = "explore/20",
                 .icon = "add-node",
                 .keys = {{"Ctrl+Shift+Return"}},
                 .enabled = lacksSelected,
                 .run = [&] { addToView(document, document.selection()); }});
    actions.add({.id = "views.widen",
                 .text = QObject::tr("&Widen…"),
                 .menu = "explore/20",
                 .icon = "widen",
                 .keys = {{"Ctrl+Shift+W"}},
                 .enabled =
                     [&] {
                         return document.isEditable() && (!document.selection().nodes().empty() ||
                                                          (views.isNamed() && views.members()->count(Kind::Node) > 0));
                     },
                 .run = [&] { openDialog(new WidenDialog(window, document)); }});
    actions.add(
        {.id = "views.hide",
         .text = QObject::tr("&Hide in This View"),
         .menu = "explore/20",
         .icon = "hide",
         .keys = {{"Ctrl+Shift+H"}},
         .enabled =
             [&] { return !document.selection().nodes().empty() && (!views.isNamed() || document.isEditable()); },
         .run = [&] { hideNodes(document, document.selection()); }});
    actions.add({.id = "views.showAll",
                 .text = QObject::tr("&Show All"),
                 .menu = "explore/30",
                 .enabled = [&] { return views.filters().restricts() || !views.hidden().isEmpty(); },
                 .run =
                     [&] {
                         const bool hides = !views.hidden().isEmpty();
                         if (hides)
                             views.setHidden({});
                         views.setFilters(views.filters().opened(), hides);
                     }});
    actions.add({.id = "views.time",
                 .text = QObject::tr("&Time Slider"),
                 .menu = "explore/30",
                 .icon = "calendar",
                 .keys = {{"Ctrl+Shift+T"}},
                 .enabled = [&] { return document.isOpen(); },
                 .checked = [&] { return views.filters().time.has_value(); },
                 .run = [&] { timeBar.toggle(); }});
}

} // namespace

void addViewActions(QWidget& window, ActionRegistry& actions, DockSet& docks, Document& document, TimeBar& timeBar)
{
    addTabActions(window, actions, docks, document);
    addNarrowingActions(window, actions, document, timeBar);
    actions.add({.id = "style.rules",
                 .text = QObject::tr("Style &Rules…"),
                 .menu = "view/40",
                 .icon = "brush",
                 .enabled = [&] { return document.isOpen(); },
                 .run = [&] { openDialog(new RulesDialog(window, document)); }});
    docks.add({"filters",
               QObject::tr("Fi&lter"),
               "bars",
               {"Ctrl+Shift+L"},
               new FilterPanel(document),
               Qt::RightDockWidgetArea});
    docks.add(
        {"notes", QObject::tr("No&tes"), "note", {"Ctrl+Shift+M"}, new NotesPanel(document), Qt::RightDockWidgetArea});
    QObject::connect(&timeBar, &TimeBar::historyAsked, &docks, [&docks] { docks.reveal("history"); });
}

} // namespace skein
