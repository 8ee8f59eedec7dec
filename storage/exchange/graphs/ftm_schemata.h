#pragma once

#include "storage/graph/value.h"

namespace skein::ftm {

/// A kind of entity that is drawn as an edge, and the properties that name its ends.
struct EdgeSchema {
    std::string_view name;
    std::string_view source;
    std::string_view target;
    bool isDirected;
};

/// Properties that start so are fields beside an entity's properties, such as its datasets.
constexpr std::string_view outerFieldPrefix = "ftm:";

/// These two ignore letter case, spaces and underscores. Null or empty if there is none.
const EdgeSchema* edgeSchemaNamed(std::string_view name);
std::string_view nodeSchemaNamed(std::string_view name);
/// Whether its values are the ids of other entities.
bool isReference(std::string_view property);
/// FollowTheMoney spells everything as text; this gives dates and amounts their kinds.
/// Nothing if the text should be one of those and is not.
std::optional<Value> typedValue(std::string_view property, std::string_view text);

/// The items of a list or of several values, nothing for null, and else the value alone.
std::vector<ValueView> valuesUnder(ValueView value);

} // namespace skein::ftm
