"""Lets Touchstone drive your MCP host. Change the four places that are marked TODO.

Pass on what the host does, and repair nothing: no retry, timeout, cache or log of your own.
If the host is not async, call it directly. Some calls come at once, so use `asyncio.to_thread` only
if your application too calls the host from several threads.
"""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

# First, so that nothing which your host prints can pass for a message.
import driver
from driver import Json

sys.path.append(os.getcwd())

# TODO: import your own host, and delete example_host.py.
from example_host import ExampleHost


class Adapter:
    def __init__(self, host: ExampleHost) -> None:
        self.host = host

    async def list_tools(self) -> list[Json]:
        # TODO: return the tools as your model is offered them, descriptions included.
        tools = self.host.tools()
        return [driver.tool(t["name"], t.get("description"), t["inputSchema"]) for t in tools]

    async def call_tool(self, name: str, arguments: Json) -> Json:
        # TODO: return what your model gets for this call. An exception counts as a failed call.
        # For plain text, that is `driver.result([driver.text(words)], is_error=False)`.
        result = await self.host.call(name, arguments)
        return driver.result(result["content"], is_error=result.get("isError", False))


@asynccontextmanager
async def start(config: Json) -> AsyncIterator[Adapter]:
    """`config` is the file at $TOUCHSTONE_CONFIG, which each scenario writes anew:

        {"mcp_servers": {
            "files": {"command": "/path/to/fake", "args": ["..."], "env": {}, "timeout": 3.0},
            "api": {"url": "http://127.0.0.1:4321/mcp", "headers": {}}}}

    An entry has `command` and `args`, or `url`. The other keys may be absent. `timeout` is in
    seconds, and it and `url` come only if subject.yaml claims `call_timeout` and `http`.
    """
    # TODO: start your host with these servers, and shut it down after the `yield`.
    host = ExampleHost()
    try:
        await host.connect(config["mcp_servers"])
        yield Adapter(host)
    finally:
        await host.close()


if __name__ == "__main__":
    driver.serve(start)
