#include "ui/views/group_actions.h"

#include "model/views/grouping.h"
#include "storage/wording.h"
#include "ui/widgets/form_dialog.h"

#include <QComboBox>

namespace skein {

namespace {

class GroupCommands {
public:
    GroupCommands(Document& document, CanvasView& canvas) : m_document(&document), m_canvas(&canvas) {}

    bool isStory() const { return m_canvas->frame() && m_canvas->frame()->scene->isStory(); }
    std::span<const SceneGroup> groups() const
    {
        return m_canvas->frame() ? std::span(m_canvas->frame()->scene->groups) : std::span<const SceneGroup>();
    }
    bool hasNodes() const { return !m_document->selection().nodes().empty(); }

    /// The innermost group around all the selected nodes, going by a sample of them.
    const SceneGroup* chosen() const
    {
        constexpr size_t mostLookedAt = 200;
        const std::span<const Index> nodes = m_document->selection().nodes();
        if (groups().empty() || nodes.empty())
            return nullptr;
        const Scene& scene = *m_canvas->frame()->scene;
        std::optional<size_t> common;
        for (size_t at = 0; at < nodes.size(); at += nodes.size() / mostLookedAt + 1) {
            const Index node = scene.drawnFor(nodes[at]);
            if (node >= scene.groupOf.size() || scene.groupOf[node] == noIndex)
                return nullptr;
            std::optional<size_t> other =
                scene.foldAt(node) ? size_t(scene.foldAt(node) - scene.groups.data()) : scene.groupOf[node];
            // Outer groups come first, so the later of two is never around the earlier.
            for (common = at == 0 ? other : common; common && other && common != other;) {
                std::optional<size_t>& inner = common > other ? common : other;
                inner = scene.groups[inner.value_or(0)].parent;
            }
            if (!common || !other)
                return nullptr;
        }
        return &scene.groups[common.value_or(0)];
    }

    void create() const
    {
        const QString name = (isStory() ? QObject::tr("Chapter %1") : QObject::tr("Group %1")).arg(groups().size() + 1);
        askForText(m_canvas->window(),
                   {"groupName", isStory() ? QObject::tr("New chapter") : QObject::tr("New group"),
                    QObject::tr("Drag its title to move it, and double-click the title to fold it."),
                    QObject::tr("Create"), name},
                   [document = m_document, nodes = m_document->selection()](const QString& typed) {
                       groupNodes(*document, typed, nodes);
                   });
    }

    void move() const
    {
        auto* dialog = new FormDialog(m_canvas->window(), "moveToGroup",
                                      isStory() ? QObject::tr("Move to a chapter") : QObject::tr("Move to a group"),
                                      QObject::tr("Move"));
        auto* choice = new QComboBox;
        choice->setObjectName("groupChoice");
        choice->setAccessibleName(QObject::tr("Where to"));
        for (const SceneGroup& group : groups())
            choice->addItem(group.name, toQString(group.id.toString()));
        choice->model()->sort(0);
        choice->addItem(QObject::tr("(None)"));
        choice->setCurrentIndex(0);
        dialog->body().addWidget(choice);
        QObject::connect(dialog, &QDialog::accepted, dialog,
                         [document = m_document, nodes = m_document->selection(), choice] {
                             moveToGroup(*document, QObject::tr("Move to %1").arg(inQuotes(choice->currentText())),
                                         nodes, Uuid::parse(choice->currentData().toString().toStdString()));
                         });
        openDialog(dialog);
    }

    void rename() const
    {
        askForText(
            m_canvas->window(),
            {"groupName",
             QObject::tr("Rename %1").arg(inQuotes(chosen()->name)),
             {},
             QObject::tr("Rename"),
             chosen()->name},
            [document = m_document, id = chosen()->id](const QString& name) { renameGroup(*document, id, name); });
    }

    void dissolve() const
    {
        dissolveGroup(*m_document, QObject::tr("Ungroup %1").arg(inQuotes(chosen()->name)), chosen()->id);
    }

    QString foldingText() const
    {
        const SceneGroup* group = chosen();
        return !group
                   ? QObject::tr("Fold")
                   : (group->isFolded ? QObject::tr("Unfold %1") : QObject::tr("Fold %1")).arg(inQuotes(group->name));
    }

    void fold() const { foldGroups(*m_document, foldingText(), {chosen()->id}, !chosen()->isFolded); }

    void foldAll(bool folds) const
    {
        std::vector<Uuid> ids;
        for (const SceneGroup& group : groups())
            ids.push_back(group.id);
        foldGroups(*m_document, folds ? QObject::tr("Fold all") : QObject::tr("Unfold all"), ids, folds);
    }

private:
    Document* m_document;
    CanvasView* m_canvas;
};

} // namespace

void addGroupActions(ActionRegistry& actions, Document& document, CanvasView& canvas)
{
    const GroupCommands commands(document, canvas);
    const auto hasGroups = [&document, commands] { return document.isEditable() && !commands.groups().empty(); };
    const auto hasChosen = [hasGroups, commands] { return hasGroups() && commands.chosen(); };
    const auto add = [&](ActionSpec spec, const QString& inStories = {}) {
        spec.menu = "layout/50";
        if (!inStories.isEmpty())
            spec.label = [commands, inStories, text = spec.text] { return commands.isStory() ? inStories : text; };
        // The picture, which knows the groups, may have changed since the menu was last told.
        spec.run = [isEnabled = spec.enabled, run = spec.run] {
            if (isEnabled())
                run();
        };
        actions.add(std::move(spec));
    };
    add({.id = "groups.new",
         .text = QObject::tr("&New Group…"),
         .icon = "group",
         .keys = {{"Ctrl+Shift+G"}},
         .enabled = [&document, commands] { return document.isEditable() && commands.hasNodes(); },
         .run = [commands] { commands.create(); }},
        QObject::tr("&New Chapter…"));
    add({.id = "groups.move",
         .text = QObject::tr("&Move to Group…"),
         .enabled = [hasGroups, commands] { return hasGroups() && commands.hasNodes(); },
         .run = [commands] { commands.move(); }},
        QObject::tr("&Move to Chapter…"));
    add({.id = "groups.rename",
         .text = QObject::tr("Rename the Gr&oup…"),
         .enabled = hasChosen,
         .run = [commands] { commands.rename(); }},
        QObject::tr("Rename the C&hapter…"));
    add({.id = "groups.dissolve",
         .text = QObject::tr("Ungroup"),
         .enabled = hasChosen,
         .run = [commands] { commands.dissolve(); }},
        QObject::tr("Dissolve the Chapter"));
    add({.id = "groups.fold",
         .text = QObject::tr("Fold or Unfold"),
         .keys = {{"Ctrl+["}},
         .enabled = hasChosen,
         .label = [commands] { return withoutMnemonics(commands.foldingText()); },
         .run = [commands] { commands.fold(); }});
    add({.id = "groups.foldAll", .text = QObject::tr("&Fold All"), .enabled = hasGroups, .run = [commands] {
             commands.foldAll(true);
         }});
    add({.id = "groups.unfoldAll", .text = QObject::tr("Unfold All"), .enabled = hasGroups, .run = [commands] {
             commands.foldAll(false);
         }});
    QObject::connect(&canvas, &CanvasView::sceneChanged, &actions, &ActionRegistry::refresh);
}

} // namespace skein
