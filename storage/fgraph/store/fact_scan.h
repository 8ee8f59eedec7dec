#pragma once

#include "storage/fgraph/file/view.h"

namespace skein::fgraph {

/// What some transactions did, read out so that the file can be let go of before any of it is used.
struct FactScan {
    /// An assertion or a retraction.
    struct Step {
        Id tx;
        Id entity;
        int32_t attribute;
        int32_t value; // among `values`, or -1 for a reference
        Id target;
    };

    Id basis = 0;
    Uuid lastEvent;
    std::vector<Identity> identities;
    std::vector<Step> asserted; // both in order of transactions
    std::vector<Step> retracted;
    std::vector<Atom> values;

    /// `since` is 0 for everything.
    static FactScan of(const View& view, Id since);
};

} // namespace skein::fgraph
