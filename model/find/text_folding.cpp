#include "model/find/text_folding.h"

#include "storage/graph/packing.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_map.h>

namespace skein {
namespace {

/// Letters that Unicode does not take apart, and punctuation that keyboards lack.
constexpr std::array<std::pair<char16_t, const char*>, 18> plainSpellings = {{
    {u'ß', "ss"},
    {u'æ', "ae"},
    {u'œ', "oe"},
    {u'ø', "o"},
    {u'ł', "l"},
    {u'đ', "d"},
    {u'ð', "d"},
    {u'þ', "th"},
    {u'ħ', "h"},
    {u'ı', "i"},
    {u'’', "'"},
    {u'‘', "'"},
    {u'“', "\""},
    {u'”', "\""},
    {u'–', "-"},
    {u'—', "-"},
    {u'‐', "-"},
    {u'\u00ad', ""},
}};

bool isAccent(char16_t c)
{
    // Latin, Greek, Cyrillic, Hebrew and Arabic marks. In other scripts a mark is part of the spelling.
    return QChar(c).category() == QChar::Mark_NonSpacing && (c < 0x700 || (c >= 0x1ab0 && c < 0x2100));
}

std::string foldCharacter(std::string_view character)
{
    QString plain;
    for (const QChar c : toQString(character).normalized(QString::NormalizationForm_KD).toCaseFolded()) {
        const auto* special = std::find_if(plainSpellings.begin(), plainSpellings.end(),
                                           [&](const auto& entry) { return entry.first == c.unicode(); });
        if (special != plainSpellings.end())
            plain += QLatin1String(special->second);
        else if (!isAccent(c.unicode()))
            plain += c;
    }
    return plain.toStdString();
}

/// Appends the text in lower case as far as it is ASCII, and says how far that is.
size_t appendAscii(std::string& out, std::string_view text)
{
    constexpr uint64_t ones = 0x0101010101010101;
    constexpr uint64_t highBits = 0x80 * ones;
    size_t size = 0;
    while (size + 8 <= text.size() && (packing::load<uint64_t>(&text[size]) & highBits) == 0)
        size += 8;
    while (size < text.size() && uint8_t(text[size]) < 0x80)
        ++size;

    out.append(text.data(), size);
    char* const end = out.data() + out.size();
    char* at = end - size;
    for (; end - at >= 8; at += 8) {
        // The first sum sets the high bit of each byte from 'A' on, and the second of each past 'Z'.
        auto bytes = packing::load<uint64_t>(at);
        bytes |= ((bytes + (0x80 - 'A') * ones) & ~(bytes + (0x7f - 'Z') * ones) & highBits) >> 2;
        std::memcpy(at, &bytes, sizeof(bytes));
    }
    for (; at != end; ++at)
        *at = char(*at + (uint8_t(*at - 'A') < 26 ? 32 : 0));
    return size;
}

} // namespace

void appendFolded(std::string& out, std::string_view utf8)
{
    for (size_t at = appendAscii(out, utf8); at < utf8.size();) {
        const auto lead = uint8_t(utf8[at]);
        if (lead < 0x80) {
            at += appendAscii(out, utf8.substr(at));
            continue;
        }
        thread_local absl::flat_hash_map<uint32_t, std::string> known;
        const std::string_view character = utf8.substr(at, lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);
        uint32_t code = 0;
        std::memcpy(&code, character.data(), character.size());
        const auto [entry, isNew] = known.try_emplace(code);
        if (isNew)
            entry->second = foldCharacter(character);
        out += entry->second;
        at += character.size();
    }
}

} // namespace skein
