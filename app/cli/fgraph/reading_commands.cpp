#include "app/cli/fgraph/embedder.h"
#include "app/cli/fgraph/invocation.h"
#include "app/cli/fgraph/mcp.h"
#include "storage/fgraph/copies/backup.h"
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
#include <thread>

namespace skein::fgraph {
namespace {

void runQueryCommand(Invocation& call, bool onlyExplains)
{
    const Json text = Json::parse(call.wholeInput(), "The query");
    const Json arguments = call.json("--args");
    if ((!arguments.isNull() && !arguments.isObject()) || (onlyExplains && !text.isObject()))
        fail(Fault::Type, "The query and --args must be JSON objects.");
    call.print((onlyExplains ? explain : query)(call.view(), text, arguments));
}

void runDatomsCommand(Invocation& call)
{
    const DatomRequest request{
        call.text("INDEX").value_or("eavt"), call.has("--components") ? call.json("--components") : Json::array(),
        call.text("--source").value_or("current"), call.integer("--limit").value_or(100), call.text("--cursor")};
    if (!request.components.isArray())
        fail(Fault::Type, "--components must be a JSON array.");
    call.print(datoms(call.view(), request));
}

void runSearchCommand(Invocation& call)
{
    SearchRequest request{call.word("--text"), call.json("--vector"), call.text("--vector-attribute"),
                          call.all("--text-attribute")};
    request.k = call.integer("--k").value_or(request.k);
    request.expand = call.integer("--expand").value_or(request.expand);
    for (const std::string& filter : call.all("--filter"))
        request.filters.push_back(Json::parse(filter, "--filter"));
    if (request.vector.isNull() && call.has("--embed-cmd") && !isBlank(request.text))
        request.vector = embed(call.word("--embed-cmd"), request.text);
    call.print(search(call.view(), request));
}

void runTailCommand(Invocation& call)
{
    const bool follows = call.has("--follow");
    Id since = call.integer("--since").value_or(genesisTx);
    if (follows)
        since = call.view().transactionAt(since);
    const auto writeNewEvents = [&] {
        const View view = call.view();
        writeEvents(view, since, std::cout);
        since = view.basis();
    };
    writeNewEvents();
    if (!follows)
        return;
    // Until it is interrupted, or its output is closed.
    while (true) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        writeNewEvents();
    }
}

void runBackupCommand(Invocation& call)
{
    backup(call.open(Access::Read), QString::fromLocal8Bit(call.word("DEST").c_str()));
    call.print(Json::object({{"path", call.word("DEST")}}));
}

void runDoctorCommand(Invocation& call)
{
    call.print((call.has("--repair") ? repair(call.open(Access::Write)) : diagnose(call.open(Access::Read))).toJson());
}

void runMcpCommand(Invocation& call)
{
    McpSession session{call.open(call.has("--write") ? Access::Write : Access::Read), call.text("--embed-cmd")};
    serveMcp(session, std::cin, std::cout);
}

} // namespace

std::vector<Command> readingCommands()
{
    const std::string usual = " --db=PATH --json";
    return {
        {"info", usual.substr(1), "Count entities, facts and transactions.",
         [](Invocation& call) { call.print(statistics(call.view())); }},
        {"get", "REF --depth=N --at=TX" + usual, "Show an entity, now or at an earlier time.",
         [](Invocation& call) {
             call.print(entity(call.view(), call.reference(), call.integer("--depth").value_or(1)));
         }},
        {"tx", "TX" + usual, "Show the receipt of a transaction.",
         [](Invocation& call) { call.print(receipt(call.view(), integerOf(call.word("TX")))); }},
        {"q", "INPUT --args=JSON --at=TX" + usual, "Run a Datalog query.",
         [](Invocation& call) { runQueryCommand(call, false); }},
        {"explain", "INPUT --args=JSON" + usual, "Show how a query would run.",
         [](Invocation& call) { runQueryCommand(call, true); }},
        {"datoms", "[INDEX] --components=JSON --source=current|history --limit=N --cursor=TEXT" + usual,
         "Page through the index eavt, avet or vaet.", runDatomsCommand},
        {"search",
         "--text=TEXT --vector=JSON --vector-attribute=ATTR --text-attribute=ATTR --filter=JSON --k=N --expand=N "
         "--embed-cmd=COMMAND" +
             usual,
         "Rank entities by keywords, by a vector or by both.", runSearchCommand},
        {"history", "REF [ATTR]" + usual, "List every fact that an entity has had.",
         [](Invocation& call) { call.print(history(call.view(), call.reference(), call.text("ATTR"))); }},
        {"why", "REF [ATTR]" + usual, "List an entity's facts with their transactions.",
         [](Invocation& call) { call.print(why(call.view(), call.reference(), call.text("ATTR"))); }},
        {"diff", "FROM TO" + usual, "List what changed between two transactions or times.",
         [](Invocation& call) { call.print(diff(call.view(), call.integer("FROM"), call.integer("TO"))); }},
        {"validate", "REF" + usual, "Check an entity against its shape.",
         [](Invocation& call) { call.print(validate(call.view(), call.reference())); }},
        {"schema", "[PREFIX] --system" + usual, "Describe attributes and shapes.",
         [](Invocation& call) { call.print(schema(call.view(), {call.word("PREFIX"), call.has("--system")})); }},
        {"schema-export", usual.substr(1), "Print the declarations and shapes as a manifest.",
         [](Invocation& call) { call.print(exportManifest(call.view())); }},
        {"schema-check", "INPUT" + usual, "Compare a manifest with the database.",
         [](Invocation& call) {
             const Json manifest = Json::parse(call.wholeInput(), "The manifest");
             call.print(checkManifest(call.view(), manifest));
         }},
        {"tail", "--since=TX --follow --no-follow --db=PATH", "Print events, one to a line.", runTailCommand},
        {"snapshot", "--db=PATH", "Print an exact copy of the database as text.",
         [](Invocation& call) { writeSnapshot(call.view(), std::cout); }},
        {"backup", "DEST" + usual, "Write a verified copy of the file.", runBackupCommand},
        {"doctor", "--repair" + usual, "Check the file, and optionally rebuild what is derived.", runDoctorCommand},
        {"mcp", "--write --embed-cmd=COMMAND --db=PATH",
         "Serve the Model Context Protocol on standard input and output.", runMcpCommand},
        {"version", "", "Print the release of fgraph that this matches.",
         [](Invocation&) { writeBytes(std::cout, std::string(matchedRelease) + '\n'); }},
    };
}

} // namespace skein::fgraph
