"""Serves the MCP tools of a Strands agent. It reports, and never judges or repairs.

An agent takes one invocation at a time. So one agent holds the clients, and each request is a whole
invocation of another that has the same tools, with a script for its model.
"""

import asyncio
import base64
import json
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1]))

import driver
from driver import Json

# isort: split
from strands import Agent
from strands.models import Model
from strands.tools.mcp import MCPClient


def server(entry: Json) -> Json:
    keys = ("command", "args", "env", "cwd", "url", "headers", "transport")
    made = {key: entry[key] for key in keys if key in entry}
    made["disabled"] = not entry.get("enabled", True)
    if "connect_timeout" in entry:
        made["startup_timeout"] = entry["connect_timeout"]
    filters = entry.get("tools", {})
    made["tool_filters"] = {
        its_key: [f"{re.escape(name)}$" for name in filters[key]]
        for key, its_key in (("include", "allowed"), ("exclude", "rejected"))
        if key in filters
    }
    return made


class ScriptedModel(Model):  # type: ignore[misc]
    """Makes the given call, if any, and keeps what it was last sent."""

    def __init__(self, call: tuple[str, Json] | None = None) -> None:
        self.call = call
        self.messages: list[Json] = []
        self.tools: list[Json] = []

    def update_config(self, **_: Any) -> None:
        pass

    def get_config(self) -> Json:
        return {}

    def structured_output(self, *_: Any, **__: Any) -> Any:
        raise NotImplementedError

    async def stream(
        self, messages: list[Json], tool_specs: list[Json] | None = None, *_: Any, **__: Any
    ) -> AsyncIterator[Json]:
        self.messages, self.tools = list(messages), tool_specs or []
        call, self.call = self.call, None
        yield {"messageStart": {"role": "assistant"}}
        if call:
            name, arguments = call
            yield {"contentBlockStart": {"start": {"toolUse": {"toolUseId": "call", "name": name}}}}
            yield {"contentBlockDelta": {"delta": {"toolUse": {"input": json.dumps(arguments)}}}}
        else:
            yield {"contentBlockDelta": {"delta": {"text": "Done."}}}
        yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": "tool_use" if call else "end_turn"}}


def block(part: Json) -> Json:
    if "text" in part:
        return driver.text(part["text"])
    if file := part.get("image") or part.get("document"):
        return driver.binary(base64.b64encode(file["source"]["bytes"]).decode())
    return driver.text(json.dumps(part.get("json", part), ensure_ascii=False))


class Host:
    def __init__(self, tools: list[Any]) -> None:
        self.tools = tools

    async def invoke(self, model: ScriptedModel) -> None:
        agent = Agent(model=model, tools=self.tools, callback_handler=None)
        invocation = asyncio.create_task(agent.invoke_async("Go."))
        try:
            await asyncio.shield(invocation)
        except asyncio.CancelledError:
            # Its documented way to stop an invocation.
            agent.cancel()
            await invocation
            raise

    async def list_tools(self) -> list[Json]:
        await self.invoke(model := ScriptedModel())
        return [
            driver.tool(t["name"], t["description"], t["inputSchema"]["json"]) for t in model.tools
        ]

    async def call_tool(self, name: str, arguments: Json) -> Json:
        await self.invoke(model := ScriptedModel((name, arguments)))
        # Its `structuredContent` is for the application, and is not sent to the model.
        result = model.messages[-1]["content"][0]["toolResult"]
        content = list(map(block, result["content"]))
        return driver.result(content, is_error=result["status"] == "error")


@asynccontextmanager
async def start(config: Json) -> AsyncIterator[Host]:
    entries = config["mcp_servers"]
    servers = {name: server(entry) for name, entry in entries.items()}
    clients = MCPClient.load_servers({"mcpServers": servers}, prefix_with_server_name=True)
    # The constructor blocks until every server is listed.
    agent = await asyncio.to_thread(Agent, model=ScriptedModel(), tools=clients)
    try:
        tools = list(agent.tool_registry.registry.values())
        # The limit of a call is a setting of each tool, which the config cannot hold.
        for tool in tools:
            if limit := entries[tool.mcp_client.client_name].get("timeout"):
                tool.timeout = timedelta(seconds=limit)
        yield Host(tools)
    finally:
        agent.cleanup()


if __name__ == "__main__":
    driver.serve(start)
