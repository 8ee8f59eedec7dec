"""Starts a server with the official MCP client, and prints its answer to each request on standard input."""

import asyncio
import json
import os
import sys

from mcp import Client, MCPError, StdioServerParameters
from mcp.types import Implementation


async def read_pages(client, uri):
    pages = []
    while uri:
        pages.append(json.loads((await client.read_resource(uri)).contents[0].text))
        if "oversized_event" in pages[-1]:
            pages[-1]["chunks"] = await read_pages(client, pages[-1]["oversized_event"]["uri"])
        uri = pages[-1].get("next_uri")
    return pages


async def answer(client, request):
    if request == "tools":
        return {
            tool.name: {
                "arguments": sorted(tool.input_schema["properties"]),
                "required": sorted(tool.input_schema.get("required", [])),
                "hints": tool.annotations.model_dump(),
            }
            for tool in (await client.list_tools()).tools
        }
    if request == "templates":
        return sorted(one.uri_template for one in (await client.list_resource_templates()).resource_templates)
    if isinstance(request, str):
        try:
            return await read_pages(client, request)
        except MCPError:
            return "error"
    result = await client.call_tool(*request)
    if result.is_error:
        return "error"
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def main():
    server = StdioServerParameters(command=sys.argv[1], args=sys.argv[2:], env=dict(os.environ))
    async with Client(server, client_info=Implementation(name="tester", version="1")) as client:
        print(json.dumps([await answer(client, request) for request in json.load(sys.stdin)]))


asyncio.run(main())
