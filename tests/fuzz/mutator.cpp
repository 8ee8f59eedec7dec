#include "tests/fuzz/mutator.h"

#include <QList>
#include <array>

namespace skein::fuzz {

namespace {

constexpr qsizetype largestInput = 256 << 10;

const QList<QByteArray>& awkwardWords()
{
    static const QList<QByteArray> words =
        QByteArray(
            "|0|1|-1|2|255|256|65536|2147483647|2147483648|-2147483648|4294967295|4294967296|9007199254740993|"
            "9223372036854775807|-9223372036854775808|18446744073709551615|18446744073709551616|"
            "99999999999999999999999999999999999999999|0.5|-0.0|1e18|-1e19|1e39|1e308|-1e308|1e999|1e-999|1e2147483647|"
            "NaN|INF|-INF|0000-00-00|0001-01-01|9999-12-31T23:59:60Z|2024-02-30|24:00:00|XFD1048576|%1|%|海|😀|\\u0000|"
            "\\ud800|&#0;|&amp;")
            .split('|');
    return words;
}

const QList<QByteArray>& awkwardPhrases()
{
    static const QList<QByteArray> phrases =
        QByteArray("|null|true|\"\"|[]|{}|[[]]|[null]|{\"\":{}}|0|-1|1.5|1e308|9223372036854775807|-"
                   "9223372036854775808|\"?x\"|\"_\"|"
                   "\"|'|\\|\n|\r|\t|,|;|[[|]]|<<|>>|<|(|)|{|}|::|===|---|\xff|\xc3|\xef\xbb\xbf|\xff\xfe")
            .split('|');
    return phrases;
}

bool isInWord(char c)
{
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' || c == '-' ||
           c == '_';
}

} // namespace

Mutator::Range Mutator::wordIn(const QByteArray& bytes)
{
    // Half are numbers, which fewer words are but more faults come from.
    const bool wantsNumber = below(2) == 0;
    qsizetype start = placeIn(bytes);
    while (start < bytes.size() && !(wantsNumber ? bytes[start] >= '0' && bytes[start] <= '9' : isInWord(bytes[start])))
        ++start;
    qsizetype end = start;
    while (start > 0 && isInWord(bytes[start - 1]))
        --start;
    while (end < bytes.size() && isInWord(bytes[end]))
        ++end;
    return {start, end - start};
}

Mutator::Range Mutator::phraseIn(const QByteArray& bytes)
{
    constexpr std::array<std::pair<char, char>, 7> brackets = {
        {{'"', '"'}, {'"', '"'}, {'[', ']'}, {'{', '}'}, {'<', '>'}, {'(', ')'}, {'\n', '\n'}}};
    const auto [open, close] = brackets.at(below(brackets.size()));
    qsizetype start = bytes.indexOf(open, placeIn(bytes));
    if (start < 0)
        return wordIn(bytes);
    if (open == '"' && bytes.first(start).count('"') % 2 == 1)
        start = bytes.lastIndexOf('"', start - 1);
    qsizetype end = start + 1;
    for (int depth = 1; end < bytes.size() && depth > 0; ++end)
        depth += bytes[end] == close ? -1 : int(bytes[end] == open);
    return {start, end - start - qsizetype(open == '\n' && end > start + 1)};
}

void Mutator::mutateText(QByteArray& bytes, const QByteArray& donor)
{
    const auto any = [this](const QList<QByteArray>& list) { return list[qsizetype(below(size_t(list.size())))]; };
    const auto piece = [](const QByteArray& from, Range range) { return from.mid(range.start, range.size); };
    const size_t way = below(10);
    const Range range = way < 5 ? wordIn(bytes) : way < 9 ? phraseIn(bytes) : Range{placeIn(bytes), 0};
    QByteArray replacement;
    if (way < 3) {
        replacement = any(awkwardWords());
    } else if (way < 5) {
        replacement = piece(donor, wordIn(donor));
    } else if (way < 7) {
        replacement = piece(donor, phraseIn(donor));
    } else if (way == 7) {
        const QByteArray once = piece(bytes, range);
        const bool isValue = once.startsWith('[') || once.startsWith('{') || once.startsWith('"');
        replacement = (isValue ? once + ',' : once).repeated(below(16) == 0 ? 300 : 1) + once;
    } else {
        replacement = any(awkwardPhrases());
    }
    bytes.replace(range.start, range.size, replacement);
}

void Mutator::overwrite(QByteArray& bytes, const QByteArray& donor)
{
    // Away from long runs of zeros, which are most of a database.
    qsizetype at = placeIn(bytes);
    for (int tries = 0; tries < 50 && bytes.mid(at, 16).count('\0') == 16; ++tries)
        at = placeIn(bytes);
    if (at == bytes.size())
        return;
    const auto width = qsizetype(1) << below(4);
    const std::array<QByteArray, 7> choices = {QByteArray(1, char(bytes[at] ^ (1 << below(8)))),
                                               QByteArray(1, char(bytes[at] + 1)),
                                               QByteArray(1, char(below(18))),
                                               QByteArray(width, '\0'),
                                               QByteArray(width, '\xff'),
                                               QByteArray(width - 1, '\xff') + '\x7f',
                                               donor.mid(placeIn(donor), 2 * width)};
    const QByteArray chosen = choices.at(below(choices.size())).left(bytes.size() - at);
    bytes.replace(at, chosen.size(), chosen);
}

void Mutator::mutate(QByteArray& bytes, const QByteArray& donor)
{
    const bool isBinary = bytes.left(64).contains('\0');
    for (size_t left = 1 + below(1 + below(4)); left > 0; --left) {
        if (below(40) == 0)
            bytes.truncate(placeIn(bytes));
        else if (below(10) < (isBinary ? 8U : 1U))
            overwrite(bytes, donor);
        else
            mutateText(bytes, donor);
    }
    bytes.truncate(largestInput);
}

} // namespace skein::fuzz
