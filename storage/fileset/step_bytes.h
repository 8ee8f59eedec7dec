#pragma once

#include "storage/graph/element.h"

#include <absl/container/flat_hash_set.h>
#include <functional>

namespace skein {

/// Spells changes for app data. They are kept as packed in memory, with the names that their numbers stand for.
class StepEncoder {
public:
    void add(const Change& change);
    size_t size() const { return m_changes.size(); }
    /// Leaves the encoder empty.
    std::string take();

private:
    std::string m_changes;
    absl::flat_hash_set<Name> m_names;
};

/// The bytes must have passed their checksum.
void decodeStep(std::string_view bytes, const std::function<void(std::span<const Change>)>& take);

} // namespace skein
