#pragma once

#include "storage/fgraph/file/sql.h"
#include "storage/graph/uuid.h"

#include <array>

/// The constants of format 2: markers, tables, system identities and genesis.
namespace skein::fgraph {

constexpr int64_t applicationId = 0x66677261;
constexpr int64_t formatVersion = 2;
constexpr Id genesisTx = 64;
constexpr Id firstUserId = 65;
constexpr Uuid genesisEvent{0x4000, 0x8000000000000040};
constexpr size_t maxEventBytes = 8 * maxValueBytes + 65536;
constexpr size_t maxSnapshotRecordBytes = 2 * maxEventBytes + 65536;

namespace sys {
enum : Id {
    At = 1,
    By,
    Source,
    Meta,
    Many,
    Unique,
    NoHistory,
    Type,
    Dims,
    Doc,
    Excised,
    Undoes,
    ImportedAt,
    VectorModel,
    Shape,
    ShapeRequired,
    ShapeAllowed,
    ShapeClosed
};
}

std::string_view systemName(Id attribute);

/// Whether the name has the form "namespace/name".
bool isAttributeName(std::string_view name);
/// 1 to 512 bytes of UTF-8 without control characters, as names and operation ids must be.
bool isPlainName(std::string_view name);
void checkEntityName(std::string_view name);
void checkAttributeName(const Json& name, Fault fault = Fault::Schema);

/// False for an empty database, and a FormatError for anything but that or format 2.
bool hasFormat(Connection& sql);
std::vector<std::string> layoutProblems(Connection& sql);
void createTables(Connection& sql);
/// The indices of fgraph_facts are quicker to build after a bulk load than to keep up during it.
void dropFactIndices(Connection& sql);
void createFactIndices(Connection& sql);

Json emptyEvent(const Uuid& id, int64_t at);
std::vector<Fact> genesisFacts(int64_t at);
std::string genesisEventText(int64_t at);

} // namespace skein::fgraph
