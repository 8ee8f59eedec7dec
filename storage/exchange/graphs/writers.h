#pragma once

#include "storage/exchange/graphs/graph_output.h"

namespace skein {

void writeGexf(GraphOutput& out);
void writeGraphMl(GraphOutput& out);
/// Every node needs a position.
void writeJsonCanvas(GraphOutput& out);
void writeFollowTheMoney(GraphOutput& out);
void writeTedExport(GraphOutput& out);
void writeDot(GraphOutput& out);

} // namespace skein
