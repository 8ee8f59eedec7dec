#pragma once

#include "storage/exchange/table_header.h"
#include "storage/graph/change_set.h"
#include "storage/progress.h"

namespace skein {

struct EdgeListOptions {
    QString fromColumn = {}; // proposed from the header if empty
    QString toColumn = {};
    std::optional<bool> hasHeader = {};
};

/// Accounts for every row: each is an edge added, an edge already there, or rejected.
struct ImportReport {
    size_t rows = 0;
    size_t blankRows = 0;
    size_t nodesAdded = 0;
    size_t edgesAdded = 0;
    size_t edgesAlreadyThere = 0;
    std::vector<std::pair<QString, RejectedRow>> rejected; // with the file's name
    QStringList warnings;
};

/// The start of a file, for choosing columns.
struct TablePreview {
    Table table;
    TableHeader header;

    static Result<TablePreview> of(const QString& path, std::optional<bool> hasHeader = {});
};

/// A CSV file with one edge a row, read and checked but not yet in any store.
class EdgeList {
public:
    static bool suits(const QString& path);
    static Result<EdgeList> read(const QString& path, const EdgeListOptions& options = {}, ProgressSpan progress = {});

    /// What `graph` lacks of the lists. Nothing that it has is touched, and edges deleted from an earlier import
    /// of the same rows stay deleted, unless all of them were.
    static ChangeSet additionsTo(const Snapshot& graph, std::span<const EdgeList> lists, ImportReport& report);

private:
    struct Edge {
        Index from;
        Index to;
        ContentView content;
    };

    void chooseRows(const Table& table, const TableHeader& header, std::vector<size_t>& rows);
    void packEdges(const Table& table, const TableHeader& header, std::span<const size_t> rows);

    QString m_fileName;
    size_t m_fromColumn = 0;
    size_t m_toColumn = 1;
    Arena m_bytes;
    std::vector<std::string_view> m_nodeNames;
    std::vector<Edge> m_edges;
    uint64_t m_fingerprint = 0; // of what the rows mean, however the file was saved
    ImportReport m_report;
};

} // namespace skein
