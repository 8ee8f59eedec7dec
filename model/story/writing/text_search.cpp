#include "model/story/writing/text_search.h"

#include "model/story/writing/redraft.h"
#include "storage/parallel.h"
#include "storage/wording.h"

#include <QRegularExpression>

namespace skein {

namespace {

bool touchesMarkup(const Markup& markup, TextSpan span)
{
    const auto hidden =
        std::ranges::partition_point(markup.hidden, [&](const auto& one) { return one.span.end <= span.begin; });
    const auto link =
        std::ranges::partition_point(markup.links, [&](const Link& one) { return one.target.end <= span.begin; });
    const auto variable =
        std::ranges::partition_point(markup.variables, [&](const auto& one) { return one.name.end <= span.begin; });
    return (hidden != markup.hidden.end() && hidden->span.begin < span.end) ||
           (link != markup.links.end() && link->target.begin < span.end) ||
           (variable != markup.variables.end() && variable->name.begin <= span.end);
}

} // namespace

std::vector<TextSearch::Match> TextSearch::in(const Story& story, ProgressSpan progress) const
{
    if (text.isEmpty())
        return {};
    const QString escaped = QRegularExpression::escape(text);
    const QRegularExpression pattern(
        isWholeWords ? "(?<!\\w)" + escaped + "(?!\\w)" : escaped,
        QRegularExpression::UseUnicodePropertiesOption |
            (matchesCase ? QRegularExpression::NoPatternOption : QRegularExpression::CaseInsensitiveOption));
    std::vector<const Story::Passage*> passages;
    for (const Story::Passage& passage : story.passages()) {
        if (includesMarkup || !passage.isCode)
            passages.push_back(&passage);
    }
    std::ranges::stable_sort(passages, {}, &Story::Passage::name);
    constexpr size_t sliceSize = 256;
    std::vector<std::vector<Match>> slices(sliceCount(passages.size(), sliceSize));
    parallelSlices(passages.size(), sliceSize, [&](size_t begin, size_t end) {
        for (size_t at = begin; at < end && !progress.isCancelled(); ++at) {
            const QString haystack = toQString(passages[at]->text);
            // The decoder drops a byte order mark.
            size_t bytes =
                passages[at]->text.starts_with("\xef\xbb\xbf") && !haystack.startsWith(QChar::ByteOrderMark) ? 3 : 0;
            qsizetype units = 0;
            const auto bytesUpTo = [&](qsizetype position) {
                bytes += size_t(QStringView(haystack).mid(units, position - units).toUtf8().size());
                units = position;
                return bytes;
            };
            for (const QRegularExpressionMatch& match : pattern.globalMatch(haystack)) {
                const size_t from = bytesUpTo(match.capturedStart());
                const TextSpan span(from, bytesUpTo(match.capturedEnd()));
                if (span.end <= passages[at]->text.size() &&
                    (includesMarkup || !touchesMarkup(*passages[at]->markup, span)))
                    slices[begin / sliceSize].push_back({passages[at]->node, span});
            }
        }
    });
    std::vector<Match> all;
    for (const auto& slice : slices)
        all.insert(all.end(), slice.begin(), slice.end());
    return all;
}

ChangeSet replaceMatches(const Story& story, std::span<const TextSearch::Match> matches, const QString& replacement)
{
    const std::string bytes = replacement.toStdString();
    Redraft redraft(story);
    for (const TextSearch::Match& match : matches)
        redraft.replace(match.passage, match.span, bytes);
    ChangeSet changes;
    redraft.addTo(changes);
    return changes;
}

} // namespace skein
