#include "storage/exchange/table.h"

namespace skein {
namespace {

std::string_view withoutPadding(std::string_view text)
{
    constexpr std::string_view noBreakSpace = "\xc2\xa0";
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isSpace(text.front()) ? 1 : noBreakSpace.size());
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isSpace(text.back()) ? 1 : noBreakSpace.size());
    return text;
}

} // namespace

void Table::addCell(std::string_view text)
{
    text = withoutPadding(text);
    // A line break in a cell is the same whichever system saved the file.
    for (size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
        m_text.append(text.substr(0, at)).append("\n");
        text.remove_prefix(at + (text[at + 1] == '\n' ? 2 : 1));
    }
    m_text += text;
    m_cellStarts.push_back(m_text.size());
}

void Table::endRow(qint64 line)
{
    const size_t written = openCellCount();
    while (openCellCount() > 0 && m_cellStarts[m_cellStarts.size() - 2] == m_text.size())
        m_cellStarts.pop_back();
    if (openCellCount() == 0)
        ++blankRows;
    else
        m_rows.push_back({m_firstOpenCell, line, uint32_t(openCellCount()), uint32_t(written)});
    m_firstOpenCell = m_cellStarts.size() - 1;
}

void Table::discardOpenRow()
{
    m_cellStarts.resize(m_firstOpenCell + 1);
    m_text.resize(m_cellStarts.back());
}

} // namespace skein
