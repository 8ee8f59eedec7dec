#pragma once

#include "storage/notice.h"
#include "storage/result.h"

#include <QLatin1String>
#include <array>
#include <bit>

namespace skein::mgraph {

static_assert(std::endian::native == std::endian::little, "the files' numbers are copied as they are");

/// Positions in FileSet::names().
enum Segment : qsizetype { Nodes, Props, Strings, Owners };
inline constexpr std::array segmentNames = {QLatin1String("nodes.seg"), QLatin1String("props.seg"),
                                            QLatin1String("strings.seg"), QLatin1String("graph.idx")};

using NodeId = uint32_t;
inline constexpr NodeId noNode = ~NodeId(0);

struct NodeRow {
    enum Flag : uint8_t { HasProperty = 0x10, HasOut = 0x20, HasIn = 0x40, Dead = 0x80 };

    uint8_t flags = 0;
    std::array<uint8_t, 3> reserved = {};
    NodeId type = noNode;
    uint32_t firstOut = noNode;

    bool isDead() const { return (flags & Dead) != 0; }
};

enum class PropType : uint8_t {
    Edge,
    None,
    Bool,
    I64,
    I128Ref,
    F64,
    F128Ref,
    Date,
    Time,
    DateTime,
    Duration,
    Uuid,
    Hash,
    Geo,
    InlineStr,
    StringRef,
    UrlRef
};

/// A property or an edge.
struct PropRow {
    PropType type = PropType::None;
    uint8_t inlineLength = 0;
    std::array<char, 4> keyBytes = std::bit_cast<std::array<char, 4>>(noNode);
    std::array<char, 10> data = {};

    template <class T>
    static PropRow of(PropType type, T payload)
    {
        PropRow row{type};
        row.setPayload(payload);
        return row;
    }
    NodeId key() const { return std::bit_cast<NodeId>(keyBytes); }
    PropRow keyed(NodeId key) const { return {type, inlineLength, std::bit_cast<std::array<char, 4>>(key), data}; }
    template <class T>
    T payload() const
    {
        return packing::load<T>(data.data());
    }
    template <class T>
    void setPayload(T value)
    {
        std::memcpy(data.data(), &value, sizeof(T));
    }
    /// What is left of a deleted one.
    bool isBlank() const { return type == PropType::None && key() == noNode; }
    bool isString() const { return type == PropType::InlineStr || type == PropType::StringRef; }
    bool refersToString() const
    {
        return type == PropType::I128Ref || type == PropType::F128Ref ||
               (type >= PropType::Uuid && type != PropType::InlineStr);
    }
};
static_assert(sizeof(NodeRow) == 12 && sizeof(PropRow) == 16);

/// What a reading finds wrong. Readers go on as far as they can; whether that is good enough is for the caller.
class Faults {
public:
    void add(ErrorCode code, Segment segment, const QString& message)
    {
        constexpr size_t mostListed = 100;
        if (m_errors.size() < mostListed)
            m_errors.push_back({code, message, segmentNames.at(size_t(segment))});
    }
    /// Their paths are the files' names.
    const std::vector<Error>& errors() const { return m_errors; }

private:
    std::vector<Error> m_errors;
};

} // namespace skein::mgraph
