#pragma once

#include "storage/graph/name.h"
#include "storage/graph/value.h"

#include <iterator>

namespace skein {

struct Property {
    Name key;
    ValueView value;
};

/// Property keys that mean something to Skein. They are stored like any other.
namespace keys {
Name name();
Name directed(); // false on an undirected edge
Name weight();
Name value(); // of a vector or of a store property
} // namespace keys

/// The type of an edge that was given none.
Name plainEdgeType();

/// An element's labels and properties, packed and owned by something else.
/// Layout: the label count, the labels, then keys and values in turn.
class ContentView {
public:
    class Iterator {
    public:
        Iterator(const char* at, const char* end) : m_next(at), m_end(end) { ++*this; }
        const Property& operator*() const { return m_current; }
        Iterator& operator++()
        {
            m_done = m_next == m_end;
            if (!m_done) {
                m_current.key = Name::fromNumber(uint32_t(packing::takeNumber(m_next)));
                m_current.value = ValueView::take(m_next);
            }
            return *this;
        }
        bool operator==(std::default_sentinel_t) const { return m_done; }

    private:
        const char* m_next;
        const char* m_end;
        Property m_current;
        bool m_done = false;
    };

    ContentView() = default;
    explicit ContentView(std::string_view packed) : m_packed(packed) {}

    template <class Visit>
    const char* forEachLabel(const Visit& visit) const
    {
        const char* in = m_packed.data();
        for (uint64_t left = packing::takeNumber(in); left > 0; --left)
            visit(Name::fromNumber(uint32_t(packing::takeNumber(in))));
        return in;
    }
    std::vector<Name> labels() const;
    Name firstLabel() const;

    Iterator begin() const
    {
        return {forEachLabel([](Name) {}), m_packed.data() + m_packed.size()};
    }
    static std::default_sentinel_t end() { return {}; }
    std::optional<ValueView> find(Name key) const
    {
        for (const Property& property : *this) {
            if (property.key == key)
                return property.value;
        }
        return std::nullopt;
    }
    bool isDirected() const;
    std::string_view packed() const { return m_packed; }

    /// The order of properties does not count; that of labels does.
    bool isSameAs(ContentView other) const;

private:
    std::string_view m_packed{"\0", 1};
};

/// Labels and properties in a form that can be edited.
struct Content {
    Content() = default;
    explicit Content(ContentView view);

    /// Replaces the value in place, or adds it at the end.
    Content& set(Name key, Value value);
    Content& remove(Name key);
    std::string packed() const;
    /// The properties alone, as one value and back.
    Value asMap() const;
    static Content fromMap(ValueView map);

    std::vector<Name> labels;
    std::vector<std::pair<Name, Value>> properties;
};

namespace packing {
void putLabels(std::string& out, std::span<const Name> labels);
inline void putKey(std::string& out, Name key)
{
    putNumber(out, key.number());
}
} // namespace packing

} // namespace skein
