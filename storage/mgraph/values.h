#pragma once

#include "storage/mgraph/layout.h"

namespace skein::mgraph {

/// `text` is the record's string, if it has one.
void packValue(std::string& out, const PropRow& record, std::string_view text);
/// Whether that string is one of the specification's binary forms, which the Rust library cannot read.
bool isBinaryForm(PropType type, std::string_view text);
/// A record without key or string id, if one gives back exactly this value. Its string is the value's text.
std::optional<PropRow> recordFor(ValueView value);

} // namespace skein::mgraph
