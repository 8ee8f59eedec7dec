#pragma once

#include "model/views/time_span.h"

#include <QString>

namespace skein {

/// Bins of a round size over most of some numbers or times. A few far outside get one open bin at either end, so
/// that they do not flatten the rest.
class Axis {
public:
    Axis() = default;
    /// `sample` need not be sorted; `extent` covers every value.
    Axis(std::vector<double> sample, TimeSpan extent, bool isTime, bool isWhole);

    bool isTime() const { return m_isTime; }
    size_t binCount() const { return m_edges.empty() ? 0 : m_edges.size() - 1; }
    /// From the start of one bin to the end of another.
    TimeSpan spanOf(size_t first, size_t last) const { return {m_edges[first], m_edges[last + 1]}; }
    /// The first and the last that it touches.
    std::pair<size_t, size_t> binsOf(const TimeSpan& span) const;
    bool holdsOutliers(size_t bin) const { return std::isinf(m_edges[bin]) || std::isinf(m_edges[bin + 1]); }
    /// Edges worth labelling, each with its number.
    std::vector<std::pair<size_t, QString>> ticks(size_t most) const;

    /// A bound as users write it. An end is spelt as the last day, month or whole number that is still inside.
    QString text(double bound, bool isEnd) const;
    /// "2001-10" is all of October. Empty text is an open bound.
    std::optional<double> parse(const QString& text, bool isEnd) const;

private:
    void cutTime(double low, double high);
    void cutNumbers(double low, double high);

    std::vector<double> m_edges;
    bool m_isTime = false;
    bool m_isWhole = false;
};

} // namespace skein
