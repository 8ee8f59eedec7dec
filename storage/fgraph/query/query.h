#pragma once

#include "storage/fgraph/file/view.h"

/// JSON Datalog. To cancel a query, run it within a CancelScope.
namespace skein::fgraph {

/// `columns` and `rows`. `arguments` gives a value to each variable of `in`.
Json query(const View& view, const Json& text, const Json& arguments = Json::object());
/// The order in which the clauses would run, and the index that each would use.
Json explain(const View& view, const Json& text, const Json& arguments = Json::object());

} // namespace skein::fgraph
