#pragma once

#include "ui/find/find_form.h"

namespace skein {

struct Findings {
    QString summary;
    size_t count = 0;
    std::function<std::pair<QString, QString>(size_t)> rowAt = {};
    /// The elements of some rows.
    std::function<Selection(size_t begin, size_t end)> elementsOf = {};
};

/// All that the form says, in a form that another thread can take.
struct FindRequest {
    FindForm::Mode mode;
    ElementFilter filter;
    Walk walk;
    Name weight;
    std::vector<Index> ends;

    Result<Findings> answer(const SnapshotPtr& graph, ProgressSpan progress) const;
};

} // namespace skein
