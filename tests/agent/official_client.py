"""Drives `dsh-notes mcp` with the official client library, on an empty store.

Usage: official_client.py PROGRAM legacy|auto

`legacy` opens with the `initialize` handshake, and `auto` with the newest
protocol that both sides know. Prints the names of the tools that it called.
"""

import asyncio
import json
import subprocess
import sys
from typing import Any

from mcp import Client, MCPError, StdioServerParameters
from mcp.types import TextContent, TextResourceContents

PAYLOAD = "dsh-notes://payload"


class Agent:
    """A client that remembers which tools it has called."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.called: set[str] = set()

    async def call(self, tool: str, **arguments: object) -> dict[str, Any]:
        """Return the tool's result, or its complaint under `error`."""
        result = await self.client.call_tool(tool, arguments)
        self.called.add(tool)
        [content] = result.content
        assert isinstance(content, TextContent)
        return {"error": content.text} if result.is_error else json.loads(content.text)

    async def manage(self, action: str, **arguments: object) -> dict[str, Any]:
        """Run an action that must succeed."""
        result = await self.call("note_manage", action=action, **arguments)
        assert result.get("action") == action, result
        return result

    async def read(self, uri: str) -> str:
        """Return the text of a resource."""
        [content] = (await self.client.read_resource(uri)).contents
        assert isinstance(content, TextResourceContents)
        return content.text


async def use_tools(agent: Agent) -> str:
    """Take one note through every action, and return its id."""
    body = "用 npm\n```secret\nhunter2\n```"
    note: str = (await agent.manage("create", title="包管理", body=body))["id"]
    await agent.manage("replace", id=note, oldText="npm", newText="pnpm")
    await agent.manage("append", id=note, body="不用 yarn")
    await agent.manage("update", id=note, color="mint", pinned=True)
    await agent.manage("move", id=note, folder="")
    await agent.manage("delete", id=note)
    assert (await agent.manage("list"))["count"] == 0
    await agent.manage("restore", id=note)

    [found] = (await agent.call("note_search", query="不用"))["notes"]
    assert (found["id"], found["tags"]) == (note, ["color-mint"])
    read = (await agent.call("note_get", id=note))["note"]
    assert "用 pnpm" in read["body"]
    assert "hunter2" not in read["body"]
    assert "`id`" in (await agent.call("note_get"))["error"]
    offered = (await agent.call("note_workflow"))["workflows"]
    assert "organise" in [workflow["name"] for workflow in offered]
    return note


async def use_resources(agent: Agent, program: str, note: str) -> None:
    """Read the note, and the payload before and after an approval."""
    [template] = (await agent.client.list_resource_templates()).resource_templates
    uri = template.uri_template.format(id=note)
    listed = (await agent.client.list_resources()).resources
    assert [resource.uri for resource in listed] == [PAYLOAD, uri]
    assert "不用 yarn" in await agent.read(uri)

    plan = (await agent.manage("update", id=note, inject=True))["plan"]
    assert await agent.read(PAYLOAD) == ""
    approve = [program, "plan", "approve", plan]
    await asyncio.to_thread(subprocess.run, approve, check=True, capture_output=True)
    assert "用 pnpm" in await agent.read(PAYLOAD)

    try:
        await agent.read(template.uri_template.format(id="absent"))
    except MCPError as error:
        assert "absent" in str(error)
    else:
        raise AssertionError("a note that does not exist was read")


async def main(program: str, mode: str) -> None:
    """Run the whole conversation."""
    server = StdioServerParameters(command=program, args=["mcp"])
    async with Client(server, mode=mode, read_timeout_seconds=60) as client:
        agent = Agent(client)
        offered = {tool.name for tool in (await client.list_tools()).tools}
        await use_resources(agent, program, await use_tools(agent))
        assert agent.called == offered
    print(*sorted(agent.called))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
