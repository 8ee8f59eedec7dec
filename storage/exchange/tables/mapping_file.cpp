#include "storage/exchange/tables/mapping_file.h"

#include "storage/exchange/tables/table_header.h"
#include "storage/io/file_system.h"
#include "storage/json/document.h"
#include "storage/limits.h"
#include "storage/wording.h"

#include <QFileInfo>

namespace skein {

namespace {

constexpr int mappingVersion = 1;
// Stored, and in the order of their enums.
constexpr std::array<std::string_view, 9> roleWords = {"left-out",    "node-key",       "node-name",
                                                       "node-labels", "node-property",  "edge-key",
                                                       "edge-type",   "edge-direction", "edge-property"};
constexpr std::array<std::string_view, 4> holdsWords = {"", "text", "numbers", "dates"};

Json columnJson(const TableMapping& mapping, const ColumnUse& use)
{
    Json column = {{"name", use.name.toStdString()}, {"use", roleWords.at(size_t(use.role))}};
    if (use.describesNode())
        column["node"] = mapping.columns[use.owner].name.toStdString();
    if (use.describesEdge() && use.owner != ColumnUse::everyLink)
        column["edge"] = use.owner + 1;
    if (!use.label.isEmpty())
        column["label"] = use.label.toStdString();
    if (use.format.holds != ColumnFormat::Holds::Anything)
        column["holds"] = holdsWords.at(size_t(use.format.holds));
    if (use.format.dayFirst)
        column["dates"] = *use.format.dayFirst ? "day-first" : "month-first";
    if (use.format.decimalMark)
        column["decimal"] = *use.format.decimalMark == '.' ? "point" : "comma";
    return column;
}

std::optional<bool> flagField(const Json& object, const char* key)
{
    return object.is_object() && object.contains(key) && object[key].is_boolean()
               ? std::optional(object[key].get<bool>())
               : std::nullopt;
}

Result<ColumnUse> columnFromJson(const Json& column)
{
    ColumnUse use{toQString(textField(column, "name"))};
    const auto* role = std::find(roleWords.begin(), roleWords.end(), textField(column, "use"));
    const auto* holds = std::find(holdsWords.begin(), holdsWords.end(), textField(column, "holds"));
    if (role == roleWords.end() || holds == holdsWords.end())
        return Error{ErrorCode::BadInput,
                     QObject::tr("The “use” or “holds” of column %1 is unknown.").arg(inQuotes(use.name))};
    use.role = ColumnUse::Role(role - roleWords.begin());
    use.owner = int(std::clamp<int64_t>(numberField(column, "edge"), 0, INT_MAX)) - 1;
    use.label = toQString(textField(column, "label"));
    use.format.holds = ColumnFormat::Holds(holds - holdsWords.begin());
    if (const std::string order = textField(column, "dates"); !order.empty())
        use.format.dayFirst = order == "day-first";
    if (const std::string mark = textField(column, "decimal"); !mark.empty())
        use.format.decimalMark = mark == "comma" ? ',' : '.';
    return use;
}

Result<TableMapping> tableFromJson(const Json& table)
{
    TableMapping mapping{toQString(textField(table, "sheet")), flagField(table, "header"), {}, {}};
    const Json& columns = listField(table, "columns");
    for (const Json& column : columns) {
        SKEIN_LET(use, columnFromJson(column));
        mapping.columns.push_back(use);
    }
    const auto keyColumn = [&](const Json& object, const char* field) -> Result<int> {
        const QString name = toQString(textField(object, field));
        for (const int column : mapping.keyColumns()) {
            if (mapping.columns[column].name == name)
                return column;
        }
        return Error{ErrorCode::BadInput,
                     QObject::tr("%1 is not a column whose use is “node-key”.").arg(inQuotes(name))};
    };
    for (const Json& edge : listField(table, "edges")) {
        SKEIN_LET(from, keyColumn(edge, "from"));
        SKEIN_LET(to, keyColumn(edge, "to"));
        mapping.links.push_back(
            {from, to, toQString(textField(edge, "type")), flagField(edge, "directed").value_or(true)});
    }
    for (size_t column = 0; column < columns.size(); ++column) {
        ColumnUse& use = mapping.columns[column];
        if (use.describesNode()) {
            SKEIN_LET(owner, keyColumn(columns[column], "node"));
            use.owner = owner;
        } else if (use.describesEdge() && std::max(use.owner, 0) >= int(mapping.links.size())) {
            return Error{ErrorCode::BadInput,
                         QObject::tr("Column %1 describes an edge that is not listed.").arg(inQuotes(use.name))};
        }
    }
    return mapping;
}

Result<TableMapping> fitted(const TableMapping& saved, const Sheet& sheet)
{
    const TableHeader header = TableHeader::find(sheet.table, saved.hasHeader);
    std::vector<int> positions;
    for (const ColumnUse& use : saved.columns) {
        const auto column = header.column(use.name);
        const bool isFound =
            column && header.names[qsizetype(*column)].compare(use.name.simplified(), Qt::CaseInsensitive) == 0 &&
            std::count(positions.begin(), positions.end(), int(*column)) == 0;
        if (!isFound && (use.role != ColumnUse::Role::LeftOut || !saved.isUsed()))
            return Error{ErrorCode::BadInput,
                         QObject::tr("The mapping needs a column %1, and there is none.").arg(inQuotes(use.name)),
                         sheet.path};
        positions.push_back(isFound ? int(column.value_or(0)) : -1);
    }
    TableMapping mapping{sheet.name, saved.hasHeader, {}, saved.links};
    for (LinkRule& link : mapping.links)
        std::tie(link.from, link.to) = std::pair(positions[link.from], positions[link.to]);
    for (const QString& name : header.names)
        mapping.columns.push_back({name});
    for (size_t at = 0; at < positions.size(); ++at) {
        if (positions[at] < 0)
            continue;
        ColumnUse& use = mapping.columns[positions[at]] = saved.columns[at];
        use.owner = use.describesNode() ? positions[use.owner] : use.owner;
    }
    for (int column = 0; column < header.names.size(); ++column) {
        if (std::count(positions.begin(), positions.end(), column) == 0)
            mapping.makeProperty(column);
    }
    return mapping;
}

} // namespace

Result<SavedMapping> SavedMapping::read(const QString& path)
{
    SKEIN_LET(text, FileSystem::real().readAll(path, limits::documentBytes));
    const Json document = parseDocument(text);
    const int64_t version = numberField(document, "skein_mapping");
    if (version > mappingVersion)
        return Error{ErrorCode::Unsupported, QObject::tr("A newer version of Skein saved this mapping."), path};
    if (version < 1 || listField(document, "tables").empty())
        return Error{ErrorCode::BadInput, QObject::tr("This is not a mapping that Skein saved."), path};
    SavedMapping saved{toQString(textField(document, "encoding")), {}};
    for (const Json& table : listField(document, "tables")) {
        const auto mapping = tableFromJson(table);
        if (!mapping)
            return Error{mapping.error().code, mapping.error().message, path};
        saved.tables.push_back(*mapping);
    }
    return saved;
}

Status SavedMapping::write(const QString& path) const
{
    Json document = {{"skein_mapping", mappingVersion}};
    if (!encoding.isEmpty())
        document["encoding"] = encoding.toStdString();
    for (const TableMapping& mapping : tables) {
        Json table = Json::object();
        if (!mapping.sheet.isEmpty())
            table["sheet"] = mapping.sheet.toStdString();
        if (mapping.hasHeader)
            table["header"] = *mapping.hasHeader;
        for (const ColumnUse& use : mapping.columns)
            table["columns"].push_back(columnJson(mapping, use));
        for (const LinkRule& link : mapping.links) {
            table["edges"].push_back({{"from", mapping.columns[link.from].name.toStdString()},
                                      {"to", mapping.columns[link.to].name.toStdString()},
                                      {"type", link.type.toStdString()},
                                      {"directed", link.isDirected}});
        }
        document["tables"].push_back(std::move(table));
    }
    return FileSystem::real().writeWhole(QFileInfo(path).absoluteFilePath(), documentText(document), true);
}

Result<std::vector<TableMapping>> SavedMapping::fitTo(std::span<const Sheet> sheets) const
{
    std::vector<TableMapping> mappings;
    std::optional<Error> misfit;
    for (const Sheet& sheet : sheets) {
        std::optional<TableMapping> best;
        std::pair<bool, size_t> bestScore;
        for (const TableMapping& saved : tables) {
            const auto mapping = fitted(saved, sheet);
            const std::pair score(saved.sheet == sheet.name, saved.columns.size());
            if (!mapping)
                misfit = mapping.error();
            else if (!best || score > bestScore)
                std::tie(best, bestScore) = std::pair(*mapping, score);
        }
        if (!best && misfit && sheet.name.isEmpty())
            return *misfit;
        // A workbook may have gained sheets that the mapping knows nothing of.
        mappings.push_back(best ? *best : *fitted({}, sheet));
    }
    if (misfit && std::none_of(mappings.begin(), mappings.end(), std::mem_fn(&TableMapping::isUsed)))
        return *misfit;
    return mappings;
}

} // namespace skein
