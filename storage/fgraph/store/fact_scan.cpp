#include "storage/fgraph/store/fact_scan.h"

#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/file/format.h"

namespace skein::fgraph {

namespace {

void addStep(FactScan& scan, const Fact& fact, Id since)
{
    FactScan::Step step{fact.tx, fact.entity, int32_t(fact.attribute), -1, fact.value.integer};
    if (fact.value.tag != Tag::Ref) {
        step.value = int32_t(scan.values.size());
        scan.values.push_back(fact.value);
    }
    if (fact.tx > since)
        scan.asserted.push_back(step);
    if (step.tx = fact.rx; fact.rx != 0)
        scan.retracted.push_back(step);
}

/// Facts without history leave no row when they go, so only their events tell.
void addVanishedFacts(FactScan& scan, const View& view, Id since)
{
    const auto entityNamed = [&](const Json& selector) { return view.find(selector); };
    forEachEvent(view, since, [&](StoredEvent& event) {
        for (const Json& tuple : event.record["retracted"].items()) {
            const Id attribute = view.ids().idOf(tuple[size_t(1)].text());
            if (attribute >= firstUserId && view.declaration(attribute).dropsHistory())
                addStep(scan,
                        {0, entityNamed(tuple[size_t(0)]), attribute,
                         Atom::fromPortable(tuple[size_t(2)], tuple[size_t(3)], entityNamed), 0, event.tx},
                        since);
        }
        return true;
    });
}

} // namespace

FactScan FactScan::of(const View& view, Id since)
{
    FactScan scan;
    scan.basis = view.basis();
    scan.lastEvent = view.ids().get(scan.basis).gid;
    if (scan.basis == since)
        return scan;
    if (since == 0) {
        // A damaged file may claim any number, but not more than its pages can hold.
        scan.asserted.reserve(size_t(std::max<int64_t>(
            view.sql().number("SELECT min((SELECT max(id) FROM fgraph_facts),page_count*page_size/64) FROM "
                              "pragma_page_count,pragma_page_size"),
            0)));
    }
    view.ids().scan(since, [&](const Identity& identity) { scan.identities.push_back(identity); });
    view.scanFacts(since, [&](const Fact& fact) { addStep(scan, fact, since); });
    const bool mayHaveVanished =
        view.sql().number("SELECT 1 FROM fgraph_facts WHERE a=?1 OR (a=?2 AND v='vector') OR a=?3 LIMIT 1",
                          Id(sys::NoHistory), Id(sys::Type), Id(sys::Dims));
    if (since > 0 && mayHaveVanished)
        addVanishedFacts(scan, view, since);
    const auto isEarlier = [](const Step& a, const Step& b) { return a.tx < b.tx; };
    for (auto* steps : {&scan.asserted, &scan.retracted}) {
        if (!std::is_sorted(steps->begin(), steps->end(), isEarlier))
            std::stable_sort(steps->begin(), steps->end(), isEarlier);
    }
    return scan;
}

} // namespace skein::fgraph
