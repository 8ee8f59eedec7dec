#include "storage/exchange/story/yarn.h"

#include "storage/exchange/provenance.h"
#include "storage/exchange/story/source_text.h"
#include "storage/json/json_writer.h"
#include "storage/wording.h"

namespace skein {

namespace {

/// Each header's values, in order of first appearance.
using YarnHeaders = std::vector<std::pair<std::string, std::vector<std::string>>>;

bool isYarnMark(std::string_view line, std::string_view mark)
{
    line = source::trimmed(line);
    if (!line.starts_with(mark))
        return false;
    line = source::trimmed(line.substr(mark.size()));
    return line.empty() || line.starts_with("//");
}

/// Blank lines, comments, and the tags of a whole file.
bool isYarnAside(std::string_view line)
{
    line = source::trimmed(line);
    return line.empty() || line.starts_with("//") || line.starts_with('#');
}

/// Empty unless the line is a header.
std::string_view yarnKeyOf(std::string_view line)
{
    const size_t colon = line.find(':');
    return colon == std::string_view::npos || isYarnAside(line) ? std::string_view()
                                                                : source::trimmed(line.substr(0, colon));
}

std::vector<std::string>& valuesUnder(YarnHeaders& headers, std::string_view key)
{
    const auto found =
        std::find_if(headers.begin(), headers.end(), [&](const auto& entry) { return entry.first == key; });
    return found != headers.end() ? found->second : headers.emplace_back(key, std::vector<std::string>()).second;
}

Content contentOfYarnHeader(std::string_view header)
{
    YarnHeaders headers;
    while (!header.empty()) {
        const std::string_view line = source::takeLine(header);
        if (const std::string_view key = yarnKeyOf(line); !key.empty() && !isYarnMark(line, "---"))
            valuesUnder(headers, key).emplace_back(source::trimmed(line.substr(line.find(':') + 1)));
    }
    Content content;
    for (const auto& [key, values] : headers) {
        const Name foreign(std::string(foreignFieldPrefix(StorySyntax::Yarn)) + key);
        if (key == "title" && values.size() == 1) {
            content.set(keys::name(),
                        Value::text(source::trimmed(std::string_view(values[0]).substr(0, values[0].find("//")))));
        } else if (key == "tags") {
            std::vector<std::string_view> tags;
            for (const std::string& value : values) {
                const auto words = source::wordsOf(value);
                tags.insert(tags.end(), words.begin(), words.end());
            }
            setTexts(content, keys::tags(), tags);
        } else if (key == "when" || values.size() > 1) {
            setTexts(content, key == "when" ? keys::when() : foreign, {values.begin(), values.end()});
        } else {
            content.set(key == "position" ? keys::position() : foreign, Value::text(values[0]));
        }
    }
    return content;
}

YarnHeaders yarnHeadersOf(const Content& content)
{
    YarnHeaders headers;
    valuesUnder(headers, "title").push_back(source::asOneLine(textIn(content, keys::name())));
    const std::string_view prefix = foreignFieldPrefix(StorySyntax::Yarn);
    for (const auto& [key, value] : content.properties) {
        if (key == keys::name() || key == keys::text() || !isFiledKey(key, StorySyntax::Yarn))
            continue;
        auto& values = valuesUnder(headers, key.text().substr(key.text().starts_with(prefix) ? prefix.size() : 0));
        for (const ValueView item : hasItems(value.view().kind()) ? value.view().items() : std::vector{value.view()}) {
            const std::string text = isSpelledAsText(item.kind()) ? std::string(item.text()) : json::toText(item);
            if (key == keys::tags() && !values.empty())
                values.back() += ' ' + source::asOneWord(text);
            else
                values.push_back(key == keys::tags() ? source::asOneWord(text) : source::asOneLine(text));
        }
    }
    return headers;
}

void appendYarnLines(std::string& out, std::string_view key, const std::vector<std::string>& values)
{
    for (const std::string& value : values)
        out.append(key).append(value.empty() ? ":" : ": ").append(value) += '\n';
}

std::string yarnHeaderOf(const Content& content, std::string_view spelled)
{
    YarnHeaders wanted = yarnHeadersOf(content);
    YarnHeaders had = spelled.empty() ? YarnHeaders() : yarnHeadersOf(contentOfYarnHeader(spelled));
    std::set<std::string_view> seen;
    std::string header;
    std::string_view divider = "---";
    while (!spelled.empty()) {
        const std::string_view line = source::takeLine(spelled);
        if (isYarnMark(line, "---")) {
            divider = line;
            break;
        }
        const std::string_view key = yarnKeyOf(line);
        const bool isFirst = seen.insert(key).second;
        if (key.empty() || valuesUnder(wanted, key) == valuesUnder(had, key))
            header.append(line) += '\n';
        else if (isFirst)
            appendYarnLines(header, key, valuesUnder(wanted, key));
    }
    for (const auto& [key, values] : wanted) {
        if (!seen.contains(key))
            appendYarnLines(header, key, values);
    }
    return header.append(divider) + '\n';
}

class YarnReader {
public:
    YarnReader(std::string_view text, StorySource& story) : m_rest(text), m_story(story) {}

    Status read()
    {
        m_story.files.back().opening = takeWhile(isYarnAside);
        while (!m_rest.empty()) {
            const char* start = m_rest.data();
            if (const std::string_view aside = takeWhile(isYarnAside); m_rest.empty())
                m_story.files.back().closing = aside;
            else
                SKEIN_TRY(readNode(start));
        }
        return {};
    }

private:
    template <class Test>
    std::string_view takeWhile(const Test& test)
    {
        const char* start = m_rest.data();
        for (std::string_view ahead = m_rest; !ahead.empty() && test(source::takeLine(ahead)); m_rest = ahead)
            ++m_line;
        return {start, m_rest.data()};
    }

    std::string_view nextLine()
    {
        ++m_line;
        return source::takeLine(m_rest);
    }

    static Error fault(qint64 line, const QString& message) { return {ErrorCode::BadInput, message, {}, line}; }

    Status readNode(const char* start)
    {
        const qint64 firstLine = m_line;
        takeWhile([](std::string_view line) {
            return !isYarnMark(line, "---") && (isYarnAside(line) || !yarnKeyOf(line).empty());
        });
        if (const std::string_view line = nextLine(); !isYarnMark(line, "---")) {
            return line.empty()
                       ? fault(firstLine,
                               QObject::tr("The node has no “---” after its headers. The file may be cut short."))
                       : fault(m_line - 1,
                               QObject::tr(
                                   "%1 is neither a header, such as “title: Start”, nor the “---” that ends them.")
                                   .arg(inQuotes(source::trimmed(line))));
        }
        const std::string_view header(start, m_rest.data());
        if (const Status counted = checkFieldCount(size_t(m_line - firstLine)); !counted)
            return fault(firstLine, counted.error().message);
        Content content = contentOfYarnHeader(header);
        const std::string name(textIn(content, keys::name()));
        if (name.empty())
            return fault(firstLine, QObject::tr("A node needs one “title:” line with a name."));

        const char* bodyStart = m_rest.data();
        bool hasTitleLine = false;
        takeWhile([&](std::string_view line) {
            hasTitleLine |= line.starts_with("title:");
            return !isYarnMark(line, "===") && !(hasTitleLine && isYarnMark(line, "---"));
        });
        const std::string_view last = nextLine();
        if (!isYarnMark(last, "==="))
            return fault(firstLine, QObject::tr("The node %1 has no “===” at its end.").arg(inQuotes(name)));
        const std::string_view body(bodyStart, last.data() + last.size());
        takeWhile([](std::string_view line) { return source::trimmed(line).empty(); });

        const std::string text = textOfYarnBody(body);
        if (yarnHeaderOf(content, {}) != header)
            content.set(keys::spelledHeader(), Value::text(header));
        if (yarnBodyOf(text) != body)
            content.set(keys::spelledBody(), Value::text(body));
        content.properties.emplace(content.properties.begin() + 1, keys::text(), Value::text(text));
        m_story.pieces.push_back({.file = Index(m_story.files.size() - 1),
                                  .content = std::move(content),
                                  .gap = std::string(body.data() + body.size(), m_rest.data())});
        return {};
    }

    std::string_view m_rest;
    StorySource& m_story;
    qint64 m_line = 1;
};

} // namespace

Status readYarn(std::string_view text, StorySource& story)
{
    return YarnReader(text, story).read();
}

std::string yarnBodyOf(std::string_view text)
{
    return std::string(text).append(text.empty() ? "===" : "\n===");
}

std::string textOfYarnBody(std::string_view body)
{
    std::string text = source::replaced(body, "\r\n", "\n");
    const size_t last = text.rfind('\n');
    text.resize(last == std::string::npos ? 0 : last);
    return text;
}

Status appendYarn(std::string& out, const SourcePiece& piece)
{
    const std::string_view text = textIn(piece.content, keys::text());
    for (std::string_view rest = text; !rest.empty();) {
        if (isYarnMark(source::takeLine(rest), "==="))
            return Error{ErrorCode::BadInput,
                         QObject::tr("%1 has a line “===”, which in Yarn would end it early. Change that line first.")
                             .arg(inQuotes(textIn(piece.content, keys::name())))};
    }
    const std::string_view body = textIn(piece.content, keys::spelledBody());
    const bool keepsBody = isYarnMark(body.substr(body.rfind('\n') + 1), "===") && textOfYarnBody(body) == text;
    const std::string_view header = textIn(piece.content, keys::spelledHeader());
    out += yarnHeaderOf(piece.content, header.starts_with("::") ? std::string_view() : header);
    out.append(keepsBody ? std::string(body) : yarnBodyOf(text)).append(piece.gap);
    return {};
}

} // namespace skein
