#include "ui/sync/sync_light.h"

#include "ui/icons.h"

namespace skein {

SyncState syncStateOf(const Document& document)
{
    return syncStateOf(document.notices(), !document.sync().readFailure());
}

SyncLight::SyncLight(Document& document) : m_document(document)
{
    setObjectName("syncLight");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({14, 14});
    setToolTip(tr("Show the Sync panel"));
    connect(&document, &Document::noticesChanged, this, &SyncLight::refresh);
    connect(&document.sync(), &StoreSync::passEnded, this, &SyncLight::refresh);
    hide();
}

void SyncLight::refresh()
{
    using theme::Tone;
    const SyncState state = syncStateOf(m_document);
    setVisible(m_document.isOpen());
    if (text() == displaySyncState(state))
        return;
    setText(displaySyncState(state));
    setIcon(skein::icon(std::array{"check", "cloud", "warning", "error"}.at(size_t(state)),
                        std::array{Tone::Good, Tone::Plain, Tone::Warning, Tone::Danger}.at(size_t(state))));
}

} // namespace skein
