"""Runs ContextForge and registers the configured servers through its API, its only way to them."""

import asyncio
import json
import os
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import httpx
import uvicorn
from mcpgateway.main import app

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

registered = asyncio.Event()


async def gate(scope: Message, receive: Receive, send: Send) -> None:
    """The harness waits while it gets a 503, and so never sees the servers half registered."""
    if scope["type"] == "http" and scope["method"] == "OPTIONS" and not registered.is_set():
        await send({"type": "http.response.start", "status": 503, "headers": []})
        await send({"type": "http.response.body"})
    else:
        await app(scope, receive, send)


async def register(client: httpx.AsyncClient, name: str, entry: Message) -> None:
    transport = "SSE" if entry.get("transport") == "sse" else "STREAMABLEHTTP"
    gateway: Message = {"name": name, "url": entry["url"], "transport": transport}
    if headers := entry.get("headers"):
        pairs = [{"key": key, "value": value} for key, value in headers.items()]
        gateway |= {"auth_type": "authheaders", "auth_headers": pairs}
    response = await client.post("/gateways", json=gateway)
    if response.is_error:
        # It is what the administrator would be shown.
        print(f"{name}: {response.text}", file=sys.stderr)


async def main(port: int) -> None:
    server = uvicorn.Server(uvicorn.Config(gate, port=port, access_log=False, lifespan="on"))
    serving = asyncio.create_task(server.serve())
    while not server.started and not serving.done():
        await asyncio.sleep(0.05)
    servers = json.loads(Path(os.environ["TOUCHSTONE_CONFIG"]).read_text())["mcp_servers"]
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", timeout=None) as client:
        registrations = [
            asyncio.create_task(register(client, name, entry)) for name, entry in servers.items()
        ]
        # An administrator would not keep clients away because one server is slow.
        await asyncio.wait(registrations, timeout=5)
        registered.set()
        await serving


asyncio.run(main(int(sys.argv[1])))
