#pragma once

#include "model/edit_queue.h"
#include "model/layout_keeper.h"
#include "model/selection.h"
#include "model/store_sync.h"

namespace skein {

/// What one window has open: the store, the graph that it shows, the selection and the places.
/// It lasts as long as the window, holding an empty graph between stores. UI thread only.
class Document : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void(const Commit&)>;

    Document();

    /// Edits still queued for the store before are dropped, so wait for edits() to be empty.
    void setStore(std::shared_ptr<Store> store);
    const std::shared_ptr<Store>& store() const { return m_store; }
    bool isOpen() const { return m_store != nullptr; }
    const StoreInfo& info() const { return m_info; }
    const std::vector<Notice>& notices() const { return m_notices; }

    /// Never null.
    const SnapshotPtr& graph() const { return m_graph; }
    const Selection& selection() const { return m_selection; }
    void select(const Selection& selection);
    /// For a selection that takes time in proportion to the graph.
    void selectInBackground(const std::function<Selection(const Snapshot&)>& choose);
    /// Selects, and asks the canvas to bring it into view.
    void reveal(const Selection& selection);

    /// Saves an edit under a name such as "Move 3 nodes". `edit` runs on another thread.
    void edit(const QString& name, const Edit& edit, const Done& done = {});

    LayoutKeeper& layout() { return m_layout; }
    const LayoutKeeper& layout() const { return m_layout; }
    StoreSync& sync() { return m_sync; }
    const StoreSync& sync() const { return m_sync; }
    EditQueue& edits() { return m_edits; }
    const EditQueue& edits() const { return m_edits; }

signals:
    void storeChanged();
    void graphChanged();
    void selectionChanged();
    void noticesChanged();
    void revealRequested();
    void editRefused(const QString& name, const skein::Error& error);

private:
    void takeLatest();

    std::shared_ptr<Store> m_store;
    StoreInfo m_info;
    std::vector<Notice> m_notices;
    SnapshotPtr m_graph;
    Selection m_selection;
    Job m_selectionJob;
    Job m_pruningJob;
    LayoutKeeper m_layout;
    StoreSync m_sync;
    EditQueue m_edits;
};

} // namespace skein
