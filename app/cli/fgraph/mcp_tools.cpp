#include "app/cli/fgraph/embedder.h"
#include "app/cli/fgraph/mcp.h"
#include "storage/fgraph/query/query.h"
#include "storage/fgraph/reading/datoms.h"
#include "storage/fgraph/reading/provenance.h"
#include "storage/fgraph/reading/pull.h"
#include "storage/fgraph/reading/search.h"
#include "storage/fgraph/writing/transact.h"

namespace skein::fgraph {
namespace {

struct ToolParameter {
    std::string_view name;
    /// A JSON Schema type, or empty for any value.
    std::string_view type;
    bool isRequired = false;
    std::optional<int64_t> usual = {};
    int64_t least = 0;
    int64_t most = 0;

    bool accepts(const Json& value) const
    {
        if (type == "integer")
            return value.isInteger() && (!usual || (value.integer() >= least && value.integer() <= most));
        return type.empty() || (type == "string" && value.isText()) || (type == "object" && value.isObject()) ||
               (type == "array" && value.isArray()) || (type == "boolean" && value.isBool());
    }
};

struct ToolAnswer {
    Id basis;
    Json data;
};

struct ToolCall {
    const McpSession& session;
    Json arguments;

    const Json& operator[](std::string_view name) const { return arguments[name]; }
    std::optional<std::string> text(std::string_view name) const
    {
        return arguments[name].isText() ? std::optional(arguments[name].text()) : std::nullopt;
    }
    TransactOptions options() const
    {
        const Json& basis = arguments["if_basis_tx"];
        return {{text("operation_id"), basis.isNull() ? std::nullopt : std::optional(basis.integer())},
                "mcp:" + session.clientName,
                text("source")};
    }
    ToolAnswer answer(const Report& report) const { return {report.newBasis(), report.toJson(session.database)}; }
    template <class Read>
    ToolAnswer read(const Read& from) const
    {
        const View view(session.database);
        Json data = from(view);
        return {data["basis_tx"].isInteger() && !data.find("tx") ? data["basis_tx"].integer() : view.basis(),
                std::move(data)};
    }
};

struct Tool {
    enum class Effect { Reads, Adds, Removes };

    std::string_view name;
    std::string_view description;
    std::vector<ToolParameter> parameters;
    ToolAnswer (*run)(const ToolCall&);
    Effect effect = Effect::Reads;
};

ToolAnswer rememberTool(const ToolCall& call)
{
    const Json& facts = call["facts"];
    const bool isList = facts.isArray() && !facts[0].isText();
    Json data = isList ? facts : facts.isNull() ? Json::array() : Json::array(facts);
    if (const auto text = call.text("text")) {
        if (isBlank(*text))
            fail(Fault::Type, "The text to remember is blank.");
        Json note = Json::object({{"memory/text", *text}});
        if (call.text("key"))
            note.set("id", call["key"]);
        if (call.session.embedCommand)
            note.set("memory/embedding", Json::object({{"vector", embed(*call.session.embedCommand, *text)}}));
        data.push(std::move(note));
    } else if (call.text("key") || data.size() == 0) {
        fail(Fault::Type, "Give facts, text or both. A key names a note, so it needs text.");
    }
    return call.answer(transact(call.session.database, data, call.options()));
}

ToolAnswer forgetTool(const ToolCall& call)
{
    Json operation = Json::array("retract", call["entity"]);
    if (call["attribute"].isNull() && !call["value"].isNull())
        fail(Fault::Type, "To forget one value, name its attribute too.");
    for (const char* part : {"attribute", "value"}) {
        if (!call[part].isNull())
            operation.push(call[part]);
    }
    return call.answer(transact(call.session.database, operation, call.options()));
}

ToolAnswer undoTool(const ToolCall& call)
{
    return call.answer(undo(call.session.database, call["tx"].integer(), call.options().guards, call.options().by));
}

ToolAnswer recallTool(const ToolCall& call)
{
    SearchRequest request{.text = call["query"].text(), .k = call["k"].integer(), .expand = call["expand"].integer()};
    if (call.session.embedCommand && !isBlank(request.text)) {
        request.vector = embed(*call.session.embedCommand, request.text);
        request.vectorAttribute = "memory/embedding";
    }
    return call.read([&](const View& view) { return search(view, request); });
}

ToolAnswer aboutTool(const ToolCall& call)
{
    return call.read([&](const View& view) {
        constexpr size_t most = 32;
        Json found = entity(view, call["entity"], call["depth"].integer());
        found.truncate(most);
        for (const auto& [attribute, value] : found.members()) {
            if (value.isArray())
                found.slot(attribute).truncate(most);
        }
        return found;
    });
}

template <auto ListFacts>
ToolAnswer factListTool(const ToolCall& call)
{
    return call.read([&](const View& view) {
        Json items = ListFacts(view, call["entity"], call.text("attribute"));
        const bool isTruncated = items.truncate(size_t(call["limit"].integer()));
        return Json::object({{"items", std::move(items)}, {"truncated", isTruncated}});
    });
}

ToolAnswer queryTool(const ToolCall& call)
{
    Json text = call["q"];
    if (!text.find("limit"))
        text.set("limit", mcpPageSize);
    if (!text["limit"].isInteger() || text["limit"].integer() < 0 || text["limit"].integer() > 1000)
        fail(Fault::Type, "Here the limit of a query is from 0 to 1000.");
    return call.read([&](const View& view) { return query(view, text, call["args"]); });
}

ToolAnswer explainTool(const ToolCall& call)
{
    return call.read([&](const View& view) { return explain(view, call["q"], call["args"]); });
}

ToolAnswer datomsTool(const ToolCall& call)
{
    const DatomRequest request{call.text("index").value_or("eavt"), call["components"].items(),
                               call.text("source").value_or("current"), call["limit"].integer(), call.text("cursor")};
    return call.read([&](const View& view) { return datoms(view, request); });
}

ToolAnswer receiptTool(const ToolCall& call)
{
    return call.read([&](const View& view) { return receipt(view, call["tx"].integer()); });
}

ToolAnswer schemaTool(const ToolCall& call)
{
    return call.read([&](const View& view) {
        const Json request =
            Json::object({{"prefix", call["prefix"]}, {"include_system", call["include_system"].isTrue()}});
        Json page = schemaPage(view, "schema-tool", request, call["cursor"], size_t(call["limit"].integer()));
        page.set("truncated", !page["next_cursor"].isNull());
        return page;
    });
}

std::vector<Tool> toolsOf(const McpSession& session)
{
    const ToolParameter subject{"entity", "", true};
    const ToolParameter attribute{"attribute", "string"};
    const ToolParameter limit{"limit", "integer", false, 100, 1, 100};
    const ToolParameter cursor{"cursor", "string"};
    const ToolParameter tx{"tx", "integer", true};
    const ToolParameter operation{"operation_id", "string", true};
    const ToolParameter basis{"if_basis_tx", "integer", true};
    const std::vector<ToolParameter> datalog = {{"q", "object", true}, {"args", "object"}};
    std::vector<Tool> tools = {
        {"remember",
         R"(Store facts, such as {"id":"ada","person/name":"Ada"}, or a text note. A note with the same key replaces the last.)",
         {operation,
          {"facts", ""},
          {"text", "string"},
          {"source", "string"},
          {"key", "string"},
          {"if_basis_tx", "integer"}},
         rememberTool,
         Tool::Effect::Adds},
        {"forget",
         "End an entity, one of its attributes or one value. History keeps it.",
         {subject, operation, basis, attribute, {"value", ""}},
         forgetTool,
         Tool::Effect::Removes},
        {"undo", "Commit the inverse of a transaction.", {tx, operation, basis}, undoTool, Tool::Effect::Removes},
        {"recall",
         "Find the k entities whose text best matches the query, and neighbours up to expand references away.",
         {{"query", "string", true}, {"k", "integer", false, 10, 1, 20}, {"expand", "integer", false, 0, 0, 2}},
         recallTool},
        {"about",
         "Read an entity, given by name or number. Depth 2 includes the entities that it refers to.",
         {subject, {"depth", "integer", false, 1, 0, 2}},
         aboutTool},
        {"why",
         "List an entity's current facts, each with who recorded it, when and from what source.",
         {subject, attribute, limit},
         factListTool<why>},
        {"history",
         "List the facts that an entity has had, oldest first.",
         {subject, attribute, limit},
         factListTool<history>},
        {"query",
         R"(Run Datalog, such as {"find":["?name"],"where":[["?e","person/name","?name"]]}. The limit is 100 unless given, and at most 1000.)",
         datalog, queryTool},
        {"datoms",
         "Page through the index eavt, avet or vaet from a prefix of components. The source is current or history.",
         {{"index", "string"}, {"components", "array"}, {"source", "string"}, limit, cursor},
         datomsTool},
        {"receipt", "Read the time, author, event id and hashes of a transaction.", {tx}, receiptTool},
        {"schema",
         "List attributes with their types and counts, and then shapes.",
         {{"prefix", "string"}, {"include_system", "boolean"}, limit, cursor},
         schemaTool},
        {"explain", "Check a Datalog query and show its plan without running it.", datalog, explainTool},
    };
    if (session.database.settings().access != Access::Write)
        std::erase_if(tools, [](const Tool& tool) { return tool.effect != Tool::Effect::Reads; });
    return tools;
}

Json inputSchemaOf(const Tool& tool)
{
    Json schema = Json::object({{"type", "object"}});
    for (const ToolParameter& parameter : tool.parameters) {
        Json property =
            parameter.usual
                ? Json::object(
                      {{"default", parameter.usual}, {"minimum", parameter.least}, {"maximum", parameter.most}})
                : Json::object();
        if (!parameter.type.empty())
            property.set("type", parameter.type);
        schema.slot("properties").set(parameter.name, std::move(property));
        if (parameter.isRequired)
            schema.slot("required").push(parameter.name);
    }
    return schema;
}

} // namespace

Json listTools(const McpSession& session)
{
    Json listed;
    for (const Tool& tool : toolsOf(session)) {
        const Json hints = Json::object({{"readOnlyHint", tool.effect == Tool::Effect::Reads},
                                         {"destructiveHint", tool.effect == Tool::Effect::Removes},
                                         {"idempotentHint", true},
                                         {"openWorldHint", false}});
        listed.push(Json::object({{"name", tool.name},
                                  {"description", tool.description},
                                  {"inputSchema", inputSchemaOf(tool)},
                                  {"outputSchema", Json::object({{"type", "object"}})},
                                  {"annotations", hints}}));
    }
    return listed;
}

Json callTool(const McpSession& session, const std::string& name, const Json& arguments)
{
    const std::vector<Tool> tools = toolsOf(session);
    const auto tool = std::ranges::find(tools, name, &Tool::name);
    if (tool == tools.end())
        fail(Fault::Unsupported, "There is no tool ", Json(name).brief(),
             ". Those that write need a server started with --write.");
    ToolCall call{session, {}};
    for (const ToolParameter& parameter : tool->parameters) {
        Json value = arguments[parameter.name].isNull() ? Json(parameter.usual) : arguments[parameter.name];
        // Some clients send structured arguments as JSON in a string.
        const bool isStructured = parameter.type == "object" || parameter.type == "array" || parameter.name == "facts";
        if (isStructured && value.isText())
            value = Json::parse(value.text(), parameter.name);
        if (value.isNull() ? parameter.isRequired : !parameter.accepts(value))
            fail(Fault::Type, name, " needs ", parameter.name, " to match ",
                 inputSchemaOf(*tool)["properties"][parameter.name].canonical(), ".");
        call.arguments.set(parameter.name, std::move(value));
    }
    ToolAnswer answer = tool->run(call);
    return Json::object({{"ok", true}, {"basis_tx", answer.basis}, {"data", std::move(answer.data)}});
}

} // namespace skein::fgraph
