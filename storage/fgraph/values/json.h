#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace skein::fgraph {

constexpr int maxValueDepth = 64;
constexpr int maxDocumentDepth = 80;

/// JSON as fgraph sees it: keys sorted and unique, and integers apart from floats even beyond 64 bits.
/// Asking a value for another kind gives that kind's empty value.
class Json {
public:
    struct Member;
    struct Field;
    /// Valid JSON, which each use refuses with an error of its own.
    struct HugeInteger {
        double rounded;
    };
    using Array = std::vector<Json>;
    using Object = std::vector<Member>;

    Json();
    Json(bool value);
    Json(int value);
    Json(int64_t value);
    Json(size_t value);
    Json(double value);
    Json(HugeInteger value);
    Json(const char* text);
    Json(std::string_view text);
    Json(std::string text);
    Json(Array items);
    /// A repeated key is a TypeError.
    Json(Object members);
    template <class T>
    Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json())
    {
    }
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    static Json object(std::initializer_list<Field> fields = {});
    template <class... Items>
    static Json array(Items&&... items)
    {
        Json list = withRoomFor(sizeof...(items));
        (list.push(std::forward<Items>(items)), ...);
        return list;
    }
    static Json parse(std::string_view text, std::string_view what = "The input");

    bool isNull() const { return std::holds_alternative<std::monostate>(m_value); }
    bool isBool() const { return std::holds_alternative<bool>(m_value); }
    bool isInteger() const { return std::holds_alternative<int64_t>(m_value); }
    bool isFloat() const { return std::holds_alternative<double>(m_value); }
    bool isNumber() const { return isInteger() || isFloat() || std::holds_alternative<HugeInteger>(m_value); }
    bool isText() const { return std::holds_alternative<std::string>(m_value); }
    bool isArray() const { return std::holds_alternative<Array>(m_value); }
    bool isObject() const { return std::holds_alternative<Object>(m_value); }
    bool is(std::string_view word) const { return isText() && text() == word; }

    bool isTrue() const;
    int64_t integer() const;
    double number() const;
    const std::string& text() const;
    const Array& items() const;
    const Object& members() const;
    size_t size() const;

    const Json* find(std::string_view key) const;
    /// The value of `key`, if that is the object's only key.
    const Json* only(std::string_view key) const;
    bool hasKeysAmong(std::initializer_list<std::string_view> keys) const;
    bool hasExactly(std::initializer_list<std::string_view> keys) const;
    const Json& operator[](std::string_view key) const;
    const Json& operator[](size_t index) const;

    /// These turn null into an object or an array.
    Json& slot(std::string_view key);
    void set(std::string_view key, Json value);
    void push(Json item);
    /// Returns whether an array or object had more than `count` entries.
    bool truncate(size_t count);

    std::string canonical(int depthLimit = maxDocumentDepth) const;
    void appendCanonical(std::string& out, int depthLimit = maxDocumentDepth) const;
    std::string indented() const;
    /// Short enough for an error message.
    std::string brief() const;

private:
    static Json withRoomFor(size_t count);

    std::variant<std::monostate, bool, int64_t, double, HugeInteger, std::string, Array, Object> m_value;
};

struct Json::Member {
    std::string key;
    Json value;
};

struct Json::Field {
    std::string_view key;
    mutable Json value; // so that it can be moved out of an initializer list
};

bool isUtf8(std::string_view text);
bool isBlank(std::string_view text);

} // namespace skein::fgraph
