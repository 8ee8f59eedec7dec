#pragma once

#include "storage/graph/snapshot.h"

#include <QString>

/// How values and elements read to a person.
namespace skein {

/// The text that stands for a node: its name, title or label property, if it has one, else its id.
/// `scratch` holds the text where the snapshot has no copy of it.
std::string_view nodeName(const Snapshot& graph, Index node, std::string& scratch);

/// The property that renaming a node changes.
Name nameKeyOf(ContentView content);
/// For any element that the store has ever had, live or not.
QString displayName(const Snapshot& graph, ElementRef element);
QString displayPath(const Snapshot& graph, std::span<const Index> nodes);
QString displayValue(ValueView value, qsizetype longest = 2000);
/// As filters compare it: without case or accents.
std::string foldedText(ValueView value);
QString displayKey(Name key);
/// A property's value, or labels, a type or an edge's ends. Empty if there is none.
QString displayField(const Snapshot& graph, Name field, const std::optional<Value>& value, qsizetype longest = 2000);
QString displayKind(ValueKind kind);
QString displayLabels(ContentView content);
QString displayTime(Micros time);
QString displayAuthor(Name author);
/// Line breaks become spaces, and long text is cut.
QString onOneLine(const QString& text, qsizetype longest = 200);

} // namespace skein
