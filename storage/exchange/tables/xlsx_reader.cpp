#include "storage/exchange/tables/xlsx_reader.h"

#include "storage/exchange/tables/xlsx_cells.h"
#include "storage/exchange/tables/zip_archive.h"
#include "storage/graph/arena.h"
#include "storage/io/file_system.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QDir>
#include <charconv>
#include <map>

namespace skein {

namespace {

size_t wholeNumberIn(std::string_view text, size_t otherwise = 0)
{
    std::from_chars(text.data(), text.data() + text.size(), otherwise);
    return otherwise;
}

/// The column from 0 and the row from 1 of a name such as "C7".
std::pair<size_t, size_t> placeOfCell(std::string_view name)
{
    size_t column = 0;
    for (; !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && column <= limits::tableColumns; name.remove_prefix(1))
        column = column * 26 + size_t(name[0] - 'A' + 1);
    return {column - 1, wholeNumberIn(name)};
}

/// For the parts that say all in their attributes.
class TagReader : public XmlReader {
public:
    using Visit = std::function<void(std::string_view parent, std::string_view name, const XmlAttributes&)>;
    static Status forEachTag(const ZipReader& archive, const std::string& member, const Visit& visit)
    {
        TagReader reader;
        reader.m_visit = visit;
        return archive.readXml(member, reader);
    }

private:
    void startElement(std::string_view name, const XmlAttributes& attributes) override
    {
        m_visit(m_open.empty() ? std::string_view() : m_open.back(), name, attributes);
        m_open.emplace_back(name);
    }
    void endElement(std::string_view) override { m_open.pop_back(); }
    void characters(std::string_view) override {}

    Visit m_visit;
    std::vector<std::string> m_open;
};

/// Gathers the text of values and text runs, without the readings printed above Japanese.
class CellTextReader : public XmlReader {
protected:
    explicit CellTextReader(std::string_view repeatedTag) : XmlReader({repeatedTag}) {}

    void startElement(std::string_view name, const XmlAttributes&) override
    {
        m_isPhonetic |= name == "rPh";
        m_isInText = !m_isPhonetic && (name == "v" || name == "t");
    }
    void endElement(std::string_view name) override
    {
        m_isPhonetic &= name != "rPh";
        m_isInText = false;
    }
    void characters(std::string_view text) override
    {
        if (m_isInText && m_text.append(text).size() > limits::lineBytes)
            fail(QObject::tr("A cell is longer than the limit of %1 MiB.").arg(limits::lineBytes >> 20),
                 ErrorCode::TooLarge);
    }
    std::string takeText() { return withoutWorkbookEscapes(std::exchange(m_text, {})); }

private:
    std::string m_text;
    bool m_isInText = false;
    bool m_isPhonetic = false;
};

struct Workbook {
    std::vector<std::pair<QString, std::string>> sheets; // name and member
    std::vector<NumberStyle> styles;
    bool countsFrom1904 = false;
    Arena bytes;
    std::vector<std::string_view> strings;
    Extent extent = Extent::Whole;
};

class SharedStringReader : public CellTextReader {
public:
    explicit SharedStringReader(Workbook& book) : CellTextReader("<si>"), m_book(book) {}

private:
    void endElement(std::string_view name) override
    {
        constexpr size_t stringsOfStart = 10'000;
        CellTextReader::endElement(name);
        if (name == "si")
            m_book.strings.push_back(m_book.bytes.keep(takeText()));
        if (m_book.extent == Extent::Start && m_book.strings.size() == stringsOfStart)
            stop();
    }

    Workbook& m_book;
};

class SheetReader : public CellTextReader {
public:
    explicit SheetReader(const Workbook& book) : CellTextReader("<row "), m_book(book) {}

    Table finish()
    {
        if (!m_merges.empty())
            repeatMergedCells();
        const auto warn = [this](const QString& place, const QString& text) {
            if (!place.isEmpty())
                m_table.warnings << text.arg(place);
        };
        warn(m_firstRounded, QObject::tr("Numbers such as the one in cell %1 have more digits than a spreadsheet "
                                         "keeps. If they are ids, their last digits may already be lost."));
        warn(m_firstUncalculated,
             QObject::tr(
                 "Formulas such as the one in cell %1 were saved without their results, and were read as empty."));
        warn(m_firstMerged,
             QObject::tr("Cells merged down a column, such as %1, were repeated in each of their rows."));
        return std::move(m_table);
    }

private:
    struct MergedCells {
        size_t column;
        size_t lastRow;
        QString name;
    };

    void startElement(std::string_view name, const XmlAttributes& attributes) override
    {
        CellTextReader::startElement(name, attributes);
        if (name == "c") {
            m_cellName = attributes["r"];
            m_column = m_cellName.empty() ? m_column + 1 : placeOfCell(m_cellName).first;
            m_cellType = attributes["t"];
            m_style = wholeNumberIn(attributes["s"]);
            m_hasFormula = false;
        } else if (name == "f") {
            m_hasFormula = true;
        } else if (name == "row") {
            const size_t previous = std::exchange(m_row, wholeNumberIn(attributes["r"], m_row + 1));
            m_table.blankRows += m_row - std::min(m_row, previous + 1);
            m_column = SIZE_MAX;
        } else if (name == "mergeCell") {
            const std::string_view range = attributes["ref"];
            const auto [column, firstRow] = placeOfCell(range);
            if (const size_t lastRow = placeOfCell(range.substr(range.find(':') + 1)).second; lastRow > firstRow)
                m_merges.emplace(firstRow, MergedCells{column, lastRow, toQString(range)});
        }
    }

    void endElement(std::string_view name) override
    {
        constexpr size_t cellsOfStart = 4000;
        CellTextReader::endElement(name);
        if (name == "c") {
            ++m_cellsSeen;
            addCell(cellText());
        } else if (name == "row") {
            m_table.endRow(qint64(m_row));
            if (m_book.extent == Extent::Start && m_cellsSeen > cellsOfStart && m_row > 20)
                stop();
        }
    }

    void noteFirst(QString& place) const { place = place.isEmpty() ? toQString(m_cellName) : place; }

    std::string cellText()
    {
        std::string stored = takeText();
        if (stored.empty() && m_hasFormula && m_cellType != "str")
            noteFirst(m_firstUncalculated);
        if (stored.empty())
            return stored;
        if (m_cellType == "s") {
            const size_t index = wholeNumberIn(stored, SIZE_MAX);
            if (index >= m_book.strings.size() && m_book.extent == Extent::Whole)
                fail(QObject::tr("The text of cell %1 is missing from the workbook.").arg(toQString(m_cellName)));
            return std::string(index < m_book.strings.size() ? m_book.strings[index] : "…");
        }
        if (m_cellType == "b")
            return stored == "0" ? "false" : "true";
        if (m_cellType == "d" && stored.ends_with("T00:00:00"))
            return stored.substr(0, 10);
        if (!m_cellType.empty() && m_cellType != "n")
            return stored;
        constexpr size_t digitsKept = 15;
        std::string number = (m_style < m_book.styles.size() ? m_book.styles[m_style] : NumberStyle())
                                 .spell(stored, m_book.countsFrom1904);
        if (number.size() > digitsKept && number.find_first_not_of("0123456789") == std::string::npos)
            noteFirst(m_firstRounded);
        return number;
    }

    /// Shared text and skipped columns let a small part stand for a huge table.
    bool hasRoomFor(size_t text, size_t cells)
    {
        m_bytes += text + cells * sizeof(size_t);
        return m_bytes <= limits::zipMemberBytes;
    }

    void addCell(const std::string& text)
    {
        if (text.empty())
            return;
        const size_t skipped = m_column - std::min(m_column, m_table.openCellCount());
        if (m_column >= limits::tableColumns) {
            fail(QObject::tr("Row %1 has more than the limit of %2 columns.").arg(m_row).arg(limits::tableColumns),
                 ErrorCode::TooLarge);
        } else if (!hasRoomFor(text.size(), skipped + 1)) {
            fail(
                QObject::tr("The sheet's cells are larger than the limit of %1 GiB.").arg(limits::zipMemberBytes >> 30),
                ErrorCode::TooLarge);
        } else {
            for (size_t cell = 0; cell < skipped; ++cell)
                m_table.addCell({});
            m_table.addCell(text);
        }
    }

    /// Only downwards: a cell merged across is a title or a heading over several columns.
    void repeatMergedCells()
    {
        Table filled;
        filled.blankRows = m_table.blankRows;
        std::map<size_t, std::pair<const MergedCells*, std::string_view>> open; // by column
        for (size_t row = 0; row < m_table.rowCount(); ++row) {
            const auto line = size_t(m_table.line(row));
            std::erase_if(open, [&](const auto& entry) { return entry.second.first->lastRow < line; });
            for (size_t column = 0; column < std::max(m_table.width(row), open.empty() ? 0 : open.rbegin()->first + 1);
                 ++column) {
                const auto above = open.find(column);
                const bool repeats = above != open.end() && m_table.cell(row, column).empty() &&
                                     hasRoomFor(above->second.second.size(), 1);
                filled.addCell(repeats ? above->second.second : m_table.cell(row, column));
                if (repeats && m_firstMerged.isEmpty())
                    m_firstMerged = above->second.first->name;
            }
            filled.endRow(qint64(line));
            for (auto [merge, end] = m_merges.equal_range(line); merge != end; ++merge) {
                if (const std::string_view text = m_table.cell(row, merge->second.column); !text.empty())
                    open[merge->second.column] = {&merge->second, text};
            }
        }
        m_table = std::move(filled);
    }

    const Workbook& m_book;
    Table m_table;
    size_t m_row = 0;
    size_t m_column = SIZE_MAX;
    std::string m_cellName;
    std::string m_cellType;
    size_t m_style = 0;
    bool m_hasFormula = false;
    size_t m_cellsSeen = 0;
    size_t m_bytes = 0;
    std::multimap<size_t, MergedCells> m_merges; // by first row
    QString m_firstRounded;
    QString m_firstUncalculated;
    QString m_firstMerged;
};

/// The members that a part points to, by the relation's id and by the last word of its type.
Result<std::map<std::string, std::string>> relationsOf(const ZipReader& archive, const std::string& part)
{
    const std::string folder = part.substr(0, part.rfind('/') + 1);
    std::map<std::string, std::string> members;
    SKEIN_TRY(TagReader::forEachTag(archive, folder + "_rels/" + part.substr(folder.size()) + ".rels",
                                    [&](std::string_view, std::string_view, const XmlAttributes& tag) {
                                        const std::string_view target = tag["Target"];
                                        const std::string_view type = tag["Type"].substr(tag["Type"].rfind('/') + 1);
                                        const std::string member =
                                            QDir::cleanPath(toQString(target.starts_with('/')
                                                                          ? std::string(target.substr(1))
                                                                          : folder + std::string(target)))
                                                .toStdString();
                                        members[std::string(type == "worksheet" ? tag["Id"] : type)] = member;
                                    }));
    return members;
}

Status readStyles(const ZipReader& archive, const std::string& member, Workbook& book)
{
    std::map<size_t, std::string> codes;
    return TagReader::forEachTag(archive, member,
                                 [&](std::string_view parent, std::string_view name, const XmlAttributes& tag) {
                                     const size_t id = wholeNumberIn(tag["numFmtId"]);
                                     if (parent == "numFmts")
                                         codes[id] = tag["formatCode"];
                                     else if (parent == "cellXfs" && name == "xf")
                                         book.styles.push_back(NumberStyle::of(int(id), codes[id]));
                                 });
}

Status readOutline(const ZipReader& archive, Workbook& book, ProgressSpan progress)
{
    SKEIN_LET(roots, relationsOf(archive, {}));
    const std::string outline = roots["officeDocument"];
    SKEIN_LET(parts, relationsOf(archive, outline));
    SKEIN_TRY(
        TagReader::forEachTag(archive, outline, [&](std::string_view, std::string_view name, const XmlAttributes& tag) {
            if (const std::string id(tag["id"]); name == "sheet" && parts.contains(id))
                book.sheets.emplace_back(toQString(tag["name"]), std::exchange(parts[id], {}));
            book.countsFrom1904 |= name == "workbookPr" && (tag["date1904"] == "1" || tag["date1904"] == "true");
        }));
    if (archive.has(parts["styles"]))
        SKEIN_TRY(readStyles(archive, parts["styles"], book));
    SharedStringReader strings(book);
    return archive.has(parts["sharedStrings"]) ? archive.readXml(parts["sharedStrings"], strings, progress) : Status();
}

} // namespace

Result<std::vector<Sheet>> readWorkbook(const QString& path, Extent extent, ProgressSpan progress)
{
    SKEIN_LET(archive, ZipReader::open(path));
    Workbook book;
    book.extent = extent;
    SKEIN_TRY(readOutline(archive, book, progress.part(0, 0.2)));
    std::vector<Sheet> sheets;
    for (size_t at = 0; at < book.sheets.size(); ++at) {
        const auto& [name, member] = book.sheets[at];
        SheetReader reader(book);
        SKEIN_TRY(archive.readXml(member, reader, progressOfStep(progress.part(0.2, 1), at, book.sheets.size())));
        if (Table table = reader.finish(); table.rowCount() > 0)
            sheets.push_back({path, name, fileNameOf(path), std::move(table)});
    }
    if (sheets.empty())
        return Error{ErrorCode::BadInput, QObject::tr("The file has no rows."), path};
    for (Sheet& sheet : sheets)
        sheet.title += sheets.size() > 1 ? QStringLiteral(" [%1]").arg(sheet.name) : QString();
    return sheets;
}

} // namespace skein
