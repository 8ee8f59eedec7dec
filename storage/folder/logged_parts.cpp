#include "storage/folder/logged_parts.h"

#include "storage/folder/record_batch.h"
#include "storage/io/compression.h"

namespace skein {

std::string describeParts(qint64 firstNumber, const std::vector<EncodedPart>& parts)
{
    std::string label;
    packing::putNumber(label, uint64_t(firstNumber));

    for (const EncodedPart& part : parts) {
        packing::putBytes(label, part.place.directory());
        for (const uint64_t number :
             {uint64_t(part.compressed.size()), hashBytes(part.compressed), uint64_t(part.lineBytes)})
            packing::putNumber(label, number);
    }
    return label;
}

std::string describeParts(qint64 firstNumber, const std::vector<EncodedPart>& parts, std::string& body)
{
    body.clear();
    for (const EncodedPart& part : parts)
        body += part.compressed;
    return describeParts(firstNumber, parts);
}

std::vector<JournalPart> partsDescribedBy(LabelReader& label, qint64 bodyOffset)
{
    std::vector<JournalPart> parts;
    auto number = qint64(label.number());
    for (qint64 offset = bodyOffset; !label.atEnd(); offset += qint64(parts.back().size))
        parts.push_back({RecordPlace::inDirectory(label.bytes()).value_or(RecordPlace()), number++, offset,
                         label.number(), label.number(), label.number()});
    return parts;
}

Status readPart(const FrameLog& log, const JournalPart& part, std::string& out)
{
    SKEIN_LET(compressed, log.read(part.offset, part.size, part.hash));
    if (!decompress(compressed, out))
        return Error{ErrorCode::BadInput, QObject::tr("The file is damaged near byte %1.").arg(part.offset),
                     log.path()};
    return {};
}

Result<std::bitset<256>> rewritePart(EncodedPart& part, const RecordRewrite& rewrite)
{
    std::string lines;
    if (!decompress(part.compressed, lines))
        return Error{ErrorCode::BadInput, QObject::tr("This device's app data is damaged.")};
    RecordBatch batch;
    batch.parseUnpadded(std::exchange(lines, {}), part.place);
    std::bitset<256> shards;
    RecordWriter writer;
    for (Record& record : batch.records) {
        const Rewriting outcome = rewrite(record);
        if (outcome != Rewriting::Keep)
            shards.set((record.change.kind == Kind::Vector ? record.change.from : record.change.id).firstByte());
        if (outcome != Rewriting::Drop)
            writer.append(lines, record);
    }
    if (shards.any())
        part = {part.place, compress(lines), lines.size()};
    return shards;
}

} // namespace skein
