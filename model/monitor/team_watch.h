#pragma once

#include "model/document.h"
#include "model/history/conflicts.h"
#include "model/history/erasing.h"

namespace skein {

/// Follows what colleagues do to a document's graph: their arrivals, conflicts with them, and their requests.
/// It writes this device's overwritten edits again. UI thread only.
class TeamWatch : public QObject {
    Q_OBJECT

public:
    explicit TeamWatch(Document& document);
    ~TeamWatch() override;

    /// Never null. Its graph trails the document's briefly.
    const std::shared_ptr<const Conflicts>& conflicts() const { return m_state.conflicts; }
    /// Requests to erase that this device has yet to carry out.
    const std::vector<EraseRequest>& openRequests() const { return m_state.openRequests; }
    /// The graph as it was when this device last had it open, if others have changed it since.
    const std::optional<Moment>& lastLook() const { return m_lastLook; }

signals:
    void changed();
    void colleaguesChanged(const skein::Selection& elements);
    void changedSinceLastLook(const skein::Tally& tally);
    void rewrote(const std::vector<skein::ElementRef>& elements);

private:
    struct State {
        std::shared_ptr<const Conflicts> conflicts = std::make_shared<const Conflicts>();
        std::vector<EraseRequest> openRequests = {};
        Selection arrivals = {};
    };

    void followStore();
    void catchUp();
    void rewrite();
    void rememberLook();

    Document& m_document;
    State m_state;
    std::shared_ptr<Store> m_store;
    SnapshotPtr m_looked;
    std::optional<Moment> m_lastLook;
    bool m_isRewriting = false;
    QTimer m_lookTimer;
    Job m_job;
    Job m_lookJob;
};

} // namespace skein
