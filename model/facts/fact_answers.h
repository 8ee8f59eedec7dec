#pragma once

#include "model/selection.h"
#include "storage/fact_file.h"

namespace skein {

/// A table of what an fgraph file said to a question.
struct FactAnswer {
    struct Cell {
        QString text;
        ElementRef element = {};
    };

    QString summary;
    QStringList columns = {};
    std::vector<std::vector<Cell>> rows = {};

    /// The elements that its cells name, and the edges that join two of one row.
    Selection elementsIn(const Snapshot& graph) const;
};

/// These need a store with facts(), and take as long as the question does.
Result<FactAnswer> runQuery(Store& store, const QString& text, ProgressSpan progress);
Result<FactAnswer> explainQuery(Store& store, const QString& text);
/// By each vector that the element has.
Result<FactAnswer> findSimilar(Store& store, ElementRef element, ProgressSpan progress);
/// Who asserted each value of the element, when, and from what source. With a key, only that property's.
Result<FactAnswer> whyItIsHere(Store& store, ElementRef element, Name key = {});
/// Every fact, past ones too, that excising the elements would delete. The summary lists the names that would stay.
Result<FactAnswer> whatExcisingRemoves(Store& store, const Selection& elements);

} // namespace skein
