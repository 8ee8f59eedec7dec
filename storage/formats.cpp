#include "storage/formats.h"

#include "storage/crystal/entity.h"
#include "storage/fgraph/store/mapping.h"
#include "storage/fileset/file_set.h"
#include "storage/folder/transaction_encoder.h"

namespace skein {

namespace {

constexpr const char* viewsStayHere =
    QT_TRANSLATE_NOOP("QObject", "Pins and styles, and the history from now on, stay on this device.");

const std::array<StoreFormat, 4> formatTable = {{
    {"folder", QT_TRANSLATE_NOOP("QObject", "A folder, which is best for sharing"), "", "", refusalInFolder},
    {"fgraph", QT_TRANSLATE_NOOP("QObject", "An fgraph file"), ".fgraph",
     QT_TRANSLATE_NOOP("QObject", "Edges without properties get new ids, and pins and styles stay on this device."),
     fgraph::refusalOf},
    {"crystal", QT_TRANSLATE_NOOP("QObject", "A Crystal directory"), "", viewsStayHere, crystal::refusalOf},
    {"mgraph", QT_TRANSLATE_NOOP("QObject", "An mGraphDB directory"), "", viewsStayHere, refusalBySize},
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
