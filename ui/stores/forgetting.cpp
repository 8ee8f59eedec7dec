#include "ui/stores/forgetting.h"

#include "model/history/held_only_here.h"
#include "storage/device/app_data_upkeep.h"
#include "storage/wording.h"
#include "ui/welcome/recent_stores.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/plain_widgets.h"
#include "ui/widgets/task_dialog.h"

#include <QDir>
#include <QPlainTextEdit>

namespace skein {

namespace {

void closeAndForget(QWidget& window, Document& document)
{
    const StoreInfo store = document.info();
    RecentStore::forget(store.path);
    document.setStore({});
    TaskDialog::run(
        window, QObject::tr("Forgetting…"),
        [store](ProgressSpan) { return removeAppData(Device::current(), store.appDataPath); },
        [&window](const Status& removed) {
            if (!removed)
                showProblem(&window, QObject::tr("The store was not wholly forgotten"), removed.error().text());
        });
}

/// The list is made again after the answer, since another window or a command may have added to it meanwhile.
void askToForget(QWidget& window, Document& document, StoreOpener& opener,
                 const std::optional<QStringList>& agreed = {})
{
    const auto ask = [&window, &document, &opener](const QStringList& losses) {
        QPlainTextEdit* listing = nullptr;
        if (!losses.isEmpty()) {
            listing = new QPlainTextEdit("• " + losses.join(u"\n• "));
            listing->setObjectName("losses");
            listing->setAccessibleName(QObject::tr("Held nowhere else"));
            listing->setReadOnly(true);
        }
        askOnceAndForAll(
            window, QObject::tr("Forget %1 on this device?").arg(inQuotes(document.info().name)),
            {QObject::tr("Skein closes the graph, and removes its own copies of it and the layout from this device. "
                         "The store itself stays in %1.")
                 .arg(QDir::toNativeSeparators(document.info().path)),
             listing ? QObject::tr("These are held nowhere else, and will be lost:")
                     : QObject::tr("All edits, history and views are in the store itself, so none will be lost.")},
            QObject::tr("Forget"),
            [&window, &document, &opener, losses] { askToForget(window, document, opener, losses); }, listing);
    };
    opener.whenEditsAreSafe([&window, &document, agreed, ask] {
        const auto store = document.store();
        if (!store)
            return;
        TaskDialog::run(
            window, QObject::tr("Looking for what only this device holds…"),
            [store](ProgressSpan progress) { return heldOnlyHere(*store, Device::current(), progress); },
            [&window, &document, agreed, ask, store](const QStringList& losses) {
                if (document.store() != store)
                    return;
                if (losses == agreed && document.edits().isEmpty())
                    closeAndForget(window, document);
                else
                    ask(losses);
            });
    });
}

} // namespace

void addForgetAction(QWidget& window, ActionRegistry& actions, Document& document, StoreOpener& opener)
{
    actions.add({.id = "store.forget",
                 .text = QObject::tr("&Forget This Store on This Device…"),
                 .menu = "store/40",
                 .enabled = [&] { return !document.info().appDataPath.isEmpty(); },
                 .run = [&] { askToForget(window, document, opener); }});
}

} // namespace skein
