#pragma once

#include "storage/crystal/named_graphs.h"
#include "ui/stores/store_opener.h"

class QToolBar;
class QToolButton;

namespace skein {

/// The commands that only a Crystal directory has: named graphs, the schema and checkpoints.
class CrystalActions : public QObject {
    Q_OBJECT

public:
    CrystalActions(QWidget& window, ActionRegistry& actions, Document& document, StoreOpener& opener);

    /// A button that names the open graph and offers the others.
    void addSwitcherTo(QToolBar& bar);

private:
    void listGraphs();
    void fillSwitcher(QMenu& menu);
    /// Goes on in the graph whose name `change` returns.
    void changeGraphs(const QString& failureTitle,
                      const std::function<Result<QString>(const crystal::NamedGraphs&)>& change);
    void askToCreate();
    void askToRename();
    void askToDelete();
    void askForSettings();

    QWidget& m_window;
    ActionRegistry& m_actions;
    Document& m_document;
    StoreOpener& m_opener;
    QString m_name; // of the open graph; empty for the default one
    QStringList m_names;
    QToolButton* m_switcher = nullptr;
    QAction* m_switcherPlace = nullptr;
    Job m_listingJob;
    Job m_job;
};

} // namespace skein
