#include "ui/status_bar.h"

#include "model/display/display_text.h"
#include "storage/wording.h"

namespace skein {

StatusBar::StatusBar(Document& document, StoreOpener& opener)
    : m_document(document), m_opener(opener), m_counts(plainLabel()), m_activity(plainLabel()),
      m_progress(progressBar(140)), m_cancel(iconButton("cancelActivity", "close", tr("Stop"),
                                                        [this] {
                                                            if (const auto cancel = activity().cancel)
                                                                cancel();
                                                        })),
      m_saved(plainLabel())
{
    m_counts->setObjectName("counts");
    m_activity->setObjectName("activity");
    m_saved->setObjectName("saveState");
    m_cancel->setIconSize({12, 12});
    setSizeGripEnabled(false);
    setFixedHeight(fontMetrics().height() + 14);
    addWidget(m_counts, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_activity, m_progress, m_cancel, m_saved})
        addPermanentWidget(widget);

    // Jobs shorter than one tick never show, so the bar does not flicker.
    m_ticker.setInterval(120);
    connect(&m_ticker, &QTimer::timeout, this, &StatusBar::showActivity);
    connect(&document, &Document::storeChanged, this, [this] { m_hasEdited = false; });
    connect(&document, &Document::graphChanged, this, &StatusBar::refresh);
    connect(&document, &Document::selectionChanged, this, &StatusBar::refresh);
    connect(&document.edits(), &EditQueue::stateChanged, this, &StatusBar::refresh);
    connect(&document.layout(), &LayoutKeeper::stateChanged, this, &StatusBar::refresh);
    connect(&document.sync(), &StoreSync::passEnded, this, &StatusBar::refresh);
    connect(&opener, &StoreOpener::activityChanged, this, &StatusBar::refresh);
    refresh();
}

StatusBar::Activity StatusBar::activity() const
{
    EditQueue& edits = m_document.edits();
    LayoutKeeper& layout = m_document.layout();
    if (!m_opener.activity().isEmpty())
        return {m_opener.activity(), m_opener.fraction(), [this] { m_opener.cancel(); }};
    if (!edits.isEmpty() && !edits.failure())
        return {onOneLine(edits.currentName()) + u'…', edits.fraction(), [&edits] { edits.interrupt(); }};
    if (layout.isWorking())
        return {tr("Laying out…"), layout.fraction(), [&layout] { layout.stop(); }};
    if (StoreSync& sync = m_document.sync(); sync.isDownloading())
        return {tr("Downloading…"), sync.fraction(), [&sync] { sync.stopDownloading(); }};
    if (m_document.sync().isPublishing())
        return {tr("Writing to the folder…"), m_document.sync().fraction(), {}};
    return {};
}

void StatusBar::showActivity()
{
    const Activity now = activity();
    m_activity->setText(now.text);
    m_progress->setValue(int(now.fraction * 100));
    m_progress->setVisible(!now.text.isEmpty());
    m_cancel->setVisible(bool(now.cancel));
    if (now.text.isEmpty())
        m_ticker.stop();
}

void StatusBar::refresh()
{
    const Snapshot& graph = *m_document.graph();
    QString counts =
        countedNodes(graph.count(Kind::Node)) + QStringLiteral("  ·  ") + countedEdges(graph.count(Kind::Edge));
    if (const size_t selected = m_document.selection().size())
        counts += QStringLiteral("  ·  ") + tr("%1 selected").arg(groupedNumber(selected));
    m_counts->setText(m_document.isOpen() ? counts : QString());

    const EditQueue& edits = m_document.edits();
    m_hasEdited |= !edits.isEmpty();
    const bool isWaiting = m_document.isOpen() && m_document.store()->hasUnpublished();
    m_saved->setText(edits.failure()    ? tr("Not saved yet; trying again")
                     : !edits.isEmpty() ? tr("Saving…")
                     : isWaiting && m_document.sync().publishFailure()
                         ? tr("Saved on this device, not yet in the folder")
                     : m_hasEdited || isWaiting ? tr("Saved on this device")
                                                : QString());
    if (activity().text.isEmpty())
        showActivity();
    else if (!m_ticker.isActive())
        m_ticker.start();
}

} // namespace skein
