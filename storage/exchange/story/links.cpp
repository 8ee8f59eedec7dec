#include "storage/exchange/story/links.h"

#include "storage/exchange/story/markup/scanner.h"

#include <algorithm>

namespace skein {

Dialect dialectOf(std::string_view format)
{
    const std::string name = markup::plainWord(format);
    return name.empty()                    ? Dialect::Unknown
           : name.starts_with("harlowe")   ? Dialect::Harlowe
           : name.starts_with("sugarcube") ? Dialect::SugarCube
           : name.starts_with("chapbook")  ? Dialect::Chapbook
           : name.starts_with("yarn")      ? Dialect::Yarn
                                           : Dialect::Plain;
}

Markup Markup::of(std::string_view text, Dialect dialect)
{
    switch (dialect) {
    case Dialect::Unknown:
        return of(text, text.contains("<<") ? Dialect::SugarCube : Dialect::Harlowe);
    case Dialect::Harlowe:
        return markup::scanHarlowe(text);
    case Dialect::SugarCube:
        return markup::scanSugarCube(text);
    case Dialect::Chapbook:
        return markup::scanChapbook(text);
    case Dialect::Yarn:
        return markup::scanYarn(text);
    case Dialect::Plain:
        break;
    }
    return markup::scanPlain(text);
}

std::string Markup::conditionOf(const Link& link, std::string_view text) const
{
    constexpr size_t longest = 2000;
    std::string all;
    for (int at = link.guard; at >= 0; at = guards[at].outer) {
        if (all.size() > longest)
            return "… and " + all;
        std::string part(markup::shortened(guards[at].condition.in(text), longest));
        const bool isAlone = all.empty() && guards[at].outer < 0;
        const bool hasChoice = part.contains(" or ") || part.contains("||");
        if (guards[at].isNegated ? part.contains(' ') : hasChoice && !isAlone)
            part.insert(0, "(").append(")");
        all.insert(0, (guards[at].isNegated ? "not " : "") + part + (all.empty() ? "" : " and "));
    }
    return all;
}

std::string Markup::proseOf(std::string_view text) const
{
    std::string prose;
    prose.reserve(text.size());
    size_t done = 0;
    for (const Hidden& stretch : hidden) {
        prose += TextSpan(done, stretch.span.begin).in(text);
        done = stretch.span.end;
    }
    return prose += text.substr(done);
}

size_t countWords(std::string_view prose)
{
    size_t count = 0;
    bool isCounted = false;
    for (size_t at = 0; at < prose.size(); ++at) {
        const auto byte = uint8_t(prose[at]);
        if (byte <= ' ') {
            isCounted = false;
        } else if (byte >= 0xe3 && byte <= 0xe9) {
            count += byte != 0xe3 || (at + 1 < prose.size() && uint8_t(prose[at + 1]) != 0x80);
            isCounted = false;
        } else if (!isCounted && (markup::isWordByte(prose[at]) || (byte > 0xc2 && byte != 0xe2 && byte != 0xef))) {
            ++count;
            isCounted = true;
        }
    }
    return count;
}

std::string spelledFor(Quoting quoting, std::string_view name)
{
    std::string spelled;
    for (const char c : name) {
        if (quoting == Quoting::Attribute && (c == '&' || c == '"' || c == '\'')) {
            spelled += c == '&' ? "&amp;" : c == '"' ? "&quot;" : "&#39;";
            continue;
        }
        const char quote = quoting == Quoting::Double ? '"' : '\'';
        if ((quoting == Quoting::Double || quoting == Quoting::Single) && (c == '\\' || c == quote))
            spelled += '\\';
        spelled += c;
    }
    return spelled;
}

} // namespace skein
