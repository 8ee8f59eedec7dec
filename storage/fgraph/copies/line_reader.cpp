#include "storage/fgraph/copies/line_reader.h"

#include "storage/fgraph/failure.h"

#include <istream>

namespace skein::fgraph {

bool LineReader::readLine()
{
    m_line.clear();
    ++m_number;
    while (true) {
        m_in.getline(m_chunk.data(), std::streamsize(m_chunk.size()));
        if (m_in.bad() || (m_in.fail() && !m_in.eof() && m_in.gcount() == 0))
            fail(Fault::Io, place(), " could not be read.");
        const bool foundEnd = m_in.good();
        m_line.append(m_chunk.data(), size_t(m_in.gcount()) - foundEnd);
        if (m_line.size() > m_limit)
            fail(Fault::TooLarge, place(), " is longer than ", std::to_string(m_limit), " bytes.");
        if (foundEnd || m_in.eof())
            return foundEnd || !m_line.empty();
        m_in.clear();
    }
}

bool LineReader::next()
{
    while (readLine()) {
        if (!isBlank(m_line))
            return true;
    }
    return false;
}

} // namespace skein::fgraph
