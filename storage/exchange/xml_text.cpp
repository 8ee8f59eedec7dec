#include "storage/exchange/xml_text.h"
#include <algorithm>
#include <array>

namespace skein {

bool appendXmlText(std::string& out, std::string_view text)
{
    constexpr std::string_view replacement = "\xef\xbf\xbd";
    static constexpr auto mayNeedSpelling = [] {
        std::array<bool, 256> marks{};
        std::fill_n(marks.begin(), ' ', true);
        for (const char c : std::string_view("&<>\"\xef"))
            marks[uint8_t(c)] = true;
        return marks;
    }();
    bool isExact = true;
    size_t copied = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const auto byte = uint8_t(text[at]);
        if (!mayNeedSpelling[byte])
            continue;
        const bool isNonCharacter =
            byte == 0xef && (text.substr(at, 3) == "\xef\xbf\xbe" || text.substr(at, 3) == "\xef\xbf\xbf");
        const std::string_view spelling = byte == '&'                    ? "&amp;"
                                          : byte == '<'                  ? "&lt;"
                                          : byte == '>'                  ? "&gt;"
                                          : byte == '"'                  ? "&quot;"
                                          : byte == '\n'                 ? "&#10;"
                                          : byte == '\r'                 ? "&#13;"
                                          : byte == '\t'                 ? "&#9;"
                                          : byte < ' ' || isNonCharacter ? replacement
                                                                         : "";
        if (spelling.empty())
            continue;
        isExact &= spelling != replacement;
        out.append(text.substr(copied, at - copied)).append(spelling);
        at += isNonCharacter ? 2 : 0;
        copied = at + 1;
    }
    out += text.substr(copied);
    return isExact;
}

} // namespace skein
