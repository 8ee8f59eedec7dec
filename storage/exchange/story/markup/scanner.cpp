#include "storage/exchange/story/markup/scanner.h"

namespace skein::markup {

std::string plainWord(std::string_view word)
{
    std::string plain;
    for (const char c : word) {
        if (c != '-' && c != '_')
            plain += c >= 'A' && c <= 'Z' ? char(c + 32) : c;
    }
    return plain;
}

std::string_view shortened(std::string_view text, size_t longest)
{
    while (longest > 0 && longest < text.size() && (uint8_t(text[longest]) & 0xc0) == 0x80)
        --longest;
    return text.substr(0, longest);
}

Markup scanPlain(std::string_view text)
{
    static constexpr Stops stops("[<");
    Scanner scanner(text, Dialect::Plain);
    for (size_t at = 0; (at = stops.next(text, at)) < text.size();) {
        const size_t after = text[at] == '<' ? scanner.readHtml(at) : scanner.readBrackets(at, text.size(), true);
        at = after == nowhere ? at + 1 : after;
    }
    return scanner.finish();
}

Markup Scanner::finish()
{
    std::stable_sort(found.links.begin(), found.links.end(),
                     [](const Link& a, const Link& b) { return a.target.begin < b.target.begin; });
    std::ranges::stable_sort(found.variables, {}, [](const VariableUse& use) { return use.name.begin; });
    return std::move(found);
}

size_t Scanner::find(std::string_view literal, size_t from)
{
    for (Search& search : m_searches) {
        if (search.literal != literal)
            continue;
        if (from < search.from || from > search.result)
            search = {literal, from, text.find(literal, from)};
        return search.result;
    }
    m_searches.push_back({literal, from, text.find(literal, from)});
    return m_searches.back().result;
}

size_t Scanner::afterBlanks(size_t from) const
{
    while (isBlank(at(from)))
        ++from;
    return from;
}

size_t Scanner::afterWord(size_t from) const
{
    const bool takesAnyLetter = m_dialect == Dialect::Harlowe || m_dialect == Dialect::Yarn;
    for (;; ++from) {
        const auto byte = uint8_t(at(from));
        const bool isPunctuation =
            byte == 0xc2 || byte == 0xe2 || byte == 0xef || (byte == 0xe3 && uint8_t(at(from + 1)) == 0x80);
        if (!isWordByte(char(byte)) && (!takesAnyLetter || byte < 0x80 || isPunctuation))
            return from;
    }
}

TextSpan Scanner::trimmed(TextSpan span) const
{
    span.begin = std::min(span.begin, span.end);
    while (!span.isEmpty() && isBlank(text[span.begin]))
        ++span.begin;
    while (!span.isEmpty() && isBlank(text[span.end - 1]))
        --span.end;
    return span;
}

bool Scanner::opensString(size_t position) const
{
    // An apostrophe, as in $hero's name, opens nothing.
    const char before = at(position - 1);
    return at(position) == '"' || (at(position) == '\'' && m_dialect != Dialect::Yarn && !isWordByte(before) &&
                                   before != ')' && uint8_t(before) < 0x80);
}

size_t Scanner::afterString(size_t quote, size_t limit) const
{
    for (size_t position = quote + 1; position < limit; ++position) {
        if (text[position] == text[quote])
            return position + 1;
        position += text[position] == '\\';
    }
    return limit;
}

size_t Scanner::findCloser(size_t from, std::string_view closer, std::string_view opener)
{
    constexpr size_t nearby = 200;
    const bool isSpent = m_wasted > 16 * text.size();
    const size_t limit = isSpent ? std::min(text.size(), from + nearby) : text.size();
    size_t depth = 0;
    size_t position = from;
    while (position < limit) {
        const char c = text[position];
        if (depth == 0 && c == closer[0] && has(position, closer))
            return position;
        if (!opener.empty() && c == opener[0] && has(position, opener))
            break;
        if (c == '[' && at(position + 1) == '[' && find("]]", position) < lineEnd(position)) {
            position = find("]]", position) + 2;
        } else if (opensString(position)) {
            position = afterString(position, limit);
        } else {
            depth += closer == ")" && c == '(';
            depth -= depth > 0 && c == ')';
            ++position;
        }
    }
    m_wasted += position - from;
    return nowhere;
}

std::vector<TextSpan> Scanner::split(TextSpan code, std::string_view separators) const
{
    std::vector<TextSpan> parts;
    const auto add = [&](size_t begin, size_t end) {
        if (const TextSpan part = trimmed({begin, end}); !part.isEmpty())
            parts.push_back(part);
    };
    size_t start = code.begin;
    size_t depth = 0;
    size_t squareDepth = 0;
    for (size_t position = code.begin; position < code.end; ++position) {
        const char c = text[position];
        const bool isInLink = squareDepth > 1;
        if (!isInLink && (opensString(position) || c == '`')) {
            position = afterString(position, code.end) - 1;
        } else if (c == '[' || c == ']') {
            squareDepth = c == '[' ? squareDepth + 1 : squareDepth - (squareDepth > 0);
        } else if (!isInLink && (c == '(' || c == '{')) {
            ++depth;
        } else if (!isInLink && (c == ')' || c == '}')) {
            depth -= depth > 0;
        } else if (depth + squareDepth == 0 && separators.find(c) != nowhere) {
            add(start, position);
            start = position + 1;
        }
    }
    add(start, code.end);
    return parts;
}

std::optional<Mention> Scanner::literalIn(TextSpan code) const
{
    code = trimmed(code);
    const char quote = at(code.begin);
    if (code.end - code.begin < 2 || (quote != '"' && quote != '\'') || text[code.end - 1] != quote ||
        afterString(code.begin, code.end) != code.end)
        return std::nullopt;
    Mention literal{{}, {code.begin + 1, code.end - 1}, quote == '"' ? Quoting::Double : Quoting::Single};
    literal.name = unescaped(literal);
    return literal;
}

std::string Scanner::unescaped(const Mention& literal) const
{
    static constexpr std::array<std::pair<std::string_view, char>, 5> entities = {
        {{"&amp;", '&'}, {"&quot;", '"'}, {"&#39;", '\''}, {"&lt;", '<'}, {"&gt;", '>'}}};
    if (literal.quoting == Quoting::Bare)
        return std::string((*this)[literal.target]);
    std::string plain;
    for (size_t position = literal.target.begin; position < literal.target.end; ++position) {
        char c = text[position];
        if (literal.quoting != Quoting::Attribute && c == '\\') {
            c = at(++position);
        } else if (literal.quoting == Quoting::Attribute && c == '&') {
            const auto entity = std::find_if(entities.begin(), entities.end(),
                                             [&](const auto& known) { return has(position, known.first); });
            if (entity != entities.end()) {
                c = entity->second;
                position += entity->first.size() - 1;
            }
        }
        plain += c;
    }
    return plain;
}

void Scanner::hide(size_t begin, size_t end, bool isComment)
{
    begin = std::max<size_t>(begin, found.hidden.empty() ? 0 : found.hidden.back().span.end);
    end = std::min(end, text.size());
    if (begin < end)
        found.hidden.push_back({{begin, end}, isComment});
}

int Scanner::addGuard(int outer, TextSpan condition, bool isNegated)
{
    found.guards.push_back({trimmed(condition), isNegated, outer});
    return int(found.guards.size()) - 1;
}

Link& Scanner::addLink(LinkKind kind, TextSpan whole, TextSpan target)
{
    const std::optional<Mention> literal = literalIn(target);
    Link& link = addLink(kind, whole, literal.value_or(Mention{{}, trimmed(target)}));
    link.isComputed = !literal && kind < LinkKind::Back;
    if (link.isComputed)
        mentionStringsIn(target);
    return link;
}

Link& Scanner::addLink(LinkKind kind, TextSpan whole, Mention target)
{
    constexpr size_t longestLabel = 1000;
    Link& link = found.links.emplace_back(Link{std::move(target)});
    link.whole = link.cut = whole;
    link.guard = context.guard;
    link.kind = kind;
    if (kind != LinkKind::Choice && !context.label.target.isEmpty()) {
        Mention label = context.label;
        label.target.end = label.target.begin + uint32_t(shortened((*this)[label.target], longestLabel).size());
        link.label = unescaped(label);
        link.kind = kind == LinkKind::Jump ? LinkKind::Choice : kind;
    }
    const size_t scheme = link.name.find("://");
    if (kind == LinkKind::Choice &&
        (link.name.starts_with("mailto:") ||
         (scheme != nowhere && scheme > 0 && std::all_of(link.name.data(), link.name.data() + scheme, isWordByte))))
        link.kind = LinkKind::External;
    if (link.kind >= LinkKind::Back)
        link.name.clear();
    return link;
}

void Scanner::mentionStringsIn(TextSpan code)
{
    for (size_t position = code.begin; position < code.end; ++position) {
        if (!opensString(position))
            continue;
        const size_t after = afterString(position, code.end);
        const bool isNew = found.mentions.empty() || found.mentions.back().target.begin <= position;
        if (const auto literal = isNew ? literalIn({position, after}) : std::nullopt)
            found.mentions.push_back(*literal);
        position = after - 1;
    }
}

void Scanner::readQuestion(TextSpan word)
{
    if (at(word.end) != '(' || !isAnyOf((*this)[word], {"visited", "hasVisited", "lastVisited", "visited_count", "tags",
                                                        "Story.get", "Story.has", "has_any_content"}))
        return;
    if (const size_t close = findCloser(word.end + 1, ")", "("); close != nowhere)
        mentionStringsIn({word.end + 1, close});
}

size_t Scanner::readVariable(size_t dollar, bool isSet)
{
    const size_t end = afterWord(dollar + 1);
    if (end == dollar + 1 || (at(dollar + 1) >= '0' && at(dollar + 1) <= '9'))
        return dollar + 1;
    found.variables.push_back({{dollar + 1, end}, isSet});
    return end;
}

size_t Scanner::readComment(size_t begin, std::string_view closer)
{
    const size_t close = find(closer, begin + 2);
    if (close == nowhere)
        return begin + 1;
    hide(begin, close + closer.size(), true);
    return close + closer.size();
}

size_t Scanner::readHtml(size_t angle)
{
    if (has(angle, "<!--"))
        return readComment(angle, "-->");
    const size_t name = angle + 1 + (at(angle + 1) == '/');
    if (!isLetter(at(name)) || !(isBlank(at(afterWord(name))) || has(afterWord(name), ">") ||
                                 has(afterWord(name), "/>") || has(afterWord(name), "-")))
        return angle + 1;
    const size_t close = findCloser(name, ">", "<");
    if (close == nowhere)
        return angle + 1;
    readAttributes({angle, close + 1});
    const std::string_view element = (*this)[{angle + 1, afterWord(name)}];
    const size_t endTag = element == "script"  ? find("</script", close)
                          : element == "style" ? find("</style", close)
                                               : nowhere;
    const size_t after = endTag == nowhere ? close + 1 : endTag;
    hide(angle, after);
    return after;
}

void Scanner::readAttributes(TextSpan tag)
{
    constexpr std::string_view attribute = "data-passage=";
    const size_t begin = find(attribute, tag.begin);
    if (begin >= tag.end)
        return;
    const size_t quote = begin + attribute.size();
    const size_t close = at(quote) == '"' || at(quote) == '\'' ? text.find(text[quote], quote + 1) : nowhere;
    if (close >= tag.end || close == quote + 1)
        return;
    Mention target{{}, {quote + 1, close}, Quoting::Attribute};
    target.name = unescaped(target);
    Link& link = addLink(LinkKind::Choice, tag, target);
    link.isComputed = text[begin - 1] == '@' || text[begin - 1] == ':' || at(quote + 1) == '$';
    link.cut = {begin - 1, close + 1};
    link.label = (*this)[trimmed({tag.end, std::min(find("<", tag.end), lineEnd(tag.end))})];
}

size_t Scanner::readBrackets(size_t begin, size_t limit, bool isProse)
{
    size_t close = has(begin, "[[") && at(begin + 2) != '[' ? find("]]", begin + 2) : nowhere;
    if (close == nowhere || close + 2 > limit || lineEnd(begin) < close || find("[[", begin + 2) < close)
        return nowhere;
    // Brackets of its own, as in [[Go|Hall][$a to $b[0]]], are closed first.
    const std::string_view first = (*this)[{begin + 2, close}];
    for (auto open = std::count(first.begin(), first.end(), '[') - std::count(first.begin(), first.end(), ']');
         open > 0 && close + 2 < limit && text[close + 2] == ']'; --open)
        ++close;
    const std::string_view inner =
        first.find("][") == nowhere ? (*this)[{begin + 2, close}] : first.substr(0, first.find("]["));
    const size_t start = begin + 2;
    const size_t end = start + inner.size();
    TextSpan label(start, end);
    TextSpan target = label;
    if (const size_t right = inner.rfind("->"); right != nowhere) {
        label.end = uint32_t(start + right);
        target.begin = label.end + 2;
    } else if (const size_t left = inner.find("<-"); left != nowhere) {
        target.end = uint32_t(start + left);
        label.begin = target.end + 2;
    } else if (const size_t bar = inner.rfind('|'); bar != nowhere) {
        label.end = uint32_t(start + bar);
        target.begin = label.end + 1;
    }
    const bool showsTarget = label == target;
    if (trimmed(target).isEmpty())
        return close + 2;
    if (m_dialect == Dialect::SugarCube || m_dialect == Dialect::Yarn)
        target = trimmed(target);
    Link& link = addLink(LinkKind::Choice, {begin, close + 2}, Mention{std::string((*this)[target]), target});
    link.showsTarget = showsTarget;
    link.label = (*this)[trimmed(label)];
    link.remains = link.label;
    classify(link);
    if (isProse) {
        hide(begin, label.begin);
        hide(label.end, close + 2);
    }
    return close + 2;
}

void Scanner::classify(Link& link) const
{
    const std::string_view name = link.name;
    const size_t begin = link.target.begin;
    if (name.empty())
        return;
    if (m_dialect == Dialect::Harlowe) {
        const size_t dollar = name.find('$');
        const size_t paren = name.find('(');
        link.isComputed = (dollar != nowhere && isLetter(at(begin + dollar + 1))) ||
                          (paren != nowhere && isLetter(at(begin + paren + 1)) && name.find(':', paren) != nowhere);
    } else if (m_dialect == Dialect::SugarCube && name == "previous()") {
        link.kind = LinkKind::Back;
        link.name.clear();
    } else if (m_dialect == Dialect::SugarCube) {
        link.isComputed = ((name[0] == '$' || name[0] == '_') && isLetter(at(begin + 1))) || name[0] == '`' ||
                          (isLetter(name[0]) && at(afterWord(begin)) == '(' && name.back() == ')') ||
                          name.starts_with("setup.") || name.starts_with("State.") ||
                          (opensString(begin) && !link.showsTarget);
    }
}

size_t Scanner::readString(size_t quote, size_t limit)
{
    const size_t after = afterString(quote, limit);
    for (size_t begin = find("[[", quote); begin < after;) {
        const size_t end = readBrackets(begin, after, false);
        // The rest of it is in other strings, as in "[[Go|" + $room + "]]".
        if (end == nowhere && find("]]", begin) > after && at(afterBlanks(after)) == '+') {
            const TextSpan rest(quote, std::min(limit, lineEnd(after)));
            addLink(LinkKind::Choice, rest, Mention{{}, rest}).isComputed = true;
            break;
        }
        begin = find("[[", end == nowhere ? begin + 1 : end);
    }
    return after;
}

} // namespace skein::markup
