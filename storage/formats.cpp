#include "storage/formats.h"

#include "storage/crystal/entity.h"
#include "storage/fgraph/store/mapping.h"
#include "storage/folder/transaction_encoder.h"

namespace skein {

namespace {

constexpr const char* viewsStayHere = QT_TR_NOOP("Pins and styles, and the history from now on, stay on this device.");

const std::array<StoreFormat, 4> formatTable = {{
    {"folder", QT_TR_NOOP("A folder, which is best for sharing"), "", "", refusalInFolder},
    {"fgraph", QT_TR_NOOP("An fgraph file"), ".fgraph",
     QT_TR_NOOP("Edges without properties get new ids, and pins and styles stay on this device."), fgraph::refusalOf},
    {"crystal", QT_TR_NOOP("A Crystal directory"), "", viewsStayHere, crystal::refusalOf},
    {"mgraph", QT_TR_NOOP("An mGraphDB directory"), "", viewsStayHere, [](const Change&) { return QString(); }},
}};

} // namespace

std::span<const StoreFormat> storeFormats()
{
    return formatTable;
}

const StoreFormat& storeFormatNamed(const QString& name)
{
    const auto* found = std::find_if(formatTable.begin(), formatTable.end(),
                                     [&](const StoreFormat& format) { return name == QLatin1String(format.name); });
    return found == formatTable.end() ? formatTable.front() : *found;
}

} // namespace skein
