#include "storage/folder/record_batch.h"

#include <QObject>

namespace skein {

void RecordBatch::clear()
{
    records.clear();
    skipped.clear();
    skippedCount = 0;
    skippedRecord = isSigned = false;
    lineCount = 0;
    byteCount = 0;
    m_bytes = {};
}

void RecordBatch::parse(std::string_view lines, const RecordPlace& place)
{
    clear();
    byteCount = lines.size();
    Record record;
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
        ++lineCount;
        if (!line.starts_with('{') && line.find_first_not_of(" \t\r") == std::string_view::npos)
            continue;
        const auto outcome = m_reader.read(line, place, record);
        isSigned |= outcome == RecordReader::Outcome::Signature;
        if (outcome == RecordReader::Outcome::Record) {
            record.change.key = m_bytes.keep(record.change.key);
            record.change.content = ContentView(m_bytes.keep(record.change.content.packed()));
            records.push_back(record);
        } else if (outcome == RecordReader::Outcome::Invalid) {
            // Runs of zeros are what a download in several streams leaves between its parts.
            const bool wasRecord = line.contains(R"("id")") || line.contains('\0');
            skippedRecord |= wasRecord;
            if (skippedCount++ < mostNoticesKept) {
                skipped.push_back({wasRecord ? NoticeCode::DamagedRecord : NoticeCode::JunkLine,
                                   QObject::tr("Skipped. %1").arg(m_reader.problem()),
                                   {},
                                   lineCount});
            }
        }
    }
}

void RecordBatch::parseUnpadded(std::string lines, const RecordPlace& place)
{
    const size_t size = lines.size();
    lines.append(LineParser::padding, ' ');
    parse(std::string_view(lines).substr(0, size), place);
}

} // namespace skein
