#pragma once

#include "storage/result.h"

#include <QObject>

#include <atomic>

namespace skein {

/// Shared between a job and whoever watches it. Any thread.
class Progress {
public:
    void report(double fraction) { m_fraction = fraction; }
    double fraction() const { return m_fraction; }
    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }

private:
    std::atomic<double> m_fraction = 0;
    std::atomic<bool> m_cancelled = false;
};

/// One step's share of a Progress. The default one reports to nobody.
class ProgressSpan {
public:
    ProgressSpan() = default;
    ProgressSpan(Progress& progress) : m_progress(&progress) {}

    ProgressSpan part(double from, double to) const
    {
        ProgressSpan span = *this;
        span.m_start = m_start + from * m_length;
        span.m_length = (to - from) * m_length;
        return span;
    }
    void report(size_t done, size_t total) const
    {
        if (m_progress && total > 0)
            m_progress->report(m_start + m_length * double(done) / double(total));
    }
    bool isCancelled() const { return m_progress && m_progress->isCancelled(); }
    Status check() const
    {
        return isCancelled() ? Status(Error{ErrorCode::Cancelled, QObject::tr("Cancelled.")}) : Status();
    }

private:
    Progress* m_progress = nullptr;
    double m_start = 0;
    double m_length = 1;
};

} // namespace skein
