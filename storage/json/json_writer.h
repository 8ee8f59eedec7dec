#pragma once

#include "storage/graph/element.h"

namespace skein {
class Snapshot;
}

/// Appends compact JSON, spelt as Python's `json` spells it, since the folder format's last tie-break
/// compares that text. It also builds no tree, which a million records could not afford.
namespace skein::json {

void appendString(std::string& out, std::string_view text);
void appendValue(std::string& out, ValueView value);
/// Snapshot::id(), as a string.
void appendId(std::string& out, const Snapshot& graph, ElementRef element);
void appendLabels(std::string& out, ContentView content);
void appendProperties(std::string& out, ContentView content);

/// appendProperties(), faster where one element after another has the same keys and some of the same text.
class RecentProperties {
public:
    void append(std::string& out, ContentView content);

private:
    struct Spelled {
        Name key;
        std::string opening;
        std::string packedValue;
        std::string value;
    };
    std::vector<Spelled> m_byPosition;
};

std::string toText(ValueView value);

} // namespace skein::json
