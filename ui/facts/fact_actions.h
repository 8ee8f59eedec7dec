#pragma once

#include "storage/fact_file.h"
#include "ui/dock_set.h"
#include "ui/stores/store_opener.h"

namespace skein {

/// The panels and commands that only an fgraph file has.
class FactActions : public QObject {
    Q_OBJECT

public:
    FactActions(QWidget& window, ActionRegistry& actions, DockSet& docks, Document& document, StoreOpener& opener);

    /// With a key, for that property alone.
    void showWhy(ElementRef element, Name key = {});

private:
    void addPanels(ActionRegistry& actions);
    void addCopying(ActionRegistry& actions);
    void saveCopy(const QString& suffix, const QString& filter, void (*save)(const fgraph::View&, const QString&));
    void askToRestore();
    void askToWorkInPlace();

    QWidget& m_window;
    DockSet& m_docks;
    Document& m_document;
    StoreOpener& m_opener;
    const std::function<bool()> m_isFactFile = [this] { return m_document.facts() != nullptr; };
    Job m_job;
    Job m_copyJob;
};

} // namespace skein
