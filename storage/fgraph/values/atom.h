#pragma once

#include "storage/fgraph/values/json.h"

#include <functional>

namespace skein::fgraph {

/// An entity, attribute or transaction, numbered within one file. Zero is none.
using Id = int64_t;

constexpr size_t maxInlineBytes = 256;
constexpr size_t maxValueBytes = 1 << 20;

enum class Tag : uint8_t { Ref, Bool, Int, Float, Text, Instant, Bytes, Vector, LongText, LongBytes, Json };

/// The value of a fact.
struct Atom {
    Tag tag = Tag::Ref;
    int64_t integer = 0; // Ref, Bool, Int and Instant
    double real = 0;
    std::string data = {}; // text, bytes, canonical JSON, or a vector's little-endian floats
    std::string key = {};  // under which an indirect value is stored

    static Atom ref(Id target) { return {Tag::Ref, target}; }
    static Atom boolean(bool value) { return {Tag::Bool, value}; }
    static Atom text(std::string text);
    /// From microseconds or RFC 3339 text.
    static Atom instant(const Json& time);
    static Atom vector(const Json& numbers);
    static Atom json(const Json& value);
    /// `resolve` gives the entity that the inside of {"ref": ...} means.
    static Atom fromWire(const Json& value, const std::function<Id(const Json&)>& resolve);
    /// From an event or a snapshot, where the name of the type tells 1.0 from 1.
    static Atom fromPortable(const Json& value, const Json& type, const std::function<Id(const Json&)>& resolve);

    Json toWire(const std::function<Json(Id)>& nameOf) const;
    bool isText() const { return tag == Tag::Text || tag == Tag::LongText; }
    bool isIndirect() const { return tag >= Tag::Vector && tag <= Tag::LongBytes; }
    /// Whether the content suits the tag, and an indirect value its key.
    bool isWellFormed() const;
    size_t dimensions() const { return data.size() / sizeof(float); }
    std::vector<float> floats() const;
    size_t hash() const;

    friend bool operator==(const Atom&, const Atom&) = default;
};

struct Fact {
    int64_t id = 0;
    Id entity = 0;
    Id attribute = 0;
    Atom value = {};
    Id tx = 0;
    Id rx = 0; // the transaction that retracted it
};

std::string_view typeName(Tag tag);
bool isTypeName(std::string_view name);
/// Whether an object is one typed value rather than a nested record.
bool isWrapper(const Json& value);

} // namespace skein::fgraph
