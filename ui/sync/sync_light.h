#pragma once

#include "model/document.h"
#include "model/monitor/sync_report.h"

#include <QToolButton>

namespace skein {

SyncState syncStateOf(const Document& document);

/// The store's sync state in a colour, a sign and a word.
class SyncLight : public QToolButton {
    Q_OBJECT

public:
    explicit SyncLight(Document& document);

private:
    void refresh();

    const Document& m_document;
};

} // namespace skein
