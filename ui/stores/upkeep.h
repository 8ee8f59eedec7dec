#pragma once

#include "model/monitor/team_watch.h"
#include "ui/stores/store_opener.h"

namespace skein {

/// The commands that give up history: compacting, archiving and erasing.
class Upkeep : public QObject {
    Q_OBJECT

public:
    Upkeep(QWidget& window, ActionRegistry& actions, Document& document, StoreOpener& opener);

    void askToErase(const Selection& elements);
    void askToAnswer(const std::vector<EraseRequest>& requests);

private:
    void askToExcise(const Selection& elements);
    void askToCompact();
    void askToArchive();
    void rewrite(const QString& activity, const QString& failureTitle,
                 const std::function<Status(Store&, Name author, ProgressSpan)>& work);

    QWidget& m_window;
    Document& m_document;
    StoreOpener& m_opener;
    Job m_job;
};

} // namespace skein
