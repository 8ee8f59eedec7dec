#include "model/story/link_mender.h"

#include "model/story/linking.h"

namespace skein {

namespace {

/// A passage whose text is about to be merged gets its edges with that.
void spareMerging(std::vector<Index>& passages, const Conflicts& conflicts)
{
    std::set<ElementRef> merging;
    for (const Conflict& conflict : conflicts.all) {
        if (conflict.canBeRewritten)
            merging.insert(conflict.element);
    }
    std::erase_if(passages, [&](Index passage) { return merging.contains({Kind::Node, passage}); });
}

} // namespace

Status mendLinks(Store& store, Name author)
{
    const SnapshotPtr graph = store.snapshot();
    std::vector<Index> passages =
        isComplete(store.notices()) ? passagesAtOdds(*Story::forLinks(graph)) : std::vector<Index>();
    if (passages.empty())
        return {};
    spareMerging(passages, Conflicts::of(graph));
    SKEIN_TRY(store.commit(relinkEdit(std::move(passages)), author, {}));
    return {};
}

LinkMender::LinkMender(Document& document, const TeamWatch& team, QObject* parent)
    : QObject(parent), m_document(document), m_team(team), m_watch(StoryWatch::of(document))
{
    connect(&team, &TeamWatch::changed, this, &LinkMender::look);
    connect(&m_watch, &StoryWatch::changed, this, &LinkMender::look);
    connect(&document, &Document::noticesChanged, this, &LinkMender::look);
    connect(&document.editor(), &Editor::committed, this, [this](bool changedStore) { m_hasEdited |= changedStore; });
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        m_hasEdited = false;
    });
}

void LinkMender::look()
{
    const StoryPtr& story = m_watch.story();
    if (!story->exists() || story == m_looked.lock() || story->graph() != m_document.present() ||
        story->graph() != m_team.conflicts()->graph || !m_document.isEditable() || !isComplete(m_document.notices()))
        return;
    m_looked = story;
    const auto find = [story, conflicts = m_team.conflicts(), ownWriters = m_document.store()->ownWriters(),
                       mendsAll = m_hasEdited](ProgressSpan) {
        const Snapshot& graph = *story->graph();
        std::vector<Index> passages = passagesAtOdds(*story);
        spareMerging(passages, *conflicts);
        std::erase_if(passages, [&](Index passage) {
            return !mendsAll &&
                   !std::ranges::contains(ownWriters, graph.origin(graph.version({Kind::Node, passage})).writer);
        });
        return passages;
    };
    m_job.run(find, [this](const std::vector<Index>& passages) { mend(passages); });
}

void LinkMender::mend(const std::vector<Index>& passages)
{
    if (passages.empty())
        return;
    const auto write = [store = m_document.store(), edit = relinkEdit(passages),
                        author = Editor::author()](ProgressSpan) { return store->commit(edit, author, {}); };
    m_document.edits().add({QObject::tr("Merging"), write, [&document = m_document](const Result<Commit>&) {
                                document.sync().noteEdit();
                                document.takeLatest();
                            }});
}

} // namespace skein
