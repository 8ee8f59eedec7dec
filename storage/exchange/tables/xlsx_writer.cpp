#include "storage/exchange/tables/table_export.h"

#include "storage/exchange/tables/element_sheet.h"
#include "storage/exchange/tables/xlsx_cells.h"
#include "storage/exchange/tables/zip_archive.h"
#include "storage/limits.h"
#include "storage/parallel.h"
#include "storage/wording.h"

namespace skein {

namespace {

constexpr std::string_view sheetSpace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view relationSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr size_t rowsInSheet = (size_t(1) << 20) - 1; // under the titles

/// Positions in the list of cell formats.
enum class CellStyle { Plain, Title, Cents, Day };
constexpr std::string_view workbookStyles =
    R"(<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/></numFmts>)"
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
    R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>)"
    R"(<cellXfs count="4"><xf/><xf fontId="1" applyFont="1"/><xf numFmtId="2" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="164" applyNumberFormat="1"/></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

std::string partOpening(std::string_view root, std::string_view space)
{
    return std::string(R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)")
        .append("\n<")
        .append(root)
        .append(" xmlns=\"")
        .append(space)
        .append("\">");
}

ZipMember smallPart(const char* name, std::string_view root, std::string_view space, std::string_view body)
{
    return {name, 1, [text = partOpening(root, space).append(body).append("</").append(root).append(">")](size_t) {
                return text;
            }};
}

std::string relationTag(const std::string& id, std::string_view type, const std::string& target)
{
    return ("<Relationship Id=\"" + id + "\" Type=\"").append(relationSpace).append("/").append(type) + "\" Target=\"" +
           target + "\"/>";
}

std::string contentTypeTag(const std::string& member, const char* type)
{
    return "<Override PartName=\"/xl/" + member +
           "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." + type + "+xml\"/>";
}

std::string columnLetters(size_t column)
{
    return (column < 26 ? std::string() : columnLetters(column / 26 - 1)) + char('A' + column % 26);
}

/// Nothing for what a spreadsheet's numbers would round or misdate, which goes as text.
std::optional<std::pair<std::string, CellStyle>> asSheetNumber(const ElementSheet::Cell& cell)
{
    constexpr Micros microsPerDay = 86400 * microsPerSecond;
    constexpr Micros daysBefore1970 = 25569;
    const auto& [kind, text] = cell;
    if (kind == ValueKind::Date && text.size() == 10 && text >= "1900-03-01")
        return std::pair(std::to_string(parsePartialDate(text).value_or(0) / microsPerDay + daysBefore1970),
                         CellStyle::Day);
    const bool isExact = (kind == ValueKind::Integer || kind == ValueKind::Decimal) && text.size() <= 15 &&
                         text.find_first_of("eE") == std::string::npos;
    if (!isExact && kind != ValueKind::Float)
        return std::nullopt;
    return std::pair(text,
                     isExact && text.size() > 3 && text[text.size() - 3] == '.' ? CellStyle::Cents : CellStyle::Plain);
}

Status appendSheetRow(std::string& out, std::span<const ElementSheet::Cell> cells, size_t number)
{
    constexpr size_t longestCell = 32767;
    const std::string row = std::to_string(number);
    out.append("<row r=\"").append(row).append("\">");
    for (size_t column = 0; column < cells.size(); ++column) {
        const auto& [kind, text] = cells[column];
        if (text.empty())
            continue;
        if (text.size() > longestCell && size_t(toQString(text).size()) > longestCell) {
            return Error{ErrorCode::TooLarge, QObject::tr("The text %1 is longer than the %2 characters that a "
                                                          "workbook's cell can hold. Export as CSV instead.")
                                                  .arg(inQuotes(text), groupedNumber(longestCell))};
        }
        const auto asNumber = asSheetNumber(cells[column]);
        out.append("<c r=\"").append(columnLetters(column)).append(row);
        if (const CellStyle style = asNumber      ? asNumber->second
                                    : number == 1 ? CellStyle::Title
                                                  : CellStyle::Plain;
            style != CellStyle::Plain)
            out.append("\" s=\"").append(std::to_string(int(style)));
        if (asNumber) {
            out.append("\"><v>").append(asNumber->first).append("</v></c>");
        } else if (kind == ValueKind::Boolean) {
            out.append(R"(" t="b"><v>)").append(text == "true" ? "1" : "0").append("</v></c>");
        } else {
            out += uint8_t(text.front()) <= ' ' || uint8_t(text.back()) <= ' '
                       ? R"(" t="inlineStr"><is><t xml:space="preserve">)"
                       : R"(" t="inlineStr"><is><t>)";
            appendWorkbookText(out, text);
            out += "</t></is></c>";
        }
    }
    out += "</row>";
    return {};
}

size_t rowsFrom(const ElementSheet& sheet, size_t firstRow)
{
    return std::min(sheet.rowCount() - firstRow, rowsInSheet);
}

/// The opening, the rows and the closing.
size_t sheetPieceCount(const ElementSheet& sheet, size_t firstRow)
{
    return sliceCount(rowsFrom(sheet, firstRow), sheet.rowsPerPiece()) + 2;
}

Result<std::string> sheetPiece(const ElementSheet& sheet, size_t firstRow, size_t piece)
{
    const size_t rowsInPiece = sheet.rowsPerPiece();
    const size_t rows = rowsFrom(sheet, firstRow);
    std::string out;
    if (piece == 0) {
        out = partOpening("worksheet", sheetSpace) +
              R"(<sheetViews><sheetView workbookViewId="0">)"
              R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)"
              R"(<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>)";
        SKEIN_TRY(appendSheetRow(out, sheet.titles(), 1));
        return out;
    }
    std::vector<ElementSheet::Cell> cells;
    for (size_t row = (piece - 1) * rowsInPiece; row < std::min(rows, piece * rowsInPiece); ++row) {
        sheet.fill(firstRow + row, cells);
        SKEIN_TRY(appendSheetRow(out, cells, row + 2));
    }
    if (piece + 1 == sheetPieceCount(sheet, firstRow))
        out = "</sheetData></worksheet>";
    return out;
}

} // namespace

Status writeXlsx(const Snapshot& graph, const std::function<Status(std::string_view)>& write, ProgressSpan progress)
{
    const std::array sheets = {std::pair("Nodes", ElementSheet(graph, Kind::Node)),
                               std::pair("Edges", ElementSheet(graph, Kind::Edge))};
    std::vector<ZipMember> members;
    std::string types =
        R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)" +
        contentTypeTag("workbook.xml", "sheet.main") + contentTypeTag("styles.xml", "styles");
    std::string relations = relationTag("styles", "styles", "styles.xml");
    std::string list = "<bookViews><workbookView/></bookViews><sheets xmlns:r=\"" + std::string(relationSpace) + "\">";
    for (const auto& [title, sheet] : sheets) {
        if (sheet.titles().size() > limits::tableColumns)
            return Error{
                ErrorCode::TooLarge,
                QObject::tr("A workbook cannot hold more than %1 columns.").arg(groupedNumber(limits::tableColumns))};
        for (size_t part = 0; part == 0 || part * rowsInSheet < sheet.rowCount(); ++part) {
            const std::string number = std::to_string(members.size() + 1);
            const std::string member = "worksheets/sheet" + number + ".xml";
            members.push_back(
                {"xl/" + member, sheetPieceCount(sheet, part * rowsInSheet),
                 [rows = &sheet, part](size_t piece) { return sheetPiece(*rows, part * rowsInSheet, piece); }});
            types += contentTypeTag(member, "worksheet");
            relations += relationTag("rId" + number, "worksheet", member);
            list.append("<sheet name=\"").append(title).append(part == 0 ? "" : ' ' + std::to_string(part + 1));
            list.append("\" sheetId=\"").append(number).append("\" r:id=\"rId").append(number).append("\"/>");
        }
    }
    constexpr std::string_view packageRelations = "http://schemas.openxmlformats.org/package/2006/relationships";
    members.insert(members.begin(),
                   {smallPart("[Content_Types].xml", "Types",
                              "http://schemas.openxmlformats.org/package/2006/content-types", types),
                    smallPart("_rels/.rels", "Relationships", packageRelations,
                              relationTag("rId1", "officeDocument", "xl/workbook.xml")),
                    smallPart("xl/workbook.xml", "workbook", sheetSpace, list + "</sheets>"),
                    smallPart("xl/_rels/workbook.xml.rels", "Relationships", packageRelations, relations),
                    smallPart("xl/styles.xml", "styleSheet", sheetSpace, workbookStyles)});
    return writeZip(members, write, progress);
}

} // namespace skein
