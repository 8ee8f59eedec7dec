#include "storage/exchange/graphs/gexf_times.h"

#include "storage/exchange/graphs/attribute_type.h"
#include <cmath>

namespace skein {

namespace {

Value gexfTime(std::string_view text, bool isDate)
{
    text = withoutOuterSpace(text);
    const auto number = parseDouble(text);
    if (text.empty() || (number && !std::isfinite(*number)))
        return {};
    return isDate || !number ? dateOrText(text) : numberOrText(text);
}

/// The times in "<[1, 2]; [5, 6]>".
std::vector<Value> gexfTimes(std::string_view text, bool areDates)
{
    constexpr std::string_view marks = "<>[](),; ";
    std::vector<Value> times;
    for (size_t start = text.find_first_not_of(marks); start != std::string_view::npos;) {
        const size_t end = text.find_first_of(marks, start);
        times.push_back(gexfTime(text.substr(start, end - start), areDates));
        start = text.find_first_not_of(marks, end);
    }
    return times;
}

} // namespace

Spell Spell::from(ValueView item)
{
    const auto member = [&](std::string_view key) { return item.member(key).value_or(ValueView()); };
    return {member("start"), member("end"), member("excludes_start").toBool(), member("excludes_end").toBool()};
}

Value Spell::itemWith(const Value& value) const
{
    std::vector<Value> entries{Value::text("value"), value};
    for (const auto& [key, bound] : {std::pair("start", start),
                                     {"end", end},
                                     {"excludes_start", excludesStart ? Value::boolean(true) : Value()},
                                     {"excludes_end", excludesEnd ? Value::boolean(true) : Value()}}) {
        if (bound != Value())
            entries.insert(entries.end(), {Value::text(key), bound});
    }
    return Value::ofItems(ValueKind::Map, entries);
}

bool isGexfTimeAttribute(std::string_view name)
{
    return name == "start" || name == "end" || name == "startopen" || name == "endopen" || name == "timestamp" ||
           name == "timestamps" || name == "intervals";
}

void readSpells(const XmlAttributes& attributes, bool areDates, std::vector<Spell>& spells)
{
    std::optional<Spell> bounds;
    for (const auto& [name, text] : attributes.all) {
        if (!isGexfTimeAttribute(name))
            continue;
        if (name.starts_with("start") || name.starts_with("end")) {
            Spell& spell = bounds ? *bounds : bounds.emplace();
            const bool isStart = name[0] == 's';
            (isStart ? spell.start : spell.end) = gexfTime(text, areDates);
            (isStart ? spell.excludesStart : spell.excludesEnd) = name.ends_with("open");
            continue;
        }
        const std::vector<Value> times = gexfTimes(text, areDates);
        const size_t step = name == "intervals" ? 2 : 1;
        for (size_t at = 0; at + step <= times.size(); at += step)
            spells.push_back({times[at], times[at + step - 1]});
    }
    if (bounds)
        spells.push_back(*bounds);
}

void setSpells(Content& content, const std::vector<Spell>& spells)
{
    const auto isFree = [&](Name key) { return valueIn(content, key).kind() == ValueKind::Null; };
    if (spells.size() == 1 && !spells[0].excludesStart && !spells[0].excludesEnd && isFree(keys::start()) &&
        isFree(keys::end())) {
        for (const auto& [key, bound] : {std::pair(keys::start(), spells[0].start), {keys::end(), spells[0].end}}) {
            if (bound != Value())
                content.set(key, bound);
        }
    } else if (!spells.empty()) {
        std::vector<Value> items;
        items.reserve(spells.size());
        for (const Spell& spell : spells)
            items.push_back(spell.itemWith(Value::boolean(true)));
        content.set(keys::spells(), Value::ofItems(ValueKind::Timed, items));
    }
}

} // namespace skein
