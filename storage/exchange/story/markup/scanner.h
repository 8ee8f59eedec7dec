#pragma once

#include "storage/exchange/story/links.h"

#include <algorithm>
#include <array>
#include <optional>

namespace skein::markup {

Markup scanPlain(std::string_view text);
Markup scanHarlowe(std::string_view text);
Markup scanSugarCube(std::string_view text);
Markup scanChapbook(std::string_view text);
Markup scanYarn(std::string_view text);

constexpr size_t nowhere = std::string_view::npos;

inline bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
inline bool isWordByte(char c)
{
    return isLetter(c) || (c >= '0' && c <= '9');
}
inline bool isBlank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}
inline bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::contains(words, word);
}
/// In lower case, and without hyphens and underscores.
std::string plainWord(std::string_view word);
/// Cut between two characters.
std::string_view shortened(std::string_view text, size_t longest);

/// The bytes at which markup may start, so that prose is passed over quickly.
class Stops {
public:
    constexpr explicit Stops(std::string_view bytes)
    {
        for (const char c : bytes)
            m_isStop[uint8_t(c)] = true;
    }
    size_t next(std::string_view text, size_t from) const
    {
        const char* bytes = text.data();
        const bool* isStop = m_isStop.data();
        for (const size_t end = text.size(); from < end && !isStop[uint8_t(bytes[from])];)
            ++from;
        return from;
    }

private:
    std::array<bool, 256> m_isStop{};
};

/// What the dialects share. Each read…() takes the position of some markup, and returns the position after it.
class Scanner {
public:
    Scanner(std::string_view passage, Dialect dialect) : text(passage), m_dialect(dialect) {}
    Markup finish();

    /// What surrounds the place being read.
    struct Context {
        int guard = -1;
        Mention label = {}; // of what the player must pick to get here; only its place is set
    };

    char at(size_t position) const { return position < text.size() ? text[position] : '\0'; }
    bool has(size_t position, std::string_view what) const
    {
        return at(position) == what[0] && text.substr(position).starts_with(what);
    }
    std::string_view operator[](TextSpan span) const { return span.in(text); }
    /// Remembers its answers, so that a closer which never comes is looked for once.
    size_t find(std::string_view literal, size_t from);
    size_t lineEnd(size_t from) { return std::min(find("\n", from), text.size()); }
    size_t afterBlanks(size_t from) const;
    size_t afterWord(size_t from) const;
    TextSpan trimmed(TextSpan span) const;

    bool opensString(size_t position) const;
    /// The position after the closing quote, or `limit`.
    size_t afterString(size_t quote, size_t limit) const;
    /// The position of `closer`, outside strings and brackets. `opener` may not come first.
    size_t findCloser(size_t from, std::string_view closer, std::string_view opener = {});
    /// Splits at any of `separators` outside strings and brackets.
    std::vector<TextSpan> split(TextSpan code, std::string_view separators) const;
    /// Nothing unless the code is one string and no more.
    std::optional<Mention> literalIn(TextSpan code) const;
    std::string unescaped(const Mention& literal) const;

    void hide(size_t begin, size_t end, bool isComment = false);
    int addGuard(int outer, TextSpan condition, bool isNegated = false);
    /// A link whose target is a string, or else computed. A jump becomes a choice inside something to pick.
    Link& addLink(LinkKind kind, TextSpan whole, TextSpan target);
    Link& addLink(LinkKind kind, TextSpan whole, Mention target);
    std::string labelHere() const;
    void mentionStringsIn(TextSpan code);
    /// Reads the arguments if the word is one of the functions that ask about a passage.
    void readQuestion(TextSpan word);

    size_t readVariable(size_t dollar, bool isSet);
    size_t readComment(size_t begin, std::string_view closer);
    size_t readHtml(size_t angle);
    /// `nowhere` unless the brackets are closed on their line and before `limit`.
    size_t readBrackets(size_t begin, size_t limit, bool isProse);
    /// For the links in a string that a macro may print.
    size_t readString(size_t quote, size_t limit);

    const std::string_view text;
    Markup found;
    Context context;

private:
    struct Search {
        std::string_view literal;
        size_t from;
        size_t result;
    };

    void readAttributes(TextSpan tag);
    void classify(Link& link) const;

    Dialect m_dialect;
    std::vector<Search> m_searches;
    size_t m_wasted = 0; // bytes passed in looking for closers that never came
};

} // namespace skein::markup
