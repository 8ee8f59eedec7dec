#pragma once

#include "model/job.h"
#include "model/story/story.h"

namespace skein {

class Document;

/// Keeps the Story of the graph that a Document shows. UI thread only.
class StoryWatch : public QObject {
    Q_OBJECT

public:
    /// The document's own, which lasts as long as it does.
    static StoryWatch& of(Document& document);

    /// Never null. It may be a moment behind the document; use its own graph() with it.
    const StoryPtr& story() const { return m_story; }
    bool isCurrent() const;

signals:
    void changed();

private:
    explicit StoryWatch(Document& document);
    void catchUp();

    Document& m_document;
    StoryPtr m_story;
    Job m_job;
};

/// Quick enough for the UI thread.

bool isLivePassage(const Snapshot& graph, Index node);

} // namespace skein
