#include "ui/export/export_actions.h"

#include "ui/export/clean_copy_dialog.h"
#include "ui/export/export_dialog.h"
#include "ui/export/export_tasks.h"

namespace skein {

void addExportActions(QWidget& window, ActionRegistry& actions, Document& document, const CanvasView& canvas)
{
    const auto isOpen = [&] { return document.isOpen(); };
    const auto hasPicture = [&] { return document.views().placement() && document.graph()->count(Kind::Node) > 0; };
    actions.add({.id = "file.export",
                 .text = QObject::tr("&Export a Picture, Table, Story or File…"),
                 .menu = "file/20",
                 .icon = "export",
                 .keys = {{"Ctrl+E"}},
                 .enabled = isOpen,
                 .run = [&] { openDialog(new ExportDialog(window, document, Outlook::of(document, canvas))); }});
    actions.add({.id = "file.share",
                 .text = QObject::tr("Share a C&lean Copy…"),
                 .menu = "file/20",
                 .icon = "share",
                 .enabled = isOpen,
                 .run = [&] { openDialog(new CleanCopyDialog(window, document, Outlook::of(document, canvas))); }});
    actions.add({.id = "file.private",
                 .text = QObject::tr("Pri&vate Fields…"),
                 .menu = "file/20",
                 .icon = "lock",
                 .enabled = [&] { return document.isEditable(); },
                 .run = [&] { choosePrivateFields(window, document); }});
    actions.add(
        {.id = "file.print",
         .text = QObject::tr("&Print…"),
         .menu = "file/20",
         .icon = "print",
         .keys = {QKeySequence::Print},
         .enabled = hasPicture,
         .run = [&] { openDialog(new ExportDialog(window, document, Outlook::of(document, canvas), "print")); }});
    actions.add({.id = "edit.copyPicture",
                 .text = QObject::tr("Copy as &Image"),
                 .menu = "edit/20",
                 .icon = "picture",
                 .keys = {{"Ctrl+Shift+E"}},
                 .enabled = hasPicture,
                 .run = [&] {
                     const Outlook outlook = Outlook::of(document, canvas);
                     const Scope scope = document.selection().size() > 1 ? Scope::Selection : Scope::View;
                     if (outlook.canBeDrawn())
                         copyPicture(window, outlook.picture(scope, Redaction(*document.present())));
                 }});
}

} // namespace skein
