#include "storage/mgraph/values.h"

#include "storage/json/json_writer.h"

#include <QByteArray>
#include <cmath>
#include <openssl/bn.h>

namespace skein::mgraph {

namespace {

constexpr int64_t secondsPerDay = 86'400;
constexpr uint64_t nanosPerSecond = 1'000'000'000;
constexpr size_t binaryFormBytes = 16;

using BigNumber = std::unique_ptr<BIGNUM, void (*)(BIGNUM*)>;

BigNumber bigNumberOf(std::array<uint64_t, 2> halves)
{
    return {BN_lebin2bn(reinterpret_cast<const uint8_t*>(halves.data()), sizeof(halves), nullptr), BN_free};
}

std::string digitsOf(const BigNumber& number)
{
    const std::unique_ptr<char, void (*)(char*)> digits(BN_bn2dec(number.get()),
                                                        [](char* text) { OPENSSL_free(text); });
    return digits.get();
}

std::string spellInteger128(std::array<uint64_t, 2> halves)
{
    if (halves[1] >> 63 == 0)
        return digitsOf(bigNumberOf(halves));
    return '-' + digitsOf(bigNumberOf({0 - halves[0], ~halves[1] + (halves[0] == 0)}));
}

Value float128From(std::array<uint64_t, 2> halves)
{
    constexpr size_t enoughDigits = 37;
    constexpr int fractionBits = 112;
    constexpr int bias = 16383;
    const bool isNegative = halves[1] >> 63 != 0;
    const int exponent = int(halves[1] >> 48) & 0x7fff;
    halves[1] &= (uint64_t(1) << 48) - 1;
    if (exponent == 0x7fff)
        return Value::number(halves[0] != 0 || halves[1] != 0 ? std::nan("") : isNegative ? -HUGE_VAL : HUGE_VAL);
    halves[1] |= uint64_t(exponent != 0) << 48;
    const int twos = std::max(exponent, 1) - bias - fractionBits;
    // A half is five tenths, so the digits come out exactly.
    const BigNumber scaled = bigNumberOf(halves);
    for (int step = 0; step < std::abs(twos); ++step)
        BN_mul_word(scaled.get(), twos < 0 ? 5 : 2);
    std::string digits = digitsOf(scaled);
    const int point = digits == "0" ? 1 : int(digits.size()) + std::min(twos, 0);
    digits.resize(std::max<size_t>(1, digits.find_last_not_of('0', enoughDigits - 1) + 1));
    const size_t whole = point >= 1 && point <= int(enoughDigits) ? size_t(point) : 1;
    digits.resize(std::max(digits.size(), whole), '0');
    if (digits.size() > whole)
        digits.insert(whole, ".");
    return Value::spelled(ValueKind::Float128, (isNegative ? "-" : "") + digits +
                                                   (int(whole) == point ? "" : 'e' + std::to_string(point - 1)))
        .value_or(Value());
}

ValueKind kindSpelledBy(PropType type)
{
    switch (type) {
    case PropType::I128Ref:
        return ValueKind::BigInteger;
    case PropType::F128Ref:
        return ValueKind::Float128;
    case PropType::Uuid:
        return ValueKind::Uuid;
    case PropType::Hash:
        return ValueKind::Hash;
    case PropType::Geo:
        return ValueKind::Geo;
    case PropType::UrlRef:
        return ValueKind::Url;
    default:
        return ValueKind::Text;
    }
}

Value fromBinaryForm(PropType type, std::string_view bytes)
{
    const QByteArray raw(bytes.data(), qsizetype(bytes.size()));
    std::string text = raw.toHex().toStdString();
    if (bytes.size() != binaryFormBytes && type != PropType::Hash)
        return Value::bytes(bytes);
    if (type == PropType::F128Ref)
        return float128From(packing::load<std::array<uint64_t, 2>>(bytes.data()));
    if (type == PropType::I128Ref)
        text = spellInteger128(packing::load<std::array<uint64_t, 2>>(bytes.data()));
    else if (type == PropType::Uuid)
        text = Uuid::parse(text).value_or(Uuid()).toString();
    else if (type == PropType::Geo)
        text = json::toText(Value::number(packing::load<double>(bytes.data()))) + ',' +
               json::toText(Value::number(packing::load<double>(&bytes[8])));
    return Value::spelled(kindSpelledBy(type), text).value_or(Value::bytes(bytes));
}

void packMoment(std::string& out, int64_t count, bool isDate)
{
    constexpr int64_t firstDay = -719'162; // of the year 1
    constexpr int64_t endDay = 2'932'897;  // of the year 9999
    const int64_t perDay = isDate ? 1 : secondsPerDay;
    if (count < firstDay * perDay || count >= endDay * perDay) {
        packing::putValue(out, ValueKind::Text, std::to_string(count) + (isDate ? " days" : " seconds") + " from 1970");
        return;
    }
    const std::string text = formatTimestamp(count * (secondsPerDay / perDay) * microsPerSecond);
    packing::putValue(out, isDate ? ValueKind::Date : ValueKind::Instant,
                      isDate ? text.substr(0, 10) : text.substr(0, 19) + 'Z');
}

void packTimeOfDay(std::string& out, uint64_t nanos)
{
    if (nanos >= secondsPerDay * nanosPerSecond) {
        packing::putValue(out, ValueKind::Text, std::to_string(nanos) + " nanoseconds from midnight");
        return;
    }
    std::string fraction = '.' + std::to_string(nanosPerSecond + nanos % nanosPerSecond).substr(1);
    fraction.resize(fraction.find_last_not_of("0.") + 1);
    packing::putValue(out, ValueKind::Time,
                      formatTimestamp(Micros(nanos / nanosPerSecond) * microsPerSecond).substr(11, 8) + fraction);
}

bool fitsInteger128(std::string_view digits)
{
    const std::string_view bound = digits.starts_with('-') ? "-170141183460469231731687303715884105728"
                                                           : "170141183460469231731687303715884105727";
    return std::pair(digits.size(), digits) <= std::pair(bound.size(), bound);
}

std::optional<PropRow> likelyRecordFor(ValueView value)
{
    const std::string_view text = value.text();
    const auto numberIn = [](std::string_view digits) {
        return QByteArray(digits.data(), qsizetype(digits.size())).toLongLong();
    };
    switch (value.kind()) {
    case ValueKind::Null:
        return PropRow();
    case ValueKind::Boolean:
        return PropRow::of(PropType::Bool, value.toBool());
    case ValueKind::Integer:
        return PropRow::of(PropType::I64, value.toInteger());
    case ValueKind::Float:
        return PropRow::of(PropType::F64, value.toNumber().value_or(0));
    case ValueKind::BigInteger:
        return fitsInteger128(text) ? std::optional(PropRow{PropType::I128Ref}) : std::nullopt;
    case ValueKind::Date:
        return PropRow::of(PropType::Date, parsePartialDate(text).value_or(0) / microsPerSecond / secondsPerDay);
    case ValueKind::Instant:
        return PropRow::of(PropType::DateTime, parseTimestamp(text).value_or(0) / microsPerSecond);
    case ValueKind::Duration:
        return PropRow::of(PropType::Duration, numberIn(text));
    case ValueKind::Time: {
        const Micros whole = parseTimestamp("1970-01-01T" + std::string(text.substr(0, 8))).value_or(0);
        const std::string fraction =
            std::string(text.substr(std::min<size_t>(9, text.size()))).append(9, '0').substr(0, 9);
        return PropRow::of(PropType::Time, whole * 1000 + numberIn(fraction));
    }
    default:
        break;
    }
    if (PropRow row{PropType::InlineStr, uint8_t(text.size())};
        value.kind() == ValueKind::Text && text.size() <= row.data.size()) {
        std::copy(text.begin(), text.end(), row.data.begin());
        return row;
    }
    for (const PropType type :
         {PropType::StringRef, PropType::F128Ref, PropType::Uuid, PropType::Hash, PropType::Geo, PropType::UrlRef}) {
        if (kindSpelledBy(type) == value.kind())
            return PropRow{type};
    }
    return std::nullopt;
}

} // namespace

bool isBinaryForm(PropType type, std::string_view text)
{
    const ValueKind kind = kindSpelledBy(type);
    if (kind == ValueKind::Text || isValidSpelling(kind, text))
        return false;
    return (text.size() == binaryFormBytes && type != PropType::Hash) ||
           std::any_of(text.begin(), text.end(), [](char c) { return uint8_t(c) < ' ' || uint8_t(c) > '~'; });
}

void packValue(std::string& out, const PropRow& record, std::string_view text)
{
    switch (record.type) {
    case PropType::None:
        out += char(ValueKind::Null);
        break;
    case PropType::Bool:
        packing::putBoolean(out, record.data[0] != 0);
        break;
    case PropType::I64:
        packing::putInteger(out, record.payload<int64_t>());
        break;
    case PropType::F64:
        packing::putFloat(out, record.payload<double>());
        break;
    case PropType::Date:
    case PropType::DateTime:
        packMoment(out, record.payload<int64_t>(), record.type == PropType::Date);
        break;
    case PropType::Time:
        packTimeOfDay(out, record.payload<uint64_t>());
        break;
    case PropType::Duration:
        packing::putValue(out, ValueKind::Duration, std::to_string(record.payload<int64_t>()));
        break;
    default:
        if (const ValueKind kind = kindSpelledBy(record.type); isBinaryForm(record.type, text))
            out += fromBinaryForm(record.type, text).view().packed();
        else
            packing::putValue(out, isValidSpelling(kind, text) ? kind : ValueKind::Text, text);
    }
}

std::optional<PropRow> recordFor(ValueView value)
{
    const auto record = likelyRecordFor(value);
    if (!record || value.kind() <= ValueKind::Text)
        return record;
    std::string back;
    packValue(back, *record, value.text());
    return back == value.packed() ? record : std::nullopt;
}

} // namespace skein::mgraph
