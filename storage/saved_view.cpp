#include "storage/saved_view.h"

#include <charconv>
#include <cmath>
#include <map>

namespace skein {

namespace {

constexpr std::string_view groupPrefix = "group/";

struct LookKeys {
    Name x{"x"};
    Name y{"y"};
    Name width{"width"};
    Name height{"height"};
    Name colour{"colour"};
};

const LookKeys& lookKeys()
{
    static const LookKeys all;
    return all;
}

std::string_view viewPrefix(ViewPart part)
{
    return part == ViewPart::Pin ? "pin/" : "look/";
}

std::optional<Uuid> idAfter(std::string_view prefix, std::string_view key)
{
    return key.starts_with(prefix) ? Uuid::parse(key.substr(prefix.size())) : std::nullopt;
}

std::optional<Spot> spotIn(ContentView content, Name x, Name y)
{
    return Spot::of(content.find(x).value_or(ValueView()).toNumber(), content.find(y).value_or(ValueView()).toNumber());
}

NodeGroup groupFrom(const Uuid& id, ContentView content)
{
    const auto field = [&](std::string_view key) { return content.find(Name(key)).value_or(ValueView()); };
    NodeGroup group{id, std::string(field("key").text()), std::string(field("name").text()),
                    Uuid::parse(field("parent").text())};
    for (const ValueView member : field("members").items()) {
        if (const auto node = Uuid::parse(member.text()))
            group.members.push_back(*node);
    }
    group.look = Look::from(content);
    group.fields = Content::fromMap(field("fields"));
    return group;
}

} // namespace

std::optional<Spot> Spot::of(std::optional<double> x, std::optional<double> y)
{
    constexpr double farthest = 1e9;
    return x && y && std::abs(*x) < farthest && std::abs(*y) < farthest ? std::optional(Spot{*x, *y}) : std::nullopt;
}

std::optional<Rgb> parseColour(std::string_view text)
{
    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7 && text.size() != 9))
        return std::nullopt;
    const std::string_view digits = text.substr(1, 6);
    Rgb colour = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), colour, 16).ptr != digits.data() + digits.size())
        return std::nullopt;
    return digits.size() == 6 ? colour : ((colour & 0xf00) << 8 | (colour & 0xf0) << 4 | (colour & 0xf)) * 0x11;
}

std::string colourText(Rgb colour)
{
    return '#' + toHex(colour).substr(10);
}

Look Look::from(ContentView content)
{
    Look look{positionIn(content), spotIn(content, lookKeys().width, lookKeys().height), colourIn(content)};
    for (const auto& [key, value] : content) {
        if (key.text().contains('/'))
            look.hints.properties.emplace_back(key, value);
    }
    return look;
}

Look Look::of(const Snapshot& graph, const Uuid& owner)
{
    const ElementRef view =
        graph.count(Kind::View) > 0 ? graph.find(Kind::View, viewKey(ViewPart::Look, owner)) : ElementRef();
    return view && graph.isLive(view) ? from(graph.content(view)) : Look();
}

Content Look::content() const
{
    Content content = hints;
    if (centre)
        content.set(lookKeys().x, Value::number(centre->x)).set(lookKeys().y, Value::number(centre->y));
    if (size)
        content.set(lookKeys().width, Value::number(size->x)).set(lookKeys().height, Value::number(size->y));
    if (colour)
        content.set(lookKeys().colour, Value::text(colourText(*colour)));
    return content;
}

Looks::Looks(const Snapshot& graph)
{
    graph.forEachLive(Kind::View, [&](const Version& view) {
        const auto id = viewOwner(ViewPart::Look, graph, view.element);
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            if (const ElementRef owner = id ? graph.find(kind, *id) : ElementRef(); graph.isLive(owner)) {
                m_contents[kind].resize(graph.indexLimit(kind));
                m_contents[kind][owner.index] = view.content();
                break;
            }
        }
    });
}

std::vector<NodeGroup> NodeGroup::allOf(const Snapshot& graph)
{
    std::map<Uuid, NodeGroup> waiting;
    graph.forEachLive(Kind::View, [&](const Version& view) {
        if (const auto id = idAfter(groupPrefix, graph.table(Kind::View).key(view.element)))
            waiting.emplace(*id, groupFrom(*id, view.content()));
    });
    std::multimap<Uuid, Uuid> children;
    std::vector<Uuid> starts;
    for (const auto& [id, group] : waiting) {
        if (group.parent && waiting.contains(*group.parent))
            children.emplace(*group.parent, id);
        else
            starts.push_back(id);
    }
    std::vector<NodeGroup> groups;
    // What is left after the outermost groups and their insides is a ring of parents, which is cut.
    for (size_t start = 0; !waiting.empty(); ++start) {
        size_t next = groups.size();
        groups.push_back(
            std::move(waiting.extract(start < starts.size() ? starts[start] : waiting.begin()->first).mapped()));
        groups.back().parent.reset();
        for (; next < groups.size(); ++next) {
            for (auto [child, end] = children.equal_range(groups[next].id); child != end; ++child) {
                if (auto inner = waiting.extract(child->second))
                    groups.push_back(std::move(inner.mapped()));
            }
        }
    }
    return groups;
}

std::string NodeGroup::keyOf(const Uuid& id)
{
    return std::string(groupPrefix) + id.toString();
}

void NodeGroup::addTo(ChangeSet& changes) const
{
    Content content = look.content();
    content.set(keys::name(), Value::text(name));
    if (!key.empty())
        content.set(Name("key"), Value::text(key));
    if (parent)
        content.set(Name("parent"), Value::text(parent->toString()));
    std::vector<Value> items;
    items.reserve(members.size());
    for (const Uuid& member : members)
        items.push_back(Value::text(member.toString()));
    content.set(Name("members"), Value::ofItems(ValueKind::List, items));
    if (!fields.properties.empty())
        content.set(Name("fields"), fields.asMap());
    changes.add(Change{.kind = Kind::View}.named(keyOf(id)), content);
}

std::string viewKey(ViewPart part, const Uuid& owner)
{
    return std::string(viewPrefix(part)) + owner.toString();
}

std::optional<Uuid> viewOwner(ViewPart part, const Snapshot& graph, Index view)
{
    return idAfter(viewPrefix(part), graph.table(Kind::View).key(view));
}

std::optional<Spot> positionIn(ContentView content)
{
    return spotIn(content, lookKeys().x, lookKeys().y);
}

std::optional<Rgb> colourIn(ContentView content)
{
    return parseColour(content.find(lookKeys().colour).value_or(ValueView()).text());
}

void addViewPart(ChangeSet& changes, ViewPart part, const Uuid& owner, const Look& look)
{
    changes.add(Change{.kind = Kind::View}.named(viewKey(part, owner)), look.content());
}

} // namespace skein
