#include "model/find/text_folding.h"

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

} // namespace

void appendFolded(std::string& out, std::string_view utf8)
{
    const size_t start = out.size();
    out += utf8;
    uint8_t allBits = 0;
    for (char* c = out.data() + start; c != out.data() + out.size(); ++c) {
        allBits |= uint8_t(*c);
        *c = char(*c + (uint8_t(*c - 'A') < 26 ? 32 : 0));
    }
    if (allBits < 0x80)
        return;

    thread_local absl::flat_hash_map<uint32_t, std::string> known;
    out.resize(start);
    for (size_t at = 0; at < utf8.size();) {
        const auto lead = uint8_t(utf8[at]);
        if (lead < 0x80) {
            out += char(lead + (uint8_t(lead - 'A') < 26 ? 32 : 0));
            ++at;
            continue;
        }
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
