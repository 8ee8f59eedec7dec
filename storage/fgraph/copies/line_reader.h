#pragma once

#include "storage/fgraph/values/json.h"

#include <iosfwd>

namespace skein::fgraph {

/// Reads lines that end only at a line feed, and refuses a long one before it has been buffered.
class LineReader {
public:
    LineReader(std::istream& in, size_t limit, std::string what) : m_in(in), m_limit(limit), m_what(std::move(what)) {}

    /// Moves to the next line that is not blank.
    bool next();
    const std::string& line() const { return m_line; }
    Json json() const { return Json::parse(m_line, place()); }
    /// Such as "Line 3 of the snapshot".
    std::string place() const { return "Line " + std::to_string(m_number) + " of " + m_what; }

private:
    bool readLine();

    std::istream& m_in;
    size_t m_limit;
    std::string m_what;
    std::string m_line;
    std::vector<char> m_chunk = std::vector<char>(65536);
    size_t m_number = 0;
};

} // namespace skein::fgraph
