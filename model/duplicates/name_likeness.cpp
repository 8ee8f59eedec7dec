#include "model/duplicates/name_likeness.h"

#include "model/find/text_folding.h"
#include "storage/graph/uuid.h"
#include "storage/wording.h"

#include <QSet>
#include <QVarLengthArray>
#include <cmath>

namespace skein {

namespace {

constexpr size_t longestComparedName = 200;

QSet<QString> wordSet(const char* words)
{
    const QStringList list = QString::fromLatin1(words).split(u' ');
    return {list.begin(), list.end()};
}

QStringList plainWordsOf(std::string_view name)
{
    QStringList words{QString()};
    for (const QChar letter : toQString(folded(name))) {
        if (letter.isLetterOrNumber() || letter.isMark() || letter.isSurrogate())
            words.last() += letter;
        else if (letter != u'\'' && letter != u'’' && !words.last().isEmpty())
            words << QString();
    }
    words.removeAll(QString());
    // It is as often written "&", or left out.
    if (words.size() > 2)
        words.removeAll(u"and");
    return words;
}

/// Takes titles and legal forms off the ends, also where those are spelt "S.A.", and returns them.
QString takeTrimmings(QStringList& words)
{
    static const QSet<QString> before = wordSet("the mr mrs ms miss mx dr prof sir dame lord lady rev ooo oao zao pao");
    static const QSet<QString> after = wordSet(
        "ltd limited inc incorporated llc llp lp plc co company corp corporation gmbh mbh ag kg sa sas sarl srl "
        "spa bv nv ab oy aps pty pte pvt ltda ooo jsc");
    QString taken;
    while (words.size() > 1 && before.contains(words.first()))
        taken += words.takeFirst();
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

bool hasDigit(const QString& word)
{
    return std::any_of(word.begin(), word.end(), [](QChar letter) { return letter.isDigit(); });
}

/// 0 if they are too far apart for their length.
int slipsBetween(QStringView a, QStringView b)
{
    const qsizetype length = std::max(a.size(), b.size());
    return length >= 4 && isWithinSlips(a, b, 1) ? 1 : length >= 7 && isWithinSlips(a, b, 2) ? 2 : 0;
}

bool isInitialOf(const QString& initial, const QString& word)
{
    return initial.size() == 1 && word.startsWith(initial);
}

} // namespace

NameParts NameParts::of(std::string_view name)
{
    NameParts parts;
    // Cutting a long text would make all that start alike the same.
    parts.words =
        name.size() > longestComparedName ? QStringList(toQString(toHex(hashBytes(folded(name))))) : plainWordsOf(name);
    parts.dropped = takeTrimmings(parts.words);
    parts.joined = parts.words.join(QString());
    parts.words.sort();
    return parts;
}

void NameParts::forEachKey(const std::function<void(uint64_t, bool)>& visit) const
{
    if (words.isEmpty())
        return;
    // Sums, so that the order of the words does not count.
    uint64_t all = 0;
    uint64_t beginnings = 1;
    for (const QString& word : words) {
        all += hashOfLetters(word);
        beginnings += hashOfLetters(hasDigit(word) ? word : QStringView(word).left(3));
    }
    visit(all, false);
    visit(beginnings, true);
    if (words.size() > 1)
        visit(hashOfLetters(joined), false);
    QString shorter;
    for (const QString& word : words) {
        if (hasDigit(word))
            continue;
        const uint64_t others = all - hashOfLetters(word);
        if (words.size() > 1) {
            visit(others, true);
            visit(others + hashOfLetters(QStringView(word).left(1)), true);
        }
        // Two words that are one slip apart become the same when each loses at most one letter.
        for (qsizetype at = 0; word.size() >= 4 && at < word.size(); ++at) {
            shorter.resize(0);
            shorter.append(QStringView(word).left(at)).append(QStringView(word).mid(at + 1));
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
        const int order = inA == a.words.size() ? 1 : inB == b.words.size() ? -1 : a.words[inA].compare(b.words[inB]);
        if (order == 0)
            match(std::max(a.uses[inA], 2U) - 2);
        else
            (order < 0 ? restOfA : restOfB).append(order < 0 ? inA : inB);
        inA += order <= 0;
        inB += order >= 0;
    }
    const auto crowding = [&] { return float(std::log2(1 + 8 * namesakes)); };
    const float best = std::max(a.words.size(), b.words.size()) > 1 ? 10 : 8.5;
    if (!a.words.isEmpty() && (a.joined == b.joined || (restOfA.isEmpty() && restOfB.isEmpty()))) {
        likeness.level = Level::Same;
        likeness.differsInOrder = a.joined != b.joined;
        likeness.differsInNumber =
            a.words != b.words && std::count_if(a.words.begin(), a.words.end(), hasDigit) +
                                          std::count_if(b.words.begin(), b.words.end(), hasDigit) >
                                      2;
        likeness.weight = best - (a.words == b.words ? std::min(crowding(), 2.5F) : 0);
        return likeness;
    }
    likeness.differsInNumber =
        std::any_of(restOfA.begin(), restOfA.end(), [&](qsizetype at) { return hasDigit(a.words[at]); }) ||
        std::any_of(restOfB.begin(), restOfB.end(), [&](qsizetype at) { return hasDigit(b.words[at]); });
    restOfA.removeIf([&](qsizetype inA) {
        for (const qsizetype& inB : restOfB) {
            const int slips = slipsBetween(a.words[inA], b.words[inB]);
            if (slips == 0 && !isInitialOf(a.words[inA], b.words[inB]) && !isInitialOf(b.words[inB], a.words[inA]))
                continue;
            // Of a word and its misspelling, one is rare. "Mark" and "Mary" are both common.
            if (slips > 0)
                match(std::min(a.uses[inA], b.uses[inB]) - 1);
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

} // namespace skein
