#pragma once

#include <QStringList>
#include <functional>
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

/// The paragraphs that stand for a stretch which the two sides have differently.
using SettleParagraphs = std::function<QStringList(const QStringList& mine, const QStringList& theirs)>;
QString mergeParagraphs(const QString& base, const QString& mine, const QString& theirs,
                        const SettleParagraphs& settle);
/// For texts with no known common state: every difference is settled.
QString settleDifferences(const QString& mine, const QString& theirs, const SettleParagraphs& settle);
/// A paragraph that both touch is merged word by word, and kept twice if they touch the same words.
QString mergeKeepingBoth(const QString& base, const QString& mine, const QString& theirs);

struct TextRun {
    QString text;
    bool differs = false;
};

/// Each text in runs of words that the other has or lacks.
std::pair<std::vector<TextRun>, std::vector<TextRun>> compareWords(const QString& before, const QString& after);

} // namespace skein
