"""A small MCP host on stdio, with some of the usual bugs. It stands in for yours."""

import asyncio
import itertools
import json
import os
from typing import Any

Json = dict[str, Any]

HANDSHAKE = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "example-host", "version": "1"},
}


class Server:
    def __init__(self, entry: Json) -> None:
        self.entry = entry
        self.ids = itertools.count()

    async def start(self) -> None:
        self.process = await asyncio.create_subprocess_exec(
            self.entry["command"],
            *self.entry["args"],
            env={"PATH": os.environ["PATH"], **self.entry.get("env", {})},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=1 << 26,
        )
        self.pending: dict[int, asyncio.Future[Json]] = {}
        self.reader = asyncio.create_task(self.read())
        await self.request("initialize", HANDSHAKE)
        self.send({"method": "notifications/initialized"})

    async def read(self) -> None:
        assert self.process.stdout
        async for line in self.process.stdout:
            try:
                message = json.loads(line)
                if "method" not in message:
                    self.pending.pop(message["id"]).set_result(message)
            except (ValueError, TypeError, KeyError):
                continue
        for reply in self.pending.values():
            reply.set_exception(ConnectionError("the server has exited"))

    def send(self, message: Json) -> None:
        if self.reader.done() or not self.process.stdin:
            raise ConnectionError("the server has exited")
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    async def request(self, method: str, params: Json, timeout: float = 10) -> Json:
        number, pending = next(self.ids), self.pending
        self.send({"id": number, "method": method, "params": params})
        pending[number] = asyncio.get_running_loop().create_future()
        try:
            reply = await asyncio.wait_for(pending[number], timeout)
        finally:
            pending.pop(number, None)
        if "error" in reply:
            raise RuntimeError(reply["error"]["message"])
        return dict(reply["result"])

    async def call(self, tool: str, arguments: Json) -> Json:
        params = {"name": tool, "arguments": arguments}
        return await self.request("tools/call", params, self.entry.get("timeout", 60))


class ExampleHost:
    def __init__(self) -> None:
        self.servers: list[Server] = []
        self.routes: dict[str, tuple[Server, Json]] = {}

    async def connect(self, entries: Json) -> None:
        for name, entry in entries.items():
            server = Server(entry)
            try:
                await server.start()
                listed = await server.request("tools/list", {})
            except Exception:
                # The other servers may still work.
                continue
            self.servers.append(server)
            self.routes |= {f"{name}__{tool['name']}": (server, tool) for tool in listed["tools"]}

    def tools(self) -> list[Json]:
        return [{**tool, "name": name} for name, (_, tool) in self.routes.items()]

    async def call(self, name: str, arguments: Json) -> Json:
        server, tool = self.routes[name]
        return await server.call(tool["name"], arguments)

    async def close(self) -> None:
        for server in self.servers:
            if server.process.returncode is None:
                server.process.kill()
            await server.process.wait()
