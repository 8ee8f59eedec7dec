#pragma once

#include "storage/io/file_system.h"
#include "storage/mgraph/string_segment.h"

#include <QStringList>

namespace skein::mgraph {

/// The four files, checked each by itself and against one another.
class Segments {
public:
    /// Fails only if a file that is there cannot be read.
    static Result<std::unique_ptr<Segments>> read(FileSystem& files, const QStringList& paths, Faults& faults);

    NodeId nodeCount() const { return NodeId(m_nodes.size() / sizeof(NodeRow)); }
    NodeRow node(NodeId id) const { return packing::load<NodeRow>(&m_nodes[id * sizeof(NodeRow)]); }
    Compression compression() const { return m_strings.compression; }
    /// Of a record that is inline or refers to a string.
    std::string_view textOf(const PropRow& record) const;

    /// Leaves out blank records, and those at fault.
    template <class Visit>
    void forEachRecord(NodeId owner, const Visit& visit) const
    {
        if (size_t(owner) + 1 >= m_starts.size() / 4)
            return;
        for (size_t at = numberAt(m_starts, owner), end = numberAt(m_starts, owner + 1); at < end; ++at) {
            if (m_isUsable[at])
                visit(packing::load<PropRow>(&m_records[numberAt(m_owned, at) * sizeof(PropRow)]));
        }
    }

private:
    static size_t numberAt(std::string_view numbers, size_t at) { return packing::load<uint32_t>(&numbers[4 * at]); }
    void parseOwners(Faults& faults);
    void crossCheck(Faults& faults);
    bool checkRecord(const PropRow& record, size_t id, Faults& faults) const;

    std::array<std::string, segmentNames.size()> m_files;
    std::string_view m_nodes;
    std::string_view m_records;
    std::string_view m_starts;
    std::string_view m_owned;
    StringSegment m_strings;
    std::vector<uint8_t> m_isUsable; // by place in m_owned
};

/// A graph on its way into the four files.
struct SegmentDraft {
    std::vector<NodeRow> nodes;
    std::vector<PropRow> records;
    std::vector<NodeId> owners; // by record
    StringSegmentWriter strings;
    Compression compression = Compression::Lz4;

    /// By Segment. It sets the nodes' flags first.
    std::array<std::string, segmentNames.size()> encode();
};

} // namespace skein::mgraph
