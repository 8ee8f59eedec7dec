#include "ui/help/help_actions.h"

#include "storage/device/device.h"
#include "storage/io/file_system.h"
#include "ui/help/command_palette.h"
#include "ui/help/manual_window.h"
#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/task_dialog.h"

namespace skein {

namespace {

/// The importers read only real files.
Result<QString> copyOfExample(const QString& name)
{
    const QString path = Device::current().appDataRoot + "/samples/" + name;
    SKEIN_TRY(FileSystem::real().makePath(parentOf(path), true));
    SKEIN_TRY(FileSystem::real().writeWhole(path, ManualPage::textOf(name).toStdString(), true));
    return path;
}

void showManual(QWidget& window, StoreOpener& opener, const QString& page)
{
    auto* manual = window.findChild<ManualWindow*>();
    if (!manual) {
        manual = new ManualWindow(window);
        QObject::connect(manual, &ManualWindow::exampleChosen, &window, [&](const QString& name) {
            TaskDialog::run(
                window, QObject::tr("Opening the example…"), [name](ProgressSpan) { return copyOfExample(name); },
                [&](const Result<QString>& path) {
                    if (path)
                        opener.openPaths({*path});
                    else
                        showProblem(&window, QObject::tr("The example could not be opened"), path.error().text());
                });
        });
    }
    manual->turnTo(page);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

} // namespace

void addHelpActions(QWidget& window, ActionRegistry& actions, StoreOpener& opener)
{
    const auto addPage = [&](ActionSpec spec, const char* page) {
        spec.menu = "help/10";
        spec.run = [&window, &opener, page] { showManual(window, opener, page); };
        actions.add(std::move(spec));
    };
    addPage({.id = "help.manual", .text = QObject::tr("&Manual"), .icon = "book", .keys = {{"F1"}}},
            "getting-started.md");
    addPage({.id = "help.investigating", .text = QObject::tr("Guide for &Investigators")}, "guide-investigating.md");
    addPage({.id = "help.stories", .text = QObject::tr("Guide for &Writers")}, "guide-stories.md");
    addPage({.id = "help.sharing", .text = QObject::tr("Working in a &Shared Folder")}, "shared-folder.md");
    actions.add({.id = "help.palette",
                 .text = QObject::tr("Find a &Command…"),
                 .menu = "help/20",
                 .icon = "command",
                 .keys = {{"Ctrl+K"}},
                 .run = [&] { (new CommandPalette(actions, &window))->show(); }});
    actions.add({.id = "help.about", .text = QObject::tr("&About Skein"), .menu = "help/30", .run = [&] {
                     showProblem(&window, QStringLiteral("Skein " SKEIN_VERSION),
                                 QObject::tr("A graph workbench for investigators and narrative designers. It works on "
                                             "your own files and never opens a network connection."));
                 }});
}

} // namespace skein
