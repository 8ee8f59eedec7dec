#pragma once

#include "storage/exchange/xml_reader.h"

#include <memory>

struct zip; // NOLINT(readability-identifier-naming)

namespace skein {

/// A zip file whose members are read as streams and never unpacked to disk.
class ZipReader {
public:
    static Result<ZipReader> open(const QString& path);

    bool has(const std::string& member) const;

    /// Refuses a member past limits::zipMemberBytes or limits::zipMemberRatio before it reads any of it.
    Status readXml(const std::string& member, XmlReader& reader, ProgressSpan progress = {}) const;

private:
    QString m_path;
    std::shared_ptr<zip> m_zip;
};

struct ZipMember {
    std::string name;
    size_t pieceCount = 1;
    /// Gives the piece with that number, the same each time and never empty. Any thread.
    std::function<Result<std::string>(size_t)> piece;
};

/// Only the packed bytes are ever all in memory.
Status writeZip(std::span<const ZipMember> members, const std::function<Status(std::string_view)>& write,
                ProgressSpan progress);

} // namespace skein
