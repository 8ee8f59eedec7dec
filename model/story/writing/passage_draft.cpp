#include "model/story/writing/passage_draft.h"

#include "model/display/display_text.h"
#include "model/editing/text_diff.h"
#include "model/story/story_watch.h"
#include "storage/wording.h"

namespace skein {

namespace {

constexpr int keptWithinMs = 200;
constexpr int burstPauseMs = 2000;
constexpr int longestBurstMs = 60'000;
constexpr int arrowsFollowMs = 250;

QString writingStep(const Snapshot& graph, ElementRef passage)
{
    return QObject::tr("Write in %1").arg(inQuotes(displayName(graph, passage)));
}

} // namespace

PassageDraft::PassageDraft(Document& document, const TeamWatch& team) : m_document(document), m_team(team)
{
    for (QTimer* timer : {&m_keepTimer, &m_pauseTimer, &m_deadline})
        timer->setSingleShot(true);
    connect(&m_pauseTimer, &QTimer::timeout, this, &PassageDraft::endBurst);
    connect(&m_deadline, &QTimer::timeout, this, &PassageDraft::endBurst);
    connect(&m_keepTimer, &QTimer::timeout, this, [this] {
        if (m_sheet && m_sheet->isBeingKept)
            m_keepTimer.start();
        else if (m_sheet)
            keep(m_sheet);
    });
    connect(&document, &Document::aboutToClose, this, &PassageDraft::endBurst);
    connect(&document, &Document::storeChanged, this, [this] {
        m_sheet.reset();
        recover();
    });
    connect(&team, &TeamWatch::changed, this, &PassageDraft::takeInPresent);
    // The text stays in the draft file, and goes with the next burst.
    connect(&document.editor(), &Editor::refused, this, [this](const QString& name) {
        if (!m_sheet || m_sheet->commits == 0 ||
            name != writingStep(*m_document.present(), {Kind::Node, m_sheet->node}))
            return;
        if (--m_sheet->commits == 0)
            m_sheet->typing.sent = m_sheet->typing.base;
    });
}

void PassageDraft::open(Index node)
{
    if (node == passage())
        return;
    endBurst();
    m_sheet.reset();
    if (node == noIndex)
        return;
    const Snapshot& graph = *m_document.present();
    const QString text = toQString(passageText(graph.content({Kind::Node, node})));
    m_sheet = std::make_shared<Sheet>(Sheet{node,
                                            {graph.uuid({Kind::Node, node}), text, text, text},
                                            std::make_shared<DraftFile>(m_document.info().appDataPath)});
}

void PassageDraft::type(const QString& text)
{
    if (!m_sheet || text == m_sheet->typing.text)
        return;
    m_sheet->typing.text = text;
    m_pauseTimer.start(burstPauseMs);
    if (!m_keepTimer.isActive())
        m_keepTimer.start(keptWithinMs);
    if (!m_deadline.isActive())
        m_deadline.start(longestBurstMs);
}

void PassageDraft::hurry()
{
    m_deadline.start(arrowsFollowMs);
}

void PassageDraft::queueFileWork(const std::function<Status()>& work, const std::function<void()>& done)
{
    const auto write = [work](ProgressSpan) -> Result<Commit> {
        SKEIN_TRY(work());
        return Commit();
    };
    m_document.edits().add({tr("Saving"), write, [done](const Result<Commit>&) {
                                if (done)
                                    done();
                            }});
}

void PassageDraft::keep(const std::shared_ptr<Sheet>& sheet)
{
    sheet->isBeingKept = true;
    const bool isNeeded = sheet->isDirty() || sheet->commits > 0;
    queueFileWork([file = sheet->file, typing = sheet->typing,
                   isNeeded] { return isNeeded ? file->write(typing) : file->remove(); },
                  [sheet] { sheet->isBeingKept = false; });
}

void PassageDraft::endBurst()
{
    const bool isUnkept = m_keepTimer.isActive();
    for (QTimer* timer : {&m_keepTimer, &m_pauseTimer, &m_deadline})
        timer->stop();
    // Kept first, so that the file is never older than the version.
    if (m_sheet && isUnkept)
        keep(m_sheet);
    if (!m_sheet || !m_sheet->isDirty())
        return;
    Typing burst = m_sheet->typing;
    burst.base = std::exchange(m_sheet->typing.sent, burst.text);
    ++m_sheet->commits;
    const auto done = [this, sheet = m_sheet, text = burst.text](const Commit&) {
        sheet->typing.base = text;
        sheet->commits = std::max(sheet->commits - 1, 0);
        keep(sheet);
        takeInPresent();
    };
    m_document.editor().editQuietly(
        writingStep(*m_document.present(), {Kind::Node, m_sheet->node}),
        [burst](const Snapshot& graph) { return burst.onto(graph); }, done);
}

void PassageDraft::takeInPresent()
{
    const SnapshotPtr& graph = m_document.present();
    if (!m_sheet || m_sheet->commits > 0 || m_team.conflicts()->graph != graph || !isLivePassage(*graph, m_sheet->node))
        return;
    Typing& typing = m_sheet->typing;
    const ElementRef node{Kind::Node, m_sheet->node};
    const QString present = toQString(passageText(graph->content(node)));
    // A colleague's version that overwrote ours is about to be merged with it.
    if (present == typing.base || std::ranges::contains(m_team.conflicts()->toRewrite(m_document.store()->ownWriters()),
                                                        node, &Conflict::element))
        return;
    typing.text = mergeKeepingBoth(typing.base, typing.text, present);
    typing.base = typing.sent = present;
    emit merged();
}

void PassageDraft::recover()
{
    m_recoveryJob.cancel();
    if (!m_document.isEditable() || !holdsStory(*m_document.present()))
        return;
    const auto find = [appData = m_document.info().appDataPath](ProgressSpan) {
        QStringList damaged;
        auto drafts = DraftFile::abandonedIn(appData, damaged);
        return std::pair(std::move(drafts), damaged);
    };
    m_recoveryJob.run(find, [this](const auto& found) {
        if (!found.second.isEmpty())
            emit recovered({}, found.second);
        for (const auto& [file, typing] : found.first) {
            const ElementRef node = m_document.present()->find(Kind::Node, typing.passage);
            const auto done = [this, file = file, node](const Commit& commit) {
                queueFileWork([file] { return file->remove(); });
                if (!commit.written.isEmpty())
                    emit recovered({displayName(*commit.after, node)}, {});
            };
            m_document.editor().editQuietly(
                tr("Recover typing"), [typing = typing](const Snapshot& graph) { return typing.onto(graph); }, done);
        }
    });
}

} // namespace skein
