#pragma once

#include "storage/exchange/tables/table.h"
#include "storage/graph/change_set.h"

#include <QStringList>
#include <functional>

namespace skein {

/// What any importer makes of a file: read and checked, but not yet matched against a store.
struct ImportedGraph {
    struct Node {
        std::string_view key; // the id as the file spells it; no two alike
        ContentView content;
        qint64 line = 0;
    };
    struct Edge {
        Index from = noIndex; // positions in `nodes`
        Index to = noIndex;
        Name type;
        ContentView content;
        qint64 line = 0;
        std::string_view key = {}; // empty if the file gives none
    };
    /// The ids that the nodes and edges have in the store, by position.
    struct Ids {
        std::span<const Uuid> nodes;
        std::span<const Uuid> edges;
    };

    QString fileName;
    Arena bytes; // owns the keys and contents
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    /// Adds what is neither node nor edge: positions, colours, groups, vectors and the file's own fields.
    std::function<void(const Ids&, ChangeSet&)> addExtras;
    /// True where ids such as 0 or n1 mean something only inside the file.
    bool hasLocalIds = false;

    size_t rows = 0; // or entries, where the file is no table
    size_t blankRows = 0;
    std::vector<RejectedRow> rejected;
    QStringList columns; // what the cells of rejected rows are called
    QStringList warnings;
};

} // namespace skein
