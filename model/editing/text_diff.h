#pragma once

#include <QStringList>
#include <optional>
#include <vector>

namespace skein {

/// A stretch of one text, and the stretch of the other that stands in its place.
struct Hunk {
    qsizetype begin = 0;
    qsizetype end = 0;
    qsizetype otherBegin = 0;
    qsizetype otherEnd = 0;
};

/// The fewest pieces to take out and put in (Myers). Texts that share next to nothing come out as one hunk.
std::vector<Hunk> hunksBetween(const QStringList& before, const QStringList& after);

/// Both sides' changes, unless they touch the same paragraph.
std::optional<QString> mergeParagraphs(const QString& base, const QString& mine, const QString& theirs);

/// Where they do, it merges word by word, and where they touch the same words it keeps both paragraphs.
QString mergeKeepingBoth(const QString& base, const QString& mine, const QString& theirs);

struct TextRun {
    QString text;
    bool differs = false;
};

/// Each text in runs of words that the other has or lacks.
std::pair<std::vector<TextRun>, std::vector<TextRun>> compareWords(const QString& before, const QString& after);

} // namespace skein
