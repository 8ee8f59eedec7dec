#pragma once

#include "storage/fgraph/file/view.h"

namespace skein::fgraph {

struct DatomRequest {
    std::string index = "eavt";
    /// A prefix of the index's order.
    Json components = Json::array();
    std::string source = "current";
    int64_t limit = 100;
    std::optional<std::string> cursor = {};
};

/// One page: `basis_tx`, `items` and `next_cursor`. Later pages keep the basis of the first.
Json datoms(const View& view, const DatomRequest& request);

std::string encodeCursor(const Json& state);
/// A QueryError unless it came from encodeCursor().
Json decodeCursor(const std::string& cursor);

} // namespace skein::fgraph
