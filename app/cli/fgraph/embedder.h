#pragma once

#include "storage/fgraph/values/json.h"

namespace skein::fgraph {

/// Gives `text` to a local program and returns the array of numbers that it prints.
/// `command` is an executable or a JSON array of words, and never reaches a shell.
Json embed(const std::string& command, const std::string& text);

} // namespace skein::fgraph
