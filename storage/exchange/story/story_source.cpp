#include "storage/exchange/story/story_source.h"
#include "storage/limits.h"
#include "storage/wording.h"

namespace skein {

StorySyntax syntaxOf(const StoryFacts& facts)
{
    return facts.format == yarnFormat ? StorySyntax::Yarn : StorySyntax::Twee;
}

QString ifidOf(const StoryFacts& facts)
{
    return toQString(textIn(facts.others, keys::ifid())).toUpper();
}

QString countedPassages(size_t number)
{
    return counted(number, QObject::tr("%1 passage"), QObject::tr("%1 passages"));
}

size_t StorySource::passageCount() const
{
    return size_t(std::count_if(pieces.begin(), pieces.end(),
                                [](const SourcePiece& piece) { return piece.role == SourcePiece::Role::Passage; }));
}

Name keys::ifid()
{
    static const Name key("ifid");
    return key;
}

Name keys::sourceFile()
{
    static const Name key("file");
    return key;
}

Name keys::when()
{
    static const Name key("when");
    return key;
}

std::string_view foreignFieldPrefix(StorySyntax syntax)
{
    return syntax == StorySyntax::Yarn ? "yarn:" : "twine:";
}

Name twineKey(std::string_view field)
{
    return Name(std::string(foreignFieldPrefix(StorySyntax::Twee)).append(field));
}

Status checkFieldCount(size_t count)
{
    if (count <= limits::tableColumns)
        return {};
    return Error{
        ErrorCode::TooLarge,
        QObject::tr("There are more fields here than the limit of %1.").arg(groupedNumber(limits::tableColumns))};
}

bool isFiledKey(Name key, StorySyntax syntax)
{
    return key == keys::name() || key == keys::text() || key == keys::tags() || key == keys::position() ||
           (syntax == StorySyntax::Yarn && key == keys::when()) || key.text().starts_with(foreignFieldPrefix(syntax));
}

std::optional<ValueView> findIn(const Content& content, Name key)
{
    for (const auto& [name, value] : content.properties) {
        if (name == key)
            return value.view();
    }
    return std::nullopt;
}

std::string_view textIn(const Content& content, Name key)
{
    return findIn(content, key).value_or(ValueView()).text();
}

std::vector<std::string_view> textsIn(const Content& content, Name key)
{
    std::vector<std::string_view> texts;
    if (const auto value = findIn(content, key)) {
        for (const ValueView item : hasItems(value->kind()) ? value->items() : std::vector{*value})
            texts.push_back(item.text());
    }
    return texts;
}

void setTexts(Content& content, Name key, const std::vector<std::string_view>& texts)
{
    std::vector<Value> items(texts.size());
    std::transform(texts.begin(), texts.end(), items.begin(), Value::text);
    if (items.empty())
        content.remove(key);
    else
        content.set(key, Value::ofItems(ValueKind::List, items));
}

std::string_view codeTagOf(const Content& content)
{
    const auto tags = textsIn(content, keys::tags());
    for (const std::string_view tag : {"script", "stylesheet"}) {
        if (std::ranges::contains(tags, tag))
            return tag;
    }
    return {};
}

std::string_view twineCodeName(std::string_view tag)
{
    return tag == "script" ? "StoryScript" : "StoryStylesheet";
}

} // namespace skein
