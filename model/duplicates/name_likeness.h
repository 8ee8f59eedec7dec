#pragma once

#include <QStringList>

#include <QVarLengthArray>
#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

namespace skein {

/// Whether at most `most` letters were added, dropped, changed or swapped with the next.
template <class Text>
bool isWithinSlips(Text a, Text b, int most)
{
    const auto [left, right] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    a = Text(left, a.end());
    b = Text(right, b.end());
    const auto longer = int(std::max(a.size(), b.size()));
    if (a.empty() || b.empty() || most == 0 || longer - int(std::min(a.size(), b.size())) > most)
        return longer <= most;
    const auto goesOnAfter = [&](int inA, int inB) {
        return isWithinSlips(Text(a.begin() + inA, a.end()), Text(b.begin() + inB, b.end()), most - 1);
    };
    return goesOnAfter(1, 1) || goesOnAfter(1, 0) || goesOnAfter(0, 1) ||
           (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0] && goesOnAfter(2, 2));
}

/// A name without case, accents, punctuation, titles or company suffixes.
struct NameParts {
    struct Word {
        uint16_t begin; // in `joined`
        uint16_t size;
        uint32_t uses = 0; // how many different names of the graph have it
    };

    QString joined;                 // the words in their own order, without spaces
    QVarLengthArray<Word, 3> words; // sorted
    uint64_t dropped = 0;           // a hash of the titles and suffixes

    static NameParts of(std::string_view name);
    QStringView operator[](qsizetype word) const
    {
        return QStringView(joined).sliced(words[word].begin, words[word].size);
    }
    bool hasWordsOf(const NameParts& other) const;
    /// Orders names by their words.
    void appendSortKey(std::string& out) const;
    /// Names worth comparing share one of these. Very many names may share a weak one by chance.
    void forEachKey(const std::function<void(uint64_t key, bool isWeak)>& visit) const;
};

struct NameLikeness {
    enum class Level : uint8_t { Unlike, Partly, Alike, Same };

    Level level = Level::Unlike;
    bool differsInNumber = false; // as "Flat 12" and "Flat 13" do
    bool differsInOrder = false;
    bool differsInSuffix = false;
    uint8_t slips = 0;
    uint8_t initials = 0;
    uint8_t extraWords = 0;
    /// The odds that they name one thing, in bits. It falls as the words get commoner among `nameCount` names.
    float weight = 0;

    static NameLikeness between(const NameParts& a, const NameParts& b, size_t nameCount);
    /// Empty if they are unlike.
    QString describe() const;
    /// Those with the same key have the same description.
    uint64_t descriptionKey() const;
};

} // namespace skein
