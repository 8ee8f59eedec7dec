#include "model/duplicates/name_likeness.h"

#include "model/find/text_folding.h"
#include "storage/graph/uuid.h"
#include "storage/wording.h"

#include <QSet>
#include <array>
#include <bit>
#include <cmath>

namespace skein {

namespace {

constexpr size_t longestComparedName = 200;

using NameWords = QVarLengthArray<QStringView, 8>;

QSet<QStringView> wordSet(QStringView words)
{
    const QList<QStringView> list = words.split(u' ');
    return {list.begin(), list.end()};
}

NameWords plainWordsOf(QStringView name)
{
    const auto isInWord = [](QChar letter) {
        return letter.isLetterOrNumber() || letter.isMark() || letter.isSurrogate();
    };
    NameWords words;
    for (const QChar* at = name.begin(); (at = std::find_if(at, name.end(), isInWord)) != name.end();
         at = words.last().end())
        words.append({at, std::find_if_not(at, name.end(), isInWord)});
    // It is as often written "&", or left out.
    if (words.size() > 2)
        words.removeAll(QStringView(u"and"));
    return words;
}

/// Takes titles and legal forms off the ends, also where those are spelt "S.A.", and returns them.
QString takeTrimmings(NameWords& words)
{
    static const QSet<QStringView> before =
        wordSet(u"the mr mrs ms miss mx dr prof sir dame lord lady rev ooo oao zao pao");
    static const QSet<QStringView> after = wordSet(
        u"ltd limited inc incorporated llc llp lp plc co company corp corporation gmbh mbh ag kg sa sas sarl srl "
        "spa bv nv ab oy aps pty pte pvt ltda ooo jsc");
    QString taken;
    for (; words.size() > 1 && before.contains(words.first()); words.remove(0))
        taken += words.first();
    for (bool found = true; found;) {
        found = false;
        QString ending;
        for (qsizetype count = 1;
             !found && count < words.size() && (count == 1 || words[words.size() - count].size() == 1); ++count) {
            ending.prepend(words[words.size() - count]);
            if (found = after.contains(ending); found) {
                taken += ending;
                words.resize(words.size() - count);
            }
        }
    }
    return taken;
}

uint64_t hashOfLetters(QStringView letters)
{
    return hashBytes({reinterpret_cast<const char*>(letters.data()), size_t(letters.size()) * sizeof(QChar)});
}

bool hasDigit(QStringView word)
{
    return std::any_of(word.begin(), word.end(), [](QChar letter) { return letter.isDigit(); });
}

int numbersIn(const NameParts& name)
{
    int count = 0;
    for (qsizetype word = 0; word < name.words.size(); ++word)
        count += hasDigit(name[word]);
    return count;
}

/// 0 if they are too far apart for their length.
int slipsBetween(QStringView a, QStringView b)
{
    const qsizetype length = std::max(a.size(), b.size());
    return length >= 4 && isWithinSlips(a, b, 1) ? 1 : length >= 7 && isWithinSlips(a, b, 2) ? 2 : 0;
}

bool isInitialOf(QStringView initial, QStringView word)
{
    return initial.size() == 1 && word.startsWith(initial);
}

} // namespace

NameParts NameParts::of(std::string_view name)
{
    // Cutting a long text would make all that start alike the same.
    const QString plain =
        toQString(name.size() > longestComparedName ? toHex(hashBytes(folded(name))) : folded(name)).remove(u'\'');
    NameWords words = plainWordsOf(plain);
    NameParts parts;
    parts.dropped = hashOfLetters(takeTrimmings(words));
    parts.joined.reserve(plain.size());
    for (const QStringView word : words) {
        parts.words.append({uint16_t(parts.joined.size()), uint16_t(word.size())});
        parts.joined += word;
    }
    std::ranges::sort(parts.words, {},
                      [&](Word word) { return QStringView(parts.joined).sliced(word.begin, word.size); });
    return parts;
}

bool NameParts::hasWordsOf(const NameParts& other) const
{
    bool isSame = words.size() == other.words.size();
    for (qsizetype word = 0; isSame && word < words.size(); ++word)
        isSame = (*this)[word] == other[word];
    return isSame;
}

void NameParts::appendSortKey(std::string& out) const
{
    for (qsizetype word = 0; word < words.size(); ++word) {
        for (const QChar letter : (*this)[word]) {
            if (letter.unicode() >= 0x80)
                out.append({char(0x80), char(letter.row())});
            out += char(letter.cell());
        }
        out += '\1';
    }
}

void NameParts::forEachKey(const std::function<void(uint64_t, bool)>& visit) const
{
    if (words.isEmpty())
        return;
    // Sums, so that the order of the words does not count.
    uint64_t all = 0;
    uint64_t beginnings = 1;
    for (qsizetype rank = 0; rank < words.size(); ++rank) {
        const QStringView word = (*this)[rank];
        all += hashOfLetters(word);
        beginnings += hashOfLetters(hasDigit(word) ? word : word.left(3));
    }
    visit(all, false);
    visit(beginnings, true);
    if (words.size() > 1)
        visit(hashOfLetters(joined), false);
    QVarLengthArray<QChar, 64> shorter;
    for (qsizetype rank = 0; rank < words.size(); ++rank) {
        const QStringView word = (*this)[rank];
        if (hasDigit(word))
            continue;
        const uint64_t others = all - hashOfLetters(word);
        if (words.size() > 1) {
            visit(others, true);
            visit(others + hashOfLetters(word.left(1)), true);
        }
        // Two words that are one slip apart become the same when each loses at most one letter.
        for (qsizetype at = 0; word.size() >= 4 && at < word.size(); ++at) {
            if (at == 0)
                shorter = {word.begin() + 1, word.end()};
            else
                shorter[at - 1] = word[at - 1];
            visit(others + hashOfLetters(shorter), false);
        }
    }
}

NameLikeness NameLikeness::between(const NameParts& a, const NameParts& b, size_t nameCount)
{
    NameLikeness likeness{.differsInSuffix = a.dropped != b.dropped};
    // How many other names would be this close by chance.
    auto namesakes = double(nameCount);
    int matched = 0;
    const auto match = [&](double otherUses) {
        namesakes *= (otherUses + 0.1) / double(nameCount);
        ++matched;
    };
    QVarLengthArray<qsizetype, 8> restOfA;
    QVarLengthArray<qsizetype, 8> restOfB;
    for (qsizetype inA = 0, inB = 0; inA < a.words.size() || inB < b.words.size();) {
        const int order = inA == a.words.size() ? 1 : inB == b.words.size() ? -1 : a[inA].compare(b[inB]);
        if (order == 0)
            match(std::max(a.words[inA].uses, 2U) - 2);
        else
            (order < 0 ? restOfA : restOfB).append(order < 0 ? inA : inB);
        inA += order <= 0;
        inB += order >= 0;
    }
    const bool hasSameWords = restOfA.isEmpty() && restOfB.isEmpty();
    const auto crowding = [&] { return float(std::log2(1 + 8 * namesakes)); };
    const float best = std::max(a.words.size(), b.words.size()) > 1 ? 10 : 8.5;
    if (!a.words.isEmpty() && (a.joined == b.joined || hasSameWords)) {
        likeness.level = Level::Same;
        likeness.differsInOrder = a.joined != b.joined;
        likeness.differsInNumber = !hasSameWords && numbersIn(a) + numbersIn(b) > 2;
        likeness.weight = best - (hasSameWords ? std::min(crowding(), 2.5F) : 0);
        return likeness;
    }
    likeness.differsInNumber =
        std::any_of(restOfA.begin(), restOfA.end(), [&](qsizetype at) { return hasDigit(a[at]); }) ||
        std::any_of(restOfB.begin(), restOfB.end(), [&](qsizetype at) { return hasDigit(b[at]); });
    restOfA.removeIf([&](qsizetype inA) {
        for (const qsizetype& inB : restOfB) {
            const int slips = slipsBetween(a[inA], b[inB]);
            if (slips == 0 && !isInitialOf(a[inA], b[inB]) && !isInitialOf(b[inB], a[inA]))
                continue;
            // Of a word and its misspelling, one is rare. "Mark" and "Mary" are both common.
            if (slips > 0)
                match(std::min(a.words[inA].uses, b.words[inB].uses) - 1);
            else
                namesakes /= 15;
            likeness.slips = uint8_t(likeness.slips + slips);
            likeness.initials = uint8_t(likeness.initials + (slips == 0));
            restOfB.erase(&inB);
            return true;
        }
        return false;
    });
    likeness.extraWords = uint8_t(restOfA.size() + restOfB.size());
    const bool isWhole = likeness.extraWords == 0 ? matched > 0 && std::max(a.joined.size(), b.joined.size()) >= 6
                                                  : matched >= 2 && (restOfA.isEmpty() || restOfB.isEmpty());
    if (isWhole) {
        likeness.level = Level::Alike;
        likeness.weight =
            std::max(best - 2.2F * float(likeness.slips) - 3.5F * float(likeness.initials + likeness.extraWords),
                     2.0F) -
            crowding();
    } else if (a.joined.size() >= 8 && isWithinSlips<QStringView>(a.joined, b.joined, 1) &&
               a.words.size() != b.words.size()) {
        likeness = {Level::Alike, likeness.differsInNumber, false, likeness.differsInSuffix, 1, 0, 0, best - 3};
    } else {
        likeness.level = matched > 0 ? Level::Partly : Level::Unlike;
        likeness.weight = -crowding();
    }
    return likeness;
}

QString NameLikeness::describe() const
{
    if (level < Level::Alike)
        return level == Level::Partly ? QObject::tr("Part of the name is the same") : QString();
    QStringList differences;
    if (slips > 0)
        differences << counted(slips, QObject::tr("a typing slip"), QObject::tr("%1 typing slips"));
    if (initials > 0)
        differences << QObject::tr("an initial");
    if (extraWords > 0)
        differences << counted(extraWords, QObject::tr("an extra word"), QObject::tr("%1 extra words"));
    if (differsInOrder)
        differences << QObject::tr("word order");
    if (differsInSuffix)
        differences << QObject::tr("a title or company suffix");
    return differences.isEmpty() ? QObject::tr("The same name, case, accents and punctuation aside")
                                 : QObject::tr("The same name but for %1")
                                       .arg(QLocale(QLocale::English).createSeparatedList(differences));
}

uint64_t NameLikeness::descriptionKey() const
{
    return std::bit_cast<uint64_t>(
        std::array<uint8_t, 8>{uint8_t(level), differsInOrder, differsInSuffix, slips, initials, extraWords});
}

} // namespace skein
