#include "storage/graph/version_set.h"

#include <algorithm>

namespace skein {

void VersionSet::tidy()
{
    if (!std::is_sorted(m_runs.begin(), m_runs.end()))
        std::sort(m_runs.begin(), m_runs.end());
    size_t kept = 0;
    for (const auto& run : m_runs) {
        if (kept > 0 && run.first <= m_runs[kept - 1].second)
            m_runs[kept - 1].second = std::max(m_runs[kept - 1].second, run.second);
        else
            m_runs[kept++] = run;
    }
    m_runs.resize(kept);
}

size_t VersionSet::size() const
{
    size_t count = 0;
    for (const auto& [begin, end] : m_runs)
        count += end - begin;
    return count;
}

VersionSet VersionSet::without(const VersionSet& other) const
{
    VersionSet rest;
    auto cut = other.m_runs.begin();
    for (auto [begin, end] : m_runs) {
        for (; cut != other.m_runs.end() && cut->first < end; ++cut) {
            if (cut->first > begin)
                rest.m_runs.emplace_back(begin, cut->first);
            begin = std::max(begin, cut->second);
            if (cut->second > end)
                break;
        }
        if (begin < end)
            rest.m_runs.emplace_back(begin, end);
    }
    return rest;
}

} // namespace skein
