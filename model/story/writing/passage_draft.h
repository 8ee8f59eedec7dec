#pragma once

#include "model/monitor/team_watch.h"
#include "model/story/writing/draft_file.h"

namespace skein {

/// The text of the passage that a window is writing. Typing reaches this device's disk within a moment, and becomes a
/// version at the end of each burst. Changes from elsewhere are merged into it. UI thread only.
class PassageDraft : public QObject {
    Q_OBJECT

public:
    PassageDraft(Document& document, const TeamWatch& team);

    /// Ends the burst in the passage before. `node` is a passage of the present graph, or noIndex.
    void open(Index node);
    Index passage() const { return m_sheet ? m_sheet->node : noIndex; }
    QString text() const { return m_sheet ? m_sheet->typing.text : QString(); }
    /// Whether some typing is not yet a version.
    bool isPending() const { return m_sheet && (m_sheet->isDirty() || m_sheet->commits > 0); }

    void type(const QString& text);
    /// Ends the burst in a moment, because the arrows are to follow a name that may still grow.
    void hurry();
    void endBurst();

signals:
    /// text() has taken in a change from elsewhere.
    void merged();
    /// Typing from before a crash has been written to these passages, or could not be read from these files.
    void recovered(const QStringList& passages, const QStringList& damagedFiles);

private:
    struct Sheet {
        Index node;
        Typing typing;
        std::shared_ptr<DraftFile> file;
        int commits = 0; // under way
        bool isBeingKept = false;

        bool isDirty() const { return typing.text != typing.sent; }
    };

    void keep(const std::shared_ptr<Sheet>& sheet);
    void queueFileWork(const std::function<Status()>& work, const std::function<void()>& done = {});
    void takeInPresent();
    void recover();

    Document& m_document;
    const TeamWatch& m_team;
    std::shared_ptr<Sheet> m_sheet;
    QTimer m_keepTimer;
    QTimer m_pauseTimer;
    QTimer m_deadline;
    Job m_recoveryJob;
};

} // namespace skein
