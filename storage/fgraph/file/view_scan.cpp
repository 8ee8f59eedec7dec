#include "storage/fgraph/file/view.h"

#include <deque>
#include <future>

namespace skein::fgraph {
namespace {

constexpr int64_t factsWorthASecondThread = 50'000;
constexpr size_t maxReadAheadBytes = 96 << 20;

/// The facts after `middle`, as many as the memory limit allows. None if the file has moved on from `newest`.
std::deque<Fact> readAhead(const QString& path, Access access, const Uuid& newest, int64_t middle,
                           const ProgressSpan& progress)
{
    std::deque<Fact> facts;
    // If this fails, the caller reads the same facts itself and reports why.
    const Status read = attempt([&] {
        Database second(path, {access});
        const CancelScope cancellable(second, progress);
        second.sql().useSmallCache();
        const View view(second);
        if (view.ids().get(view.basis()).gid != newest)
            return;
        Rows rows = view.sql().select("SELECT * FROM fgraph_facts WHERE id>? ORDER BY id", middle);
        for (size_t bytes = 0; bytes < maxReadAheadBytes && rows.next();
             bytes += sizeof(Fact) + facts.back().value.data.size())
            readFact(view.sql(), rows, facts.emplace_back());
    });
    if (!read)
        facts.clear();
    return facts;
}

} // namespace

void View::scanFacts(Id since, const std::function<void(const Fact&)>& visit) const
{
    const auto offer = [&](Fact& fact) {
        if (fact.rx > m_basis)
            fact.rx = 0;
        if (fact.tx <= m_basis)
            visit(fact);
    };
    const auto offerAll = [&](std::string_view condition, int64_t after, int64_t last) {
        Fact fact;
        for (Rows rows = sql().select(std::string("SELECT * FROM fgraph_facts WHERE ").append(condition), after, last);
             rows.next();) {
            readFact(sql(), rows, fact);
            offer(fact);
        }
    };
    if (since >= genesisTx) {
        offerAll("tx>? AND tx<=? ORDER BY tx,id", since, m_basis);
        offerAll("rx>?1 AND rx<=?2 AND +tx<=?1 ORDER BY rx,id", since, m_basis);
        return;
    }

    constexpr std::string_view byNumber = "id>? AND id<=? ORDER BY id";
    const int64_t last = sql().number("SELECT max(id) FROM fgraph_facts");
    int64_t done = INT64_MIN;
    if (const auto access = m_database.secondReaderAccess(); access && last > factsWorthASecondThread) {
        auto secondHalf = std::async(std::launch::async, readAhead, m_database.path(), *access,
                                     ids().get(m_database.latestTx()).gid, last / 2, sql().progress());
        offerAll(byNumber, done, last / 2);
        done = last / 2;
        for (Fact& fact : secondHalf.get()) {
            done = fact.id;
            offer(fact);
        }
    }
    offerAll(byNumber, done, last);
}

} // namespace skein::fgraph
