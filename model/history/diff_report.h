#pragma once

#include "model/editing/fields.h"
#include "model/export/private_fields.h"
#include "model/history/diff.h"
#include "storage/progress.h"

namespace skein {

/// A table of two states of one element, side by side, with the words that differ marked. It is HTML in which
/// users' text is only text.
QString sideBySide(const Snapshot& graph, const Fields& left, const Fields& right, const QString& leftTitle,
                   const QString& rightTitle, bool leftIsReplaced = true);
QString sideBySide(const Diff& diff, ElementRef element);

/// One page that needs nothing beside it.
QString htmlPage(const QString& title, const QString& body);
/// An existing file is replaced only by a whole new one.
Status saveDiffReport(Diff diff, const Redaction& redaction, const QString& graphName, const QString& path,
                      ProgressSpan progress = {});

} // namespace skein
