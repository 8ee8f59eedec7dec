#pragma once

#include "storage/exchange/imported_graph.h"

namespace skein {

/// Whether two values say the same, whatever their kinds: 5, 5.00 and "5" do.
bool areAlike(ValueView a, ValueView b);
/// The same for all values that are alike.
std::string likenessKey(ValueView value);

/// A hash of all that an edge says, the same on any device and for values that are alike.
class EdgeSignatures {
public:
    uint64_t operator()(const Uuid& from, const Uuid& to, Name type, ContentView content);

private:
    uint64_t hashOf(Name name);

    std::vector<uint64_t> m_nameHashes; // by Name::number()
};

/// Whether `row` is what an importer that knew fewer spellings and uses of columns made into `older`.
bool isOlderReadingOf(ContentView older, const ImportedGraph::Edge& row);

} // namespace skein
