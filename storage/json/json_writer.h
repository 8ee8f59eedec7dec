#pragma once

#include "storage/graph/content.h"

/// Appends compact JSON, spelt as Python's `json` spells it, since the folder format's last tie-break
/// compares that text. It also builds no tree, which a million records could not afford.
namespace skein::json {

void appendString(std::string& out, std::string_view text);
void appendValue(std::string& out, ValueView value);
void appendLabels(std::string& out, ContentView content);
void appendProperties(std::string& out, ContentView content);

std::string toText(ValueView value);

} // namespace skein::json
