#pragma once

#include "storage/graph/value.h"

/// The one reversible spelling of every Value in JSON's own kinds. A kind that JSON lacks becomes an
/// object with one tag, such as {"$date":"2018-06"}. docs/values.md lists the tags.
namespace skein {

/// True if JSON spells the value as it is, and it has no items to look into.
bool isPlainScalar(ValueView value);
Value toPlain(ValueView value);
Value fromPlain(ValueView plain);

/// A list of numbers, each in the fewest digits that give the same float back.
Value plainFloats(ValueView vector);
std::optional<Value> vectorFromPlain(ValueView list);

std::string toBase64(std::string_view bytes);
std::optional<std::string> fromBase64(std::string_view text);

} // namespace skein
