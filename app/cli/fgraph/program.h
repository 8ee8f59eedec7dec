#pragma once

namespace skein::fgraph {

/// Runs `skein-cli fgraph` with the words after "fgraph", and returns the exit status.
int runProgram(int count, char** words);

} // namespace skein::fgraph
