#include "model/document.h"

#include "storage/graph/graph_builder.h"

namespace skein {

Document::Document() : m_graph(GraphBuilder().snapshot())
{
    connect(&m_sync, &StoreSync::passEnded, this, &Document::takeLatest);
}

void Document::setStore(std::shared_ptr<Store> store)
{
    m_edits.discardAll();
    m_pruningJob.cancel();
    select({});
    releaseInBackground(std::pair(std::exchange(m_store, std::move(store)), m_graph));
    m_graph = m_store ? m_store->snapshot() : GraphBuilder().snapshot();
    m_info = m_store ? m_store->info() : StoreInfo();
    m_notices = m_store ? m_store->notices() : std::vector<Notice>();
    m_sync.setStore(m_store);
    m_layout.setStore(m_store);
    m_layout.follow(m_graph);
    emit storeChanged();
    emit graphChanged();
    emit noticesChanged();
}

void Document::select(const Selection& selection)
{
    m_selectionJob.cancel();
    if (selection.isCopyOf(m_selection))
        return;
    m_selection = selection;
    emit selectionChanged();
}

void Document::selectInBackground(const std::function<Selection(const Snapshot&)>& choose)
{
    m_selectionJob.run([choose, graph = m_graph](ProgressSpan) { return choose(*graph); },
                       [this](const Selection& chosen) { select(chosen); });
}

void Document::reveal(const Selection& selection)
{
    select(selection);
    emit revealRequested();
}

void Document::edit(const QString& name, const Edit& edit, const Done& done)
{
    if (!m_store)
        return;
    m_edits.add({name, [store = m_store, edit](ProgressSpan progress) { return store->commit(edit, {}, progress); },
                 [this, name, done](const Result<Commit>& commit) {
                     if (!commit) {
                         emit editRefused(name, commit.error());
                         return;
                     }
                     m_sync.noteEdit();
                     takeLatest();
                     if (done)
                         done(*commit);
                 }});
}

void Document::takeLatest()
{
    m_info = m_store->info();
    if (SnapshotPtr latest = m_store->snapshot(); latest != m_graph) {
        releaseInBackground(std::exchange(m_graph, std::move(latest)));
        m_layout.follow(m_graph);
        emit graphChanged();
        m_pruningJob.run([graph = m_graph, all = m_selection](ProgressSpan) { return all.liveIn(*graph); },
                         [this, all = m_selection](const Selection& live) {
                             if (all.isCopyOf(m_selection) && !all.isCopyOf(live))
                                 select(live);
                         });
    }
    if (auto notices = m_store->notices(); notices != m_notices) {
        m_notices = std::move(notices);
        emit noticesChanged();
    }
}

} // namespace skein
