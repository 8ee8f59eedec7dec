#include "storage/fgraph/values/json.h"

#include "storage/fgraph/failure.h"

#include <QString>

#include <algorithm>

namespace skein::fgraph {
namespace {

template <class Kind, class Variant>
const Kind& heldOrEmpty(const Variant& variant)
{
    static const Kind empty{};
    const Kind* held = std::get_if<Kind>(&variant);
    return held ? *held : empty;
}

template <class Members>
auto placeOfKey(Members& members, std::string_view key)
{
    return std::lower_bound(
        members.begin(), members.end(), key,
        [](const Json::Member& member, std::string_view sought) { return member.key.compare(sought) < 0; });
}

const Json& absentJson()
{
    static const Json absent;
    return absent;
}

} // namespace

Json::Json() = default;
Json::Json(bool value) : m_value(value) {}
Json::Json(int value) : m_value(int64_t(value)) {}
Json::Json(int64_t value) : m_value(value) {}
Json::Json(size_t value) : m_value(int64_t(value)) {}
Json::Json(double value) : m_value(value) {}
Json::Json(HugeInteger value) : m_value(value) {}
Json::Json(const char* text) : m_value(std::string(text)) {}
Json::Json(std::string_view text) : m_value(std::string(text)) {}
Json::Json(std::string text) : m_value(std::move(text)) {}
Json::Json(Array items) : m_value(std::move(items)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json::Json(Object members)
{
    const auto firstOutOfOrder = [&] {
        return std::adjacent_find(members.begin(), members.end(),
                                  [](const Member& a, const Member& b) { return a.key >= b.key; });
    };
    if (firstOutOfOrder() != members.end()) {
        std::sort(members.begin(), members.end(), [](const Member& a, const Member& b) { return a.key < b.key; });
        if (const auto repeated = firstOutOfOrder(); repeated != members.end())
            fail(Fault::Type, "The JSON key ", Json(repeated->key).brief(), " appears twice in one object.");
    }
    m_value = std::move(members);
}

Json Json::object(std::initializer_list<Field> fields)
{
    Object members;
    members.reserve(fields.size());
    for (const Field& field : fields)
        members.push_back({std::string(field.key), std::move(field.value)});
    return members;
}

Json Json::withRoomFor(size_t count)
{
    Array items;
    items.reserve(count);
    return items;
}

bool Json::isTrue() const
{
    return heldOrEmpty<bool>(m_value);
}

int64_t Json::integer() const
{
    return heldOrEmpty<int64_t>(m_value);
}

double Json::number() const
{
    if (isInteger())
        return double(integer());
    return isFloat() ? std::get<double>(m_value) : heldOrEmpty<HugeInteger>(m_value).rounded;
}

const std::string& Json::text() const
{
    return heldOrEmpty<std::string>(m_value);
}

const Json::Array& Json::items() const
{
    return heldOrEmpty<Array>(m_value);
}

const Json::Object& Json::members() const
{
    return heldOrEmpty<Object>(m_value);
}

size_t Json::size() const
{
    return isArray() ? items().size() : members().size();
}

const Json* Json::find(std::string_view key) const
{
    const auto place = placeOfKey(members(), key);
    return place != members().end() && place->key == key ? &place->value : nullptr;
}

const Json* Json::only(std::string_view key) const
{
    return members().size() == 1 ? find(key) : nullptr;
}

bool Json::hasKeysAmong(std::initializer_list<std::string_view> keys) const
{
    return isObject() && std::ranges::all_of(
                             members(), [&](const Member& member) { return std::ranges::contains(keys, member.key); });
}

bool Json::hasExactly(std::initializer_list<std::string_view> keys) const
{
    return size() == keys.size() && hasKeysAmong(keys);
}

const Json& Json::operator[](std::string_view key) const
{
    const Json* found = find(key);
    return found ? *found : absentJson();
}

const Json& Json::operator[](size_t index) const
{
    return index < items().size() ? items()[index] : absentJson();
}

Json& Json::slot(std::string_view key)
{
    auto& all = isObject() ? std::get<Object>(m_value) : m_value.emplace<Object>();
    auto place = placeOfKey(all, key);
    if (place == all.end() || place->key != key)
        place = all.insert(place, {std::string(key), {}});
    return place->value;
}

void Json::set(std::string_view key, Json value)
{
    slot(key) = std::move(value);
}

void Json::push(Json item)
{
    (isArray() ? std::get<Array>(m_value) : m_value.emplace<Array>()).push_back(std::move(item));
}

bool Json::truncate(size_t count)
{
    if (size() <= count)
        return false;
    if (isArray())
        std::get<Array>(m_value).resize(count);
    else
        std::get<Object>(m_value).resize(count);
    return true;
}

bool isBlank(std::string_view text)
{
    if (!text.empty() && text[0] > ' ' && text[0] < 0x7f)
        return false;
    return QString::fromUtf8(text.data(), qsizetype(text.size())).trimmed().isEmpty();
}

} // namespace skein::fgraph
