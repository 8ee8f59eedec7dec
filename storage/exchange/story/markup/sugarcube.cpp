#include "storage/exchange/story/markup/scanner.h"

namespace skein::markup {

namespace {

class SugarCubeScanner : Scanner {
public:
    explicit SugarCubeScanner(std::string_view passage) : Scanner(passage, Dialect::SugarCube) {}

    Markup scan()
    {
        static constexpr Stops stops("[<$/{\"");
        for (size_t position = 0; (position = stops.next(text, position)) < text.size();)
            position = readMarkup(position);
        return finish();
    }

private:
    struct Block {
        bool isCondition;
        Context outer;
        int otherwise = -1;
    };

    size_t readMarkup(size_t position)
    {
        switch (text[position]) {
        case '[':
            return readLink(position, text.size(), true);
        case '$':
            return at(position + 1) == '$' ? position + 2 : readVariable(position, false);
        case '/':
            return has(position, "/*")   ? readComment(position, "*/")
                   : has(position, "/%") ? readComment(position, "%/")
                                         : position + 1;
        case '{':
            return afterVerbatim(position, "{{{", "}}}");
        case '"':
            return afterVerbatim(position, R"(""")", R"(""")");
        default:
            return has(position, "<<")         ? readMacro(position)
                   : has(position, "<nowiki>") ? afterVerbatim(position, "<nowiki>", "</nowiki>")
                                               : readTag(position);
        }
    }

    size_t afterVerbatim(size_t position, std::string_view opener, std::string_view closer)
    {
        const size_t close = has(position, opener) ? find(closer, position + opener.size()) : nowhere;
        return close == nowhere ? position + 1 : close + closer.size();
    }

    size_t readTag(size_t angle)
    {
        const size_t after = readHtml(angle);
        constexpr std::string_view attribute = "data-setter=\"";
        if (const size_t setter = has(angle, "<!--") ? nowhere : find(attribute, angle); setter < after)
            readCode({setter + attribute.size(), afterString(setter + attribute.size() - 1, after) - 1});
        return after;
    }

    size_t readLink(size_t position, size_t limit, bool isProse)
    {
        if (has(position, "[img[") || has(position, "[<img[") || has(position, "[>img["))
            return readImage(position, limit, isProse);
        const size_t firstNew = found.links.size();
        const size_t after = readBrackets(position, limit, isProse);
        if (after == nowhere)
            return position + 1;
        const size_t setter = std::min(find("][", position), after);
        for (size_t dollar = find("$", position); dollar < setter; dollar = find("$", dollar + 1))
            readVariable(dollar, false);
        if (found.links.size() > firstNew && found.links.back().isComputed)
            mentionStringsIn(found.links.back().target);
        if (setter + 2 < after)
            readCode({setter + 2, after - 2});
        return after;
    }

    /// [img[source][target][setter]]
    size_t readImage(size_t position, size_t limit, bool isProse)
    {
        const size_t close = find("]]", position);
        if (close >= std::min(limit, lineEnd(position)))
            return position + 1;
        if (isProse)
            hide(position, close + 2);
        if (const size_t divider = find("][", position); divider < close) {
            const size_t end = std::min(find("][", divider + 2), close);
            const TextSpan target = trimmed({divider + 2, end});
            Link& link =
                addLink(LinkKind::Choice, {position, close + 2}, Mention{std::string((*this)[target]), target});
            link.isComputed = at(target.begin) == '$' || at(target.begin) == '_';
            link.cut = {divider, close};
            readCode({link.isComputed ? target.begin : end, close});
        }
        return close + 2;
    }

    size_t readMacro(size_t begin)
    {
        size_t nameEnd = begin + 2 + (at(begin + 2) == '/');
        const bool prints = at(nameEnd) == '=' || at(nameEnd) == '-';
        if (!isLetter(at(nameEnd)) && !prints)
            return begin + 1;
        for (++nameEnd; !prints && (isWordByte(at(nameEnd)) || at(nameEnd) == '-');)
            ++nameEnd;
        const size_t close = findCloser(nameEnd, ">>", "<<");
        if (close == nowhere)
            return begin + 1;
        const std::string_view name = (*this)[{begin + 2, nameEnd}];
        const TextSpan whole(begin, close + 2);
        const TextSpan code = trimmed({nameEnd, close});
        hide(begin, whole.end);
        if (const size_t end = name == "script" ? find("<</script", close) : nowhere; end != nowhere) {
            hide(whole.end, end);
            readCode({whole.end, end}, false);
            return end;
        }
        if (isAnyOf(name, {"link", "button", "click", "goto", "include", "display", "choice", "back", "return",
                           "actions", "textbox", "numberbox"})) {
            readLinkMacro(name, whole, split(code, " \t\r\n"));
            return whole.end;
        }
        readCode(code);
        if (name == "widget" || name == "linkreplace" || name == "linkappend" || name == "linkprepend") {
            const std::vector<TextSpan> arguments = split(code, " \t\r\n");
            const Mention first = arguments.empty() ? Mention() : wordIn(arguments[0]);
            if (name == "widget")
                found.macrosDefined.push_back(first.target);
            else
                openLabel(first);
        } else if (name == "for") {
            const size_t range = (*this)[code].find(" range ");
            for (auto use = found.variables.rbegin();
                 range != nowhere && use != found.variables.rend() && use->name.begin > code.begin; ++use)
                use->isSet |= use->name.begin < code.begin + range;
        } else {
            readBlock(name, code);
        }
        return whole.end;
    }

    void readBlock(std::string_view name, TextSpan code)
    {
        if (name == "if" || name == "switch")
            m_blocks.push_back({true, context, name == "if" ? context.guard : addGuard(context.guard, code)});
        if (m_blocks.empty())
            return;
        Block& block = m_blocks.back();
        if (block.isCondition ? isAnyOf(name, {"/if", "endif", "/switch"})
                              : isAnyOf(name, {"/link", "/button", "/click", "/linkreplace", "/linkappend",
                                               "/linkprepend", "endlink", "endbutton", "endclick"})) {
            context = block.outer;
            m_blocks.pop_back();
        } else if (block.isCondition && (name == "if" || name == "elseif")) {
            context.guard = addGuard(block.otherwise, code);
            block.otherwise = addGuard(block.otherwise, code, true);
        } else if (block.isCondition && (name == "else" || name == "default")) {
            context.guard = block.otherwise;
        } else if (block.isCondition && name == "case") {
            context.guard = addGuard(block.otherwise, {code.begin - (code.isEmpty() ? 0 : name.size() + 1), code.end});
        }
    }

    void openLabel(const Mention& label)
    {
        m_blocks.push_back({false, context});
        context.label = {{}, label.target, label.quoting};
    }

    Mention wordIn(TextSpan argument) const
    {
        return literalIn(argument).value_or(Mention{std::string((*this)[argument]), argument});
    }

    /// An argument that names a passage: in brackets, in quotes, as a bare word or by an expression.
    Link* readTarget(LinkKind kind, TextSpan whole, TextSpan argument)
    {
        const char first = at(argument.begin);
        const size_t index = found.links.size();
        if (first == '[') {
            readLink(argument.begin, argument.end, false);
            if (found.links.size() == index)
                return nullptr;
            Link& link = found.links[index];
            link.whole = whole;
            if (kind != LinkKind::Choice && link.kind == LinkKind::Choice) {
                link.label = labelHere();
                link.kind = kind == LinkKind::Jump && !link.label.empty() ? LinkKind::Choice : kind;
                link.showsTarget = false;
                link.cut = whole;
                link.remains.clear();
            }
            return &link;
        }
        const std::string_view word = (*this)[argument];
        if (word == "`previous()`" || word == "previous()")
            return &addLink(LinkKind::Back, whole, argument);
        if (first != '_' && afterWord(argument.begin) == argument.end)
            return &addLink(kind, whole, wordIn(argument));
        addLink(kind, whole, argument);
        if (found.links[index].isComputed)
            readCode(argument, false);
        return &found.links[index];
    }

    void readLinkMacro(std::string_view name, TextSpan whole, const std::vector<TextSpan>& arguments)
    {
        const bool startsWithLink = !arguments.empty() && at(arguments[0].begin) == '[';
        const Mention label = arguments.empty() ? Mention() : wordIn(arguments[0]);
        if (isAnyOf(name, {"back", "return"}) && !startsWithLink && arguments.size() < 2) {
            addLink(LinkKind::Back, whole, whole).label = label.name;
        } else if (arguments.empty()) {
            return;
        } else if (isAnyOf(name, {"goto", "include", "display"})) {
            readTarget(name == "goto" ? LinkKind::Jump : LinkKind::Embed, whole, arguments[0]);
        } else if (name == "textbox" || name == "numberbox") {
            readCode(arguments[0]);
            if (arguments.size() > 2 && (*this)[arguments[2]] != "autofocus")
                readLastTarget(whole, arguments[2], {});
        } else if (name == "actions" || name == "choice") {
            for (size_t index = 0; index < (name == "actions" ? arguments.size() : 1); ++index) {
                if (Link* link = readTarget(LinkKind::Choice, whole, arguments[index])) {
                    link->label = at(arguments[index].begin) == '[' ? link->label
                                  : name == "choice"                ? wordIn(arguments.back()).name
                                                                    : link->name;
                    link->cut = name == "actions" && arguments.size() > 1 ? arguments[index] : whole;
                    link->remains.clear();
                }
            }
        } else {
            if (!startsWithLink)
                readCode(arguments[0]);
            if (!startsWithLink && arguments.size() > 1 && !isAnyOf((*this)[arguments[1]], {"class", "id"}))
                readLastTarget(whole, arguments[1], label.name);
            Link* link = startsWithLink ? readTarget(LinkKind::Choice, whole, arguments[0]) : nullptr;
            if (link && has(arguments[0].begin, "[["))
                link->remains = '"' + spelledFor(Quoting::Double, link->label) + '"';
            if (name != "back" && name != "return")
                openLabel(startsWithLink ? Mention() : label);
        }
    }

    /// The macro is valid without this argument.
    void readLastTarget(TextSpan whole, TextSpan argument, const std::string& label)
    {
        if (Link* link = readTarget(LinkKind::Choice, whole, argument)) {
            link->label = label;
            link->cut = {argument.begin - 1, argument.end};
            link->remains.clear();
        }
    }

    bool isAssignedAt(size_t position)
    {
        constexpr int longestPath = 16;
        for (int step = 0; step < longestPath && (at(position) == '.' || at(position) == '['); ++step)
            position = text[position] == '.' ? afterWord(position + 1) : std::min(find("]", position), text.size()) + 1;
        position = afterBlanks(position);
        const char c = at(position);
        const char next = at(position + 1);
        return (c == '=' && next != '=' && next != '>') || (c == 't' && next == 'o' && !isWordByte(at(position + 2))) ||
               (std::string_view("+-*/%").find(c) != nowhere && next == '=') || has(position, "++") ||
               has(position, "--") || has(position, "?\?=") || has(position, "||=");
    }

    void readCode(TextSpan code, bool mayPrint = true)
    {
        for (size_t position = code.begin; position < code.end;) {
            const char c = text[position];
            if (opensString(position)) {
                const size_t after = mayPrint ? readString(position, code.end) : afterString(position, code.end);
                // An input's variable is named in quotes.
                if (at(position + 1) == '$' && (afterWord(position + 2) + 1 == after ||
                                                (at(afterWord(position + 2)) == '.' && isLetter(at(after - 2)))))
                    readVariable(position + 1, true);
                position = after;
            } else if (c == '$') {
                position = readVariable(position, isAssignedAt(afterWord(position + 1)));
            } else if (has(position, "/*") || (!mayPrint && has(position, "//"))) {
                position =
                    std::min<size_t>(at(position + 1) == '*' ? find("*/", position + 2) : lineEnd(position), code.end);
            } else {
                position = isLetter(c) ? readName(position, code.end) : position + 1;
            }
        }
    }

    size_t readName(size_t begin, size_t limit)
    {
        size_t end = afterWord(begin);
        if (at(end) == '.' && isAnyOf((*this)[{begin, end}], {"Engine", "State", "Story", "UI"}))
            end = afterWord(end + 1);
        const std::string_view name = (*this)[{begin, end}];
        readQuestion({begin, end});
        found.stops |= name == "Engine.restart" || name == "UI.restart";
        if (const size_t dot = name == "variables" && has(end, "()") ? end + 2 : end;
            isAnyOf(name, {"State.variables", "variables"}) && at(dot) == '.')
            return readVariable(dot, isAssignedAt(afterWord(dot + 1)));
        const size_t close = at(end) == '(' && isAnyOf(name, {"Engine.play", "Engine.backward"})
                                 ? findCloser(end + 1, ")", "Engine.")
                                 : nowhere;
        if (close < limit) {
            const std::vector<TextSpan> arguments = split({end + 1, close}, ",");
            const bool goesBack = arguments.empty() || (*this)[arguments[0]] == "previous()";
            addLink(goesBack ? LinkKind::Back : LinkKind::Jump, {begin, close + 1},
                    goesBack ? TextSpan(begin, close + 1) : arguments[0])
                .remains = "undefined";
        }
        return end;
    }

    std::vector<Block> m_blocks;
};

} // namespace

Markup scanSugarCube(std::string_view text)
{
    return SugarCubeScanner(text).scan();
}

} // namespace skein::markup
