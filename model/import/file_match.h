#pragma once

#include "model/import/earlier_imports.h"
#include "model/import/import_choices.h"
#include "storage/exchange/imported_graph.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

/// An id of the file's that the store has for something with another name.
struct IdClash {
    QString id;
    QString nameInStore;
    QString nameInFile;
};

/// Which of a store's elements the nodes and edges of a file are. It matches by key, else by content and occurrence.
struct FileMatch {
    std::vector<Uuid> nodeIds; // by position in the file
    std::vector<Uuid> edgeIds;
    /// By position: the keys of those that are kept apart from an element with the file's own key.
    PerKind<absl::flat_hash_map<Index, std::string>> keysApart;
    std::vector<IdClash> clashes;

    Index likeliest = noIndex; // the earlier import that the file is most like
    size_t sharedRows = 0;     // with that one
    bool continuesLikeliest = false;
    /// Rows equal to ones in that import, and added all the same.
    size_t repeatedRows = 0;

    /// Imports from `now` on are part of the same transaction, and are never updated.
    static FileMatch of(const Snapshot& graph, const EarlierImports& earlier, const ImportedGraph& file,
                        const ImportChoices& choices, Micros now);
};

} // namespace skein
