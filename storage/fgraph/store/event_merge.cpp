#include "storage/fgraph/store/event_merge.h"

#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/file/format.h"
#include "storage/fgraph/file/view.h"
#include "storage/fgraph/store/mapping.h"
#include "storage/fgraph/values/digest.h"

#include <sstream>

namespace skein::fgraph {

namespace {

void forEachUnknownEvent(Database& source, Database& target, const std::function<void(StoredEvent&)>& visit)
{
    const std::vector<Uuid> all = eventsOf(target);
    const std::set<Uuid> known(all.begin(), all.end());
    const View view(source);
    forEachEvent(view, genesisTx, [&](StoredEvent& event) {
        if (!known.contains(view.ids().get(event.tx).gid))
            visit(event);
        return true;
    });
}

} // namespace

std::vector<Uuid> eventsOf(Database& database)
{
    std::vector<Uuid> events;
    for (Rows rows = database.sql().select("SELECT gid FROM fgraph_events JOIN fgraph_ids ON id=tx ORDER BY tx");
         rows.next();)
        events.push_back(uuidFromBytes(rows.bytes(0)).value_or(Uuid()));
    return events;
}

size_t countUnknown(const std::vector<Uuid>& events, const std::vector<Uuid>& known)
{
    const std::set<Uuid> sorted(known.begin(), known.end());
    return size_t(
        std::count_if(events.begin(), events.end(), [&](const Uuid& event) { return !sorted.contains(event); }));
}

bool hasUnportableEvents(Database& source, Database& target)
{
    bool found = false;
    forEachUnknownEvent(source, target,
                        [&](const StoredEvent& event) { found |= !event.hasPayload || event.record.find("redacted"); });
    return found;
}

void mergeEvents(Database& source, Database& target)
{
    std::set<std::string> excised;
    for (const Id entity : target.sql().numbers("SELECT v FROM fgraph_facts WHERE a=?", Id(sys::Excised)))
        excised.insert(target.ids().selector(entity).canonical());
    const auto isExcised = [&](const Json& selector) { return excised.contains(selector.canonical()); };
    const auto withoutExcised = [&](const Json& tuples) {
        // An edge that is an entity goes whole with the node at its end.
        for (const Json& tuple : tuples.items()) {
            if (const std::string& attribute = tuple[size_t(1)].text();
                (attribute == own::from || attribute == own::to) && isExcised(tuple[size_t(2)]["ref"]))
                excised.insert(tuple[size_t(0)].canonical());
        }
        Json::Array kept;
        std::copy_if(tuples.items().begin(), tuples.items().end(), std::back_inserter(kept), [&](const Json& tuple) {
            return !isExcised(tuple[size_t(0)]) && !isExcised(tuple[size_t(1)]) &&
                   !(tuple[size_t(3)].is("ref") && isExcised(tuple[size_t(2)]["ref"]));
        });
        return kept;
    };

    std::stringstream lines;
    forEachUnknownEvent(source, target, [&](StoredEvent& event) {
        for (const char* list : {"asserted", "retracted"}) {
            if (!excised.empty())
                event.record.set(list, withoutExcised(event.record[list]));
        }
        lines << (excised.empty() ? event.text : event.record.canonical(2 * maxDocumentDepth)) << '\n';
    });
    applyEvents(target, lines);
}

} // namespace skein::fgraph
