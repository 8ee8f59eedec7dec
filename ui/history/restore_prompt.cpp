#include "ui/history/restore_prompt.h"

#include "ui/widgets/plain_widgets.h"

namespace skein {

void askToRestore(QWidget& parent, Document& document, const QString& name,
                  const std::function<Restoring(const SnapshotPtr&)>& plan, bool returnsToPresent)
{
    const auto ask = [&parent, &document, name, returnsToPresent](const Restoring& restoring) {
        if (restoring.tally.counts == Tally().counts) {
            showProblem(parent.window(), QObject::tr("There is nothing to restore"),
                        QObject::tr("It is like that now."));
            return;
        }
        const auto restore = [&document, name, returnsToPresent, edit = restoring.edit] {
            if (returnsToPresent)
                document.show({});
            document.editor().editWithCare(name, edit);
        };
        const QString effect = QObject::tr("This is a new change, which you can undo. The history will show it as: %1.")
                                   .arg(restoring.tally.text());
        askUser(parent.window(), name + u'?',
                restoring.reverted.isEmpty() ? effect : effect + u' ' + QObject::tr("It takes back this work:"),
                {{QObject::tr("Go Ahead"), restore}}, restoring.reverted);
    };
    // The job lasts until it has answered, or until its widget or the store goes.
    auto* holder = new QObject(&parent);
    const auto job = std::make_shared<Job>();
    QObject::connect(&document, &Document::storeChanged, holder, [job] { job->cancel(); });
    job->run([plan, present = document.present()](ProgressSpan) { return plan(present); },
             [holder, ask](const Restoring& restoring) {
                 holder->deleteLater();
                 ask(restoring);
             });
}

void askToRestoreEverything(QWidget& parent, Document& document, const Moment& moment)
{
    if (document.showsIncompleteVersion()) {
        showProblem(parent.window(), QObject::tr("This version is not all here"),
                    QObject::tr("Restoring it would delete what this device lacks of it. Restore single elements, or "
                                "do it on a device that has the whole version."));
        return;
    }
    askToRestore(parent, document, QObject::tr("Restore everything to %1").arg(moment.title),
                 [moment](const SnapshotPtr& present) { return Restoring::everything(present, moment.in(present)); });
}

} // namespace skein
