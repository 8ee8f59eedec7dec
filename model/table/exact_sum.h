#pragma once

#include "storage/graph/value.h"

#include <QString>

namespace skein {

/// Adds numbers of any kind in decimal digits, so that money comes out to the penny.
class ExactSum {
public:
    /// Passes over what is no number. Each of several values counts.
    void add(ValueView value);
    size_t count() const { return m_count; }
    /// With as many decimals as any term had, and digits in groups. Empty if nothing was added.
    QString text() const;
    double toDouble() const { return m_approximate; }

private:
    std::vector<int64_t> m_whole;    // by power of ten, not yet carried
    std::vector<int64_t> m_fraction; // tenths first
    size_t m_count = 0;
    double m_approximate = 0;
};

} // namespace skein
