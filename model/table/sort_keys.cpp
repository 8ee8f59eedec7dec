#include "model/table/sort_keys.h"

#include "model/find/text_folding.h"
#include "storage/graph/timestamp.h"
#include "storage/parallel.h"

#include <QtEndian>

#include <bit>
#include <numeric>

namespace skein {
namespace {

constexpr uint64_t signBit = uint64_t(1) << 63;

struct KeyedRow {
    uint64_t word; // eight bytes of the key
    Index row;
    uint32_t hasMore;
};

/// One pass on the highest bits that differ, then the same within each bucket.
void sortByWord(std::span<KeyedRow> rows, std::span<KeyedRow> scratch, bool inParallel)
{
    if (rows.size() <= 48) {
        for (size_t at = 1; at < rows.size(); ++at) {
            for (size_t to = at; to > 0 && rows[to].word < rows[to - 1].word; --to)
                std::swap(rows[to], rows[to - 1]);
        }
        return;
    }
    uint64_t differing = 0;
    for (const KeyedRow& row : rows)
        differing |= row.word ^ rows[0].word;
    if (differing == 0)
        return;
    const int bits = std::min(int(std::bit_width(rows.size())) - 2, 11);
    const int shift = std::max(int(std::bit_width(differing)) - bits, 0);
    const auto bucketOf = [&](const KeyedRow& row) { return (row.word >> shift) & ((uint64_t(1) << bits) - 1); };
    std::vector<uint32_t> starts((size_t(1) << bits) + 2);
    for (const KeyedRow& row : rows)
        ++starts[bucketOf(row) + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const KeyedRow& row : rows)
        scratch[starts[bucketOf(row) + 1]++] = row;
    const auto finishBucket = [&](size_t bucket, size_t) {
        const auto sorted = scratch.subspan(starts[bucket], starts[bucket + 1] - starts[bucket]);
        const auto home = rows.subspan(starts[bucket], sorted.size());
        if (shift > 0)
            sortByWord(sorted, home, false);
        std::copy(sorted.begin(), sorted.end(), home.begin());
    };
    parallelTasks(size_t(1) << bits, finishBucket, inParallel ? workerCount() : 1);
}

class KeySorter {
public:
    KeySorter(const SortKeyOf& keyOf, bool descending) : m_keyOf(keyOf), m_flip(descending ? ~uint64_t(0) : 0) {}

    /// Keys are made again for each eight bytes, which costs less than keeping them: most rows part at the first.
    void sort(std::span<KeyedRow> rows, std::span<KeyedRow> scratch, size_t offset) const
    {
        constexpr size_t large = 32768;
        if (rows.size() <= 16) {
            sortFew(rows);
            return;
        }
        parallelSlices(rows.size(), large, [&](size_t begin, size_t end) {
            std::string key;
            for (KeyedRow& row : rows.subspan(begin, end - begin))
                load(row, key, offset);
        });
        sortByWord(rows, scratch, rows.size() > large);
        std::vector<std::pair<size_t, size_t>> ties;
        for (size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
            bool hasMore = false;
            for (; end < rows.size() && rows[end].word == rows[begin].word; ++end)
                hasMore |= bool(rows[end].hasMore);
            if (hasMore && end - begin > 1)
                ties.emplace_back(begin, end - begin);
        }
        const auto settle = [&](size_t tie, size_t) {
            const auto [begin, size] = ties[tie];
            sort(rows.subspan(begin, size), scratch.subspan(begin, size), offset + 8);
        };
        parallelTasks(ties.size(), settle, rows.size() > large ? workerCount() : 1);
    }

private:
    void load(KeyedRow& row, std::string& key, size_t offset) const
    {
        key.clear();
        m_keyOf(key, row.row);
        std::array<char, 8> bytes{};
        if (key.size() > offset)
            key.copy(bytes.data(), bytes.size(), offset);
        row.hasMore = key.size() > offset + bytes.size();
        // No key is all ones, flipped or not, since none starts with a zero or with 0xff.
        row.word = key.empty() ? ~uint64_t(0) : qFromBigEndian<quint64>(bytes.data()) ^ m_flip;
    }

    void sortFew(std::span<KeyedRow> rows) const
    {
        std::vector<std::pair<std::string, Index>> keyed(rows.size());
        for (size_t at = 0; at < rows.size(); ++at)
            m_keyOf(keyed[at].first, keyed[at].second = rows[at].row);
        std::stable_sort(keyed.begin(), keyed.end(), [&](const auto& a, const auto& b) {
            if (a.first.empty() || b.first.empty())
                return a.first.empty() < b.first.empty();
            return m_flip ? b.first < a.first : a.first < b.first;
        });
        for (size_t at = 0; at < rows.size(); ++at)
            rows[at].row = keyed[at].second;
    }

    const SortKeyOf& m_keyOf;
    uint64_t m_flip;
};

void appendBigEndian(std::string& out, uint64_t number)
{
    out += packing::bytesOf(qToBigEndian(quint64(number)));
}

void dropTrailingZeros(std::string& out)
{
    out.resize(out.find_last_not_of('\0') + 1);
}

} // namespace

void appendTextSortKey(std::string& out, std::string_view text)
{
    constexpr size_t longest = 256;
    thread_local std::string plain;
    plain.clear();
    appendFolded(plain, text.substr(0, longest));
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    for (size_t at = 0; at < plain.size();) {
        if (!isDigit(plain[at])) {
            out += char(std::max<uint8_t>(uint8_t(plain[at++]), 1));
            continue;
        }
        while (plain[at] == '0' && isDigit(plain[at + 1]))
            ++at;
        size_t end = at;
        while (isDigit(plain[end]))
            ++end;
        // The count of digits comes first, spelt so that it sorts among the digits.
        out.append((end - at) / 9, '9') += char('0' + (end - at) % 9);
        out.append(plain, at, end - at);
        at = end;
    }
}

void appendValueSortKey(std::string& out, ValueView value)
{
    const ValueKind kind = value.kind();
    const auto time = kind == ValueKind::Date      ? parsePartialDate(value.text())
                      : kind == ValueKind::Instant ? parseTimestamp(value.text())
                                                   : std::nullopt;
    if (const auto number = value.toNumber()) {
        const auto bits = std::bit_cast<uint64_t>(*number + 0.0);
        out += '\1';
        appendBigEndian(out, bits & signBit ? ~bits : bits | signBit);
        // Whole numbers too long for a double can tie in it.
        if (kind == ValueKind::Integer && std::abs(*number) >= 0x1p53)
            appendBigEndian(out, uint64_t(value.toInteger()) ^ signBit);
        dropTrailingZeros(out);
    } else if (time) {
        out += '\2';
        appendBigEndian(out, (uint64_t(*time) << 4) ^ signBit);
        dropTrailingZeros(out);
    } else if (kind == ValueKind::Boolean) {
        out += value.toBool() ? '\4' : '\3';
    } else if (hasItems(kind) && !value.text().empty()) {
        appendValueSortKey(out, value.items().front());
    } else if (isSpelledAsText(kind)) {
        out += '\5';
        appendTextSortKey(out, value.text());
    }
}

void appendNumberSortKey(std::string& out, uint64_t number)
{
    const size_t bytes = (size_t(std::bit_width(number)) + 7) / 8;
    out += char(1 + bytes);
    out += packing::bytesOf(qToBigEndian(quint64(number))).substr(8 - bytes);
}

void sortByKey(std::vector<Index>& rows, const SortKeyOf& keyOf, bool descending)
{
    std::vector<KeyedRow> keyed(2 * rows.size());
    for (size_t at = 0; at < rows.size(); ++at)
        keyed[at].row = rows[at];
    KeySorter(keyOf, descending).sort(std::span(keyed).first(rows.size()), std::span(keyed).last(rows.size()), 0);
    for (size_t at = 0; at < rows.size(); ++at)
        rows[at] = keyed[at].row;
}

} // namespace skein
