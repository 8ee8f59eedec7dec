#pragma once

#include "storage/fgraph/file/view.h"

namespace skein::fgraph {

struct SearchRequest {
    std::string text = {};
    /// An array of numbers, or null.
    Json vector = {};
    std::optional<std::string> vectorAttribute = {};
    std::vector<std::string> textAttributes = {};
    /// Each is [attribute, value].
    Json::Array filters = {};
    int64_t k = 10;
    int64_t expand = 0;
};

/// Ranks entities by keywords, by cosine similarity or by both. Only on the newest state.
/// Gives `basis_tx`, `hits`, `expanded`, `truncated` and `work_used`.
Json search(const View& view, const SearchRequest& request);

} // namespace skein::fgraph
