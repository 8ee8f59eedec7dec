#pragma once

#include <QSyntaxHighlighter>

namespace skein {

/// Colours the keywords, variables and attributes of JSON Datalog.
class QueryHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override;
};

} // namespace skein
