// Runs steps in the format of fgraph's conformance cases, one to a line, against the engine's own interface.
// Each gets a line in return, with its result or the name of its error.

#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/copies/snapshot.h"
#include "storage/fgraph/doctor/doctor.h"
#include "storage/fgraph/query/query.h"
#include "storage/fgraph/reading/datoms.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/reading/pull.h"
#include "storage/fgraph/reading/search.h"
#include "storage/fgraph/schema/constraints.h"
#include "storage/fgraph/schema/schema.h"

#include <iostream>
#include <sstream>
#include <thread>

namespace skein::fgraph {
namespace {

std::optional<std::string> textIfGiven(const Json& value)
{
    return value.isNull() ? std::nullopt : std::optional(value.text());
}

Guards guardsIn(const Json& options)
{
    const Json& basis = options["if_basis_tx"];
    return {textIfGiven(options["operation_id"]), basis.isNull() ? std::nullopt : std::optional(basis.integer())};
}

int64_t integerIn(const Json& value, int64_t usual = 0)
{
    if (!value.isNull() && !value.isInteger())
        fail(Fault::Type, "The step needs an integer of 64 bits.");
    return value.isNull() ? usual : value.integer();
}

std::optional<Report> writeStep(const View& view, const Json& step)
{
    if (const Json* data = step.find("tx")) {
        const Json& given = step["options"];
        const auto optional = [&](const char* key) {
            return given.find(key) ? std::optional<Json>(std::in_place, given[key]) : std::nullopt;
        };
        return transact(view.forWriting(), *data,
                        {guardsIn(given), textIfGiven(given["by"]), textIfGiven(given["source"]), optional("meta"),
                         optional("tx")});
    }
    if (const Json* fields = step.find("declare"))
        return declare(view.forWriting(), (*fields)["attr"].text(), *fields);
    if (const Json* shape = step.find("shape"))
        return declareShape(view.forWriting(), Json::object({{"name", (*shape)["name"]},
                                                             {"required", (*shape)["required"].items()},
                                                             {"allowed", (*shape)["allowed"].items()},
                                                             {"closed", (*shape)["closed"].isTrue()}}));
    if (const Json* given = step.find("undo"))
        return undo(view.forWriting(), integerIn((*given)["target"]), guardsIn(*given));
    if (const Json* given = step.find("schema_apply"))
        return applyManifest(view.forWriting(), (*given)["manifest"], guardsIn(*given));
    if (const Json* reference = step.find("excise"))
        return excise(view.forWriting(), *reference);
    return std::nullopt;
}

Json rawFacts(const View& view)
{
    Json listed = Json::array();
    for (Rows rows = view.sql().select("SELECT * FROM fgraph_facts WHERE id>39 ORDER BY id"); rows.next();) {
        Json row;
        for (int column = 0; column < 7; ++column) {
            const StorageClass stored = rows.storageClass(column);
            if (stored == StorageClass::Blob)
                row.push(Json::object(
                    {{"hex", QByteArray::fromStdString(std::string(rows.bytes(column))).toHex().toStdString()}}));
            else if (stored == StorageClass::Text)
                row.push(rows.bytes(column));
            else
                row.push(stored == StorageClass::Null   ? Json()
                         : stored == StorageClass::Real ? Json(rows.real(column))
                                                        : Json(rows.integer(column)));
        }
        listed.push(std::move(row));
    }
    return listed;
}

Json searchStep(const View& view, const Json& given)
{
    SearchRequest request{given["text"].text(),
                          given["vector"],
                          textIfGiven(given["vector_attribute"]),
                          {},
                          given["filters"].items(),
                          integerIn(given["k"], 10),
                          integerIn(given["expand"])};
    for (const Json& name : given["text_attributes"].items())
        request.textAttributes.push_back(name.text());
    return search(view, request);
}

Json scanStep(const View& view, Id since)
{
    int64_t facts = 0;
    int64_t retracted = 0;
    int64_t identities = 0;
    view.ids().scan(since, [&](const Identity&) { ++identities; });
    view.scanFacts(since, [&](const Fact& fact) {
        ++facts;
        retracted += fact.rx != 0;
    });
    return Json::object({{"facts", facts}, {"retracted", retracted}, {"identities", identities}});
}

Json readStep(const View& view, const Json& step)
{
    const auto written = [](const std::function<void(std::ostream&)>& write) {
        std::ostringstream out;
        write(out);
        return Json(out.str());
    };
    const auto aboutEntity = [&](auto list, const Json& given) {
        return list(view, given.isArray() ? given[0] : given, textIfGiven(given[1]));
    };
    using Given = const Json&;
    const std::map<std::string, std::function<Json(Given)>> readers = {
        {"schema_manifest", [&](Given) { return exportManifest(view); }},
        {"schema_check", [&](Given given) { return checkManifest(view, given); }},
        {"schema",
         [&](Given given) { return schema(view, {given["prefix"].text(), given["include_system"].isTrue()}); }},
        {"attributes",
         [&](Given given) { return attributes(view, {given["prefix"].text(), given["include_system"].isTrue()}); }},
        {"validate", [&](Given given) { return validate(view, given); }},
        {"stats", [&](Given) { return statistics(view); }},
        {"receipt", [&](Given given) { return receipt(view, integerIn(given)); }},
        {"entity", [&](Given given) { return entity(view, given, integerIn(step["depth"], 1)); }},
        {"pull", [&](Given given) { return pull(view, given[0], given[1]); }},
        {"history", [&](Given given) { return aboutEntity(history, given); }},
        {"why", [&](Given given) { return aboutEntity(why, given); }},
        {"diff", [&](Given given) { return diff(view, given[0], given[1]); }},
        {"q", [&](Given given) { return query(view, given, step["args"]); }},
        {"explain", [&](Given given) { return explain(view, given, step["args"]); }},
        {"datoms",
         [&](Given given) {
             return datoms(view, {textIfGiven(given["index"]).value_or("eavt"), given["components"].items(),
                                  textIfGiven(given["source"]).value_or("current"), integerIn(given["limit"], 100),
                                  textIfGiven(given["cursor"])});
         }},
        {"search", [&](Given given) { return searchStep(view, given); }},
        {"facts", [&](Given) { return rawFacts(view); }},
        {"scan", [&](Given given) { return scanStep(view, given.integer()); }},
        {"doctor", [&](Given) { return diagnose(view.database()).toJson(); }},
        {"tail", [&](Given) { return written([&](std::ostream& out) { writeEvents(view, genesisTx, out); }); }},
        {"snapshot", [&](Given) { return written([&](std::ostream& out) { writeSnapshot(view, out); }); }},
    };
    for (const auto& [name, value] : step.members()) {
        if (readers.contains(name))
            return readers.at(name)(value);
    }
    return view.basis();
}

/// `views` lists the times of the nested views to run in.
Json runWithin(const View& view, std::span<const Json> times, const Json& step)
{
    if (!times.empty())
        return runWithin(view.at(times.front()), times.subspan(1), step);
    const auto report = writeStep(view, step);
    return report ? report->toJson(view.database()) : readStep(view, step);
}

Json runStep(Database& database, const Json& step)
{
    if (const Json* group = step.find("atomically")) {
        Json results;
        database.atomically([&] {
            for (const Json& inner : group->items())
                results.push(runStep(database, inner));
        });
        return results;
    }
    if (const Json* inner = step.find("cancelled")) {
        Progress progress;
        const CancelScope scope(database, progress);
        const std::jthread canceller([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(step["after"].integer()));
            progress.cancel();
        });
        return runStep(database, *inner);
    }

    return runWithin(View(database), step["views"].items(), step);
}

int runSteps(const char* path, const char* budget)
{
    Database database(QString::fromLocal8Bit(path),
                      {Access::Write, std::stoll(budget), 1'767'225'600'000'000, "fgraph-conformance-v2"});
    for (std::string line; std::getline(std::cin, line);) {
        std::string answer;
        try {
            answer = Json::object({{"result", runStep(database, Json::parse(line))}}).indented();
        } catch (const Failure& failure) {
            answer = Json::object({{"error", failure.name()}, {"message", failure.what()}}).canonical();
        }
        std::erase(answer, '\n');
        writeBytes(std::cout, answer + '\n');
    }
    return 0;
}

} // namespace

} // namespace skein::fgraph

int main(int argc, char** argv)
{
    return argc == 3 ? skein::fgraph::runSteps(argv[1], argv[2]) : 2;
}
