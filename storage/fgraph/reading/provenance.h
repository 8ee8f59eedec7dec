#pragma once

#include "storage/fgraph/file/view.h"

/// When, by whom and why. Results have the JSON form of the specification.
namespace skein::fgraph {

void requireTransaction(const View& view, Id tx);
Id previousTx(const View& view, Id tx);
/// `at`, and whichever of `by`, `source`, `meta` and `imported_at` the transaction has.
Json provenanceOf(const View& view, Id tx);
/// When the event first happened, in whichever store.
int64_t originTime(const Json& provenance);
/// Adds `at`, `by` and `source` to a rendered fact, with a prefix on each key.
void addProvenance(Json& fact, const View& view, Id tx, const std::string& prefix = {});

Json receipt(const View& view, Id tx);
Json history(const View& view, const Json& reference, const std::optional<std::string>& attribute = {});
Json why(const View& view, const Json& reference, const std::optional<std::string>& attribute = {});
/// What was asserted and retracted after `from` and up to `to`.
Json diff(const View& view, const Json& from, const Json& to);
Json statistics(const View& view);

} // namespace skein::fgraph
