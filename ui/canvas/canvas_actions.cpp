#include "ui/canvas/canvas_actions.h"

#include "model/views/view_edits.h"
#include "storage/exchange/story/passage.h"

namespace skein {
namespace {

void addSelectionActions(ActionRegistry& actions, Document& document)
{
    const auto isOpen = [&] { return document.isOpen(); };
    const auto hasSelection = [&] { return !document.selection().isEmpty(); };
    actions.add({.id = "select.all",
                 .text = QObject::tr("Select &All"),
                 .menu = "edit/50",
                 .keys = {QKeySequence::SelectAll},
                 .enabled = isOpen,
                 .run = [&] { document.selectInBackground(Selection::allOf); }});
    actions.add({.id = "select.none",
                 .text = QObject::tr("Select N&othing"),
                 .menu = "edit/50",
                 .keys = {{"Ctrl+Shift+A"}},
                 .enabled = hasSelection,
                 .run = [&] { document.select({}); }});
    actions.add({.id = "select.neighbours",
                 .text = QObject::tr("Select Nei&ghbours Too"),
                 .menu = "edit/50",
                 .icon = "neighbours",
                 .keys = {{"Ctrl+G"}},
                 .enabled = hasSelection,
                 .run = [&] {
                     document.selectInBackground([chosen = document.selection()](const Snapshot& graph) {
                         return chosen.joined(chosen.liveIn(graph).withNeighbours(graph));
                     });
                 }});
}

void addCameraActions(ActionRegistry& actions, Document& document, CanvasView& canvas, CanvasInput& input)
{
    const auto hasPicture = [&] { return document.views().placement() != nullptr; };
    const auto addTool = [&](const char* id, const QString& text, const char* icon, const char* key,
                             CanvasInput::Tool tool) {
        actions.add({.id = id,
                     .text = text,
                     .menu = "view/10",
                     .icon = icon,
                     .keys = {{key}},
                     .enabled = hasPicture,
                     .checked = [&input, tool] { return input.tool() == tool; },
                     .oneOf = "tool",
                     .run = [&input, tool] { input.setTool(tool); }});
    };
    addTool("tool.move", QObject::tr("Drag to &Move"), "pointer", "Alt+1", CanvasInput::Tool::Move);
    addTool("tool.select", QObject::tr("Drag to &Select"), "band", "Alt+2", CanvasInput::Tool::Select);
    addTool("tool.connect", QObject::tr("Drag to C&onnect"), "connect", "Alt+3", CanvasInput::Tool::Connect);
    actions.add({.id = "view.zoomIn",
                 .text = QObject::tr("Zoom &In"),
                 .menu = "view/20",
                 .icon = "zoom-in",
                 .keys = {{"Ctrl++"}, {"Ctrl+="}},
                 .enabled = hasPicture,
                 .run = [&] { canvas.zoomBy(1.5); }});
    actions.add({.id = "view.zoomOut",
                 .text = QObject::tr("Zoom &Out"),
                 .menu = "view/20",
                 .icon = "zoom-out",
                 .keys = {{"Ctrl+-"}},
                 .enabled = hasPicture,
                 .run = [&] { canvas.zoomBy(1 / 1.5); }});
    actions.add({.id = "view.fit",
                 .text = QObject::tr("&Fit the Whole Graph"),
                 .menu = "view/20",
                 .icon = "fit",
                 .keys = {{"Ctrl+0"}},
                 .enabled = hasPicture,
                 .run = [&] { canvas.fitAll(); }});
    actions.add({.id = "view.showSelection",
                 .text = QObject::tr("&Zoom to the Selection"),
                 .menu = "view/20",
                 .icon = "target",
                 .keys = {{"Ctrl+J"}},
                 .enabled = [&, hasPicture] { return hasPicture() && !document.selection().isEmpty(); },
                 .run = [&] { canvas.showSelection(true); }});
}

void addStyleActions(ActionRegistry& actions, Document& document)
{
    const auto isOpen = [&] { return document.isOpen(); };
    const auto addColouring = [&](const char* id, const QString& text, ViewStyle::Colouring colouring) {
        actions.add({.id = id,
                     .text = text,
                     .menu = "view/30",
                     .enabled = isOpen,
                     .checked =
                         [&document, colouring] {
                             const ViewStyle style = ViewStyle::of(*document.views().graph());
                             return style.colouring == colouring && style.colourMeasure.isEmpty();
                         },
                     .oneOf = "colours",
                     .run =
                         [&document, colouring] {
                             changeStyle(document, QObject::tr("Change the colours"), [colouring](ViewStyle& style) {
                                 style.colouring = colouring;
                                 style.colourMeasure = {};
                             });
                         }});
    };
    addColouring("style.automatic", QObject::tr("Colour &Automatically"), ViewStyle::Colouring::Automatic);
    addColouring("style.label", QObject::tr("Colour by &Label"), ViewStyle::Colouring::Label);
    addColouring("style.community", QObject::tr("Colour by &Community"), ViewStyle::Colouring::Community);
    addColouring("style.imported", QObject::tr("Colour as Im&ported"), ViewStyle::Colouring::Imported);
    const auto addSwitch = [&](const char* id, const QString& text, const QString& step, bool ViewStyle::* setting) {
        actions.add({.id = id,
                     .text = text,
                     .menu = "view/40",
                     .enabled = isOpen,
                     .checked = [&document, setting] { return ViewStyle::of(*document.views().graph()).*setting; },
                     .run =
                         [&document, step, setting] {
                             changeStyle(document, step,
                                         [setting](ViewStyle& style) { style.*setting = !(style.*setting); });
                         }});
    };
    addSwitch("style.size", QObject::tr("Size by Number of &Edges"), QObject::tr("Change the sizes"),
              &ViewStyle::sizeByDegree);
    addSwitch("style.names", QObject::tr("Show &Names"), QObject::tr("Show or hide names"), &ViewStyle::showNames);
    addSwitch("style.icons", QObject::tr("Show Icons for La&bels"), QObject::tr("Show or hide icons"),
              &ViewStyle::showIcons);
}

void addLayoutActions(ActionRegistry& actions, Document& document)
{
    LayoutKeeper& layout = document.layout();
    // Looks at a few only: the command is harmless where it has nothing to do.
    const auto mayHave = [&](bool pinned) {
        return [&document, &layout, pinned] {
            const auto nodes = document.selection().nodes();
            return document.isEditable() && !document.views().isNamed() && layout.placement() &&
                   !holdsStory(*document.graph()) &&
                   (nodes.size() > 200 || std::any_of(nodes.begin(), nodes.end(), [&](Index node) {
                        return (*layout.placement())[node].pin.has_value() == pinned;
                    }));
        };
    };
    actions.add({.id = "layout.pin",
                 .text = QObject::tr("&Pin in Place"),
                 .menu = "layout/10",
                 .icon = "pin",
                 .keys = {{"Ctrl+."}},
                 .enabled = mayHave(false),
                 .run = [&] { pinNodes(document, document.selection()); }});
    actions.add({.id = "layout.unpin",
                 .text = QObject::tr("&Unpin"),
                 .menu = "layout/10",
                 .keys = {{"Ctrl+,"}},
                 .enabled = mayHave(true),
                 .run = [&] { unpinNodes(document, document.selection()); }});
    actions.add({.id = "layout.again",
                 .text = QObject::tr("&Lay Out Again"),
                 .menu = "layout/20",
                 .icon = "layout",
                 .keys = {{"Ctrl+L"}},
                 .enabled = [&] { return document.isEditable() && document.graph()->count(Kind::Node) > 0; },
                 .run = [&] { layOutAgain(document); }});
    actions.add({.id = "layout.stop",
                 .text = QObject::tr("&Stop Laying Out"),
                 .menu = "layout/20",
                 .enabled = [&] { return layout.isWorking(); },
                 .run = [&] { layout.stop(); }});
}

void addShapeActions(ActionRegistry& actions, Document& document, CanvasView& canvas)
{
    const std::initializer_list<std::tuple<Shape, const char*, QString>> shapes = {
        {Shape::Layers, "layout.layers", QObject::tr("Arrange in La&yers")},
        {Shape::Rings, "layout.rings", QObject::tr("Arrange in &Rings")},
        {Shape::Grid, "layout.grid", QObject::tr("Arrange in a &Grid")},
        {Shape::Row, "layout.row", QObject::tr("Align in a Ro&w")},
        {Shape::Column, "layout.column", QObject::tr("Align in a &Column")},
        {Shape::EvenAcross, "layout.across", QObject::tr("Space Evenly &Across")},
        {Shape::EvenDown, "layout.down", QObject::tr("Space Evenly &Down")}};
    for (const auto& [shape, id, text] : shapes) {
        const bool needsSelection = shape >= Shape::Row;
        actions.add({.id = id,
                     .text = text,
                     .menu = needsSelection ? "layout/40" : "layout/30",
                     .enabled =
                         [&, needsSelection] {
                             return document.isEditable() && document.views().placement() &&
                                    (!needsSelection || document.selection().nodes().size() > 1);
                         },
                     .run =
                         [&, shape = shape, name = QString(text).remove(u'&')] {
                             arrangeNodes(document, name, shape);
                             if (document.selection().nodes().size() < 2)
                                 canvas.fitAfterNextChange();
                         }});
    }
}

} // namespace

void addCanvasActions(ActionRegistry& actions, Document& document, CanvasView& canvas, CanvasInput& input)
{
    addSelectionActions(actions, document);
    addCameraActions(actions, document, canvas, input);
    addStyleActions(actions, document);
    addLayoutActions(actions, document);
    addShapeActions(actions, document, canvas);
}

} // namespace skein
