#include "storage/json/line_parser.h"

#include "storage/json/value_packer.h"
#include "storage/limits.h"
#include "storage/wording.h"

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

} // namespace

class LineParser::Reader : public json::ValuePacker {
public:
    bool read(std::string_view line, LineParser& fields)
    {
        labels.clear();
        properties.clear();
        labelsAreSound = propertiesAreSound = true;
        textEnd = line.data() + line.size();
        mayHaveEscapes = line.contains('\\');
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

    std::string content;
    bool propertiesAreSound = true;

private:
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

    ondemand::parser m_parser;
    std::array<Field, size_t(Field::Unknown) + 2> m_followers{};
    std::array<std::string, size_t(Field::Unknown) + 1> m_packedFields;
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
