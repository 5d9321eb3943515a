"""Serves the tools of one `mcp.Client` for each server. It reports, and never judges or repairs."""

import asyncio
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
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

# The loop over the pages is the application's, so an endless one would not be the SDK's fault.
MAX_PAGES = 1000


async def transport(entry: Json, stack: AsyncExitStack) -> Any:
    if "command" in entry:
        keys = ("command", "args", "env", "cwd")
        return StdioServerParameters(**{key: entry[key] for key in keys if key in entry})
    url, headers = entry["url"], entry.get("headers")
    tls = {"verify": driver.tls_context(entry)} if "ssl_verify" in entry else {}
    if entry.get("transport") == "sse":
        factory = {"httpx_client_factory": lambda **given: httpx2.AsyncClient(**tls, **given)}
        return sse_client(url, headers, **(factory if tls else {}))
    if not headers and not tls:
        return url
    # The limits of the SDK's own HTTP client. Those of httpx2 would end a call after 5 s.
    http = httpx2.AsyncClient(headers=headers, timeout=httpx2.Timeout(30, read=300), **tls)
    return streamable_http_client(url, http_client=await stack.enter_async_context(http))


async def all_tools(client: Any) -> list[Any]:
    # The SDK sends whatever it is told to, so this check is the application's.
    if client.server_capabilities.tools is None:
        return []
    tools: list[Any] = []
    cursors: list[str | None] = []
    cursor = None
    while cursor not in cursors and len(cursors) < MAX_PAGES:
        cursors.append(cursor)
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        cursor = page.next_cursor
    return tools


class Server:
    """A client in a task of its own, since a failing transport cancels the task that entered it."""

    def __init__(self, name: str, entry: Json, stop: asyncio.Event) -> None:
        self.name, self.entry = name, entry
        self.client: Any = None
        self.tools: Json = {}
        self.settled = asyncio.Event()
        self.task = asyncio.create_task(self.hold(stop))

    async def hold(self, stop: asyncio.Event) -> Exception | None:
        """Returns what the `async with` block raised."""
        limit = self.entry.get("connect_timeout", self.entry.get("timeout"))
        try:
            async with AsyncExitStack() as stack:
                client = Client(await transport(self.entry, stack), read_timeout_seconds=limit)
                await stack.enter_async_context(client)
                self.tools = {f"{self.name}__{t.name}": t for t in await all_tools(client)}
                self.client = client
                self.settled.set()
                try:
                    await stop.wait()
                finally:
                    self.client = None
        except Exception as error:
            # Without the error's text: stderr is judged, and what the SDK logs is its own choice.
            logging.error("the client of %s raised", self.name)
            return error
        finally:
            self.settled.set()
        return None

    async def call(self, name: str, arguments: Json) -> Any:
        if self.client:
            try:
                tool, limit = self.tools[name].name, self.entry.get("timeout")
                return await self.client.call_tool(tool, arguments, read_timeout_seconds=limit)
            except Exception:
                if self.client:
                    raise
        # An application that made the call inside the block would get this error.
        raise await asyncio.shield(self.task) or RuntimeError("the client is closed")


class Host:
    def __init__(self, servers: list[Server]) -> None:
        self.servers = servers

    async def list_tools(self) -> list[Json]:
        tools = (item for server in self.servers for item in server.tools.items())
        return [driver.tool(name, tool.description, tool.input_schema) for name, tool in tools]

    async def call_tool(self, name: str, arguments: Json) -> Json:
        for server in self.servers:
            if name in server.tools:
                result = await server.call(name, arguments)
                dumped = json.dumps(result.model_dump(by_alias=True, exclude_unset=True))
                # The SDK reads NaN, which our own reply must not hold bare.
                return dict(json.loads(dumped, parse_constant=str))
        return driver.result([driver.text(f"there is no tool {name}")], is_error=True)


@asynccontextmanager
async def start(config: Json) -> AsyncIterator[Host]:
    stop = asyncio.Event()
    servers = [Server(name, entry, stop) for name, entry in config["mcp_servers"].items()]
    try:
        for server in servers:
            await server.settled.wait()
        yield Host(servers)
    finally:
        stop.set()
        for server in servers:
            if not server.settled.is_set():
                server.task.cancel()
        await asyncio.gather(*(server.task for server in servers), return_exceptions=True)


if __name__ == "__main__":
    driver.serve(start)
