#include "storage/exchange/story/markup/scanner.h"

namespace skein::markup {

namespace {

class ChapbookScanner : Scanner {
public:
    explicit ChapbookScanner(std::string_view passage) : Scanner(passage, Dialect::Chapbook) {}

    Markup scan()
    {
        for (size_t begin = readVars(); begin < text.size();) {
            const TextSpan line(begin, lineEnd(begin));
            const TextSpan content = trimmed(line);
            begin = line.end + 1;
            if (at(line.begin) == '[' && at(line.begin + 1) != '[' && at(content.end - 1) == ']')
                readModifiers(content);
            else if (m_mode == Mode::Prose)
                begin = std::max(begin, readProse(line));
            else
                hide(line.begin, begin, m_mode == Mode::Note);
            if (m_mode == Mode::Script)
                readScript(line);
        }
        return finish();
    }

private:
    enum class Mode { Prose, Note, Style, Script };

    /// The lines above one of two hyphens, each "name (condition): value".
    size_t readVars()
    {
        size_t divider = 0;
        while (divider < text.size() && (*this)[trimmed({divider, lineEnd(divider)})] != "--")
            divider = lineEnd(divider) + 1;
        if (divider >= text.size())
            return 0;
        hide(0, lineEnd(divider) + 1);
        for (size_t begin = 0; begin < divider; begin = lineEnd(begin) + 1) {
            const TextSpan line = trimmed({begin, lineEnd(begin)});
            if (line.isEmpty() || !isLetter(text[line.begin]))
                continue;
            addVariable({line.begin, afterWord(line.begin)}, true);
            readExpression({afterWord(line.begin), line.end});
            // Headers and footers are set here, and may hold links and inserts.
            if (has(line.begin, "config.header") || has(line.begin, "config.footer"))
                readProse(line);
        }
        return lineEnd(divider) + 1;
    }

    void addVariable(TextSpan name, bool isSet)
    {
        const bool isBuiltIn = isAnyOf(
            (*this)[name], {"true",  "false",   "null",   "undefined", "typeof", "instanceof", "new",    "in",
                            "this",  "browser", "config", "engine",    "now",    "passage",    "random", "sound",
                            "story", "trail",   "window", "document",  "Math",   "Date",       "JSON",   "Object",
                            "Array", "Number",  "String", "Infinity",  "NaN"});
        if (!name.isEmpty() && text[name.begin] != '_' && !isBuiltIn)
            found.variables.push_back({name, isSet});
    }

    void readExpression(TextSpan code)
    {
        // A function has names of its own.
        if ((*this)[code].find("=>") != nowhere || (*this)[code].find("function") != nowhere)
            return;
        for (size_t position = code.begin; position < code.end;) {
            if (opensString(position) || text[position] == '`') {
                position = afterString(position, code.end);
            } else if (isWordByte(text[position])) {
                const TextSpan word(position, afterWord(position));
                if (isLetter(text[position]) && at(position - 1) != '.' && at(word.end) != '(' && at(word.end) != ':')
                    addVariable(word, false);
                if (const size_t quote = word.end + 10;
                    (*this)[word] == "trail" && has(word.end, ".includes(") && opensString(quote))
                    mentionStringsIn({quote, afterString(quote, code.end)});
                position = word.end;
            } else {
                ++position;
            }
        }
    }

    /// A script may set any variable that it names.
    void readScript(TextSpan line)
    {
        for (size_t position = line.begin; position < line.end; position = afterWord(position) + 1) {
            if (isLetter(text[position]))
                addVariable({position, afterWord(position)}, true);
        }
    }

    void readModifiers(TextSpan line)
    {
        hide(line.begin, line.end + (at(line.end) == '\n'));
        m_mode = Mode::Prose;
        context.guard = -1;
        for (const TextSpan modifier : split({line.begin + 1, line.end - 1}, ";")) {
            const std::string word = plainWord((*this)[{modifier.begin, afterWord(modifier.begin)}]);
            const TextSpan rest(afterWord(modifier.begin), modifier.end);
            if (isAnyOf(word, {"if", "unless", "ifalways", "ifnever"})) {
                readExpression(rest);
                m_otherwise = addGuard(context.guard, rest, word != "unless");
                context.guard = addGuard(context.guard, rest, word == "unless");
            } else if (word == "else") {
                context.guard = m_otherwise;
            } else if (isAnyOf(word, {"note", "todo", "fixme"}) || plainWord((*this)[modifier]) == "n.b.") {
                m_mode = Mode::Note;
            } else if (word == "javascript" || word == "css") {
                m_mode = word == "css" ? Mode::Style : Mode::Script;
            }
        }
    }

    size_t readProse(TextSpan line)
    {
        static constexpr Stops stops("[<{\\\n");
        size_t position = line.begin;
        // A comment or a tag may end on a later line.
        while ((position = stops.next(text, position)) < text.size() && text[position] != '\n') {
            const char c = text[position];
            const size_t after = c == '['   ? readBrackets(position, text.size(), true)
                                 : c == '<' ? readHtml(position)
                                 : c == '{' ? readInsert(position)
                                            : position + 1 + (at(position + 1) != '\n');
            position = after == nowhere ? position + 1 : after;
        }
        return position + 1;
    }

    size_t readInsert(size_t brace)
    {
        const size_t close = isLetter(at(afterBlanks(brace + 1))) ? findCloser(brace + 1, "}", "{") : nowhere;
        if (close == nowhere)
            return nowhere;
        const TextSpan whole(brace, close + 1);
        const std::vector<TextSpan> parts = split({brace + 1, close}, ",");
        const auto keyOf = [&](TextSpan part) { return (*this)[part].substr(0, (*this)[part].find(':')); };
        const auto valueOf = [&](TextSpan part) { return trimmed({part.begin + keyOf(part).size() + 1, part.end}); };
        const std::string name = plainWord(keyOf(parts[0]));
        if (name.find(' ') == nowhere) {
            addVariable({parts[0].begin, afterWord(parts[0].begin)}, false);
            return whole.end;
        }
        hide(brace, whole.end);
        std::optional<Mention> label;
        TextSpan passage;
        for (const TextSpan part : parts) {
            label = keyOf(part) == "label" || keyOf(part) == "reveal link" ? literalIn(valueOf(part)) : label;
            passage = keyOf(part) == "passage" ? valueOf(part) : passage;
            readExpression(valueOf(part));
        }
        const TextSpan value = valueOf(parts[0]);
        found.stops |= name == "restart link";
        if (name.ends_with(" for") && literalIn(value))
            addVariable({value.begin + 1, afterWord(value.begin + 1)}, true);
        Link* link = name == "link to"                             ? &addLink(LinkKind::Choice, whole, value)
                     : name.starts_with("embed passage")           ? &addLink(LinkKind::Embed, whole, value)
                     : name == "reveal link" && !passage.isEmpty() ? &addLink(LinkKind::Embed, whole, passage)
                     : name == "back link"                         ? &addLink(LinkKind::Back, whole, whole)
                                                                   : nullptr;
        if (link)
            link->remains = link->label = label ? label->name : name == "link to" ? link->name : std::string();
        return whole.end;
    }

    Mode m_mode = Mode::Prose;
    int m_otherwise = -1;
};

} // namespace

Markup scanChapbook(std::string_view text)
{
    return ChapbookScanner(text).scan();
}

} // namespace skein::markup
