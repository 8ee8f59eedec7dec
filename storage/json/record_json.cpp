#include "storage/json/record_json.h"

#include "storage/json/json_writer.h"
#include "storage/json/plain_value.h"
#include "storage/wording.h"

#include <bit>
#include <charconv>

namespace skein {
namespace {

static_assert(std::endian::native == std::endian::little, "vectors are copied as f32le");

constexpr PerKind<std::string_view> recordDirectories{
    {"nodes", "edges", "vectors/", "meta/skein/properties", "meta/skein/views"}};

void appendUuidField(std::string& out, std::string_view opening, const Uuid& id)
{
    out += opening;
    id.appendTo(out);
    out += '"';
}

} // namespace

RecordPlace RecordPlace::of(const Change& change)
{
    if (change.deleted && change.kind <= Kind::Vector)
        return {.holdsTombstones = true};
    return {change.kind, false, change.kind == Kind::Vector ? change.type : Name()};
}

std::string RecordPlace::directory() const
{
    return holdsTombstones ? "meta" : std::string(recordDirectories[kind]).append(vectorProperty.text());
}

std::optional<RecordPlace> RecordPlace::inDirectory(std::string_view directory)
{
    if (directory == "meta")
        return RecordPlace{.holdsTombstones = true};
    if (directory.starts_with(recordDirectories[Kind::Vector]))
        return RecordPlace{Kind::Vector, false, Name(directory.substr(recordDirectories[Kind::Vector].size()))};
    for (const Kind kind : allKinds) {
        if (directory == recordDirectories[kind])
            return RecordPlace{kind};
    }
    return std::nullopt;
}

bool isVectorPropertyName(std::string_view name)
{
    return !name.empty() && name[0] >= 'a' && name[0] <= 'z' &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

void RecordWriter::appendFormatFields(std::string& out, const Record& record)
{
    const Origin& origin = record.origin;
    if (!m_spelled || m_spelled->stamp() != record.stamp() || m_spelled->origin != origin) {
        m_spelled = record;
        m_clockFields.assign(R"(,"updated_at":")").append(formatTimestamp(record.time)).append(R"(","updated_by":)");
        json::appendString(m_clockFields, origin.author.text());
        if (!origin.writer.isEmpty()) {
            m_clockFields += R"(,"writer":)";
            json::appendString(m_clockFields, origin.writer.text());
        }
        if (!origin.writer.isEmpty() || record.counter != 0)
            m_clockFields.append(R"(,"counter":)").append(std::to_string(record.counter));
        m_transactionFields.clear();
        if (origin.transaction != 0) {
            m_transactionFields =
                R"(,"tx":")" + toHex(origin.transaction) + R"(","tx_size":)" + std::to_string(origin.transactionSize);
        }
    }

    const Change& change = record.change;
    appendUuidField(out, R"({"id":")", change.kind == Kind::Vector ? change.from : change.id);
    out += R"(,"v":)";
    out += std::to_string(origin.schema);
    if (change.deleted)
        out.append(R"(,"kind":")").append(kindName(change.kind)).append("\"");
    out += m_clockFields;
    if (change.deleted) {
        if (change.kind == Kind::Vector)
            out.append(R"(,"property":")").append(change.type.text()).append("\"");
        return;
    }
    if (change.kind == Kind::Vector) {
        const std::string_view floats = change.content.find(keys::value()).value_or(ValueView()).text();
        out += R"(,"dim":)" + std::to_string(floats.size() / sizeof(float)) + R"(,"dtype":"f32le","vec":")" +
               toBase64(floats) + '"';
        return;
    }
    if (change.kind == Kind::Node) {
        out += R"(,"labels":)";
        json::appendLabels(out, change.content);
    } else if (change.kind == Kind::Edge) {
        out += R"(,"type":)";
        json::appendString(out, change.type.text());
        appendUuidField(out, R"(,"from":")", change.from);
        appendUuidField(out, R"(,"to":")", change.to);
    }
    out += R"(,"props":)";
    m_properties.append(out, change.content);
}

void RecordWriter::append(std::string& out, const Record& record)
{
    appendFormatFields(out, record);
    if (!record.change.key.empty()) {
        out += R"(,"key":)";
        json::appendString(out, record.change.key);
    }
    out += m_transactionFields;
    if (record.replaces) {
        out += R"(,"replaces":)";
        json::appendString(out, record.replaces->toString());
    }
    out += "}\n";
}

std::string tieBreakLine(const Record& record)
{
    Record known = record;
    if (known.origin.writer.isEmpty())
        known.counter = 0;
    std::string line;
    RecordWriter().appendFormatFields(line, known);
    return line + '}';
}

RecordReader::Outcome RecordReader::read(std::string_view line, const RecordPlace& place, Record& record)
{
    if (!m_line.parse(line)) {
        m_problem = m_line.problem();
        return Outcome::Invalid;
    }
    if (m_line.has(Field::Signature) && !m_line.has(Field::Id))
        return Outcome::Signature;
    Change& change = record.change = {.kind = place.kind};
    if (!readUuid(Field::Id, change.id) || !readClock(record))
        return Outcome::Invalid;
    const bool sound = place.holdsTombstones        ? readTombstone(change)
                       : place.kind == Kind::Vector ? readVector(place.vectorProperty, change)
                                                    : readElement(change);
    if (!sound)
        return Outcome::Invalid;
    readOwnFields(record);
    return Outcome::Record;
}

bool RecordReader::refuse(Field field)
{
    m_problem =
        (m_line.has(field) ? QObject::tr("The field %1 is not valid.") : QObject::tr("The field %1 is missing."))
            .arg(inQuotes(fieldName(field)));
    return false;
}

bool RecordReader::readUuid(Field field, Uuid& id)
{
    const auto parsed = Uuid::parse(m_line.text(field).value_or(""));
    if (!parsed)
        return refuse(field);
    id = *parsed;
    return true;
}

bool RecordReader::readCount(Field field, uint64_t least, uint64_t& count)
{
    count = least;
    if (!m_line.has(field))
        return true;
    const ValueView value = m_line.plain(field);
    if (value.kind() == ValueKind::BigInteger) {
        const std::string_view digits = value.text();
        return std::from_chars(digits.data(), digits.data() + digits.size(), count).ec == std::errc() || refuse(field);
    }
    const int64_t number = value.toInteger();
    count = uint64_t(number);
    return (value.kind() == ValueKind::Integer && number >= int64_t(least)) || refuse(field);
}

bool RecordReader::readName(Field field, RecentName& recent, Name& name)
{
    const auto text = m_line.text(field);
    name = recent(text.value_or(""));
    return text || m_line.plain(field).kind() == ValueKind::Null || refuse(field);
}

bool RecordReader::readClock(Record& record)
{
    const auto time = m_times(m_line.text(Field::UpdatedAt).value_or(""));
    if (!time)
        return refuse(Field::UpdatedAt);
    record.time = *time;
    return readCount(Field::Counter, 0, record.counter) && readCount(Field::Schema, 1, record.origin.schema) &&
           readName(Field::Writer, m_writer, record.origin.writer) &&
           readName(Field::UpdatedBy, m_author, record.origin.author);
}

bool RecordReader::readTombstone(Change& change)
{
    const auto kind = kindNamed(m_line.text(Field::Kind).value_or(""));
    if (!kind || *kind > Kind::Vector)
        return refuse(Field::Kind);
    change.kind = *kind;
    if (*kind == Kind::Vector) {
        const std::string_view property = m_line.text(Field::Property).value_or("");
        if (!isVectorPropertyName(property))
            return refuse(Field::Property);
        change = Change::vectorOf(change.id, m_type(property));
    }
    change.deleted = true;
    return true;
}

bool RecordReader::readVector(Name property, Change& change)
{
    uint64_t dimensions = 0;
    if (!m_line.has(Field::Dimensions) || !readCount(Field::Dimensions, 1, dimensions))
        return refuse(Field::Dimensions);
    if (m_line.has(Field::NumberType) && m_line.text(Field::NumberType) != "f32le")
        return refuse(Field::NumberType);
    const auto floats = fromBase64(m_line.text(Field::Vec).value_or(""));
    if (!floats || floats->size() % sizeof(float) != 0 || floats->size() / sizeof(float) != dimensions)
        return refuse(Field::Vec);
    m_vectorContent.clear();
    packing::putLabels(m_vectorContent, {});
    packing::putKey(m_vectorContent, keys::value());
    packing::putValue(m_vectorContent, ValueKind::Vector, *floats);
    change = Change::vectorOf(change.id, property);
    change.content = ContentView(m_vectorContent);
    return true;
}

bool RecordReader::readElement(Change& change)
{
    const auto content = m_line.content(change.kind == Kind::Node);
    if (!content)
        return refuse(m_line.content(false) ? Field::Labels : Field::Props);
    change.content = *content;
    // The store's own properties and views keep their deletions beside them, out of other programs' sight.
    change.deleted = change.kind > Kind::Vector && m_line.has(Field::Kind);
    if (change.kind != Kind::Edge)
        return true;
    change.type = m_type(m_line.text(Field::Type).value_or(""));
    return (!change.type.isEmpty() || refuse(Field::Type)) && readUuid(Field::From, change.from) &&
           readUuid(Field::To, change.to);
}

// Another program may use the same field names, so whatever does not fit is ignored, not refused.
void RecordReader::readOwnFields(Record& record)
{
    if (const auto key = m_line.text(Field::Key);
        key && record.change.kind != Kind::Vector && Uuid::forId(*key) == record.change.id)
        record.change.key = *key;

    record.origin.transaction = record.origin.transactionSize = 0;
    record.replaces.reset();
    const auto transaction = m_line.text(Field::Transaction);
    if (!transaction || transaction->size() != 16)
        return;
    const int64_t size = m_line.plain(Field::TransactionSize).toInteger();
    if (size < 1)
        return;
    std::from_chars(transaction->data(), transaction->data() + 16, record.origin.transaction, 16);
    record.origin.transactionSize = uint64_t(size);
    if (const auto replaces = m_line.text(Field::Replaces))
        record.replaces = Stamp::parse(*replaces);
}

} // namespace skein
