#pragma once

#include "storage/exchange/xml_reader.h"
#include "storage/graph/content.h"

namespace skein {

/// One stretch of time in a GEXF file. A null end is open.
struct Spell {
    Value start = {};
    Value end = {};
    bool excludesStart = false;
    bool excludesEnd = false;

    /// From an item of a value over time.
    static Spell from(ValueView item);
    Value itemWith(const Value& value) const;
};

bool isGexfTimeAttribute(std::string_view name);
/// Appends the spells that a tag's attributes give, in any of the spellings of versions 1.1 to 1.3.
void readSpells(const XmlAttributes& attributes, bool areDates, std::vector<Spell>& spells);
/// As "start" and "end" where those can say it, else as "spells".
void setSpells(Content& content, const std::vector<Spell>& spells);

} // namespace skein
