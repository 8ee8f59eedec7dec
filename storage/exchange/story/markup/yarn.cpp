#include "storage/exchange/story/markup/scanner.h"
#include <utility>

namespace skein::markup {

namespace {

class YarnScanner : Scanner {
public:
    explicit YarnScanner(std::string_view passage) : Scanner(passage, Dialect::Yarn) {}

    Markup scan()
    {
        for (size_t begin = 0; begin < text.size(); begin = lineEnd(begin) + 1) {
            const TextSpan line = trimmed({begin, lineEnd(begin)});
            if (has(line.begin, "//"))
                hide(line.begin, line.end, true);
            else if (!line.isEmpty())
                readLine(line, line.begin - begin);
        }
        closeOptions(0, false);
        found.mayRunOut = !m_jumps;
        return finish();
    }

private:
    /// An option with the lines indented under it, or an <<if>> with those up to its <<endif>>.
    struct Block {
        bool isOption;
        size_t indent;
        Context outer;
        bool hadJumped;         // before the block
        bool allJump = true;    // of the earlier options or branches
        bool isCertain = false; // one of them is always taken
        int otherwise = -1;
    };

    void closeBlock()
    {
        const Block& block = m_blocks.back();
        m_jumps = block.hadJumped || (block.allJump && m_jumps && block.isCertain);
        context = block.outer;
        m_blocks.pop_back();
    }

    void nextBranch()
    {
        m_blocks.back().allJump &= m_jumps;
        m_jumps = false;
        context = m_blocks.back().outer;
    }

    /// True if the line is one more option of the innermost group.
    bool closeOptions(size_t indent, bool isOption)
    {
        while (!m_blocks.empty() && m_blocks.back().isOption && indent <= m_blocks.back().indent) {
            if (isOption && indent == m_blocks.back().indent)
                return true;
            closeBlock();
        }
        return false;
    }

    void readLine(TextSpan line, size_t indent)
    {
        const bool isOption = has(line.begin, "->") || has(line.begin, "=>");
        if (closeOptions(indent, isOption))
            nextBranch();
        else if (isOption)
            m_blocks.push_back({true, indent, context, std::exchange(m_jumps, false), true, true});
        size_t position = line.begin;
        if (isOption) {
            position += 2;
            hide(line.begin, position);
        }
        static constexpr Stops stops("<{[#/\\\n");
        size_t wordsEnd = line.end;
        while ((position = stops.next(text, position)) < line.end) {
            size_t after = position + 1 + (text[position] == '\\');
            if (has(position, "//") || (text[position] == '#' && !isBlank(at(position + 1)))) {
                hide(position, line.end, text[position] == '/');
                wordsEnd = std::min(wordsEnd, position);
                break;
            }
            if (text[position] == '[') {
                const size_t end = readBrackets(position, line.end, true);
                m_jumps |= end != nowhere;
                after = end == nowhere ? after : end;
            } else if (text[position] == '{' && find("}", position) < line.end) {
                after = find("}", position) + 1;
                readExpression({position + 1, after - 1}, false);
            } else if (const size_t close = has(position, "<<") ? findCloser(position + 2, ">>", "\n") : nowhere;
                       close < line.end) {
                after = close + 2;
                hide(position, after);
                wordsEnd = std::min(wordsEnd, position);
                readCommand({position, after}, position == line.begin, isOption);
            }
            position = after;
        }
        if (has(line.begin, "->"))
            context.label = {{}, trimmed({line.begin + 2, wordsEnd})};
    }

    void readCommand(TextSpan whole, bool startsLine, bool endsOption)
    {
        const size_t begin = afterBlanks(whole.begin + 2);
        const std::string_view name = (*this)[{begin, afterWord(begin)}];
        const TextSpan rest = trimmed({begin + name.size(), whole.end - 2});
        readExpression(rest, name == "set" || name == "declare");
        const bool isInIf = !m_blocks.empty() && !m_blocks.back().isOption;
        if ((name == "jump" || name == "detour") && !rest.isEmpty()) {
            const LinkKind kind = name == "jump" ? LinkKind::Jump : LinkKind::Detour;
            if (text[rest.begin] == '{' && text[rest.end - 1] == '}')
                addLink(kind, whole, TextSpan(rest.begin + 1, rest.end - 1));
            else
                addLink(kind, whole, Mention{std::string((*this)[rest]), rest});
            m_jumps |= kind == LinkKind::Jump;
        } else if (name == "stop" || name == "return") {
            found.stops = true;
        } else if (name == "if" || name == "once") {
            const TextSpan condition = name == "if" ? rest : TextSpan(begin, rest.end);
            if (startsLine)
                m_blocks.push_back({false, 0, context, std::exchange(m_jumps, false), true, false,
                                    addGuard(context.guard, condition, true)});
            if (startsLine || endsOption)
                context.guard = addGuard(context.guard, condition);
        } else if (isInIf && (name == "elseif" || name == "else")) {
            nextBranch();
            Block& block = m_blocks.back();
            block.isCertain = name == "else";
            context.guard = block.isCertain ? block.otherwise : addGuard(block.otherwise, rest);
            block.otherwise = block.isCertain ? block.otherwise : addGuard(block.otherwise, rest, true);
        } else if (isInIf && (name == "endif" || name == "endonce")) {
            closeBlock();
        }
    }

    void readExpression(TextSpan code, bool setsFirst)
    {
        for (size_t position = code.begin; position < code.end;) {
            if (opensString(position)) {
                position = afterString(position, code.end);
            } else if (text[position] == '$') {
                position = readVariable(position, std::exchange(setsFirst, false));
            } else if (isLetter(text[position])) {
                readQuestion({position, afterWord(position)});
                position = afterWord(position);
            } else {
                ++position;
            }
        }
    }

    std::vector<Block> m_blocks;
    bool m_jumps = false; // every way through the innermost block so far does
};

} // namespace

Markup scanYarn(std::string_view text)
{
    return YarnScanner(text).scan();
}

} // namespace skein::markup
