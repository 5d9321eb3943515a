"""Serves the MCP tools of a Google ADK agent. It reports, and never judges or repairs.

Each request is a whole run of the agent in a new conversation, with a script for its model.
"""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1]))

import driver
from driver import Json

# isort: split
import httpx2
from google.adk.agents import LlmAgent
from google.adk.models import BaseLlm, LlmResponse
from google.adk.runners import InMemoryRunner
from google.adk.tools.mcp_tool import (
    McpToolset,
    SseConnectionParams,
    StdioConnectionParams,
    StreamableHTTPConnectionParams,
)
from google.genai import types
from mcp import StdioServerParameters

# In seconds, where a scenario sets no limit. Its own 5 would cut the slow stories short.
NO_HURRY = 60


def connection(entry: Json) -> Any:
    if "command" in entry:
        keys = ("command", "args", "env", "cwd")
        server = StdioServerParameters(**{key: entry[key] for key in keys if key in entry})
        # On stdio, one limit covers the handshake, listings and calls.
        limit = entry.get("timeout", entry.get("connect_timeout", NO_HURRY))
        return StdioConnectionParams(server_params=server, timeout=limit)
    options = {"headers": entry.get("headers"), "timeout": entry.get("connect_timeout", NO_HURRY)}
    if "timeout" in entry:
        options["sse_read_timeout"] = entry["timeout"]
    if "ssl_verify" in entry:
        verify = driver.tls_context(entry)
        options["httpx_client_factory"] = lambda **given: httpx2.AsyncClient(verify=verify, **given)
    kind = (
        SseConnectionParams if entry.get("transport") == "sse" else StreamableHTTPConnectionParams
    )
    return kind(url=entry["url"], **options)


def toolset(name: str, entry: Json) -> Any:
    filters = entry.get("tools", {})

    def is_wanted(tool: Any, _context: Any = None) -> bool:
        if "include" in filters:
            return tool.name in filters["include"]
        return tool.name not in filters.get("exclude", [])

    return McpToolset(
        connection_params=connection(entry),
        tool_name_prefix=name,
        tool_filter=is_wanted if filters else None,
    )


@dataclass
class Run:
    """The call that the model is to make, if any, and the requests that it got."""

    call: Any
    requests: list[Any] = field(default_factory=list)


RUN: ContextVar[Run] = ContextVar("run")


class ScriptedModel(BaseLlm):  # type: ignore[misc]
    async def generate_content_async(
        self, request: Any, stream: bool = False
    ) -> AsyncIterator[Any]:
        run = RUN.get()
        run.requests.append(request)
        is_due = run.call and len(run.requests) == 1
        part = types.Part(function_call=run.call) if is_due else types.Part(text="Done.")
        # Without a count of tokens it would log a warning for each turn.
        usage = types.GenerateContentResponseUsageMetadata(
            prompt_token_count=1, candidates_token_count=1
        )
        yield LlmResponse(content=types.Content(role="model", parts=[part]), usage_metadata=usage)


def parameters(function: Any) -> Any:
    if function.parameters:
        return function.parameters.json_schema.model_dump(
            mode="json", by_alias=True, exclude_none=True
        )
    return function.parameters_json_schema


def result(answer: Any) -> Json:
    """The model gets one JSON object. Its texts are taken out, so that no escaping alters them."""
    rest = dict(answer.response)
    is_error = bool(rest.pop("isError", False)) or "error" in rest
    texts = [
        block["text"] if block.get("type") == "text" else json.dumps(block, ensure_ascii=False)
        for block in rest.pop("content", [])
    ]
    if "error" in rest:
        texts.append(rest.pop("error"))
    if rest:
        texts.append(json.dumps(rest, ensure_ascii=False))
    return driver.result(list(map(driver.text, texts)), is_error=is_error)


class Host:
    def __init__(self, runner: Any) -> None:
        self.runner = runner

    async def last_request(self, call: Any = None) -> Any:
        RUN.set(run := Run(call))
        sessions = self.runner.session_service
        session = await sessions.create_session(app_name=self.runner.app_name, user_id="user")
        prompt = types.Content(role="user", parts=[types.Part(text="Go.")])
        async for _ in self.runner.run_async(
            user_id="user", session_id=session.id, new_message=prompt
        ):
            pass
        return run.requests[-1]

    async def list_tools(self) -> list[Json]:
        tools = (await self.last_request()).config.tools or []
        functions = [function for tool in tools for function in tool.function_declarations]
        return [driver.tool(f.name, f.description, parameters(f)) for f in functions]

    async def call_tool(self, name: str, arguments: Json) -> Json:
        request = await self.last_request(types.FunctionCall(name=name, args=arguments))
        return result(request.contents[-1].parts[0].function_response)


@asynccontextmanager
async def start(config: Json) -> AsyncIterator[Host]:
    toolsets = [toolset(name, entry) for name, entry in config["mcp_servers"].items()]
    agent = LlmAgent(name="subject", model=ScriptedModel(model="script"), tools=toolsets)
    async with InMemoryRunner(agent) as runner:
        yield Host(runner)


if __name__ == "__main__":
    driver.serve(start)
