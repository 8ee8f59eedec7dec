#include "storage/json/line_parser.h"

#include "storage/json/plain_value.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <simdjson.h>

#include <charconv>
#include <cmath>
#include <unordered_map>

namespace skein {
namespace {

namespace ondemand = simdjson::ondemand;
static_assert(LineParser::padding >= simdjson::SIMDJSON_PADDING);

constexpr std::array<std::string_view, size_t(Field::Unknown)> fieldNames = {
    "id",       "v",     "updated_at", "updated_by", "writer", "counter", "type",    "from",
    "to",       "props", "labels",     "kind",       "key",    "tx",      "tx_size", "replaces",
    "property", "dim",   "dtype",      "vec",        "values", "delete",  "gtsig"};

Field fieldNamed(std::string_view name)
{
    return Field(std::find(fieldNames.begin(), fieldNames.end(), name) - fieldNames.begin());
}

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

class LineParser::Reader {
public:
    bool read(std::string_view line, LineParser& fields)
    {
        labels.clear();
        properties.clear();
        labelsAreSound = propertiesAreSound = true;
        m_lineEnd = line.data() + line.size();
        error = simdjson::TAPE_ERROR;
        ondemand::document document;
        ondemand::object object;
        if (fails(m_parser.iterate(line.data(), line.size(), line.size() + padding).get(document)) ||
            fails(document.get_object().get(object)))
            return false;
        size_t previous = m_followers.size() - 1;
        for (auto entry : object) {
            ondemand::field field;
            if (fails(std::move(entry).get(field)))
                return false;
            // Lines of one file have one order of fields, so the last line's order is a good guess.
            Field& which = m_followers[previous];
            if (!isNamed(field, which)) {
                std::string_view name;
                if (fails(field.unescaped_key().get(name)))
                    return false;
                which = fieldNamed(name);
                if (which == Field::Unknown)
                    fields.m_unknownName = name;
            }
            previous = size_t(which);
            if (!readField(which, field.value(), fields))
                return false;
        }
        const char* rest = nullptr;
        return document.current_location().get(rest) == simdjson::OUT_OF_BOUNDS;
    }

    std::vector<Name> labels;
    std::string properties;
    std::string content;
    bool labelsAreSound = true;
    bool propertiesAreSound = true;
    simdjson::error_code error = simdjson::SUCCESS;

private:
    bool fails(simdjson::error_code code)
    {
        if (code)
            error = code;
        return code != simdjson::SUCCESS;
    }

    static bool isNamed(const ondemand::field& field, Field which)
    {
        if (which == Field::Unknown)
            return false;
        const std::string_view name = fieldNames[size_t(which)];
        const char* key = field.key().raw();
        return key[name.size()] == '"' && std::memcmp(key, name.data(), name.size()) == 0;
    }

    bool readField(Field which, ondemand::value& value, LineParser& fields)
    {
        const char first = value.raw_json_token()[0];
        fields.m_present |= bit(which);
        if (which == Field::Props) {
            propertiesAreSound = first == '{';
            if (propertiesAreSound)
                return readProperties(value);
        } else if (which == Field::Labels) {
            labelsAreSound = first == '[';
            if (labelsAreSound)
                return readLabels(value);
        }
        if (first == '"') {
            fields.m_texts |= bit(which);
            return readString(value, fields.m_fields[size_t(which)]);
        }
        std::string& packed = m_packedFields[size_t(which)];
        packed.clear();
        fields.m_texts &= ~bit(which);
        const bool sound = pack(packed, value, 0);
        fields.m_fields[size_t(which)] = packed;
        return sound;
    }

    bool readString(ondemand::value& value, std::string_view& text) { return !fails(value.get_string().get(text)); }

    bool readLabels(ondemand::value& value)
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

    template <class Visit>
    bool forEachMember(ondemand::value& value, const Visit& visit)
    {
        ondemand::object object;
        if (fails(value.get_object().get(object)))
            return false;
        for (auto entry : object) {
            ondemand::field field;
            std::string_view key;
            if (fails(std::move(entry).get(field)) || fails(field.unescaped_key().get(key)) ||
                !visit(key, field.value()))
                return false;
        }
        return true;
    }

    bool readProperties(ondemand::value& value)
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

    bool packResolved(std::string& out, ondemand::value& value)
    {
        const size_t start = out.size();
        m_sawTag = false;
        if (!pack(out, value, 0))
            return false;
        if (m_sawTag) {
            const char* in = out.data() + start;
            const Value resolved = fromPlain(ValueView::take(in));
            out.resize(start);
            out += resolved.view().packed();
        }
        return true;
    }

    bool pack(std::string& out, ondemand::value& value, int depth)
    {
        const std::string_view token = value.raw_json_token();
        if (token.data() >= m_lineEnd)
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

    static bool packNumber(std::string& out, ondemand::value& value)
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

    bool packList(std::string& out, ondemand::value& value, int depth)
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

    bool packMap(std::string& out, ondemand::value& value, int depth)
    {
        std::string body;
        size_t count = 0;
        if (!forEachMember(value, [&](std::string_view key, ondemand::value& member) {
                m_sawTag |= key.starts_with('$');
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

    ondemand::parser m_parser;
    const char* m_lineEnd = nullptr;
    std::array<Field, size_t(Field::Unknown) + 2> m_followers{};
    std::array<std::string, size_t(Field::Unknown) + 1> m_packedFields;
    std::string m_scratch;
    RecentName m_recentLabel;
    std::vector<RecentName> m_recentKeys;
    std::vector<uint64_t> m_keyLastUsed;
    uint64_t m_objectNumber = 0;
    bool m_sawTag = false;
};

std::string_view fieldName(Field field)
{
    return fieldNames.at(size_t(field));
}

LineParser::LineParser() : m_reader(std::make_unique<Reader>()) {}

LineParser::~LineParser() = default;

bool LineParser::parse(std::string_view line)
{
    m_present = m_texts = 0;
    if (line.size() > limits::lineBytes) {
        m_reader->error = simdjson::CAPACITY;
        return false;
    }
    return m_reader->read(line, *this);
}

QString LineParser::problem() const
{
    switch (m_reader->error) {
    case simdjson::CAPACITY:
        return QObject::tr("The line is longer than the limit of %1 MiB.").arg(limits::lineBytes >> 20);
    case simdjson::DEPTH_ERROR:
        return QObject::tr("A value is nested more than %1 levels deep.").arg(limits::valueDepth);
    case simdjson::UTF8_ERROR:
        return QObject::tr("The line is not UTF-8 text.");
    default:
        return QObject::tr("The line is not a valid JSON object.");
    }
}

ValueView LineParser::plain(Field field) const
{
    const char* in = m_fields[size_t(field)].data();
    return m_present & ~m_texts & bit(field) && in ? ValueView::take(in) : ValueView();
}

std::optional<ContentView> LineParser::content(bool withLabels)
{
    Reader& reader = *m_reader;
    if (!reader.propertiesAreSound || (withLabels && !reader.labelsAreSound))
        return std::nullopt;
    reader.content.clear();
    packing::putLabels(reader.content, withLabels ? reader.labels : std::span<const Name>());
    reader.content += reader.properties;
    return ContentView(reader.content);
}

std::optional<Value> LineParser::parseValue(std::string_view text)
{
    const std::string line = R"({"props":{"value":)" + std::string(text) + "}}" + std::string(padding, ' ');
    LineParser parser;
    if (!parser.parse(std::string_view(line).substr(0, line.size() - padding)) || parser.m_present != bit(Field::Props))
        return std::nullopt;
    const auto packed = parser.content(false);
    const Content content(packed.value_or(ContentView()));
    return content.properties.size() == 1 ? std::optional(content.properties[0].second) : std::nullopt;
}

bool isValidUtf8(std::string_view text)
{
    return simdjson::validate_utf8(text.data(), text.size());
}

} // namespace skein
