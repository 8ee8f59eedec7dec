#pragma once

#include "storage/fgraph/doctor/doctor.h"

#include <set>

/// The checks behind diagnose(). They trust nothing in the file but its layout.
namespace skein::fgraph {

class Audit {
public:
    Audit(const View& view, Diagnosis& diagnosis);

    void checkFacts();
    void checkRegistry();
    void checkEvents();
    void checkConstraints();
    /// Adds what has been counted to the diagnosis.
    void finish();

private:
    void count(std::string_view problem, bool applies = true)
    {
        if (applies)
            ++m_counts[problem];
    }
    void checkFactIds(const Fact& fact);
    void checkGenesis(const std::vector<Fact>& found);
    void checkAnonymousIds(Id tx, const Uuid& event, const Json* payload);
    void checkPayload(Id tx, const Json& payload, std::set<Id>& redacted);

    const View& m_view;
    Diagnosis& m_diagnosis;
    std::set<Id> m_transactions;
    std::map<Id, int64_t> m_factsByAttribute;
    Id m_highestId = genesisTx;
    std::map<std::string_view, int64_t> m_counts;
};

/// Finishes "SELECT ... FROM" or "DELETE FROM".
constexpr std::string_view orphanedBlobRows =
    "fgraph_blobs WHERE hash NOT IN (SELECT v FROM fgraph_facts WHERE t IN (7,8,9))";

} // namespace skein::fgraph
