#include "model/editing/text_diff.h"

#include <QTextBoundaryFinder>
#include <algorithm>

namespace skein {

namespace {

QStringList wordsOf(const QString& text)
{
    QStringList words;
    QTextBoundaryFinder finder(QTextBoundaryFinder::Word, text);
    for (qsizetype start = 0; finder.toNextBoundary() > 0; start = finder.position())
        words << text.mid(start, finder.position() - start);
    return words;
}

std::vector<TextRun> runsOf(const QStringList& words, const std::vector<std::pair<qsizetype, qsizetype>>& differing)
{
    std::vector<TextRun> runs;
    qsizetype done = 0;
    for (const auto& [begin, end] : differing) {
        const QString same = words.mid(done, begin - done).join(QString());
        // A space between two changed words is part of the change.
        runs.push_back({same, same == u" " && !runs.empty() && !runs.back().text.isEmpty() && begin < end});
        runs.push_back({words.mid(begin, end - begin).join(QString()), true});
        done = end;
    }
    runs.push_back({words.mid(done).join(QString()), false});
    std::erase_if(runs, [](const TextRun& run) { return run.text.isEmpty(); });
    return runs;
}

} // namespace

std::vector<Hunk> hunksBetween(const QStringList& before, const QStringList& after)
{
    constexpr qsizetype mostSteps = 2000;
    // reach[steps][i] is how far into `before` that many steps get, with i of them deletions.
    std::vector<std::vector<qsizetype>> reach;
    const auto cameByDeletion = [&](qsizetype steps, qsizetype i) {
        return i == steps || (i > 0 && reach[size_t(steps - 1)][size_t(i - 1)] >= reach[size_t(steps - 1)][size_t(i)]);
    };
    for (qsizetype steps = 0; steps <= mostSteps; ++steps) {
        reach.emplace_back(size_t(steps + 1));
        for (qsizetype i = 0; i <= steps; ++i) {
            qsizetype x = steps == 0                 ? 0
                          : cameByDeletion(steps, i) ? reach[size_t(steps - 1)][size_t(i - 1)] + 1
                                                     : reach[size_t(steps - 1)][size_t(i)];
            const qsizetype lead = 2 * i - steps;
            while (x < before.size() && x - lead < after.size() && before[x] == after[x - lead])
                ++x;
            reach.back()[size_t(i)] = x;
            if (x != before.size() || x - lead != after.size())
                continue;
            std::vector<Hunk> hunks;
            for (; steps > 0; --steps) {
                const bool deletes = cameByDeletion(steps, i);
                i -= deletes;
                const qsizetype at = reach[size_t(steps - 1)][size_t(i)];
                const qsizetype otherAt = at - (2 * i - (steps - 1));
                if (hunks.empty() || hunks.back().begin != at + deletes ||
                    hunks.back().otherBegin != otherAt + !deletes)
                    hunks.push_back({0, at + deletes, 0, otherAt + !deletes});
                hunks.back().begin = at;
                hunks.back().otherBegin = otherAt;
            }
            std::reverse(hunks.begin(), hunks.end());
            return hunks;
        }
    }
    return {{0, before.size(), 0, after.size()}};
}

std::optional<QString> mergeParagraphs(const QString& base, const QString& mine, const QString& theirs)
{
    struct Replacement {
        qsizetype begin;
        qsizetype end;
        QStringList paragraphs;
        bool operator==(const Replacement&) const = default;
    };
    const QStringList original = base.split(u'\n');
    std::vector<Replacement> replacements;
    for (const QStringList& side : {mine.split(u'\n'), theirs.split(u'\n')}) {
        for (const Hunk& hunk : hunksBetween(original, side)) {
            const qsizetype count = hunk.otherEnd - hunk.otherBegin;
            if (hunk.end - hunk.begin != count)
                replacements.push_back({hunk.begin, hunk.end, side.mid(hunk.otherBegin, count)});
            // Paragraphs changed in place count one by one, so that a change made on both sides is seen to be the same.
            for (qsizetype at = 0; hunk.end - hunk.begin == count && at < count; ++at)
                replacements.push_back({hunk.begin + at, hunk.begin + at + 1, {side[hunk.otherBegin + at]}});
        }
    }
    std::sort(replacements.begin(), replacements.end(),
              [](const auto& a, const auto& b) { return std::pair(a.begin, a.end) < std::pair(b.begin, b.end); });
    replacements.erase(std::unique(replacements.begin(), replacements.end()), replacements.end());

    QStringList merged;
    Replacement last{-1, 0, {}};
    for (const Replacement& next : replacements) {
        if (next.begin < last.end || (next.begin == last.begin && next.end == last.end))
            return std::nullopt;
        merged << original.mid(last.end, next.begin - last.end) << next.paragraphs;
        last = next;
    }
    return (merged << original.mid(last.end)).join(u'\n');
}

std::pair<std::vector<TextRun>, std::vector<TextRun>> compareWords(const QString& before, const QString& after)
{
    const QStringList first = wordsOf(before);
    const QStringList second = wordsOf(after);
    std::vector<std::pair<qsizetype, qsizetype>> gone;
    std::vector<std::pair<qsizetype, qsizetype>> come;
    for (const Hunk& hunk : hunksBetween(first, second)) {
        gone.emplace_back(hunk.begin, hunk.end);
        come.emplace_back(hunk.otherBegin, hunk.otherEnd);
    }
    return {runsOf(first, gone), runsOf(second, come)};
}

} // namespace skein
