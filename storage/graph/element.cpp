#include "storage/graph/element.h"

#include <charconv>

namespace skein {

std::string_view kindName(Kind kind)
{
    static constexpr PerKind<std::string_view> names{{"node", "edge", "vector", "property", "view"}};
    return names[kind];
}

std::optional<Kind> kindNamed(std::string_view name)
{
    for (const Kind kind : allKinds) {
        if (kindName(kind) == name)
            return kind;
    }
    return std::nullopt;
}

std::string Stamp::toString() const
{
    return formatTimestamp(time) + '/' + std::to_string(counter) + '/' + std::string(writer.text());
}

std::optional<Stamp> Stamp::parse(std::string_view text)
{
    const size_t slash = text.find('/');
    const auto time = parseTimestamp(text.substr(0, slash));
    if (slash == std::string_view::npos || !time)
        return std::nullopt;
    uint64_t counter = 0;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data() + slash + 1, end, counter);
    if (error != std::errc() || rest == end || *rest != '/')
        return std::nullopt;
    return Stamp{*time, counter, Name({rest + 1, size_t(end - rest - 1)})};
}

Change& Change::named(std::string_view text)
{
    id = Uuid::forId(text);
    key = Uuid::parseCanonical(text) ? std::string_view() : text;
    return *this;
}

Change Change::vectorOf(const Uuid& owner, Name property)
{
    return {.kind = Kind::Vector,
            .type = property,
            .id = Uuid::fromHash(packing::bytesOf(owner), hashBytes(property.text())),
            .from = owner};
}

Change Change::asDeletion() const
{
    Change deletion = kind == Kind::Vector ? vectorOf(from, type) : Change{.kind = kind, .id = id, .key = key};
    deletion.deleted = true;
    return deletion;
}

bool Change::isSameAs(const Change& other) const
{
    if (deleted || other.deleted)
        return deleted == other.deleted;
    return type == other.type && from == other.from && to == other.to && content.isSameAs(other.content);
}

} // namespace skein
