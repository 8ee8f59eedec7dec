#include "storage/exchange/story/passage.h"

#include "storage/wording.h"

#include <QStringList>

namespace skein {

Name passageLabel()
{
    static const Name label("Passage");
    return label;
}

bool isPassage(ContentView content)
{
    bool found = false;
    content.forEachLabel([&](Name label) { found |= label == passageLabel(); });
    return found;
}

Name keys::text()
{
    static const Name key("text");
    return key;
}

Name keys::tags()
{
    static const Name key("tags");
    return key;
}

Name keys::position()
{
    static const Name key("position");
    return key;
}

Name keys::ending()
{
    static const Name key("ending");
    return key;
}

Name keys::entry()
{
    static const Name key("entry");
    return key;
}

std::string_view passageText(ContentView content)
{
    return content.find(keys::text()).value_or(ValueView()).text();
}

std::vector<std::string_view> passageTags(ContentView content)
{
    const ValueView value = content.find(keys::tags()).value_or(ValueView());
    std::vector<std::string_view> tags;
    for (const ValueView tag : hasItems(value.kind()) ? value.items() : std::vector{value}) {
        if (!tag.text().empty())
            tags.push_back(tag.text());
    }
    return tags;
}

std::optional<Spot> passagePosition(ContentView content)
{
    const QStringList parts = toQString(content.find(keys::position()).value_or(ValueView()).text()).split(u',');
    const auto coordinate = [](const QString& text) {
        bool isNumber = false;
        const double number = text.toDouble(&isNumber);
        return isNumber ? std::optional(number) : std::nullopt;
    };
    return parts.size() == 2 ? Spot::of(coordinate(parts[0]), coordinate(parts[1])) : std::nullopt;
}

Value positionValue(Spot corner)
{
    return Value::text(std::to_string(std::llround(corner.x)) + ',' + std::to_string(std::llround(corner.y)));
}

bool holdsStory(const Snapshot& graph)
{
    return graph.isLive(graph.find(Kind::Property, StoryFacts::key));
}

std::optional<StoryFacts> StoryFacts::of(const Snapshot& graph)
{
    const ElementRef element = graph.find(Kind::Property, key);
    if (!graph.isLive(element))
        return std::nullopt;
    StoryFacts facts;
    for (const auto& [name, value] : graph.content(element)) {
        if (name.text() == "title")
            facts.title = value.text();
        else if (name.text() == "format")
            facts.format = value.text();
        else if (name.text() == "start")
            facts.start = Uuid::forId(value.text());
        else
            facts.others.set(name, value);
    }
    return facts;
}

void StoryFacts::addTo(ChangeSet& changes) const
{
    Content content = others;
    content.set(Name("title"), Value::text(title)).set(Name("format"), Value::text(format));
    if (start)
        content.set(Name("start"), Value::text(start->toString()));
    changes.add(Change{.kind = Kind::Property}.named(key), content);
}

} // namespace skein
