#pragma once

#include "model/history/diff.h"
#include "model/import/file_match.h"

namespace skein {

/// Accounts for every row of an import, before or after it is written.
struct ImportReport {
    struct Rejected {
        QString file;
        QStringList columns;
        std::vector<RejectedRow> rows;
    };
    /// What a file has in common with the earlier import that it is most like.
    struct Overlap {
        QString file;
        QString earlierFile; // empty if it was not recorded
        Micros earlierTime = 0;
        size_t shared = 0;
        size_t onlyInFile = 0;
        size_t onlyInEarlier = 0;
        size_t repeated = 0;    // shared, and added all the same
        size_t otherValues = 0; // shared by key, with values that differ
        bool countsNodes = false;

        QString text() const;
    };

    size_t rows = 0;
    size_t blankRows = 0;
    Tally tally;
    size_t edgesAlreadyThere = 0;
    size_t bytes = 0; // roughly, as a folder holds it
    std::vector<Rejected> rejected;
    std::vector<Overlap> overlaps;
    std::vector<IdClash> clashes;
    QStringList warnings;

    size_t rejectedCount() const;
    bool changesNothing() const { return bytes == 0; }
    /// Whether colleagues who share the store will notice the wait.
    bool isLarge() const { return bytes >= 10'000'000; }
    QString sizeText() const;
    /// Sentences that account for every row.
    QString summary() const;
    /// The same before the import is written.
    QString forecast() const;
    /// The warnings and the rejected rows, a line each.
    QStringList details(size_t mostRejected = SIZE_MAX) const;
    /// A CSV file of the rejected rows, each with its line and reason.
    Status saveRejected(const QString& path) const;
};

QString describeClashes(std::span<const IdClash> clashes);

} // namespace skein
