#include "app/cli/fgraph/mcp.h"
#include "storage/fgraph/copies/events.h"
#include "storage/fgraph/copies/line_reader.h"

namespace skein::fgraph {
namespace {

constexpr size_t maxMcpResultBytes = 256 << 10;
constexpr std::array<std::string_view, 4> protocolVersions = {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"};

enum RpcCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    UnknownMethod = -32601,
    InvalidParameters = -32602,
    Internal = -32603
};

Json rpcError(RpcCode code, std::string_view message)
{
    return Json::object({{"error", Json::object({{"code", int(code)}, {"message", message}})}});
}

Json rpcResult(Json result)
{
    return Json::object({{"result", std::move(result)}});
}

std::string boundedResultText(const Json& result)
{
    std::string text = result.canonical();
    if (text.size() > maxMcpResultBytes && result["data"]["status"].is("applied"))
        fail(Fault::TooLarge, "This was committed as transaction ", result["basis_tx"].canonical(),
             ", but its report is over 256 KiB.");
    if (text.size() > maxMcpResultBytes)
        fail(Fault::TooLarge, "The answer would be over 256 KiB. Ask for less, or for smaller pages.");
    return text;
}

Json initialise(McpSession& session, const Json& parameters)
{
    if (const Json& name = parameters["clientInfo"]["name"]; name.isText())
        session.clientName = name.text();
    const std::string_view asked = parameters["protocolVersion"].text();
    return Json::object({
        {"protocolVersion", std::ranges::contains(protocolVersions, asked) ? asked : protocolVersions.back()},
        {"capabilities", Json::object({{"tools", Json::object()}, {"resources", Json::object()}})},
        {"serverInfo",
         Json::object({{"name", "fgraph"}, {"title", "Skein's fgraph store"}, {"version", matchedRelease}})},
        {"instructions",
         "This is a store of facts that keeps their history and sources. Call schema to learn its attributes. "
         "Every answer has a basis_tx, the transaction that it reflects. When writing, repeat the same "
         "operation_id on a retry, and pass that basis as if_basis_tx."},
    });
}

Json answerToolCall(const McpSession& session, const Json& parameters)
{
    const auto content = [](std::string text) {
        return Json::array(Json::object({{"type", "text"}, {"text", std::move(text)}}));
    };
    try {
        const Json result = callTool(session, parameters["name"].text(), parameters["arguments"]);
        return Json::object(
            {{"content", content(boundedResultText(result))}, {"structuredContent", result}, {"isError", false}});
    } catch (const Failure& failure) {
        return Json::object({{"content", content(failure.what())}, {"isError", true}});
    }
}

Json answerResourceRead(Database& database, const Json& uri)
{
    const Json result = readResource(database, uri.text());
    if (result.isNull())
        return rpcError(InvalidParameters, "There is no resource " + uri.brief() + '.');
    return rpcResult(Json::object(
        {{"contents", Json::array(Json::object(
                          {{"uri", uri}, {"mimeType", "application/json"}, {"text", boundedResultText(result)}}))}}));
}

Json answerRequest(McpSession& session, const Json& method, const Json& parameters)
{
    if (method.is("initialize"))
        return rpcResult(initialise(session, parameters));
    if (method.is("ping"))
        return rpcResult(Json::object());
    if (method.is("tools/list"))
        return rpcResult(Json::object({{"tools", listTools(session)}}));
    if (method.is("tools/call"))
        return rpcResult(answerToolCall(session, parameters));
    if (method.is("resources/list"))
        return rpcResult(Json::object({{"resources", Json::array()}}));
    if (method.is("prompts/list"))
        return rpcResult(Json::object({{"prompts", Json::array()}}));
    if (method.is("resources/templates/list"))
        return rpcResult(Json::object({{"resourceTemplates", listResourceTemplates()}}));
    if (method.is("resources/read"))
        return answerResourceRead(session.database, parameters["uri"]);
    return rpcError(UnknownMethod, "There is no method " + method.brief() + '.');
}

/// Null for a notification or a response, which get no answer.
Json answerMessage(McpSession& session, const LineReader& line)
{
    Json answer;
    Json id;
    try {
        const Json message = line.json();
        if (message["id"].isText() || message["id"].isInteger())
            id = message["id"];
        if (message.isObject() && (!message.find("id") || message.find("result") || message.find("error")))
            return {};
        answer = id.isNull() || !message["method"].isText()
                     ? rpcError(InvalidRequest, "A request has an id and a method.")
                     : answerRequest(session, message["method"], message["params"]);
    } catch (const Failure& failure) {
        answer = rpcError(id.isNull() ? ParseError : Internal, failure.what());
    }
    answer.set("jsonrpc", "2.0");
    answer.set("id", id);
    return answer;
}

} // namespace

void serveMcp(McpSession& session, std::istream& in, std::ostream& out)
{
    for (LineReader line(in, maxSnapshotRecordBytes, "the input"); line.next();) {
        if (const Json answer = answerMessage(session, line); !answer.isNull())
            writeBytes(out, answer.canonical(2 * maxDocumentDepth) + '\n');
    }
}

} // namespace skein::fgraph
