#include "storage/exchange/story/markup/scanner.h"

#include <utility>

namespace skein::markup {

namespace {

class HarloweScanner : Scanner {
public:
    explicit HarloweScanner(std::string_view passage) : Scanner(passage, Dialect::Harlowe) {}

    Markup scan()
    {
        static constexpr Stops stops("[]($<`");
        for (size_t position = 0; (position = stops.next(text, position)) < text.size();) {
            switch (text[position]) {
            case '[':
                position = readOpening(position);
                break;
            case ']':
                closeHook(position++);
                break;
            case '(':
                position = readMacroInProse(position);
                break;
            case '$':
                position = readVariable(position, false);
                break;
            case '<':
                position = readHtml(position);
                break;
            default:
                position = readVerbatim(position);
            }
        }
        return finish();
    }

private:
    static constexpr int deepestMacro = 64;

    struct Macro {
        std::string name;
        TextSpan whole;
        TextSpan arguments;
    };
    struct Hook {
        Context outer;
        int otherwise;
        bool isAttached;
    };

    size_t readVerbatim(size_t begin)
    {
        const std::string_view fence = has(begin, "```") ? "```" : has(begin, "``") ? "``" : "`";
        const size_t close = find(fence, begin + fence.size());
        return (close == nowhere ? begin : close) + fence.size();
    }

    size_t readOpening(size_t position)
    {
        const Context outer = context;
        const bool isAttached = position == m_attachesAt;
        if (isAttached)
            context = m_attached;
        const size_t firstNew = found.links.size();
        if (const size_t after = readBrackets(position, text.size(), true); after != nowhere) {
            if (found.links.size() > firstNew)
                readVariablesIn(found.links.back());
            context = outer;
            return after;
        }
        if (isAttached)
            hide(position, position + 1);
        // A hook that starts with "[=" lasts as long as the one around it.
        if (at(position + 1) != '=')
            m_hooks.push_back({outer, m_otherwise, isAttached});
        m_otherwise = -1;
        return position + 1;
    }

    void readVariablesIn(const Link& link)
    {
        const size_t setter = find("][", link.whole.begin);
        for (size_t dollar = find("$", link.whole.begin); dollar < link.whole.end; dollar = find("$", dollar + 1))
            readVariable(dollar, setter != nowhere && dollar == setter + 2);
    }

    void closeHook(size_t position)
    {
        if (m_hooks.empty())
            return;
        if (m_hooks.back().isAttached)
            hide(position, position + 1);
        context = m_hooks.back().outer;
        m_otherwise = m_hooks.back().otherwise;
        m_hooks.pop_back();
    }

    std::optional<Macro> macroAt(size_t paren, size_t limit)
    {
        size_t colon = paren + 1 + (at(paren + 1) == '$' && isLetter(at(paren + 2)));
        while (isWordByte(at(colon)) || at(colon) == '-')
            ++colon;
        const size_t close = colon > paren + 1 && at(colon) == ':' ? findCloser(colon + 1, ")") : nowhere;
        if (close >= limit)
            return std::nullopt;
        return Macro{plainWord((*this)[{paren + 1, colon}]), {paren, close + 1}, trimmed({colon + 1, close})};
    }

    size_t readMacroInProse(size_t paren)
    {
        const std::optional<Macro> macro = macroAt(paren, text.size());
        if (!macro)
            return paren + 1;
        hide(paren, macro->whole.end);
        const Context outer = context;
        if (paren == m_attachesAt)
            context = m_attached;
        readMacro(*macro, 0);
        const bool changes = readChanger(*macro);
        m_attached = std::exchange(context, outer);
        m_attachesAt = afterBlanks(macro->whole.end);
        if (at(m_attachesAt) == '+')
            m_attachesAt = afterBlanks(m_attachesAt + 1);
        else if (at(m_attachesAt) == '(' && !changes)
            m_attachesAt = nowhere;
        else if (at(m_attachesAt) == '|' && at(afterWord(m_attachesAt + 1) + 1) == '[')
            m_attachesAt = afterWord(m_attachesAt + 1) + 1;
        return macro->whole.end;
    }

    /// Notes what the macro does to the hook after it.
    bool readChanger(const Macro& macro)
    {
        if (isAnyOf(macro.name, {"if", "unless", "elseif", "event"})) {
            const int outer = macro.name == "elseif" && m_otherwise >= 0 ? m_otherwise : context.guard;
            m_otherwise = addGuard(outer, macro.arguments, macro.name != "unless");
            context.guard = addGuard(outer, macro.arguments, macro.name == "unless");
        } else if (macro.name == "else" && m_otherwise >= 0) {
            context.guard = m_otherwise;
        } else if (isAnyOf(macro.name, {"link", "linkreplace", "linkreveal", "linkappend", "linkrepeat", "linkrerun",
                                        "click", "clickreplace", "clickappend", "clickprepend", "clickrerun"})) {
            const std::vector<TextSpan> arguments = split(macro.arguments, ",");
            context.label = arguments.empty() ? Mention() : labelIn(arguments[0]);
            context.label.name.clear();
        } else {
            return false;
        }
        return true;
    }

    Mention labelIn(TextSpan code) const { return literalIn(code).value_or(Mention{std::string((*this)[code]), code}); }

    void readMacro(const Macro& macro, int depth)
    {
        const std::vector<TextSpan> arguments = split(macro.arguments, ",");
        if (macro.name.starts_with('$'))
            readVariable(macro.whole.begin + 1, false);
        found.stops |= isAnyOf(macro.name, {"restart", "reload"});
        if (isAnyOf(macro.name, {"undo", "linkundo", "clickundo"})) {
            Link& link = addLink(LinkKind::Back, macro.whole, macro.arguments);
            if (!arguments.empty())
                link.label = labelIn(arguments[0]).name;
        } else if (!arguments.empty()) {
            readTarget(macro, arguments);
        }
        for (const TextSpan argument : arguments)
            readCode(argument, macro.name == "set", depth);
    }

    void readTarget(const Macro& macro, const std::vector<TextSpan>& arguments)
    {
        if (isAnyOf(macro.name, {"goto", "redirect", "display"})) {
            addLink(macro.name == "display" ? LinkKind::Embed : LinkKind::Jump, macro.whole, arguments[0]);
        } else if (isAnyOf(macro.name,
                           {"linkgoto", "linkrevealgoto", "clickgoto", "mouseovergoto", "mouseoutgoto", "gotourl"})) {
            const LinkKind kind = macro.name == "gotourl" ? LinkKind::External : LinkKind::Choice;
            Link& link = addLink(kind, macro.whole, arguments[std::min<size_t>(1, arguments.size() - 1)]);
            link.showsTarget = arguments.size() == 1;
            link.label = labelIn(arguments[0]).name;
            link.remains = macro.name == "linkgoto" ? link.label
                           : macro.name == "linkrevealgoto"
                               ? "(link-reveal: " + std::string((*this)[arguments[0]]) + ')'
                               : std::string();
        } else if (macro.name == "linkstorylet") {
            addLink(LinkKind::Choice, macro.whole, macro.whole);
        } else if (isAnyOf(macro.name, {"visited", "passage"})) {
            if (const auto literal = literalIn(arguments[0]))
                found.mentions.push_back(*literal);
        }
    }

    void readCode(TextSpan code, bool setsFirst, int depth, bool setsAll = false)
    {
        for (size_t position = code.begin; position < code.end;) {
            const char c = text[position];
            if (opensString(position)) {
                position = readString(position, code.end);
            } else if (c == '$') {
                position = readVariable(position, std::exchange(setsFirst, false) || setsAll);
            } else if (const auto inner =
                           c == '(' && !setsAll && depth < deepestMacro ? macroAt(position, code.end) : std::nullopt) {
                readMacro(*inner, depth + 1);
                position = inner->whole.end;
                if (const size_t next = afterBlanks(position); inner->name == "history" && has(next, "contains")) {
                    const size_t quote = afterBlanks(afterWord(next));
                    if (opensString(quote))
                        mentionStringsIn({quote, afterString(quote, code.end)});
                }
            } else if (isWordByte(c)) {
                const std::string_view word = (*this)[{position, afterWord(position)}];
                setsAll |= word == "into";
                setsFirst |= word == "bind" || word == "2bind";
                position += word.size();
            } else {
                const size_t after = c == '[' ? readBrackets(position, code.end, false) : nowhere;
                position = after == nowhere ? position + 1 : after;
            }
        }
    }

    std::vector<Hook> m_hooks;
    int m_otherwise = -1; // the guard of an (else:) here
    Context m_attached;   // of the hook or macro at `m_attachesAt`
    size_t m_attachesAt = nowhere;
};

} // namespace

Markup scanHarlowe(std::string_view text)
{
    return HarloweScanner(text).scan();
}

} // namespace skein::markup
