"""Serves the MCP tools of a Pydantic AI agent. It reports, and never judges or repairs.

Each request is a whole run of the agent, with a function for its model. As by default, each run
connects to the servers, and disconnects when it ends.
"""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1]))

import driver
from driver import Json

# isort: split
from pydantic_ai import Agent, BinaryContent, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.mcp import MCPToolset, load_mcp_toolsets
from pydantic_ai.models.function import FunctionModel

# In seconds, where a scenario sets no limit. Its own 5 would cut the slow stories short.
NO_HURRY = 60


def sampling_model(model: Json) -> Any:
    # Slow to import, and few scenarios need it.
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    provider = OpenAIProvider(base_url=model["base_url"], api_key=model["api_key"])
    return OpenAIChatModel(model["default"], provider=provider)


async def toolset(name: str, transport: Any, config: Json) -> Any:
    """What `load_mcp_toolsets` makes of a server, with the options that its file cannot hold."""
    entry = config["mcp_servers"][name]
    options = {"init_timeout": entry.get("connect_timeout", NO_HURRY)}
    # One limit covers calls and listings.
    if limit := entry.get("timeout", entry.get("connect_timeout")):
        options["read_timeout"] = limit
    if "model" in config:
        options["sampling_model"] = sampling_model(config["model"])
    if "ssl_verify" in entry:
        options["verify"] = driver.tls_context(entry)
    if "auth" in entry:
        from sign_in import signed_in

        options["auth"] = await signed_in(name, entry)
    if "url" in entry:
        made = MCPToolset(transport.url, id=name, headers=transport.headers or None, **options)
    else:
        made = MCPToolset(transport, id=name, **options)
    filters = entry.get("tools", {})
    if "include" in filters:
        made = made.filtered(lambda _, tool: tool.name in filters["include"])
    if "exclude" in filters:
        made = made.filtered(lambda _, tool: tool.name not in filters["exclude"])
    return made.prefixed(name)


def result(part: Any) -> Json:
    if part.part_kind == "retry-prompt":
        return driver.result([driver.text(part.model_response())], is_error=True)
    files = [driver.binary(file.base64) for file in part.files if isinstance(file, BinaryContent)]
    content = [driver.text(part.model_response_str()), *files]
    return driver.result(content, is_error=part.outcome != "success")


class Host:
    def __init__(self, agent: Any) -> None:
        self.agent = agent

    async def list_tools(self) -> list[Json]:
        offered = []

        async def model(_messages: list[Any], info: Any) -> Any:
            offered.extend(info.function_tools)
            return ModelResponse([TextPart("Done.")])

        await self.agent.run("List.", model=FunctionModel(model))
        return [driver.tool(t.name, t.description, t.parameters_json_schema) for t in offered]

    async def call_tool(self, name: str, arguments: Json) -> Json:
        heard = []

        async def model(messages: list[Any], _info: Any) -> Any:
            if len(messages) == 1:
                return ModelResponse([ToolCallPart(name, arguments)])
            heard.extend(messages[-1].parts)
            return ModelResponse([TextPart("Done.")])

        await self.agent.run("Call.", model=FunctionModel(model))
        return result(heard[0])


@asynccontextmanager
async def start(config: Json) -> AsyncIterator[Host]:
    file = Path.home() / "mcp.json"
    file.write_text(json.dumps({"mcpServers": config["mcp_servers"]}))
    loaded = load_mcp_toolsets(file)
    toolsets = [await toolset(one.prefix, one.wrapped.client.transport, config) for one in loaded]
    yield Host(Agent(toolsets=toolsets, name="subject"))


if __name__ == "__main__":
    driver.serve(start)
