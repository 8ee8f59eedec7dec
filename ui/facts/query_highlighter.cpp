#include "ui/facts/query_highlighter.h"

#include "storage/fgraph/file/format.h"
#include "ui/theme.h"

#include <QRegularExpression>

namespace skein {

void QueryHighlighter::highlightBlock(const QString& line)
{
    static const QRegularExpression token(R"-("((?:[^"\\]|\\.)*+)"(\s*:)?)-");
    for (auto matches = token.globalMatch(line); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        const QString word = match.captured(1);
        QTextCharFormat format;
        if (match.capturedLength(2) > 0)
            format.setFontWeight(QFont::Bold);
        else if (word.startsWith(u'?'))
            format.setForeground(theme::isDark() ? QColor(0x82b1ff) : QColor(0x1d5fd1));
        else
            format.setForeground(theme::colourOf(fgraph::isAttributeName(word.toStdString()) ? theme::Tone::Good
                                                                                             : theme::Tone::Warning));
        setFormat(int(match.capturedStart()), int(word.size()) + 2, format);
    }
}

} // namespace skein
