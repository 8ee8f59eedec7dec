#include "storage/exchange/story/twine_html.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/story/source_text.h"
#include "storage/wording.h"

#include <charconv>

namespace skein {

namespace {

std::optional<char32_t> characterCalled(std::string_view name)
{
    static constexpr std::array<std::pair<std::string_view, char32_t>, 6> named = {
        {{"lt", U'<'}, {"gt", U'>'}, {"quot", U'"'}, {"amp", U'&'}, {"apos", U'\''}, {"nbsp", 0xa0}}};
    for (const auto& [known, character] : named) {
        if (known == name)
            return character;
    }
    if (!name.starts_with('#'))
        return std::nullopt;
    const bool isHex = name.starts_with("#x") || name.starts_with("#X");
    uint32_t code = 0;
    const char* end = name.data() + name.size();
    const bool isNumber = std::from_chars(name.data() + 1 + isHex, end, code, isHex ? 16 : 10).ptr == end;
    return isNumber && code > 0 && code <= QChar::LastValidCodePoint && !QChar::isSurrogate(code)
               ? std::optional(char32_t(code))
               : std::nullopt;
}

/// Reads just enough HTML to find Twine's elements, and never looks for them inside a script or a comment.
class TwineReader {
public:
    explicit TwineReader(std::string_view html) : m_html(html) {}

    Result<std::vector<StorySource>> read()
    {
        while (nextTag()) {
            if (const Status counted = checkFieldCount(m_attributes.size()); !counted)
                return fault(counted.error().message);
            if (m_tag == "tw-storydata") {
                SKEIN_TRY(checkClosed());
                startStory();
            } else if (m_tag == "script" || m_tag == "style") {
                addCode();
            } else if (m_isInStory && m_tag == "tw-passagedata") {
                SKEIN_TRY(addPassage());
            } else if (m_isInStory && m_tag == "tw-tag") {
                m_tagColours.insert(m_tagColours.end(), {Value::text(take("name")), Value::text(take("color"))});
            } else if (m_isInStory && m_tag == "/tw-storydata") {
                endStory();
            } else {
                m_isTwineOne |= m_tag == "div" && !take("tiddler").empty();
            }
        }
        SKEIN_TRY(checkClosed());
        if (!m_stories.empty())
            return std::move(m_stories);
        return Error{ErrorCode::BadInput,
                     m_isTwineOne
                         ? QObject::tr("This story is from Twine 1. Save it as Twee first, with Twine 1 or Tweego.")
                         : QObject::tr("This web page holds no Twine 2 story. In Twine, use Build > Publish to File.")};
    }

private:
    Error fault(const QString& message) const
    {
        return {ErrorCode::BadInput, message, {}, 1 + std::count(m_html.begin(), m_html.begin() + m_tagStart, '\n')};
    }

    Status checkClosed() const
    {
        return m_isInStory ? fault(QObject::tr("The story stops without its closing tag. The file may be cut short."))
                           : Status();
    }

    void skipBlanks() { m_at = std::min(m_html.find_first_not_of(source::blanks, m_at), m_html.size()); }

    std::string_view takeUntil(std::string_view stops)
    {
        const size_t start = std::exchange(m_at, std::min(m_html.find_first_of(stops, m_at), m_html.size()));
        return m_html.substr(start, m_at - start);
    }

    bool skip(char expected)
    {
        const bool isThere = m_at < m_html.size() && m_html[m_at] == expected;
        m_at += isThere;
        return isThere;
    }

    bool nextTag()
    {
        for (m_at = m_html.find('<', m_at); m_at != std::string_view::npos && m_html.substr(m_at).starts_with("<!--");)
            m_at = m_html.find('<', m_html.find("-->", m_at));
        if (m_at == std::string_view::npos)
            return false;
        m_tagStart = m_at++;
        m_tag = asciiLower(takeUntil(" \t\n><"));
        m_attributes.clear();
        // A lone "<" in prose starts no tag.
        if (m_tag.empty() || !(m_tag[0] == '/' || (m_tag[0] >= 'a' && m_tag[0] <= 'z')))
            return true;
        for (skipBlanks(); m_at < m_html.size() && !skip('>'); skipBlanks()) {
            const std::string_view name = takeUntil(" \t\n=>");
            std::string_view value;
            skipBlanks();
            if (skip('=')) {
                skipBlanks();
                const std::string_view quote = skip('"') ? "\"" : skip('\'') ? "'" : "";
                value = takeUntil(quote.empty() ? " \t\n>" : quote);
                if (!quote.empty())
                    skip(quote[0]);
            }
            m_attributes.emplace_back(name, value);
        }
        return true;
    }

    /// Nothing if the element is never closed.
    std::optional<std::string_view> takeContent()
    {
        const size_t start = m_at;
        for (m_at = m_html.find("</", m_at); m_at != std::string_view::npos; m_at = m_html.find("</", m_at + 2)) {
            if (asciiLower(m_html.substr(m_at + 2, m_tag.size())) == m_tag)
                return m_html.substr(start, m_at - start);
        }
        return std::nullopt;
    }

    std::string decoded(std::string_view text)
    {
        constexpr size_t longestName = 10;
        std::string out;
        out.reserve(text.size());
        for (size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
            out += text.substr(0, at);
            text.remove_prefix(at + 1);
            const size_t length = text.substr(0, longestName).find(';');
            const auto character =
                length == std::string_view::npos ? std::nullopt : characterCalled(text.substr(0, length));
            if (!character) {
                out += '&';
                if (length != std::string_view::npos && text.find(' ') > length && m_unknownEntity.empty())
                    m_unknownEntity = '&' + std::string(text.substr(0, length + 1));
                continue;
            }
            if (*character < 0x80)
                out += char(*character);
            else
                out += QString::fromUcs4(&*character, 1).toStdString();
            text.remove_prefix(length + 1);
        }
        out += text;
        return out;
    }

    /// Removes the attribute, so that the unknown ones remain.
    std::string take(std::string_view name)
    {
        const auto found = std::find_if(m_attributes.begin(), m_attributes.end(),
                                        [&](const auto& entry) { return asciiLower(entry.first) == name; });
        if (found == m_attributes.end())
            return {};
        const std::string_view value = found->second;
        m_attributes.erase(found);
        return decoded(value);
    }

    void keepOtherAttributes(Content& content)
    {
        for (const auto& [name, value] : m_attributes) {
            if (!value.empty())
                content.set(twineKey(name), Value::text(decoded(value)));
        }
    }

    void startStory()
    {
        m_isInStory = true;
        StorySource& story =
            m_stories.emplace_back(StorySource{.isWhole = true, .isSpelled = false, .files = {SourceFile()}});
        story.pieces = {{.role = SourcePiece::Role::Title}, {.role = SourcePiece::Role::Data}};
        story.facts.title = take("name");
        story.facts.format = take("format");
        m_startNumber = take("startnode");
        if (const std::string ifid = take("ifid"); !ifid.empty())
            story.facts.others.set(keys::ifid(), Value::text(ifid));
        // These tell of the file, not of the story.
        for (const std::string_view name : {"creator", "creator-version", "hidden"})
            take(name);
        const double zoom = toQString(take("zoom")).toDouble();
        keepOtherAttributes(story.facts.others);
        if (zoom > 0 && zoom < 1000)
            story.facts.others.set(twineKey("zoom"),
                                   zoom == int(zoom) ? Value::integer(int(zoom)) : Value::number(zoom));
    }

    void endStory()
    {
        m_isInStory = false;
        StorySource& story = m_stories.back();
        if (!m_tagColours.empty())
            story.facts.others.set(twineKey("tag-colors"),
                                   Value::ofItems(ValueKind::Map, std::exchange(m_tagColours, {})));
        std::stable_partition(story.pieces.begin(), story.pieces.end(),
                              [](const SourcePiece& piece) { return piece.role != SourcePiece::Role::Code; });
        if (!m_unknownEntity.empty())
            story.warnings << QObject::tr("Twine writes no codes such as %1, so they are kept as they stand.")
                                  .arg(inQuotes(std::exchange(m_unknownEntity, {})));
    }

    void add(Content content)
    {
        const auto role = codeTagOf(content).empty() ? SourcePiece::Role::Passage : SourcePiece::Role::Code;
        m_stories.back().pieces.push_back({.role = role, .content = std::move(content), .gap = "\n\n\n"});
    }

    void addCode()
    {
        const std::string_view code = takeContent().value_or("");
        if (!m_isInStory || source::trimmed(code).empty())
            return;
        const std::string_view tag = m_tag == "script" ? "script" : "stylesheet";
        Content content;
        content.set(keys::name(), Value::text(twineCodeName(tag))).set(keys::text(), Value::text(code));
        setTexts(content, keys::tags(), {tag});
        add(std::move(content));
    }

    Status addPassage()
    {
        const std::string name = take("name");
        const auto text = takeContent();
        if (!text || text->contains("<tw-passagedata"))
            return fault(
                QObject::tr("The passage %1 has no closing tag. The file may be cut short.").arg(inQuotes(name)));
        if (name.empty())
            return fault(QObject::tr("A passage has no name."));
        if (take("pid") == m_startNumber && !m_startNumber.empty())
            m_stories.back().start = name;
        Content content;
        content.set(keys::name(), Value::text(name)).set(keys::text(), Value::text(decoded(*text)));
        setTexts(content, keys::tags(), source::wordsOf(take("tags")));
        if (const std::string position = take("position"); !position.empty())
            content.set(keys::position(), Value::text(position));
        if (const std::string size = take("size"); !size.empty() && size != usualCardSize)
            content.set(twineKey("size"), Value::text(size));
        keepOtherAttributes(content);
        add(std::move(content));
        return {};
    }

    std::string_view m_html;
    size_t m_at = 0;
    size_t m_tagStart = 0;
    std::string m_tag;
    std::vector<std::pair<std::string_view, std::string_view>> m_attributes;
    std::vector<StorySource> m_stories;
    bool m_isInStory = false;
    bool m_isTwineOne = false;
    std::string m_startNumber;
    std::vector<Value> m_tagColours;
    std::string m_unknownEntity;
};

} // namespace

Result<std::vector<StorySource>> readTwineHtml(std::string_view html)
{
    return TwineReader(html).read();
}

} // namespace skein
