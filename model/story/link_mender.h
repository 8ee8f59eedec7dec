#pragma once

#include "model/monitor/team_watch.h"
#include "model/story/story_watch.h"

namespace skein {

/// Makes the edges match the text wherever two writers' edits, or another program's, have left them at odds.
Status mendLinks(Store& store, Name author);

/// Does the same for a window, as colleagues' changes arrive. Since looking changes nothing, it keeps to the passages
/// that this device wrote last until the user has made an edit. UI thread only.
class LinkMender : public QObject {
public:
    LinkMender(Document& document, const TeamWatch& team, QObject* parent);

private:
    void look();
    void mend(const std::vector<Index>& passages);

    Document& m_document;
    const TeamWatch& m_team;
    StoryWatch& m_watch;
    std::weak_ptr<const Story> m_looked;
    bool m_hasEdited = false;
    Job m_job;
};

} // namespace skein
