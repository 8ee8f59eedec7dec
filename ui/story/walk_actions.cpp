#include "ui/story/walk_actions.h"

#include "model/story/story_watch.h"
#include "ui/story/routes_panel.h"
#include "ui/story/walk_panel.h"

namespace skein {

void addWalkPanels(ActionRegistry& actions, DockSet& docks, Document& document)
{
    const auto isStory = [&document] { return holdsStory(*document.present()); };
    auto* walk = new WalkPanel(document);
    auto* routes = new RoutesPanel(document);
    docks.add({"walk", QObject::tr("Wal&k-through"), "play", {}, walk, Qt::RightDockWidgetArea, false, isStory});
    docks.add({"routes", QObject::tr("Ro&utes"), "route", {}, routes, Qt::BottomDockWidgetArea, true, isStory});
    actions.add({.id = "story.walk",
                 .text = QObject::tr("&Walk Through from Here"),
                 .menu = "story/40",
                 .icon = "play",
                 .keys = {{"F6"}},
                 .enabled = isStory,
                 .run = [&docks, walk] {
                     docks.reveal("walk");
                     walk->startAtSelection();
                 }});
    actions.add({.id = "story.routes",
                 .text = QObject::tr("Show the Ro&utes to Here"),
                 .menu = "story/40",
                 .icon = "route",
                 .enabled = isStory,
                 .run = [&docks, routes] {
                     docks.reveal("routes");
                     routes->followSelection();
                 }});
}

} // namespace skein
