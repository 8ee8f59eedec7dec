#include "model/story/story_watch.h"

#include "model/document.h"

namespace skein {

StoryWatch& StoryWatch::of(Document& document)
{
    auto* watch = document.findChild<StoryWatch*>({}, Qt::FindDirectChildrenOnly);
    return watch ? *watch : *new StoryWatch(document);
}

StoryWatch::StoryWatch(Document& document)
    : QObject(&document), m_document(document), m_story(std::make_shared<Story>())
{
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        releaseInBackground(std::exchange(m_story, std::make_shared<Story>()));
        emit changed();
    });
    connect(&document, &Document::graphChanged, this, &StoryWatch::catchUp);
    catchUp();
}

bool StoryWatch::isCurrent() const
{
    return m_story->graph() == m_document.graph();
}

void StoryWatch::catchUp()
{
    if (m_job.isRunning() || isCurrent())
        return;
    if (!holdsStory(*m_document.graph())) {
        const bool hadStory = m_story->exists();
        releaseInBackground(std::exchange(m_story, Story::of(m_document.graph())));
        if (hadStory)
            emit changed();
        return;
    }
    m_job.run([graph = m_document.graph(), earlier = m_story](ProgressSpan) { return Story::of(graph, earlier.get()); },
              [this](StoryPtr story) {
                  releaseInBackground(std::exchange(m_story, std::move(story)));
                  catchUp();
                  emit changed();
              });
}

bool isLivePassage(const Snapshot& graph, Index node)
{
    return graph.isLive({Kind::Node, node}) && isPassage(graph.content({Kind::Node, node}));
}

} // namespace skein
