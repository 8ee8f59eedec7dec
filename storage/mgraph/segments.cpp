#include "storage/mgraph/segments.h"

#include "storage/io/checksum.h"
#include "storage/json/line_parser.h"
#include "storage/limits.h"
#include "storage/parallel.h"

#include <numeric>

namespace skein::mgraph {

namespace {

constexpr size_t segmentHeaderBytes = 16;

struct Framing {
    std::string_view header; // the whole of it, as it must be
    std::string_view footerMagic;
    size_t footerBytes;
};

Framing framingOf(Segment segment)
{
    using namespace std::string_view_literals;
    if (segment == Owners)
        return {"MGIS\1\0\0\0\4\0\0\0\0\0\0\0"sv, "MGIF", 24};
    return segment == Nodes ? Framing{"MGNS\1\0\0\0\14\0\4\0\0\0\0\0"sv, "MGNF", 20}
                            : Framing{"MGPS\1\0\0\0\20\0\4\0\0\0\0\0"sv, "MGPF", 20};
}

/// The bytes between header and footer, even if they fail their checksum. `sizeByFooter` is what the counts make them.
std::string_view bodyOf(std::string_view bytes, Segment segment, Faults& faults,
                        const std::function<uint64_t(const char* footer)>& sizeByFooter)
{
    const Framing framing = framingOf(segment);
    constexpr size_t significantHeaderBytes = 11;
    if (bytes.size() < segmentHeaderBytes + framing.footerBytes || bytes.substr(0, 4) != framing.header.substr(0, 4)) {
        faults.add(ErrorCode::Damaged, segment, QObject::tr("The file is cut short, or is not what its name says."));
        return {};
    }
    if (const auto version = packing::load<uint16_t>(&bytes[4]);
        !bytes.starts_with(framing.header.substr(0, significantHeaderBytes))) {
        faults.add(ErrorCode::Unsupported, segment,
                   version != 1
                       ? QObject::tr("The file has version %1, and Skein reads only version 1.").arg(version)
                       : QObject::tr("The file has flags, or sizes of records or ids, that Skein does not know."));
        return {};
    }
    if (!bytes.ends_with(framing.footerMagic)) {
        faults.add(ErrorCode::Damaged, segment, QObject::tr("The end of the file is damaged or cut off."));
        return bytes.substr(segmentHeaderBytes);
    }
    const std::string_view body =
        bytes.substr(segmentHeaderBytes, bytes.size() - segmentHeaderBytes - framing.footerBytes);
    if (sizeByFooter(body.data() + body.size()) != body.size())
        faults.add(ErrorCode::Damaged, segment, QObject::tr("The count at the end of the file does not fit its size."));
    else if (packing::load<uint32_t>(&bytes[bytes.size() - 8]) != crc32Of(body))
        faults.add(ErrorCode::Damaged, segment,
                   QObject::tr("The file fails its checksum, so any value in it may be wrong."));
    return body;
}

/// Small enough to multiply, and still too large for any file if it was.
uint64_t countAt(const char* footer)
{
    return std::min(packing::load<uint64_t>(footer), uint64_t(1) << 40);
}

template <class T>
std::string_view rowBytes(const std::vector<T>& rows)
{
    return {reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(T)};
}

std::string framed(Segment segment, std::string_view body, std::string_view counts)
{
    const Framing framing = framingOf(segment);
    std::string out(framing.header);
    out.reserve(segmentHeaderBytes + body.size() + framing.footerBytes);
    out.append(body).append(counts).append(framing.footerBytes - 8 - counts.size(), '\0');
    return std::move(out.append(packing::bytesOf(crc32Of(body))).append(framing.footerMagic));
}

} // namespace

Result<std::unique_ptr<Segments>> Segments::read(FileSystem& files, const QStringList& paths, Faults& faults)
{
    auto segments = std::make_unique<Segments>();
    std::array<Status, segmentNames.size()> outcomes;
    std::array<Faults, segmentNames.size()> found;
    parallelTasks(segmentNames.size(), [&](size_t index, size_t) {
        const auto segment = Segment(index);
        auto read = files.readAll(paths[segment], limits::inputFileBytes);
        if (!read && read.error().code != ErrorCode::NotFound)
            outcomes.at(index) = read.error();
        if (!read) {
            found.at(index).add(ErrorCode::Damaged, segment,
                                segment == Owners
                                    ? QObject::tr("The file is missing. Nothing else records which node each edge and "
                                                  "value belongs to, so it cannot be rebuilt.")
                                    : QObject::tr("The file is missing."));
            return;
        }
        const std::string_view bytes = segments->m_files.at(index) = std::move(*read);
        if (segment == Strings)
            segments->m_strings = StringSegment::parse(bytes, found.at(index));
        else if (segment == Owners)
            segments->parseOwners(found.at(index));
        else
            (segment == Nodes ? segments->m_nodes : segments->m_records) =
                bodyOf(bytes, segment, found.at(index), [&](const char* footer) {
                    return countAt(footer) * (segment == Nodes ? sizeof(NodeRow) : sizeof(PropRow));
                });
    });
    for (size_t index = 0; index < found.size(); ++index) {
        SKEIN_TRY(std::move(outcomes.at(index)));
        for (const Error& error : found.at(index).errors())
            faults.add(error.code, Segment(index), error.message);
    }
    segments->crossCheck(faults);
    return segments;
}

void Segments::parseOwners(Faults& faults)
{
    uint64_t nodes = 0;
    const std::string_view body = bodyOf(m_files[Owners], Owners, faults, [&](const char* footer) {
        nodes = countAt(footer);
        return 4 * (nodes + 1 + countAt(footer + 8));
    });
    if (4 * (nodes + 1) > body.size())
        return;
    m_starts = body.substr(0, 4 * (nodes + 1));
    m_owned = body.substr(m_starts.size());
    size_t sound = 0;
    while (sound < nodes && numberAt(m_starts, sound) <= numberAt(m_starts, sound + 1) &&
           numberAt(m_starts, sound + 1) <= m_owned.size() / 4)
        ++sound;
    if (sound < nodes || numberAt(m_starts, 0) != 0 || numberAt(m_starts, nodes) != m_owned.size() / 4) {
        faults.add(ErrorCode::Damaged, Owners, QObject::tr("The offsets are out of order from node %1 on.").arg(sound));
        m_starts = m_starts.substr(0, 4 * (sound + 1));
    }
}

bool Segments::checkRecord(const PropRow& record, size_t id, Faults& faults) const
{
    const auto refuse = [&](ErrorCode code, const char* cause) {
        faults.add(code, Props, QObject::tr(cause).arg(id));
        return false;
    };
    if (record.key() != noNode && record.key() >= nodeCount())
        return refuse(ErrorCode::MixedFiles, QT_TRANSLATE_NOOP("QObject", "The key of record %1 is not in nodes.seg."));
    if (record.type == PropType::Edge) {
        const auto end = record.payload<NodeId>();
        return (end < nodeCount() && !node(end).isDead()) ||
               refuse(
                   ErrorCode::MixedFiles,
                   QT_TRANSLATE_NOOP("QObject", "Record %1 is an edge to a node that nodes.seg lacks or has deleted."));
    }
    if (record.type > PropType::UrlRef || (record.type == PropType::Bool && uint8_t(record.data[0]) > 1) ||
        (record.type == PropType::InlineStr && record.inlineLength > record.data.size()))
        return refuse(ErrorCode::Damaged, QT_TRANSLATE_NOOP("QObject", "Record %1 holds no value that Skein knows."));
    if (record.refersToString() && record.payload<uint64_t>() >= m_strings.entries.size())
        return refuse(ErrorCode::MixedFiles,
                      QT_TRANSLATE_NOOP("QObject", "Record %1 refers to a string that strings.seg lacks."));
    if (record.refersToString() && !m_strings.entries[record.payload<uint64_t>()])
        return refuse(ErrorCode::Damaged,
                      QT_TRANSLATE_NOOP("QObject", "Record %1 is left out, since its string is damaged."));
    if ((record.isString() || record.type == PropType::UrlRef) && !isValidUtf8(textOf(record)))
        return refuse(ErrorCode::Damaged, QT_TRANSLATE_NOOP("QObject", "The text of record %1 is not UTF-8."));
    return !record.isBlank();
}

void Segments::crossCheck(Faults& faults)
{
    const size_t recordCount = m_records.size() / sizeof(PropRow);
    const size_t indexed = m_starts.empty() ? 0 : m_starts.size() / 4 - 1;
    const bool areSound = faults.errors().empty();
    if (areSound && indexed != nodeCount())
        faults.add(ErrorCode::MixedFiles, Owners,
                   QObject::tr("It lists %1 nodes, and nodes.seg has %2.").arg(indexed).arg(nodeCount()));
    m_isUsable.assign(m_owned.size() / 4, false);
    std::vector<bool> isOwned(recordCount);
    const auto recordAt = [&](size_t id) { return packing::load<PropRow>(&m_records[id * sizeof(PropRow)]); };
    for (NodeId owner = 0; owner < nodeCount(); ++owner) {
        const NodeRow row = node(owner);
        if (!row.isDead() && row.type != noNode && row.type >= nodeCount())
            faults.add(ErrorCode::Damaged, Nodes, QObject::tr("The type of node %1 is no node.").arg(owner));
        for (size_t at = owner < indexed ? numberAt(m_starts, owner) : 0;
             owner < indexed && at < numberAt(m_starts, owner + 1); ++at) {
            const size_t id = numberAt(m_owned, at);
            if (id >= recordCount || isOwned[id]) {
                faults.add(ErrorCode::MixedFiles, Owners,
                           QObject::tr("Node %1 owns record %2, which props.seg lacks or another node owns.")
                               .arg(owner)
                               .arg(id));
                continue;
            }
            isOwned[id] = true;
            m_isUsable[at] = checkRecord(recordAt(id), id, faults);
            if (m_isUsable[at] && row.isDead()) {
                faults.add(ErrorCode::MixedFiles, Nodes,
                           QObject::tr("Node %1 is deleted, but still has values or edges.").arg(owner));
                m_isUsable[at] = false;
            }
        }
    }
    size_t stray = 0;
    for (size_t id = 0; id < recordCount; ++id)
        stray += !isOwned[id] && !recordAt(id).isBlank();
    if (stray > 0)
        faults.add(
            ErrorCode::MixedFiles, Props,
            QObject::tr("Of its edges and values, %1 belong to no node in graph.idx, and are left out.").arg(stray));
}

std::string_view Segments::textOf(const PropRow& record) const
{
    if (record.type == PropType::InlineStr)
        return {record.data.data(), record.inlineLength};
    return m_strings.entries[record.payload<uint64_t>()].value_or("");
}

std::array<std::string, segmentNames.size()> SegmentDraft::encode()
{
    // Counted two places along, so that filling leaves each start in its right place.
    std::vector<uint32_t> index(nodes.size() + 2);
    for (NodeRow& node : nodes) {
        node.firstOut = noNode;
        if (!node.isDead())
            node.flags &= 0x0fU;
    }
    for (size_t id = 0; id < records.size(); ++id) {
        const bool isEdge = records[id].type == PropType::Edge;
        nodes[owners[id]].flags |= isEdge ? NodeRow::HasOut : NodeRow::HasProperty;
        if (isEdge)
            nodes[records[id].payload<NodeId>()].flags |= NodeRow::HasIn;
        ++index[owners[id] + 2];
    }
    std::partial_sum(index.begin(), index.end(), index.begin());
    index.pop_back();
    index.resize(nodes.size() + 1 + records.size());
    for (uint32_t id = 0; id < records.size(); ++id)
        index[nodes.size() + 1 + index[owners[id] + 1]++] = id;
    const std::array<uint64_t, 2> counts{nodes.size(), records.size()};
    return {framed(Nodes, rowBytes(nodes), packing::bytesOf(counts[0])),
            framed(Props, rowBytes(records), packing::bytesOf(counts[1])), strings.bytes(compression),
            framed(Owners, rowBytes(index), packing::bytesOf(counts))};
}

} // namespace skein::mgraph
