#include "storage/graph/content.h"

#include <algorithm>

namespace skein {

Name plainEdgeType()
{
    static const Name type("LINKS_TO");
    return type;
}

Name keys::name()
{
    static const Name key("name");
    return key;
}

Name keys::directed()
{
    static const Name key("$directed");
    return key;
}

Name keys::weight()
{
    static const Name key("$weight");
    return key;
}

Name keys::value()
{
    static const Name key("value");
    return key;
}

std::vector<Name> ContentView::labels() const
{
    std::vector<Name> labels;
    forEachLabel([&](Name label) { labels.push_back(label); });
    return labels;
}

Name ContentView::firstLabel() const
{
    const char* in = m_packed.data();
    return packing::takeNumber(in) > 0 ? Name::fromNumber(uint32_t(packing::takeNumber(in))) : Name();
}

bool ContentView::isDirected() const
{
    const auto flag = find(keys::directed());
    return !flag || flag->kind() != ValueKind::Boolean || flag->toBool();
}

bool ContentView::isSameAs(ContentView other) const
{
    if (m_packed == other.m_packed)
        return true;
    if (m_packed.size() != other.m_packed.size() || labels() != other.labels())
        return false;
    const auto sorted = [](ContentView content) {
        std::vector<std::pair<uint32_t, std::string_view>> entries;
        for (const Property& property : content)
            entries.emplace_back(property.key.number(), property.value.packed());
        std::sort(entries.begin(), entries.end());
        return entries;
    };
    return sorted(*this) == sorted(other);
}

Content::Content(ContentView view) : labels(view.labels())
{
    for (const Property& property : view)
        properties.emplace_back(property.key, property.value);
}

Content& Content::set(Name key, Value value)
{
    const auto found =
        std::find_if(properties.begin(), properties.end(), [&](const auto& entry) { return entry.first == key; });
    if (found == properties.end())
        properties.emplace_back(key, std::move(value));
    else
        found->second = std::move(value);
    return *this;
}

Content& Content::remove(Name key)
{
    std::erase_if(properties, [&](const auto& entry) { return entry.first == key; });
    return *this;
}

std::string Content::packed() const
{
    std::string out;
    packing::putLabels(out, labels);
    for (const auto& [key, value] : properties) {
        packing::putKey(out, key);
        out += value.view().packed();
    }
    return out;
}

Value Content::asMap() const
{
    std::vector<Value> entries;
    for (const auto& [key, value] : properties)
        entries.insert(entries.end(), {Value::text(key.text()), value});
    return Value::ofItems(ValueKind::Map, entries);
}

Content Content::fromMap(ValueView map)
{
    Content content;
    const std::vector<ValueView> entries = map.items();
    for (size_t at = 0; at + 1 < entries.size(); at += 2)
        content.set(Name(entries[at].text()), entries[at + 1]);
    return content;
}

void packing::putLabels(std::string& out, std::span<const Name> labels)
{
    putNumber(out, labels.size());
    for (const Name label : labels)
        putNumber(out, label.number());
}

} // namespace skein
