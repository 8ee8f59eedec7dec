#include "model/import/likeness.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/provenance.h"
#include "storage/exchange/tables/column_type.h"
#include "storage/exchange/tables/table_mapping.h"

#include <charconv>

namespace skein {

namespace {

using DigitBuffer = std::array<char, 32>;

std::string_view plainSpelling(ValueView value, DigitBuffer& buffer)
{
    char* const end = buffer.data() + buffer.size();
    std::string_view text = value.text();
    switch (value.kind()) {
    case ValueKind::Boolean:
        return value.toBool() ? "true" : "false";
    case ValueKind::Integer:
        return {buffer.data(), std::to_chars(buffer.data(), end, value.toInteger()).ptr};
    case ValueKind::Float:
        return {buffer.data(), std::to_chars(buffer.data(), end, value.toNumber().value_or(0)).ptr};
    case ValueKind::Decimal:
        if (text.contains('.') && text.find_first_of("eE") == std::string_view::npos) {
            text = text.substr(0, text.find_last_not_of('0') + 1);
            text.remove_suffix(text.ends_with('.') ? 1 : 0);
        }
        return text;
    default:
        return text;
    }
}

bool canBeReadAs(std::string_view cell, ValueView value)
{
    using enum ColumnType::Reading;
    static const std::array<ColumnType, 6> types = {
        {{Text}, {Decimal, '.'}, {Decimal, ','}, {Date, '.', true}, {Date, '.', false}, {DateAsNumber}}};
    return std::any_of(types.begin(), types.end(), [&](const ColumnType& type) {
        std::string packed;
        type.pack(packed, cell);
        const char* in = packed.data();
        return areAlike(ValueView::take(in), value);
    });
}

} // namespace

std::string likenessKey(ValueView value)
{
    DigitBuffer buffer{};
    return std::string(plainSpelling(value, buffer));
}

bool areAlike(ValueView a, ValueView b)
{
    DigitBuffer first{};
    DigitBuffer second{};
    return plainSpelling(a, first) == plainSpelling(b, second);
}

uint64_t EdgeSignatures::operator()(const Uuid& from, const Uuid& to, Name type, ContentView content)
{
    const uint64_t ends = hashBytes(packing::bytesOf(std::array{from, to}), hashOf(type));
    uint64_t hash = ends;
    DigitBuffer buffer{};
    // A sum, so that the order of the columns does not count.
    for (const auto& [key, value] : content)
        hash += isProvenanceKey(key) ? 0 : hashBytes(plainSpelling(value, buffer), hashOf(key) ^ ends);
    return hash;
}

uint64_t EdgeSignatures::hashOf(Name name)
{
    if (name.number() >= m_nameHashes.size())
        m_nameHashes.resize(name.number() + 1);
    uint64_t& hash = m_nameHashes[name.number()];
    if (hash == 0)
        hash = hashBytes(asciiLower(name.text()));
    return hash;
}

bool isOlderReadingOf(ContentView older, const ImportedGraph::Edge& row)
{
    for (const auto& [key, value] : row.content) {
        if (!older.find(key) && key != keys::directed() && !key.text().ends_with(currencyKeySuffix))
            return false;
    }
    DigitBuffer buffer{};
    for (const auto& [key, value] : older) {
        const std::string_view cell = plainSpelling(value, buffer);
        const auto newer = row.content.find(key);
        if (newer ? !canBeReadAs(cell, *newer)
                  : cell != row.type.text() && cell != row.key && readDirectionCell(cell) != row.content.isDirected())
            return false;
    }
    return true;
}

} // namespace skein
