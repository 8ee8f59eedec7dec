#include "storage/exchange/story/twee.h"

#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/provenance.h"
#include "storage/exchange/story/source_text.h"

#include "storage/json/json_writer.h"
#include "storage/wording.h"

namespace skein {

namespace {

using TweeRole = SourcePiece::Role;

constexpr std::string_view tweeTitleName = "StoryTitle";
constexpr std::string_view tweeDataName = "StoryData";

/// Takes what comes before the first of `stops` that no backslash escapes, without the blanks around it.
std::string takeEscaped(std::string_view& text, std::string_view stops)
{
    std::string taken;
    size_t solid = 0;
    size_t at = 0;
    for (; at < text.size() && !stops.contains(text[at]); ++at) {
        const bool isEscape = text[at] == '\\' && at + 1 < text.size();
        at += isEscape;
        const bool isBlank = !isEscape && source::blanks.contains(text[at]);
        if (!isBlank || !taken.empty())
            taken += text[at];
        solid = isBlank ? solid : taken.size();
    }
    text.remove_prefix(at);
    taken.resize(solid);
    return taken;
}

void appendEscaped(std::string& out, std::string_view text)
{
    const size_t first = text.find_first_not_of(source::blanks);
    const size_t last = text.find_last_not_of(source::blanks);
    for (size_t at = 0; at < text.size(); ++at) {
        if (at < first || at > last || std::string_view("\\[]{}").contains(text[at]))
            out += '\\';
        out += text[at];
    }
}

struct TweeHeader {
    Content content;
    QString problem;
};

TweeHeader parseTweeHeader(std::string_view line)
{
    TweeHeader header;
    line.remove_prefix(std::min<size_t>(line.size(), 2));
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    header.content.set(keys::name(), Value::text(takeEscaped(line, "[{")));
    if (line.starts_with('[')) {
        std::vector<std::string> tags;
        for (line.remove_prefix(1); !line.empty() && line[0] != ']' && line[0] != '{';) {
            if (std::string tag = takeEscaped(line, " \t]{"); !tag.empty())
                tags.push_back(std::move(tag));
            line = source::trimmed(line);
        }
        setTexts(header.content, keys::tags(), {tags.begin(), tags.end()});
        if (line.starts_with(']'))
            line.remove_prefix(1);
        else
            header.problem = QObject::tr("Its list of tags has no closing bracket.");
    }
    line = source::trimmed(line);
    if (line.empty())
        return header;
    thread_local JsonObjectReader reader;
    const auto fields = reader.read(line);
    if (!fields) {
        header.problem =
            QObject::tr("%1 in its header is not a whole JSON object, so it is not used.").arg(inQuotes(line));
        return header;
    }
    for (const auto& [key, value] : *fields) {
        const bool isText = value.kind() == ValueKind::Text;
        if (key.text() != "size" || !isText || value.text() != usualCardSize)
            header.content.set(key == keys::position() && isText ? key : twineKey(key.text()), value);
    }
    return header;
}

std::string plainTweeHeader(const Content& content)
{
    std::string line = ":: ";
    appendEscaped(line, source::asOneLine(textIn(content, keys::name())));
    std::string tags;
    for (const std::string_view tag : textsIn(content, keys::tags()))
        appendEscaped(tags += tags.empty() ? "" : " ", source::asOneWord(tag));
    if (!tags.empty())
        line += " [" + tags + ']';
    std::string fields = "{";
    const auto position = findIn(content, keys::position());
    if (position)
        appendMember(fields, "position", *position);
    if (position && !findIn(content, twineKey("size")))
        appendMember(fields, "size", usualCardSize);
    const std::string_view prefix = foreignFieldPrefix(StorySyntax::Twee);
    for (const auto& [key, value] : content.properties) {
        if (key.text().starts_with(prefix) && !(position && key.text().substr(prefix.size()) == "position"))
            appendMember(fields, key.text().substr(prefix.size()), value.view());
    }
    return fields.size() == 1 ? line : line + ' ' + fields + '}';
}

/// Whether the line is backslashes, or none, and then the two colons that start a header.
bool looksLikeTweeHeader(std::string_view line)
{
    return line.substr(std::min(line.find_first_not_of('\\'), line.size())).starts_with("::");
}

/// One passage cut into its parts, which together are all of it.
struct TweeChunk {
    explicit TweeChunk(std::string_view chunk) : header(chunk.substr(0, chunk.find('\n')))
    {
        size_t end = header.size();
        if (const size_t last = chunk.find_last_not_of(source::blanks); last != std::string_view::npos && last > end) {
            end = std::min(chunk.find_first_of("\r\n", last), chunk.size());
            body = chunk.substr(header.size() + 1, end - header.size() - 1);
        }
        gap = chunk.substr(end);
    }

    std::string_view header;
    std::string_view body;
    std::string_view gap;
};

Status readStoryData(std::string_view body, StorySource& story)
{
    JsonObjectReader reader;
    SKEIN_LET(fields, reader.read(source::trimmed(body)));
    for (const auto& [key, value] : fields) {
        const bool isText = value.kind() == ValueKind::Text;
        if (isText && key.text() == "format")
            story.facts.format = value.text();
        else if (isText && key.text() == "start")
            story.start = value.text();
        else
            story.facts.others.set(key == keys::ifid() ? key : twineKey(key.text()), value);
    }
    return {};
}

std::string plainStoryData(const StorySource& story)
{
    std::string data = "{";
    const auto add = [&](std::string_view key, ValueView value) {
        json::appendString(data += data.size() == 1 ? "\n  " : ",\n  ", key);
        json::appendValue(data += ": ", value);
    };
    if (const auto ifid = findIn(story.facts.others, keys::ifid()))
        add("ifid", *ifid);
    if (!story.facts.format.empty() && story.facts.format != yarnFormat)
        add("format", Value::text(story.facts.format));
    if (!story.start.empty())
        add("start", Value::text(story.start));
    const std::string_view prefix = foreignFieldPrefix(StorySyntax::Twee);
    for (const auto& [key, value] : story.facts.others.properties) {
        if (key.text().starts_with(prefix))
            add(key.text().substr(prefix.size()), value);
    }
    return data + "\n}";
}

bool stillTellsOf(std::string_view data, const StorySource& story)
{
    StorySource told;
    if (!readStoryData(data, told))
        told = {};
    Content others = story.facts.others;
    std::erase_if(others.properties, [](const auto& entry) {
        return entry.first != keys::ifid() && !isFiledKey(entry.first, StorySyntax::Twee);
    });
    // A start that names no passage says nothing against one that has none.
    const bool isSameStart =
        told.start == story.start || story.start.empty() || (told.start.empty() && story.start == "Start");
    return isSameStart && told.facts.format == story.facts.format &&
           ContentView(told.facts.others.packed()).isSameAs(ContentView(others.packed()));
}

bool isSameHeader(Content first, Content second)
{
    for (Content* content : {&first, &second}) {
        content->labels.clear();
        std::erase_if(content->properties, [](const auto& entry) {
            return entry.first == keys::text() || !isFiledKey(entry.first, StorySyntax::Twee);
        });
    }
    return ContentView(first.packed()).isSameAs(ContentView(second.packed()));
}

Status readTweePassage(std::string_view whole, qint64 line, StorySource& story)
{
    const TweeChunk chunk(whole);
    const std::string_view fielded = chunk.header.contains(tweeDataName) ? whole : chunk.header;
    if (const Status counted = checkFieldCount(size_t(std::count(fielded.begin(), fielded.end(), ':'))); !counted)
        return Error{counted.error().code, counted.error().message, {}, line};
    auto [content, problem] = parseTweeHeader(chunk.header);
    const std::string name(textIn(content, keys::name()));
    if (name.empty())
        return Error{ErrorCode::BadInput,
                     QObject::tr("A passage needs a name after “::”. If the line is prose, put a backslash before it."),
                     {},
                     line};
    const auto isFirst = [&](TweeRole role) {
        return std::none_of(story.pieces.begin(), story.pieces.end(),
                            [&](const SourcePiece& piece) { return piece.role == role; });
    };
    SourcePiece piece{.file = Index(story.files.size() - 1), .gap = std::string(chunk.gap)};
    const std::string text = textOfTweeBody(chunk.body);
    if (name == tweeTitleName && isFirst(TweeRole::Title)) {
        piece.role = TweeRole::Title;
        story.facts.title = source::trimmed(text);
    } else if (name == tweeDataName && isFirst(TweeRole::Data)) {
        piece.role = TweeRole::Data;
        if (!readStoryData(text, story))
            problem = QObject::tr("It is not a whole JSON object, so the story’s IFID, format and start are unknown.");
    } else {
        piece.role = codeTagOf(content).empty() ? TweeRole::Passage : TweeRole::Code;
        if (plainTweeHeader(content) != chunk.header)
            content.set(keys::spelledHeader(), Value::text(chunk.header));
        if (tweeBodyOf(text) != chunk.body)
            content.set(keys::spelledBody(), Value::text(chunk.body));
        content.properties.emplace(content.properties.begin() + 1, keys::text(), Value::text(text));
        piece.content = std::move(content);
    }
    if (!piece.hasContent())
        piece.gap = whole;
    if (!problem.isEmpty())
        story.warnings << Error{ErrorCode::BadInput, inQuotes(name) + ": " + problem,
                                toQString(story.files.back().name), line}
                              .text();
    story.pieces.push_back(std::move(piece));
    return {};
}

void appendTweeFacts(std::string& out, const SourcePiece& piece, const StorySource& story)
{
    const bool isTitle = piece.role == TweeRole::Title;
    const TweeChunk old(piece.gap);
    const std::string text = textOfTweeBody(old.body);
    if (piece.gap.empty())
        out.append(":: ").append(isTitle ? tweeTitleName : tweeDataName);
    if (!piece.gap.empty() && (isTitle ? source::trimmed(text) == story.facts.title : stillTellsOf(text, story)))
        out += piece.gap;
    else
        out.append(old.header)
            .append("\n")
            .append(isTitle ? tweeBodyOf(story.facts.title) : plainStoryData(story))
            .append(piece.gap.empty() ? "\n\n\n" : old.gap);
}

} // namespace

std::string tweeBodyOf(std::string_view text)
{
    if (!text.contains("::"))
        return std::string(text);
    std::string body;
    for (std::string_view rest = text; !rest.empty();) {
        const char* start = rest.data();
        body += looksLikeTweeHeader(source::takeLine(rest)) ? "\\" : "";
        body.append(start, rest.data());
    }
    return body;
}

std::string textOfTweeBody(std::string_view body)
{
    std::string unified = source::replaced(body, "\r\n", "\n");
    if (!unified.contains("\\:"))
        return unified;
    std::string text;
    for (std::string_view rest = unified; !rest.empty();) {
        const char* start = rest.data();
        const std::string_view line = source::takeLine(rest);
        // Some releases of Twine escape both colons.
        const bool escapesBoth = line.starts_with("\\:\\:");
        text += escapesBoth ? "::" : "";
        text.append(start + (escapesBoth ? 4 : line.starts_with('\\') && looksLikeTweeHeader(line)), rest.data());
    }
    return text;
}

Status readTwee(std::string_view text, StorySource& story)
{
    const auto takeToNextHeader = [&] {
        const size_t next = text.find("\n::");
        const std::string_view taken = text.substr(0, next == std::string_view::npos ? next : next + 1);
        text.remove_prefix(taken.size());
        return taken;
    };
    const std::string_view opening = text.starts_with("::") ? std::string_view() : takeToNextHeader();
    story.files.back().opening = opening;
    if (!source::trimmed(opening).empty())
        story.warnings << QObject::tr(
                              "%1: The text before the first “::” belongs to no passage. It is kept for exports.")
                              .arg(toQString(story.files.back().name));
    for (qint64 line = 1 + std::count(opening.begin(), opening.end(), '\n'); !text.empty();) {
        const std::string_view chunk = takeToNextHeader();
        SKEIN_TRY(readTweePassage(chunk, line, story));
        line += std::count(chunk.begin(), chunk.end(), '\n');
    }
    return {};
}

void appendTwee(std::string& out, const SourcePiece& piece, const StorySource& story)
{
    if (!piece.hasContent()) {
        appendTweeFacts(out, piece, story);
        return;
    }
    const std::string_view header = textIn(piece.content, keys::spelledHeader());
    const bool keepsHeader = header.starts_with("::") && !header.contains('\n') &&
                             isSameHeader(parseTweeHeader(header).content, piece.content);
    out += keepsHeader ? std::string(header) : plainTweeHeader(piece.content);
    const std::string_view text = textIn(piece.content, keys::text());
    const std::string_view body = textIn(piece.content, keys::spelledBody());
    if (!text.empty())
        out.append("\n").append(textOfTweeBody(body) == text ? std::string(body) : tweeBodyOf(text));
    out += piece.gap;
}

} // namespace skein
