"""Serves the MCP tools of an OpenAI Agents SDK agent. It reports, and never judges or repairs."""

import json
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1]))

import driver
from driver import Json

# isort: split
import httpx2
from agents import Agent, ItemHelpers, RunContextWrapper, set_tracing_disabled
from agents.mcp import (
    MCPServerManager,
    MCPServerSse,
    MCPServerStdio,
    MCPServerStreamableHttp,
    create_static_tool_filter,
)
from agents.tool import default_tool_error_function, invoke_function_tool
from agents.tool_context import ToolContext
from openai.types.responses import ResponseFunctionToolCall

# In seconds, where a scenario sets no limit. Its own 5 and 10 would cut the slow stories short.
NO_HURRY = 60


# OpenAI's tool outputs have no error flag, so these two hooks note what the library knew.
def note_failure(run: Any, error: Exception) -> Any:
    run.context["is_error"] = True
    return default_tool_error_function(run, error)


def note_result(call: Any) -> None:
    call.run_context.context["is_error"] = bool(call.is_error)


def server(name: str, entry: Json) -> Any:
    filters = entry.get("tools", {})
    options = {
        "name": name,
        # One limit covers calls and listings.
        "client_session_timeout_seconds": entry.get(
            "timeout", entry.get("connect_timeout", NO_HURRY)
        ),
        "tool_filter": create_static_tool_filter(filters.get("include"), filters.get("exclude")),
        "custom_data_extractor": note_result,
    }
    keys = ("command", "args", "env", "cwd", "url", "headers")
    params: Json = {key: entry[key] for key in keys if key in entry}
    if "command" in entry:
        return MCPServerStdio(params, **options)
    if "ssl_verify" in entry:
        verify = driver.tls_context(entry)
        params["httpx_client_factory"] = lambda **given: httpx2.AsyncClient(verify=verify, **given)
    kind = MCPServerSse if entry.get("transport") == "sse" else MCPServerStreamableHttp
    return kind(params, **options)


def block(part: Json) -> Json:
    if part["type"] == "input_image":
        return driver.binary(part["image_url"].partition(";base64,")[2])
    return driver.text(part["text"])


class Host:
    """The two halves of a turn of `Runner`: it gathers the tools, and runs one of those."""

    def __init__(self, agent: Any) -> None:
        self.agent = agent
        self.turn: Json = {}

    async def list_tools(self) -> list[Json]:
        tools = await self.agent.get_all_tools(RunContextWrapper({}))
        self.turn = {tool.name: tool for tool in tools}
        return [driver.tool(t.name, t.description, t.params_json_schema) for t in tools]

    async def call_tool(self, name: str, arguments: Json) -> Json:
        if name not in self.turn:
            return driver.result([driver.text(f"Tool {name} not found")], is_error=True)
        notes = {"is_error": False}
        call = ResponseFunctionToolCall(
            type="function_call", call_id="call", name=name, arguments=json.dumps(arguments)
        )
        context = ToolContext.from_agent_context(
            RunContextWrapper(notes), call.call_id, tool_call=call, agent=self.agent
        )
        returned = await invoke_function_tool(
            function_tool=self.turn[name], context=context, arguments=call.arguments
        )
        output = ItemHelpers.tool_call_output_item(call, returned)["output"]
        content = [driver.text(output)] if isinstance(output, str) else list(map(block, output))
        return driver.result(content, is_error=notes["is_error"])


@asynccontextmanager
async def start(config: Json) -> AsyncIterator[Host]:
    set_tracing_disabled(True)
    async with AsyncExitStack() as stack:
        active = []
        # A manager connects its servers in turn. One each lets them differ in their limits.
        for name, entry in config["mcp_servers"].items():
            limit = entry.get("connect_timeout", NO_HURRY)
            manager = MCPServerManager([server(name, entry)], connect_timeout_seconds=limit)
            active += (await stack.enter_async_context(manager)).active_servers
            # Its log leaves the names out, and it gives them to the application here.
            for failed in manager.failed_servers:
                logging.error("MCPServerManager.failed_servers holds %s", failed.name)
        options = {"include_server_in_tool_names": True, "failure_error_function": note_failure}
        yield Host(Agent(name="subject", mcp_servers=active, mcp_config=options))


if __name__ == "__main__":
    driver.serve(start)
