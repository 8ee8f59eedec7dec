#pragma once

#include "storage/graph/value.h"
#include "storage/result.h"

namespace skein {

/// Values as people type them.

/// The whole value, in a form that parseEntry() reads back.
QString entryText(ValueView value);
/// The error says how to write it.
Result<Value> parseEntry(ValueKind kind, const QString& text);
/// "Person, Suspect" as the value of fields::labels(); nothing if there are none.
std::optional<Value> parseLabels(const QString& text);
/// An example of how to type that kind.
QString entryHint(ValueKind kind);

} // namespace skein
