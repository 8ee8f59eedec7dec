#pragma once

#include "storage/graph/element.h"

#include <vector>

namespace skein {

/// Some versions of one open store. Those of a file are mostly consecutive, so they are held as runs.
class VersionSet {
public:
    void add(Kind kind, Index version)
    {
        const uint64_t key = uint64_t(kind) << 32 | version;
        if (!m_runs.empty() && m_runs.back().second == key)
            ++m_runs.back().second;
        else
            m_runs.emplace_back(key, key + 1);
    }
    void add(const VersionSet& other) { m_runs.insert(m_runs.end(), other.m_runs.begin(), other.m_runs.end()); }
    /// Sorts and joins the runs. Call it between adding and any of the calls below.
    void tidy();

    bool isEmpty() const { return m_runs.empty(); }
    size_t size() const;
    VersionSet without(const VersionSet& other) const;
    template <class Visit>
    void forEach(const Visit& visit) const
    {
        for (const auto& [begin, end] : m_runs) {
            for (uint64_t key = begin; key < end; ++key)
                visit(Kind(key >> 32), Index(key));
        }
    }

private:
    std::vector<std::pair<uint64_t, uint64_t>> m_runs;
};

} // namespace skein
