#pragma once

#include "model/table/table_rows.h"
#include "storage/progress.h"

namespace skein {

/// A test of one property against what a user typed, which is read as the kind of value that it meets.
/// Text ignores case and accents, a partial date counts for its whole span, and a list passes if any item does.
struct Condition {
    enum class Test { Is, IsNot, Contains, AtLeast, AtMost, IsSet, IsMissing };

    Name key;
    Test test = Test::Is;
    QString text = {};

    /// In the order of Test.
    static QStringList testNames();
};

struct ElementFilter {
    Kind kind = Kind::Node;
    Name labelOrType = {}; // any if empty
    std::vector<Condition> conditions = {};
    std::optional<SortOrder> order = {};

    /// By index: whether the element is live and passes.
    std::vector<char> marks(const Snapshot& graph, ProgressSpan progress = {}) const;
    /// Every live element that passes, in order. A page is a part of it.
    Result<std::vector<Index>> apply(const Snapshot& graph, ProgressSpan progress = {}) const;
};

/// The labels of the live nodes or the types of the live edges, sorted.
QStringList labelsOrTypesIn(const Snapshot& graph, Kind kind);
/// The live node with that id, or else the only one with that name.
Result<Index> nodeCalled(const Snapshot& graph, const QString& text);

} // namespace skein
