#pragma once

#include "storage/graph/element.h"

#include <functional>

namespace skein {

/// Spells changes for app data. They are kept as packed in memory, with the names that their numbers stand for.
class StepEncoder {
public:
    void add(const Change& change);
    size_t size() const { return m_changes.size(); }
    /// The bytes, in pieces; none without a change. Leaves the encoder empty.
    std::vector<std::string> take();

private:
    void note(Name name);

    std::string m_changes;
    std::vector<Name> m_names;
    std::vector<bool> m_isNoted; // by name number
};

/// The bytes must have passed their checksum.
void decodeStep(std::string_view bytes, const std::function<void(std::span<const Change>)>& take);

} // namespace skein
