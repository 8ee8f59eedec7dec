#include "storage/json/value_packer.h"

#include "storage/json/plain_value.h"
#include "storage/limits.h"

#include <cmath>
#include <unordered_map>

namespace skein::json {

namespace {

std::string_view withoutTrailingSpace(std::string_view token)
{
    while (!token.empty() && uint8_t(token.back()) <= ' ')
        token.remove_suffix(1);
    return token;
}

/// Numbers that simdjson declines but Python writes: long integers, NaN and the infinities.
bool packUnusualNumber(std::string& out, std::string_view token)
{
    if (isValidSpelling(ValueKind::BigInteger, token)) {
        packing::putValue(out, ValueKind::BigInteger, token);
    } else if (token == "NaN") {
        packing::putFloat(out, std::nan(""));
    } else if (token == "Infinity" || token == "-Infinity" || isValidSpelling(ValueKind::Decimal, token)) {
        packing::putFloat(out, token[0] == '-' ? -HUGE_VAL : HUGE_VAL);
    } else {
        return false;
    }
    return true;
}

/// Of a repeated key the last value counts, in the place of the first.
std::string withoutRepeatedKeys(const std::vector<std::pair<std::string_view, std::string_view>>& entries)
{
    std::unordered_map<std::string_view, std::string_view> last;
    for (const auto& [key, value] : entries)
        last[key] = value;
    std::string packed;
    for (const auto& entry : entries) {
        if (const auto kept = last.extract(entry.first))
            packed.append(kept.key()).append(kept.mapped());
    }
    return packed;
}

} // namespace

bool ValuePacker::readLabels(ondemand::value& value)
{
    labels.clear();
    ondemand::array array;
    if (fails(value.get_array().get(array)))
        return false;
    for (auto entry : array) {
        ondemand::value item;
        m_scratch.clear();
        if (fails(entry.get(item)) || !pack(m_scratch, item, 0))
            return false;
        const char* in = m_scratch.data();
        const ValueView label = ValueView::take(in);
        labelsAreSound &= label.kind() == ValueKind::Text;
        labels.push_back(m_recentLabel(label.text()));
    }
    return true;
}

bool ValuePacker::readProperties(ondemand::value& value)
{
    properties.clear();
    ++m_objectNumber;
    size_t position = 0;
    bool repeats = false;
    const bool sound = forEachMember(value, [&](std::string_view text, ondemand::value& member) {
        if (position == m_recentKeys.size())
            m_recentKeys.emplace_back();
        const Name key = m_recentKeys[position++](text);
        if (key.number() >= m_keyLastUsed.size())
            m_keyLastUsed.resize(size_t(key.number()) * 2 + 1);
        repeats |= std::exchange(m_keyLastUsed[key.number()], m_objectNumber) == m_objectNumber;
        packing::putKey(properties, key);
        return packResolved(properties, member);
    });
    if (sound && repeats) {
        std::vector<std::pair<std::string_view, std::string_view>> entries;
        for (const char* in = properties.data(); in != properties.data() + properties.size();) {
            const char* key = in;
            packing::takeNumber(in);
            const std::string_view packedKey(key, size_t(in - key));
            entries.emplace_back(packedKey, ValueView::take(in).packed());
        }
        properties = withoutRepeatedKeys(entries);
    }
    return sound;
}

bool ValuePacker::packResolved(std::string& out, ondemand::value& value)
{
    const size_t start = out.size();
    m_valueHasTag = false;
    if (!pack(out, value, 0))
        return false;
    if (m_valueHasTag) {
        sawTag = true;
        const char* in = out.data() + start;
        const Value resolved = fromPlain(ValueView::take(in));
        out.resize(start);
        out += resolved.view().packed();
    }
    return true;
}

bool ValuePacker::pack(std::string& out, ondemand::value& value, int depth)
{
    const std::string_view token = value.raw_json_token();
    if (token.data() >= textEnd)
        return false;
    if (token[0] == '"') {
        std::string_view text;
        if (!readString(value, text))
            return false;
        packing::putValue(out, ValueKind::Text, text);
        return true;
    }
    if (token[0] == '{' || token[0] == '[') {
        if (depth >= limits::valueDepth)
            return !fails(simdjson::DEPTH_ERROR);
        return token[0] == '{' ? packMap(out, value, depth + 1) : packList(out, value, depth + 1);
    }
    if (token[0] <= '9' && packNumber(out, value))
        return true;
    const std::string_view word = withoutTrailingSpace(token);
    if (word == "true" || word == "false")
        packing::putBoolean(out, word == "true");
    else if (word == "null")
        out += char(ValueKind::Null);
    else
        return packUnusualNumber(out, word);
    return true;
}

bool ValuePacker::packNumber(std::string& out, ondemand::value& value)
{
    ondemand::number number;
    if (value.get_number().get(number))
        return false;
    if (number.is_double())
        packing::putFloat(out, number.get_double());
    else if (number.is_int64())
        packing::putInteger(out, number.get_int64());
    else
        packing::putValue(out, ValueKind::BigInteger, std::to_string(number.get_uint64()));
    return true;
}

bool ValuePacker::packList(std::string& out, ondemand::value& value, int depth)
{
    ondemand::array array;
    if (fails(value.get_array().get(array)))
        return false;
    std::string body;
    for (auto entry : array) {
        ondemand::value item;
        if (fails(entry.get(item)) || !pack(body, item, depth))
            return false;
    }
    packing::putValue(out, ValueKind::List, body);
    return true;
}

bool ValuePacker::packMap(std::string& out, ondemand::value& value, int depth)
{
    std::string body;
    size_t count = 0;
    if (!forEachMember(value, [&](std::string_view key, ondemand::value& member) {
            m_valueHasTag |= key.starts_with('$');
            ++count;
            packing::putValue(body, ValueKind::Text, key);
            return pack(body, member, depth);
        }))
        return false;
    if (count > 1) {
        std::vector<std::pair<std::string_view, std::string_view>> entries;
        for (const char* in = body.data(); entries.size() < count;) {
            const std::string_view key = ValueView::take(in).packed();
            entries.emplace_back(key, ValueView::take(in).packed());
        }
        body = withoutRepeatedKeys(entries);
    }
    packing::putValue(out, ValueKind::Map, body);
    return true;
}

} // namespace skein::json
