#pragma once

#include "storage/fact_file.h"

namespace skein {

/// What an fgraph file declares and holds, in words.
struct FactSchema {
    struct Item {
        enum class Sort { Violation, Shape, Attribute };

        Sort sort;
        QString title;
        QString summary;
        std::vector<std::pair<QString, QString>> details = {};
        ElementRef element = {};
    };
    struct Example {
        QString title;
        QString query;
    };

    std::vector<Item> items; // in the order of their sorts
    std::vector<Example> examples;

    /// Reads every live fact.
    static Result<FactSchema> of(Store& store, ProgressSpan progress);
};

} // namespace skein
