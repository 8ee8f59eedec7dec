#pragma once

#include "storage/graph/snapshot.h"

#include <bit>
#include <cmath>

namespace skein {

/// std::nextafter() towards infinity, which is too slow to call for each of a million values.
inline double justAbove(double number)
{
    const auto bits = std::bit_cast<int64_t>(number + 0.0);
    return number < HUGE_VAL ? std::bit_cast<double>(bits + (bits < 0 ? -1 : 1)) : number;
}

/// From `start` up to, but not including, `end`: in microseconds for dates, and as they are for plain numbers.
struct TimeSpan {
    double start = -HUGE_VAL;
    double end = HUGE_VAL;

    /// A year, a month or a day counts for all of itself. Nothing if the value is no date, time or number.
    static std::optional<TimeSpan> of(ValueView time);
    /// Without a branch, which half of a million values would take.
    bool overlaps(const TimeSpan& other) const { return int(start < other.end) + int(other.start < end) == 2; }
    friend bool operator==(const TimeSpan&, const TimeSpan&) = default;
};

/// Which properties say when an element happened. Without a key: its spells, else its start and end, else its date.
struct TimeFields {
    Name key = {};
    Name until = {}; // makes `key` the start of an interval

    /// Appends nothing for an undated element.
    void appendSpans(std::vector<TimeSpan>& spans, ContentView content) const;
    /// The graph's properties that hold dates, the commonest first. An empty name comes first if any has an interval.
    static std::vector<Name> keysIn(const Snapshot& graph);

    friend bool operator==(const TimeFields&, const TimeFields&) = default;
};

/// A date or time, whether by its kind or as unmistakable text.
bool isMoment(ValueView value);

/// Of a value over time, those that hold; any other value always does.
std::vector<ValueView> valuesDuring(ValueView value, const TimeSpan& span);

} // namespace skein
