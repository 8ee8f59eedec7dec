#pragma once

#include "storage/fgraph/file/sql.h"

#include <span>

/// Rows of fgraph_facts, with the blobs and the full-text index that follow from them.
namespace skein::fgraph {

enum class ValueState { Sound, Malformed, BlobMissing, BlobMalformed };

/// Reads a row of `SELECT * FROM fgraph_facts` into `fact`, reusing its buffers.
ValueState decodeFact(Connection& sql, const Rows& rows, Fact& fact);
/// The same, but a damaged value is a FormatError.
void readFact(Connection& sql, const Rows& rows, Fact& fact);
std::vector<Fact> readFacts(Connection& sql, Rows rows);

/// `condition` follows WHERE.
template <class... Arguments>
std::vector<Fact> selectFacts(Connection& sql, std::string_view condition, const Arguments&... arguments)
{
    return readFacts(sql, sql.select(std::string("SELECT * FROM fgraph_facts WHERE ").append(condition), arguments...));
}

/// Numbers the facts as it inserts them.
void insertFacts(Connection& sql, std::span<Fact> facts);
void indexText(Connection& sql, const Fact& fact);
void retractFact(Connection& sql, const Fact& fact, Id tx);
void deleteFact(Connection& sql, const Fact& fact);
/// Deletes the blobs of these facts, unless a fact still has them.
void collectBlobs(Connection& sql, std::span<const Fact> facts);

} // namespace skein::fgraph
