"""Serves the tools of LangChain's MultiServerMCPClient. It reports, and never judges or repairs."""

import json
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
import httpx
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_mcp_adapters.client import MultiServerMCPClient


def connection(entry: Json) -> Json:
    keys = ("command", "args", "env", "url", "headers")
    made: Json = {key: entry[key] for key in keys if key in entry}
    made["transport"] = entry.get("transport", "stdio" if "command" in entry else "http")
    if "timeout" in entry:
        made["session_kwargs"] = {"read_timeout_seconds": timedelta(seconds=entry["timeout"])}
    if "ssl_verify" in entry:
        verify = driver.tls_context(entry)
        made["httpx_client_factory"] = lambda **given: httpx.AsyncClient(verify=verify, **given)
    return made


def block(part: str | Json) -> Json:
    if isinstance(part, str):
        return driver.text(part)
    if "base64" in part:
        return driver.binary(part["base64"])
    return driver.text(part["text"] if part["type"] == "text" else json.dumps(part))


class Host:
    """What `create_agent` does with its tools: it keeps them by name for the agent's life."""

    def __init__(self, tools: list[Any]) -> None:
        self.tools = {tool.name: tool for tool in tools}

    async def list_tools(self) -> list[Json]:
        functions = [convert_to_openai_tool(tool)["function"] for tool in self.tools.values()]
        return [driver.tool(f["name"], f.get("description"), f["parameters"]) for f in functions]

    async def call_tool(self, name: str, arguments: Json) -> Json:
        if name not in self.tools:
            return driver.result([driver.text(f"{name} is not a valid tool")], is_error=True)
        call = {"type": "tool_call", "id": "call", "name": name, "args": arguments}
        message = await self.tools[name].ainvoke(call)
        # Its `artifact` is for the application, and is not sent to the model.
        parts = [message.content] if isinstance(message.content, str) else message.content
        return driver.result(list(map(block, parts)), is_error=message.status == "error")


@asynccontextmanager
async def start(config: Json) -> AsyncIterator[Host]:
    connections = {name: connection(entry) for name, entry in config["mcp_servers"].items()}
    yield Host(await MultiServerMCPClient(connections, tool_name_prefix=True).get_tools())


if __name__ == "__main__":
    driver.serve(start)
