#pragma once

#include "storage/graph/element.h"
#include "storage/json/json_writer.h"
#include "storage/json/line_parser.h"

/// Records as the lines of a graph-ted-db folder.
namespace skein {

/// What a file's place says about its lines.
struct RecordPlace {
    Kind kind = Kind::Node;
    bool holdsTombstones = false; // each line then names its own kind
    Name vectorProperty = {};

    static RecordPlace of(const Change& change);
    /// The directory's path from the folder's root, and the reverse.
    std::string directory() const;
    static std::optional<RecordPlace> inDirectory(std::string_view directory);

    friend bool operator==(const RecordPlace&, const RecordPlace&) = default;
};

bool isVectorPropertyName(std::string_view name);

/// One per thread.
class RecordWriter {
public:
    /// With its line break.
    void append(std::string& out, const Record& record);

private:
    friend std::string tieBreakLine(const Record& record);
    void appendFormatFields(std::string& out, const Record& record);

    // The fields that a transaction's records share are spelt once.
    std::optional<Record> m_spelled;
    std::string m_clockFields;
    std::string m_transactionFields;
    json::RecentProperties m_properties;
};

/// The record as the Python library would write it again, which settles ties between equal stamps.
std::string tieBreakLine(const Record& record);

/// One per thread. A record lasts until the next read(), and no longer than its line.
class RecordReader {
public:
    enum class Outcome { Record, Signature, Invalid };

    /// The line needs LineParser::padding after it.
    Outcome read(std::string_view line, const RecordPlace& place, Record& record);
    const QString& problem() const { return m_problem; }

private:
    bool refuse(Field field);
    bool readUuid(Field field, Uuid& id);
    bool readCount(Field field, uint64_t least, uint64_t& count);
    bool readName(Field field, RecentName& recent, Name& name);
    bool readClock(Record& record);
    bool readTombstone(Change& change);
    bool readVector(Name property, Change& change);
    bool readElement(Change& change);
    void readOwnFields(Record& record);

    LineParser m_line;
    QString m_problem;
    RecentName m_writer;
    RecentName m_author;
    RecentName m_type;
    RecentTimestamp m_times;
    std::string m_vectorContent;
};

} // namespace skein
