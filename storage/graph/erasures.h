#pragma once

#include "storage/graph/element.h"

#include <map>

namespace skein {

/// Elements whose content is to vanish, each with the stamp up to which its versions go. The versions themselves
/// stay, emptied, so that their transactions are still whole.
struct Erasures {
    std::map<Uuid, Stamp> cutOffs;

    void add(const Uuid& id, const Stamp& cutOff);
    /// Empties the record if it is of such an element, or an edge or vector of one. True if that changed it.
    bool apply(Record& record) const;
};

} // namespace skein
