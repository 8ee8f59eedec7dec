#pragma once

#include "ui/dock_set.h"
#include "ui/stores/store_opener.h"
#include "ui/widgets/banner_stack.h"

namespace skein {

/// The banner and commands for a store that has conflict copies, damaged files or files that do not belong together.
class RivalActions : public QObject {
    Q_OBJECT

public:
    RivalActions(QWidget& window, ActionRegistry& actions, DockSet& docks, BannerStack& banners, Document& document,
                 StoreOpener& opener);

private:
    void showBanner();
    void compareWith(const QString& rival);
    void merge();
    void askToAdopt(const QString& rival);

    QWidget& m_window;
    ActionRegistry& m_actions;
    DockSet& m_docks;
    BannerStack& m_banners;
    Document& m_document;
    StoreOpener& m_opener;
    Job m_job;
};

/// The first notice about such a version, if there is one.
const Notice* rivalNoticeOf(const Document& document);

} // namespace skein
