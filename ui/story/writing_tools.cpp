#include "ui/story/writing_tools.h"

#include "model/new_store.h"
#include "model/story/link_mender.h"
#include "model/story/writing/passage_edits.h"
#include "storage/wording.h"
#include "ui/stores/new_store_form.h"
#include "ui/story/cast_panel.h"
#include "ui/story/checks_panel.h"
#include "ui/story/passage_panel.h"
#include "ui/story/replace_panel.h"
#include "ui/widgets/form_dialog.h"

#include <QComboBox>

#include <QApplication>

namespace skein {

namespace {

void askForNewStory(QWidget& window, StoreOpener& opener)
{

    auto* form = new NewStoreForm(QObject::tr("My story"));
    auto* format = new QComboBox;
    format->setObjectName("storyFormat");
    for (const char* name : {"Harlowe", "SugarCube", "Chapbook"})
        format->addItem(QObject::tr("Twine, with %1").arg(name), name);
    format->addItem(QStringLiteral("Yarn Spinner"), "Yarn");
    form->addRow(QObject::tr("&Played in"), format);
    askForNewStore(
        window,
        {"newStoryDialog", QObject::tr("New story"),
         QObject::tr("To write with others, put the story in a folder that you share."), QObject::tr("Create")},
        form, [&opener, form, format] {
            opener.openMade(QObject::tr("Creating the story…"), QObject::tr("The story could not be created"),
                            [path = form->path(), options = form->options(), author = Editor::author(),
                             format = format->currentData().toString()](ProgressSpan progress) {
                                return createStoreWith(newStory(options.name.toStdString(), format.toStdString()), path,
                                                       options, author, progress);
                            });
        });
}

void addMarkingActions(ActionRegistry& actions, Document& document)
{
    const auto first = [&document, &watch = StoryWatch::of(document)] {
        const auto nodes = document.selection().nodes();
        return nodes.empty() ? nullptr : watch.story()->passageAt(nodes[0]);
    };
    actions.add(
        {.id = "story.start",
         .text = QObject::tr("&Start the Story Here"),
         .menu = "story/20",
         .icon = "play",
         .enabled = [&document, first] { return document.isEditable() && first() && document.selection().size() == 1; },
         .run = [&document, first] { markStart(document, first()->node); }});
    const auto addMark = [&](const char* id, const QString& text, Name key, bool Story::Passage::* isSet) {
        actions.add({.id = id,
                     .text = text,
                     .menu = "story/20",
                     .enabled = [&document, first] { return document.isEditable() && first(); },
                     .checked = [first, isSet] { return first() && first()->*isSet; },
                     .run = [&document, first, key,
                             isSet] { markPassages(document, document.selection(), key, !(first()->*isSet)); }});
    };
    addMark("story.entry", QObject::tr("Mark as an E&ntry"), keys::entry(), &Story::Passage::isEntry);
    addMark("story.ending", QObject::tr("Mark as an &Ending"), keys::ending(), &Story::Passage::isEnding);
}

void tellOfRecovery(BannerStack& banners, const QStringList& passages, const QStringList& damagedFiles)
{
    if (!passages.isEmpty())
        banners.post(
            "recovered",
            {theme::Tone::Good, QObject::tr("Skein stopped while you were writing in %1. What you had typed is back.")
                                    .arg(inQuotes(passages[0]))});
    if (!damagedFiles.isEmpty())
        banners.post("damagedDraft", {theme::Tone::Warning,
                                      QObject::tr("Some unsaved typing could not be read, and was set aside as %1.")
                                          .arg(damagedFiles.join(u", "))});
}

} // namespace

void addWritingTools(QMainWindow& window, ActionRegistry& actions, DockSet& docks, BannerStack& banners,
                     Document& document, const TeamWatch& team, StoreOpener& opener)
{
    const auto isStory = [&document] { return holdsStory(*document.present()); };
    auto* passage = new PassagePanel(document, team);
    auto* checks = new ChecksPanel(document);
    auto* replace = new ReplacePanel(document);
    new LinkMender(document, team, passage);
    QDockWidget* dock = docks.add(
        {"passage", QObject::tr("&Passage"), "passage", {"F4"}, passage, Qt::RightDockWidgetArea, true, isStory});
    docks.add({"checks", QObject::tr("Chec&ks"), "check", {"F7"}, checks, Qt::BottomDockWidgetArea, true, isStory});
    docks.add({"cast",
               QObject::tr("Cast"),
               "person",
               {"F8"},
               new CastPanel(document),
               Qt::LeftDockWidgetArea,
               true,
               isStory});
    docks.add({"replace", QObject::tr("Replace"), "replace", {}, replace, Qt::BottomDockWidgetArea, false, isStory});
    actions.add({.id = "file.newStory",
                 .text = QObject::tr("New S&tory…"),
                 .menu = "file/05 story/90",
                 .icon = "passage",
                 .run = [&] { askForNewStory(window, opener); }});
    const auto addOpener = [&](const char* id, const QString& text, const char* iconName,
                               const QList<QKeySequence>& keys, const char* panel) {
        actions.add({.id = id,
                     .text = text,
                     .menu = "story/10",
                     .icon = iconName,
                     .keys = keys,
                     .enabled = isStory,
                     .run = [&docks, panel] { docks.reveal(panel); }});
    };
    addOpener("story.write", QObject::tr("&Write in the Passage"), "passage", {}, "passage");
    addOpener("story.check", QObject::tr("&Check the Story"), "check", {}, "checks");
    addOpener("story.replace", QObject::tr("&Find and Replace…"), "replace", {{"Ctrl+H"}}, "replace");
    addOpener("story.cast", QObject::tr("Characters, Places and &Items"), "person", {}, "cast");
    addMarkingActions(actions, document);

    const auto showPlace = [passage, &docks](const Story& story, Index node, TextSpan span) {
        docks.reveal("passage", false);
        passage->showPlace(story, node, span);
    };
    QObject::connect(checks, &ChecksPanel::placeChosen, passage, showPlace);
    QObject::connect(replace, &ReplacePanel::placeChosen, passage, showPlace);
    QObject::connect(&passage->draft(), &PassageDraft::recovered, &banners,
                     [&banners](const QStringList& passages, const QStringList& files) {
                         tellOfRecovery(banners, passages, files);
                     });
    // The toolbar takes no focus, and its Undo is to take back what was just typed.
    QObject::connect(actions["edit.undo"], &QAction::hovered, &passage->draft(), &PassageDraft::endBurst);
    // Asked before the first word, since a question in mid-sentence would swallow the rest of it.
    QObject::connect(
        passage, &PassagePanel::writingBegins, passage,
        [&actions] {
            if (!Editor::authorName() && !QApplication::activeModalWidget())
                actions["edit.author"]->trigger();
        },
        Qt::QueuedConnection);
    QObject::connect(&StoryWatch::of(document), &StoryWatch::changed, passage, [&actions] { actions.refresh(); });

    // A store may come to hold a story while it is open, by an import or from a colleague.
    const auto hadStory = std::make_shared<bool>(false);
    QObject::connect(&document, &Document::storeChanged, passage, [hadStory] { *hadStory = false; });
    QObject::connect(
        &document, &Document::presentChanged, passage, [&window, &docks, &document, dock, isStory, hadStory] {
            if (std::exchange(*hadStory, isStory()) == isStory())
                return;
            docks.setActive(document.isOpen());
            if (!isStory())
                return;
            docks.reveal("checks", false);
            docks.reveal("passage", false);
            constexpr int comfortableWidth = 440;
            window.resizeDocks({dock}, {std::max(dock->width(), std::min(comfortableWidth, window.width() / 3))},
                               Qt::Horizontal);
        });
}

} // namespace skein
