#include "storage/exchange/tables/table.h"
#include "storage/wording.h"

namespace skein {
namespace {

std::string_view withoutPadding(std::string_view text)
{

    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

} // namespace

void Table::addCell(std::string_view text)
{
    if (std::all_of(text.begin(), text.end(), [](char c) { return uint8_t(c) > ' ' && uint8_t(c) < 0x80; })) {
        m_text += text;
        m_cellStarts.push_back(m_text.size());
        return;
    }
    // Text that looks the same is the same, whichever system composed its accents or spaces.
    std::string composed;
    if (std::any_of(text.begin(), text.end(), [](char c) { return uint8_t(c) >= 0x80; }))
        text = composed =
            toQString(text).normalized(QString::NormalizationForm_C).replace(QChar::Nbsp, u' ').toStdString();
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
