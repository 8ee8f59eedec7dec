#include "ui/editing/edit_actions.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/editing/element_clip.h"
#include "model/editing/table_clip.h"
#include "model/story/story_watch.h"
#include "storage/wording.h"
#include "ui/editing/field_delegate.h"
#include "ui/editing/name_editor.h"
#include "ui/editing/property_dialog.h"
#include "ui/inspector/property_list.h"
#include "ui/tables/element_table_view.h"
#include "ui/widgets/plain_widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

namespace skein {

namespace {

constexpr const char* elementsFormat = "application/x-skein-elements";

Selection elementsPutBy(const Commit& commit)
{
    constexpr size_t mostSelected = 20'000;
    std::vector<ElementRef> put;
    for (const Change& change :
         std::span(commit.written.changes()).first(std::min(commit.written.changes().size(), mostSelected))) {
        if (change.kind <= Kind::Edge)
            put.push_back(commit.after->find(change.kind, change.id));
    }
    return Selection::of(put);
}

} // namespace

EditActions::EditActions(ActionRegistry& actions, Document& document, CanvasView& canvas, CanvasInput& input)
    : QObject(&canvas), m_document(document), m_canvas(canvas)
{
    addUndoActions(actions);
    addClipboardActions(actions);
    addElementActions(actions);
    connect(&input, &CanvasInput::addRequested, this, &EditActions::askForNode);
    connect(&input, &CanvasInput::renameRequested, this, &EditActions::rename);
    connect(&canvas, &CanvasView::addRequested, this,
            [this] { askForNode(m_canvas.camera().middle() - QPointF(0, 110), noIndex); });
    connect(&document.editor(), &Editor::stepsChanged, &actions, &ActionRegistry::refresh);
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        for (NameEditor* editor : m_canvas.findChildren<NameEditor*>()) {
            editor->setModified(false);
            editor->deleteLater();
        }
    });
}

void EditActions::addUndoActions(ActionRegistry& actions)
{
    const auto add = [&](const char* id, const QString& verb, const QList<QKeySequence>& keys,
                         UndoLog::Direction direction, QString UndoLog::NextSteps::* step) {
        const auto name = [this, step] { return m_document.editor().nextSteps().*step; };
        actions.add(
            {.id = QStringLiteral("edit.") + id,
             .text = verb,
             .menu = "edit/10",
             .icon = id,
             .keys = keys,
             .enabled = [this, name] { return m_document.isEditable() && !name().isEmpty(); },
             .label = [verb, name] { return (verb + u' ' + withoutMnemonics(onOneLine(name(), 60))).trimmed(); },
             .run = [this, direction] { m_document.editor().take(direction); }});
    };
    add("undo", tr("&Undo"), {QKeySequence::Undo}, UndoLog::Direction::Undo, &UndoLog::NextSteps::undo);
    add("redo", tr("&Redo"), {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}, UndoLog::Direction::Redo, &UndoLog::NextSteps::redo);
}

void EditActions::addClipboardActions(ActionRegistry& actions)
{
    actions.add({.id = "edit.cut",
                 .text = tr("Cu&t"),
                 .menu = "edit/20",
                 .keys = {QKeySequence::Cut},
                 .enabled = [this] { return m_document.isEditable() && !m_document.selection().isEmpty(); },
                 .run = [this] { copy(true); }});
    actions.add({.id = "edit.copy",
                 .text = tr("&Copy"),
                 .menu = "edit/20",
                 .icon = "copy",
                 .keys = {QKeySequence::Copy},
                 .enabled = [this] { return !m_document.selection().isEmpty(); },
                 .run = [this] { copy(false); }});
    actions.add({.id = "edit.paste",
                 .text = tr("&Paste"),
                 .menu = "edit/20",
                 .icon = "paste",
                 .keys = {QKeySequence::Paste},
                 .enabled = [this] { return m_document.isEditable(); },
                 .run = [this] { paste(); }});
}

void EditActions::addElementActions(ActionRegistry& actions)
{
    const auto when = [this](bool (*test)(const Selection&)) {
        return [this, test] { return m_document.isEditable() && test(m_document.selection()); };
    };
    const auto hasAny = when([](const Selection& chosen) { return !chosen.isEmpty(); });
    actions.add({.id = "edit.add",
                 .text = tr("Add a &Node"),
                 .menu = "edit/30",
                 .icon = "add-node",
                 .keys = {{"Ctrl+Shift+N"}, {"Ins"}},
                 .enabled = [this] { return m_document.isEditable(); },
                 .run = [this] { askForNode(pointerOrMiddle(), noIndex); }});
    actions.add({.id = "edit.connect",
                 .text = tr("Connect the T&wo Nodes"),
                 .menu = "edit/30",
                 .icon = "connect",
                 .keys = {{"Ctrl+Shift+C"}},
                 .enabled = when([](const Selection& chosen) { return chosen.nodes().size() == 2; }),
                 .run = [this] {
                     connectNodes(m_document, m_document.selection().nodes()[0], m_document.selection().nodes()[1]);
                 }});
    actions.add({.id = "edit.rename",
                 .text = tr("Rena&me"),
                 .menu = "edit/30",
                 .icon = "pencil",
                 .keys = {{"F2"}},
                 .enabled = hasAny,
                 .run = [this] { rename({}); }});
    actions.add({.id = "edit.relabel",
                 .text = tr("Change the &Labels or Type…"),
                 .menu = "edit/30",
                 .keys = {{"Shift+F2"}},
                 .enabled = hasAny,
                 .run = [this] { relabel(); }});
    actions.add(
        {.id = "edit.property",
         .text = tr("Add a Propert&y…"),
         .menu = "edit/30",
         .icon = "add",
         .keys = {{"Ctrl+Shift+P"}},
         .enabled = hasAny,
         .run = [this] { openDialog(new PropertyDialog(m_canvas.window(), m_document, m_document.selection(), {})); }});
    actions.add({.id = "edit.reverse",
                 .text = tr("Re&verse"),
                 .menu = "edit/30",
                 .icon = "reverse",
                 .keys = {{"Ctrl+R"}},
                 .enabled = when([](const Selection& chosen) { return !chosen.edges().empty(); }),
                 .run = [this] { reverseEdges(m_document, m_document.selection()); }});
    actions.add({.id = "edit.delete",
                 .text = tr("&Delete…"),
                 .menu = "edit/30",
                 .icon = "trash",
                 .keys = {{"Del"}, {"Backspace"}},
                 .enabled = hasAny,
                 .run = [this] { askToDelete(); }});
}

QPointF EditActions::pointerOrMiddle() const
{
    const QPoint pointer = m_canvas.mapFromGlobal(QCursor::pos());
    return m_canvas.rect().contains(pointer) ? pointer : m_canvas.camera().middle();
}

void EditActions::askForNode(QPointF at, Index connectedFrom)
{
    m_canvas.holdCamera();
    const auto place = m_document.layout().isHeldBack() && !m_document.views().isNamed()
                           ? std::nullopt
                           : std::optional(m_canvas.camera().pointAt(at));
    const QString hint = holdsStory(*m_document.graph()) ? tr("Name the new passage") : tr("Name the new node");
    new NameEditor(m_canvas, at, {}, hint, [this, place, connectedFrom](const QString& name) {
        addNode(m_document, name, place, connectedFrom);
    });
}

void EditActions::rename(std::optional<QPointF> at)
{
    if (auto* view = qobject_cast<QAbstractItemView*>(QApplication::focusWidget());
        view && qobject_cast<FieldDelegate*>(view->itemDelegate())) {
        view->edit(qobject_cast<PropertyList*>(view) ? view->currentIndex().siblingAtColumn(1) : view->currentIndex());
        return;
    }
    const SnapshotPtr& graph = m_document.graph();
    const ElementRef element = m_document.selection().single();
    if (!graph->isLive(element)) {
        relabel();
        return;
    }
    const Version& version = graph->version(element);
    const bool isNode = element.kind == Kind::Node;
    const FieldEdit edit{element, isNode ? nameKeyOf(version.content()) : fields::type(), {}, graph};
    const auto place = [&](Index node) { return m_canvas.screenPosition(node).value_or(m_canvas.camera().middle()); };
    new NameEditor(m_canvas,
                   isNode ? place(element.index) + QPointF(0, m_canvas.radiusOf(element.index) + 16)
                          : at.value_or((place(version.from) + place(version.to)) / 2),
                   fieldText(edit.field, Fields(graph->change(element))[edit.field]), isNode ? tr("Name") : tr("Type"),
                   [this, edit](const QString& text) { setFieldFromText(m_document, edit, text, m_canvas.window()); });
}

void EditActions::relabel()
{
    const Selection& chosen = m_document.selection();
    const bool areNodes = !chosen.nodes().empty();
    const FieldEdit edit{areNodes ? Selection({chosen.nodes().begin(), chosen.nodes().end()}, {}) : chosen,
                         areNodes ? fields::labels() : fields::type(),
                         {},
                         m_document.graph()};
    bool differs = false;
    const auto value = commonValue(*edit.seen, edit.elements, edit.field, differs);
    askForText(m_canvas.window(),
               {"relabelDialog",
                (areNodes ? tr("Labels of %1") : tr("Type of %1")).arg(describeSelection(*edit.seen, edit.elements)),
                areNodes ? tr("Separate several with commas, as in “Person, Witness”. The first gives the colour.")
                         : tr("Such as “paid” or “leads to”."),
                tr("Change"), differs ? QString() : fieldText(edit.field, value), areNodes},
               [this, edit](const QString& text) { setFieldFromText(m_document, edit, text, m_canvas.window()); });
}

void EditActions::askToDelete()
{
    if (auto* properties = qobject_cast<PropertyList*>(QApplication::focusWidget())) {
        properties->removeCurrent();
        return;
    }
    const Selection chosen = m_document.selection();
    m_job.run([graph = m_document.graph(), chosen](ProgressSpan) { return edgesGoingWith(*graph, chosen); },
              [this, chosen](size_t edges) {
                  const QString others =
                      !holdsStory(*m_document.graph())
                          ? (edges == 0 ? QString() : counted(edges, tr("%1 edge goes too. "), tr("%1 edges go too. ")))
                      : chosen.nodes().empty() ? tr("An arrow’s link is taken out of the text, and its words stay. ")
                      : edges == 0 ? QString()
                                   : tr("Links to a deleted passage stay in the text, and are listed as broken. ");
                  askUser(m_canvas.window(), tr("Delete %1?").arg(describeSelection(*m_document.graph(), chosen)),
                          others + tr("The history keeps what is deleted, and you can undo this."),
                          {{tr("Delete"), [this, chosen] { deleteElements(m_document, chosen); }}});
              });
}

void EditActions::copy(bool cuts)
{
    const Selection chosen = m_document.selection();
    const auto clip = [graph = m_document.graph(), placement = m_document.views().placement(), chosen](ProgressSpan) {
        const Selection live = chosen.liveIn(*graph);
        return std::pair(clipElements(*graph, live, placement.get()), clipTable(*graph, live));
    };
    m_job.run(clip, [this, chosen, cuts](const std::pair<QByteArray, QString>& clipped) {
        auto* data = new QMimeData;
        data->setData(elementsFormat, clipped.first);
        data->setText(clipped.second);
        QApplication::clipboard()->setMimeData(data);
        if (cuts)
            deleteElements(m_document, chosen);
    });
}

void EditActions::paste()
{
    const QMimeData* data = QApplication::clipboard()->mimeData();
    if (!data || !(data->hasFormat(elementsFormat) || data->hasText()))
        return;
    const auto select = [this](const Commit& commit) { m_document.select(elementsPutBy(commit)); };
    if (data->hasFormat(elementsFormat)) {
        m_canvas.holdCamera();
        const Point centre = m_canvas.camera().pointAt(pointerOrMiddle() + QPointF(24, 24));
        m_document.edit(
            tr("Paste"),
            [clip = data->data(elementsFormat), centre, isInView = m_document.views().isNamed()](
                const Snapshot& graph) { return pasteElements(graph, clip, centre, isInView); },
            select);
        return;
    }
    const QString text = data->text();
    const auto* table = qobject_cast<ElementTableView*>(QApplication::focusWidget());
    const PasteTarget target = table ? table->pasteTarget(size_t(text.count(u'\n')) + 1) : PasteTarget();
    m_document.edit(
        tr("Paste"), [text, target](const Snapshot& graph) { return pasteTable(graph, text, target); }, select);
}

} // namespace skein
