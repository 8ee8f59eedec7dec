#pragma once

#include "storage/fgraph/file/view.h"

#include <iosfwd>

/// The Model Context Protocol, as JSON-RPC with one message to a line.
namespace skein::fgraph {

constexpr std::string_view matchedRelease = "1.2.0";
constexpr size_t mcpPageSize = 100;

struct McpSession {
    Database& database;
    std::optional<std::string> embedCommand;
    std::string clientName = "unknown";
};

/// Returns at the end of the input. The tools that write exist only if the database is writable.
void serveMcp(McpSession& session, std::istream& in, std::ostream& out);

Json listTools(const McpSession& session);
/// Gives `ok`, `basis_tx` and `data`.
Json callTool(const McpSession& session, const std::string& name, const Json& arguments);

Json listResourceTemplates();
/// Null for a URI that matches no template.
Json readResource(Database& database, const std::string& uri);

/// Attributes and then shapes, with `next_cursor`. `request` has the prefix, and is what the cursor is bound to.
Json schemaPage(const View& view, const char* resource, const Json& request, const Json& cursor, size_t limit);

} // namespace skein::fgraph
