#include "app/cli/fgraph/invocation.h"
#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/copies/line_reader.h"
#include "storage/fgraph/copies/snapshot.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/schema/schema.h"

#include <iostream>
#include <sstream>

namespace skein::fgraph {
namespace {

Json::Array readItems(LineReader& lines, size_t most)
{
    Json::Array items;
    while (items.size() < most && lines.next())
        items.push_back(lines.json());
    return items;
}

void checkItems(const Invocation& call, const Json::Array& items, bool isOneTransaction)
{
    if (items.empty())
        fail(Fault::Type, "The input is empty.");
    if (!isOneTransaction && (call.has("--operation-id") || call.has("--if-basis-tx")))
        fail(Fault::Type, "--operation-id and --if-basis-tx guard one transaction, and this input makes several. See "
                          "--operation-id-prefix.");
}

/// One JSON value, or else one to a line.
Json::Array readTransactions(const std::string& text)
{
    try {
        return {Json::parse(text)};
    } catch (const Failure& failure) {
        std::istringstream in(text);
        LineReader lines(in, maxInputBytes, "the input");
        if (failure.fault() != Fault::Type)
            throw;
        return readItems(lines, SIZE_MAX);
    }
}

void addInBatches(Invocation& call, size_t batchSize)
{
    LineReader lines(call.input(), maxInputBytes, "the input");
    Json::Array batch = readItems(lines, batchSize);
    TransactOptions options{call.guards()};
    const bool isGuarded = options.guards.operationId || options.guards.ifBasisTx;
    checkItems(call, batch, !isGuarded || !lines.next());
    Json summary = Json::object({{"batches", 0}, {"items", 0}, {"applied", 0}, {"already_applied", 0}, {"noop", 0}});
    const auto count = [&](std::string_view key, size_t more) {
        summary.set(key, summary[key].integer() + int64_t(more));
    };
    for (; !batch.empty(); batch = readItems(lines, batchSize)) {
        if (call.has("--operation-id-prefix"))
            options.guards.operationId =
                call.word("--operation-id-prefix") +
                QStringLiteral(":%1").arg(summary["batches"].integer(), 8, 10, QChar('0')).toStdString();
        count("batches", 1);
        count("items", batch.size());
        const Report report = transact(call.open(Access::Write), std::move(batch), options);
        count(report.status(), 1);
        summary.set("basis_tx", report.newBasis());
        summary.set("tx", report.tx ? Json(report.tx) : Json());
    }
    call.print(summary);
}

void runAddCommand(Invocation& call)
{
    if (call.has("--operation-id-prefix") && (call.has("--operation-id") || !call.has("--batch-size")))
        throw UsageError("--operation-id-prefix goes with --batch-size, and not with --operation-id.");
    if (const auto size = call.integer("--batch-size")) {
        if (*size < 1 || *size > 10'000)
            throw UsageError("--batch-size is from 1 to 10000.");
        addInBatches(call, size_t(*size));
        return;
    }
    const Json::Array transactions = readTransactions(call.wholeInput());
    checkItems(call, transactions, transactions.size() == 1);
    Database& database = call.open(Access::Write);
    Json reports;
    for (const Json& data : transactions)
        reports.push(transact(database, data, {call.guards()}).toJson(database));
    call.print(transactions.size() == 1 ? reports[0] : reports);
}

void runRetractCommand(Invocation& call)
{
    Json operation = Json::array("retract", call.reference());
    if (call.has("ATTR"))
        operation.push(call.word("ATTR"));
    if (call.has("VALUE"))
        operation.push(call.json("VALUE"));
    call.print(transact(call.open(Access::Write), operation, {call.guards()}));
}

void runDeclareCommand(Invocation& call)
{
    const Json fields = Json::object({{"type", call.text("--type")},
                                      {"ref", call.has("--ref")},
                                      {"many", call.choice("--many", "--one")},
                                      {"unique", call.choice("--unique", "--not-unique")},
                                      {"nohistory", call.choice("--nohistory", "--history")},
                                      {"dims", call.integer("--dims")},
                                      {"doc", call.text("--doc")},
                                      {"vector_model", call.text("--vector-model")}});
    call.print(declare(call.open(Access::Write), call.word("ATTR"), fields, call.guards()));
}

void runShapeCommand(Invocation& call)
{
    const auto listed = [&](const char* option) {
        const std::vector<std::string> names = call.all(option);
        return Json::Array(names.begin(), names.end());
    };
    const Json shape = Json::object({{"name", call.word("NAME")},
                                     {"required", listed("--required")},
                                     {"allowed", listed("--allowed")},
                                     {"closed", call.choice("--closed", "--open").isTrue()}});
    call.print(declareShape(call.open(Access::Write), shape, call.guards()));
}

void runApplyCommand(Invocation& call)
{
    std::istream& lines = call.openFile(call.text("FILE").value_or("-"));
    const ApplySummary done = applyEvents(call.open(Access::Write), lines);
    call.print(Json::object({{"events", done.applied + done.alreadyApplied},
                             {"applied", done.applied},
                             {"already_applied", done.alreadyApplied},
                             {"noop", 0},
                             {"basis_tx", done.basis}}));
}

void runRestoreCommand(Invocation& call)
{
    std::istream& lines = call.openFile(call.text("FILE").value_or("-"));
    Database& database = call.open(Access::Write);
    restoreSnapshot(database, lines);
    call.print(Json::object({{"ok", true}, {"basis_tx", database.latestTx()}}));
}

void runExciseCommand(Invocation& call)
{
    if (!call.has("--operation-id") || !call.has("--if-basis-tx"))
        throw UsageError("Excision cannot be undone, so it needs both --operation-id and --if-basis-tx.");
    Database& database = call.open(Access::Write);
    call.print(excise(database, call.reference(), call.guards()));
    if (const Result<bool> scrubbed = attempt([&] { return scrub(database); }); !scrubbed || !*scrubbed)
        std::cerr << "Old bytes may remain in the file or its log, which is busy or out of space. Repeat this command "
                     "later.\n";
}

} // namespace

std::vector<Command> writingCommands()
{
    const std::string guarded = " --operation-id=ID --if-basis-tx=TX --db=PATH --json";
    return {
        {"init", "--db=PATH --json", "Create a database unless it exists.",
         [](Invocation& call) { call.print(statistics(View(call.open(Access::Write)))); }},
        {"add", "INPUT --batch-size=N --operation-id-prefix=TEXT" + guarded, "Commit records and operations.",
         runAddCommand},
        {"retract", "REF [ATTR] [VALUE]" + guarded, "End an entity, an attribute's values or one value.",
         runRetractCommand},
        {"declare",
         "ATTR --type=TYPE --ref --no-ref --many --one --unique --not-unique --nohistory --history --dims=N --doc=TEXT "
         "--vector-model=TEXT" +
             guarded,
         "Declare how an attribute behaves.", runDeclareCommand},
        {"shape", "NAME --required=ATTR --allowed=ATTR --closed --open" + guarded, "Create or replace a shape.",
         runShapeCommand},
        {"schema-apply", "INPUT" + guarded, "Replace all declarations and shapes with a manifest's.",
         [](Invocation& call) {
             const Json manifest = Json::parse(call.wholeInput(), "The manifest");
             call.print(applyManifest(call.open(Access::Write), manifest, call.guards()));
         }},
        {"undo", "TX" + guarded, "Commit the inverse of a transaction.",
         [](Invocation& call) {
             call.print(undo(call.open(Access::Write), integerOf(call.word("TX")), call.guards()));
         }},
        {"excise", "REF" + guarded, "Delete an entity's facts and their history for good.", runExciseCommand},
        {"apply", "[FILE] --db=PATH --json", "Merge events printed by tail.", runApplyCommand},
        {"restore", "[FILE] --db=PATH --json", "Fill a new database from a snapshot.", runRestoreCommand},
    };
}

} // namespace skein::fgraph
