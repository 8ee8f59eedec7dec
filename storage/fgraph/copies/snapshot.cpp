#include "storage/fgraph/copies/snapshot.h"

#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/values/digest.h"

namespace skein::fgraph {
namespace {

class SnapshotOutput {
public:
    explicit SnapshotOutput(std::ostream& out) : m_out(out) {}

    void add(const Json& record)
    {
        const size_t start = m_pending.size();
        record.appendCanonical(m_pending);
        if (m_pending.size() - start > maxSnapshotRecordBytes)
            fail(Fault::TooLarge, "A record of the snapshot would exceed 16973824 bytes.");
        m_pending += '\n';
        if (m_pending.size() > 1 << 18)
            flush();
    }
    void finish(int64_t receipts, int64_t facts)
    {
        flush();
        add(Json::object(
            {{"fgraph", "end"}, {"sha256", hexText(m_digest.finish())}, {"receipts", receipts}, {"facts", facts}}));
        flush();
    }

private:
    void flush()
    {
        m_digest.add(m_pending);
        writeBytes(m_out, m_pending);
        m_pending.clear();
    }

    std::ostream& m_out;
    std::string m_pending;
    Sha256 m_digest;
};

Json snapshotReceipt(const View& view, StoredEvent& event)
{
    Json created = Json::array();
    for (const Id id :
         view.sql().numbers("SELECT id FROM fgraph_ids WHERE created_tx=?1 AND id<>?1 ORDER BY id", event.tx))
        created.push(view.ids().selector(id));
    const Json provenance = provenanceOf(view, event.tx);
    Rows key = view.sql().select("SELECT operation_id,request_hash FROM fgraph_events WHERE tx=?", event.tx);
    const bool hasKey = key.next() && !key.isNull(0);
    return Json::object({{"event", view.ids().get(event.tx).gid.toString()},
                         {"at", provenance["at"]},
                         {"origin_at", originTime(provenance)},
                         {"event_hash", hexText(event.hash)},
                         {"event_data", event.hasPayload ? std::move(event.record) : Json()},
                         {"operation_id", hasKey ? Json(key.bytes(0)) : Json()},
                         {"request_hash", hasKey ? Json(hexText(key.bytes(1))) : Json()},
                         {"created", std::move(created)}});
}

} // namespace

void writeSnapshot(const View& view, std::ostream& out)
{
    Identities& ids = view.ids();
    ids.preload();
    const auto eventOf = [&](Id tx) { return tx ? Json(ids.get(tx).gid.toString()) : Json(); };
    Rows createdAt =
        view.sql().select("SELECT value FROM fgraph_meta WHERE key='created_at' AND typeof(value)='integer'");
    if (!createdAt.next())
        fail(Fault::Format, "The file's created_at is missing or invalid. Run doctor.");
    SnapshotOutput output(out);
    output.add(Json::object({{"fgraph", "snapshot/1"},
                             {"format", formatVersion},
                             {"created_at", createdAt.integer(0)},
                             {"basis", eventOf(view.basis())}}));
    int64_t receipts = 0;
    forEachEvent(view, genesisTx, [&](StoredEvent& event) {
        output.add(Json::object({{"receipt", snapshotReceipt(view, event)}}));
        ++receipts;
        return true;
    });
    int64_t facts = 0;
    view.scanFacts(0, [&](const Fact& fact) {
        if (fact.tx == genesisTx)
            return;
        Json tuple = portableTuple(ids, fact);
        tuple.push(eventOf(fact.tx));
        tuple.push(eventOf(fact.rx));
        output.add(Json::object({{"fact", std::move(tuple)}}));
        ++facts;
    });
    output.finish(receipts, facts);
}

} // namespace skein::fgraph
