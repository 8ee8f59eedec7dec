#include "storage/fgraph/store/view_log.h"

#include "storage/folder/record_batch.h"

namespace skein::fgraph {

namespace {

constexpr uint32_t viewLines = 1;

void addViews(std::string lines, GraphBuilder& builder)
{
    RecordBatch batch;
    batch.parseUnpadded(std::move(lines), {Kind::View});
    for (const Record& record : batch.records)
        builder.addInLine(record);
}

} // namespace

Status ViewLog::catchUp(GraphBuilder& builder)
{
    SKEIN_LET(frames, m_log.catchUp());
    for (FrameLog::Frame& frame : frames)
        addViews(std::move(frame.label), builder);
    return {};
}

Status ViewLog::add(const ChangeSet& changes, const Stamp& stamp, Name author, GraphBuilder& builder)
{
    const auto count = uint64_t(std::count_if(changes.changes().begin(), changes.changes().end(),
                                              [](const Change& change) { return change.kind == Kind::View; }));
    const Origin origin{stamp.writer, author, 1, randomNumber() | uint64_t(1) << 63, count};
    std::string lines;
    RecordWriter writer;
    for (const Change& change : changes.changes()) {
        if (change.kind == Kind::View)
            writer.append(lines, {change, stamp.time, stamp.counter, origin, {}});
    }
    if (count > 0)
        SKEIN_TRY(m_log.append(viewLines, lines));
    addViews(std::move(lines), builder);
    return {};
}

Status ViewLog::erase(const std::vector<Uuid>& ids)
{
    if (ids.empty())
        return {};
    const std::set<Uuid> erased(ids.begin(), ids.end());
    return m_log.rewrite([&](FrameLog::Frame& frame, std::string&) {
        RecordBatch batch;
        batch.parseUnpadded(std::exchange(frame.label, {}), {Kind::View});
        RecordWriter writer;
        for (const Record& record : batch.records) {
            if (!erased.contains(record.change.id))
                writer.append(frame.label, record);
        }
        return Status();
    });
}

} // namespace skein::fgraph
