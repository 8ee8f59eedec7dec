#include "storage/exchange/tables/csv_reader.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/input_file.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <csv.h>

#include <map>

namespace skein {
namespace {

/// Feeds libcsv a line at a time, which is how a row's line number is known.
class CsvRowParser {
public:
    enum class Step { RowEnded, RowGoesOn, BrokenQuotes };

    CsvRowParser(Table& table, bool strict) : m_table(table), m_strict(strict) { start(); }
    CsvRowParser(const CsvRowParser&) = delete;
    CsvRowParser& operator=(const CsvRowParser&) = delete;
    ~CsvRowParser() { csv_free(&m_parser); }

    /// `line` comes without its line break.
    Step feed(std::string_view line)
    {
        m_rowEnded = false;
        for (const std::string_view piece : {line, std::string_view("\n")}) {
            if (csv_parse(&m_parser, piece.data(), piece.size(), onCell, onRowEnd, this) != piece.size())
                return Step::BrokenQuotes;
        }
        return m_rowEnded ? Step::RowEnded : Step::RowGoesOn;
    }

    /// For a row's first line. Most have no quotes, and are only cut at the separators.
    Step begin(std::string_view line)
    {
        if (line.contains('"'))
            return feed(line);
        for (size_t start = 0, end = 0; end < line.size(); start = end + 1) {
            end = size_t(std::find(line.begin() + start, line.end(), m_table.separator) - line.begin());
            addCell(line.substr(start, end - start));
        }
        return Step::RowEnded;
    }

    void abandonRow()
    {
        csv_free(&m_parser);
        start();
        m_table.discardOpenRow();
    }

private:
    void start()
    {
        csv_init(&m_parser, m_strict ? CSV_STRICT | CSV_REPALL_NL : CSV_REPALL_NL);
        csv_set_delim(&m_parser, uint8_t(m_table.separator));
        csv_set_blk_size(&m_parser, 64 << 10);
    }
    void addCell(std::string_view text)
    {
        if (m_table.openCellCount() <= limits::tableColumns)
            m_table.addCell(withoutFormulaGuard(text));
    }
    static void onCell(void* text, size_t size, void* self)
    {
        static_cast<CsvRowParser*>(self)->addCell({static_cast<const char*>(text), size});
    }
    static void onRowEnd(int, void* self) { static_cast<CsvRowParser*>(self)->m_rowEnded = true; }

    Table& m_table;
    bool m_strict;
    csv_parser m_parser{};
    bool m_rowEnded = false;
};

std::string_view takeLine(std::string_view& text)
{
    const auto* end = std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line = text.substr(0, size_t(end - text.begin()));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    return line;
}

/// Second tries at one line: quotes escaped by backslashes, then quotes that are simply part of the text.
bool readLooseLine(std::string_view line, Table& table)
{
    std::string doubled(line);
    for (size_t at = doubled.find("\\\""); at != std::string::npos; at = doubled.find("\\\"", at + 2))
        doubled[at] = '"';
    for (const bool strict : {true, false}) {
        CsvRowParser parser(table, strict);
        if (parser.feed(strict ? doubled : line) == CsvRowParser::Step::RowEnded)
            return true;
        parser.abandonRow();
    }
    return false;
}

Result<Table> readRows(std::string_view text, char separator, qint64 firstLine, size_t mostRows, ProgressSpan progress)
{
    Table table;
    table.separator = separator;
    table.reserveText(mostRows == SIZE_MAX ? text.size() : 0);
    CsvRowParser parser(table, true);
    const size_t total = text.size();
    for (qint64 number = firstLine; !text.empty() && table.rowCount() + table.unreadableRows.size() < mostRows;) {
        const std::string_view line = takeLine(text);
        if (line.size() > limits::lineBytes)
            return lineTooLong({}, number);
        std::string_view rest = text;
        qint64 lineCount = 1;
        auto step = parser.begin(line);
        for (; step == CsvRowParser::Step::RowGoesOn && !rest.empty(); ++lineCount)
            step = parser.feed(takeLine(rest));

        bool readable = step == CsvRowParser::Step::RowEnded;
        if (readable) {
            text = rest;
        } else {
            parser.abandonRow();
            lineCount = 1;
            readable = readLooseLine(line, table);
        }
        if (table.openCellCount() > limits::tableColumns) {
            return Error{ErrorCode::TooLarge,
                         QObject::tr("The row has more than the limit of %1 columns.").arg(limits::tableColumns),
                         {},
                         number};
        }
        if (readable)
            table.endRow(number);
        else
            table.unreadableRows.push_back(
                {number, QObject::tr("A quotation mark is opened and not closed."), {toQString(line)}});
        number += lineCount;
        if (number % 8192 == 0) {
            SKEIN_TRY(progress.check());
            progress.report(total - text.size(), total);
        }
    }
    return table;
}

/// The separator under which most of the first rows have one and the same number of cells.
char likeliestSeparator(std::string_view text)
{
    constexpr size_t sampleRows = 200;
    std::tuple<size_t, bool, size_t> bestScore;
    char best = ',';
    // Commas come last because they also turn up in names and amounts.
    for (const char separator : {'\t', ';', ',', '|'}) {
        const auto sample = readRows(text.substr(0, 1 << 20), separator, 1, sampleRows, {});
        if (!sample)
            continue;
        std::map<size_t, size_t> rowsOfWidth;
        for (size_t row = 0; row < sample->rowCount(); ++row)
            rowsOfWidth[sample->writtenWidth(row)] += sample->width(row) >= 2;
        for (const auto& [width, rows] : rowsOfWidth) {
            const std::tuple score(rows, sample->writtenWidth(0) == width, separator == ',' ? width - 1 : width);
            if (rows > 0 && score > bestScore) {
                bestScore = score;
                best = separator;
            }
        }
    }
    return best;
}

} // namespace

Result<Table> readCsv(std::string_view text, ProgressSpan progress)
{
    std::string_view rest = text;
    if (const std::string_view hint = takeLine(rest); hint.size() == 5 && hint.starts_with("sep="))
        return readRows(rest, hint.back(), 2, SIZE_MAX, progress);
    return readRows(text, likeliestSeparator(text), 1, SIZE_MAX, progress);
}

void appendCsvCell(std::string& out, std::string_view text)
{
    // Any separator, since the reader has to guess which one is in use.
    static constexpr auto needsQuotes = [] {
        std::array<bool, 256> marks{};
        for (const char c : std::string_view(",;|\t\"\r\n"))
            marks[uint8_t(c)] = true;
        return marks;
    }();
    if (std::ranges::none_of(text, [](char c) { return needsQuotes[uint8_t(c)]; }) && !text.starts_with(' ') &&
        !text.ends_with(' ')) {
        out += text;
        return;
    }
    const size_t start = out.size();
    out.resize(start + csv_write(nullptr, 0, text.data(), text.size()));
    csv_write(out.data() + start, out.size() - start, text.data(), text.size());
}

} // namespace skein
