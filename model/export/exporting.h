#pragma once

#include "model/export/outgoing_graph.h"
#include "storage/exchange/graphs/graph_output.h"
#include "storage/store.h"

namespace skein {

/// A format that holds data, as opposed to a picture.
struct ExportFormat {
    enum class Positions { None, IfKnown, Needed };

    const char* id; // as --format spells it
    const char* extension;
    const char* title;
    const char* purpose;
    Positions positions;
    Status (*write)(GraphOutput& out);
    bool isTable = false;

    static std::span<const ExportFormat> all();
    /// By `id` if one is given, else by the path's extension.
    static Result<const ExportFormat*> of(const QString& path, std::string_view id = {});
};

struct ExportReport {
    size_t nodes = 0;
    size_t edges = 0;
    QStringList warnings;
};

/// Fails if writing there would harm the store.
Status checkExportPlace(const StoreInfo& store, const QString& path);

/// An existing file is replaced only by a whole new one, and never one of the store's own.
Result<ExportReport> exportGraph(Excerpt excerpt, const ExportFormat& format, const StoreInfo& store,
                                 const QString& path, ProgressSpan progress = {});

/// Writes a clean excerpt as a new store, in one transaction that names no author. A failure leaves no store.
Status saveCleanCopy(const Snapshot& outgoing, const QString& path, const CreateOptions& options,
                     ProgressSpan progress = {});

} // namespace skein
