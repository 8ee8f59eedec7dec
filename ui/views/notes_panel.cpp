#include "ui/views/notes_panel.h"

namespace skein {

NotesPanel::NotesPanel(Document& document) : m_document(document)
{
    setObjectName("viewNotes");
    setAccessibleName(tr("Notes on this view"));
    setPlaceholderText(tr("Notes on this view: what it shows, and what is left to check."));
    setFrameShape(QFrame::NoFrame);
    setTabChangesFocus(true);
    m_timer.setSingleShot(true);
    m_timer.setInterval(1000);
    connect(&m_timer, &QTimer::timeout, this, &NotesPanel::save);
    connect(this, &QPlainTextEdit::textChanged, &m_timer, qOverload<>(&QTimer::start));
    connect(&document, &Document::aboutToClose, this, &NotesPanel::save);
    connect(&document, &Document::storeChanged, this, [this] {
        m_timer.stop();
        m_isSaving = false;
    });
    connect(&document.views(), &ViewKeeper::switched, this, &NotesPanel::save);
    connect(&document.views(), &ViewKeeper::shownChanged, this, &NotesPanel::present);
}

void NotesPanel::save()
{
    m_timer.stop();
    if (toPlainText() == m_saved || !m_document.isOpen())
        return;
    m_isSaving = true;
    const auto edit = [view = m_view, typed = toPlainText(),
                       former = m_saved](const Snapshot& graph) -> Result<ChangeSet> {
        // What a colleague wrote meanwhile is kept below.
        const QString present = notesOf(*seenThrough(std::make_shared<const Snapshot>(graph), view));
        const QString theirs = present == former || present == typed
                                   ? QString()
                                   : present.mid(present.startsWith(former) ? former.size() : 0).trimmed();
        ChangeSet changes;
        setNotes(changes, theirs.isEmpty() || typed.contains(theirs) ? typed : typed + "\n\n" + theirs);
        return addressedTo(view, std::move(changes));
    };
    m_saved = toPlainText();
    m_document.editor().editQuietly(tr("Write notes"), edit, [this](const Commit&) {
        m_isSaving = false;
        present();
    });
}

void NotesPanel::present()
{
    const ViewKeeper& views = m_document.views();
    setReadOnly(!m_document.whyReadOnly().isEmpty());
    if (m_timer.isActive() || m_isSaving || views.isWorking())
        return;
    m_view = views.current();
    m_saved = notesOf(*views.graph());
    if (const QSignalBlocker quiet(this); m_saved != toPlainText())
        setPlainText(m_saved);
}

void NotesPanel::focusOutEvent(QFocusEvent* event)
{
    save();
    QPlainTextEdit::focusOutEvent(event);
}

} // namespace skein
