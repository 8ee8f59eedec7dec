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

namespace {

struct Replacement {
    qsizetype begin;
    qsizetype end;
    QStringList pieces;
    int sides; // 1 for mine, 2 for theirs, or both
};

std::vector<Replacement> replacementsIn(const QStringList& original, const QStringList& mine, const QStringList& theirs)
{
    std::vector<Replacement> all;
    for (const int sides : {1, 2}) {
        const QStringList& side = sides == 1 ? mine : theirs;
        for (const Hunk& hunk : hunksBetween(original, side)) {
            const qsizetype count = hunk.otherEnd - hunk.otherBegin;
            if (hunk.end - hunk.begin != count)
                all.push_back({hunk.begin, hunk.end, side.mid(hunk.otherBegin, count), sides});
            // Pieces changed in place count one by one, so that a change made on both sides is seen to be the same.
            for (qsizetype at = 0; hunk.end - hunk.begin == count && at < count; ++at)
                all.push_back({hunk.begin + at, hunk.begin + at + 1, {side[hunk.otherBegin + at]}, sides});
        }
    }
    std::sort(all.begin(), all.end(),
              [](const auto& a, const auto& b) { return std::pair(a.begin, a.end) < std::pair(b.begin, b.end); });
    std::vector<Replacement> distinct;
    for (Replacement& next : all) {
        if (!distinct.empty() && distinct.back().begin == next.begin && distinct.back().end == next.end &&
            distinct.back().pieces == next.pieces)
            distinct.back().sides |= next.sides;
        else
            distinct.push_back(std::move(next));
    }
    return distinct;
}

/// What stands for a stretch that both sides changed, given its three states.
using OnOverlap = std::function<QStringList(const QStringList&, const QStringList&, const QStringList&)>;

std::optional<QStringList> mergePieces(const QStringList& original, const QStringList& mine, const QStringList& theirs,
                                       const OnOverlap& onOverlap = {})
{
    const std::vector<Replacement> all = replacementsIn(original, mine, theirs);
    QStringList merged;
    qsizetype done = 0;
    for (size_t first = 0, last = 1; first < all.size(); first = last++) {
        const qsizetype begin = all[first].begin;
        qsizetype end = all[first].end;
        for (; last < all.size() && (all[last].begin < end || (all[last].begin == begin && all[last].end == end));
             ++last)
            end = std::max(end, all[last].end);
        const auto stretchOf = [&](int side) {
            QStringList pieces;
            qsizetype at = begin;
            for (size_t one = first; one < last; ++one) {
                if ((all[one].sides & side) != 0) {
                    pieces << original.mid(at, all[one].begin - at) << all[one].pieces;
                    at = all[one].end;
                }
            }
            return pieces << original.mid(at, end - at);
        };
        const bool overlaps = last > first + 1;
        if (overlaps && !onOverlap)
            return std::nullopt;
        merged << original.mid(done, begin - done)
               << (overlaps ? onOverlap(stretchOf(0), stretchOf(1), stretchOf(2)) : all[first].pieces);
        done = end;
    }
    return merged << original.mid(done);
}

QString mergeTexts(const QString& base, const QString& mine, const QString& theirs, const OnOverlap& onOverlap)
{
    return mergePieces(base.split(u'\n'), mine.split(u'\n'), theirs.split(u'\n'), onOverlap)
        .value_or(QStringList())
        .join(u'\n');
}

QStringList byWordsOrBoth(const QStringList& base, const QStringList& mine, const QStringList& theirs)
{
    const auto words = [](const QStringList& paragraphs) { return wordsOf(paragraphs.join(u'\n')); };
    const auto merged =
        mine.isEmpty() || theirs.isEmpty() ? std::nullopt : mergePieces(words(base), words(mine), words(theirs));
    return merged ? merged->join(QString()).split(u'\n') : mine + theirs;
}

} // namespace

std::optional<QString> mergeParagraphs(const QString& base, const QString& mine, const QString& theirs)
{
    const auto merged = mergePieces(base.split(u'\n'), mine.split(u'\n'), theirs.split(u'\n'));
    return merged ? std::optional(merged->join(u'\n')) : std::nullopt;
}

QString mergeParagraphs(const QString& base, const QString& mine, const QString& theirs, const SettleParagraphs& settle)
{
    return mergeTexts(base, mine, theirs, [&](const QStringList&, const QStringList& one, const QStringList& other) {
        return settle(one, other);
    });
}

QString settleDifferences(const QString& mine, const QString& theirs, const SettleParagraphs& settle)
{
    const QStringList one = mine.split(u'\n');
    const QStringList other = theirs.split(u'\n');
    QStringList merged;
    qsizetype done = 0;
    for (const Hunk& hunk : hunksBetween(one, other)) {
        merged << one.mid(done, hunk.begin - done)
               << settle(one.mid(hunk.begin, hunk.end - hunk.begin),
                         other.mid(hunk.otherBegin, hunk.otherEnd - hunk.otherBegin));
        done = hunk.end;
    }
    return (merged << one.mid(done)).join(u'\n');
}

QString mergeKeepingBoth(const QString& base, const QString& mine, const QString& theirs)
{
    if (theirs == base || mine == base)
        return theirs == base ? mine : theirs;
    return mergeTexts(base, mine, theirs, byWordsOrBoth);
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
