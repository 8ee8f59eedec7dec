#include "storage/fgraph/failure.h"
#include "storage/fgraph/values/json.h"
#include "storage/json/json_writer.h"

#include <array>
#include <charconv>
#include <cmath>

namespace skein::fgraph {
namespace {

template <class... Arguments>
void appendChars(std::string& out, Arguments... arguments)
{
    std::array<char, 40> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), arguments...).ptr);
}

void appendCanonicalFloat(std::string& out, double value)
{
    constexpr double integerLimit = 0x1p63;
    if (!std::isfinite(value))
        fail(Fault::Type, "JSON numbers must be finite.");
    if (value == std::trunc(value) && value >= -integerLimit && value < integerLimit) {
        appendChars(out, int64_t(value));
    } else if (std::abs(value) >= 1e-6 && std::abs(value) < integerLimit) {
        appendChars(out, value, std::chars_format::fixed);
    } else {
        appendChars(out, value, std::chars_format::scientific);
        if (out.compare(out.size() - 4, 3, "e-0") == 0)
            out.erase(out.size() - 2, 1);
    }
}

/// For people, a whole float keeps its ".0".
void appendReadableFloat(std::string& out, double value)
{
    json::appendValue(out, Value::number(value));
}

struct JsonPrinter {
    std::string& out;
    int depthLimit;
    bool isIndented;

    void breakLine(int depth) const
    {
        if (isIndented)
            out.append("\n").append(size_t(depth) * 2, ' ');
    }
    void print(const Json::Member& member, int depth) const
    {
        json::appendString(out, member.key);
        out += isIndented ? ": " : ":";
        print(member.value, depth);
    }
    template <class Entries>
    void printAll(const Entries& entries, char open, char close, int depth) const
    {
        if (depth >= depthLimit)
            fail(Fault::TooLarge, "This JSON nests more than ", std::to_string(depthLimit), " arrays and objects.");
        out += open;
        for (const auto& entry : entries) {
            if (&entry != entries.data())
                out += ',';
            breakLine(depth + 1);
            print(entry, depth + 1);
        }
        if (!entries.empty())
            breakLine(depth);
        out += close;
    }
    void print(const Json& value, int depth) const
    {
        if (value.isText())
            json::appendString(out, value.text());
        else if (value.isArray())
            printAll(value.items(), '[', ']', depth);
        else if (value.isObject())
            printAll(value.members(), '{', '}', depth);
        else if (value.isInteger())
            appendChars(out, value.integer());
        else if (value.isFloat())
            (isIndented ? appendReadableFloat : appendCanonicalFloat)(out, value.number());
        else if (value.isBool())
            out += value.isTrue() ? "true" : "false";
        else if (value.isNull())
            out += "null";
        else
            fail(Fault::Type, "Integers must fit in 64 bits, signed.");
    }
};

} // namespace

void Json::appendCanonical(std::string& out, int depthLimit) const
{
    JsonPrinter{out, depthLimit, false}.print(*this, 0);
}

std::string Json::canonical(int depthLimit) const
{
    std::string text;
    appendCanonical(text, depthLimit);
    return text;
}

std::string Json::indented() const
{
    std::string text;
    JsonPrinter{text, 4 * maxDocumentDepth, true}.print(*this, 0);
    return text;
}

std::string Json::brief() const
{
    constexpr qsizetype longest = 120;
    try {
        const QString whole = QString::fromStdString(canonical());
        return (whole.size() > longest ? whole.left(longest) + QStringLiteral("...") : whole).toStdString();
    } catch (const Failure&) {
        return "(a value beyond the limits of JSON)";
    }
}

} // namespace skein::fgraph
