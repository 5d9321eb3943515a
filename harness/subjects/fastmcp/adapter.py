"""Starts FastMCP's proxy on a scenario's servers. The proxy itself speaks to the harness."""

import asyncio
import gc
import json
import os
import sys
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1]))
# Collecting while the library is imported is a good part of every scenario's cost.
gc.disable()

import fastmcp
from fastmcp.server import create_proxy

Json = dict[str, Any]


async def server(name: str, entry: Json) -> Json:
    keys = ("command", "args", "env", "cwd", "url", "headers", "transport")
    made = {key: entry[key] for key in keys if key in entry}
    # One limit covers calls and listings.
    if limit := entry.get("timeout", entry.get("connect_timeout")):
        made["timeout"] = round(limit * 1000)
    if "auth" in entry:
        from sign_in import signed_in

        made["auth"] = await signed_in(name, entry)
    filters = entry.get("tools", {})
    if "include" in filters:
        made["tools"] = {tool: {"tags": ["included"]} for tool in filters["include"]}
        made["include_tags"] = ["included"]
    for tool in filters.get("exclude", []):
        made.setdefault("tools", {})[tool] = {"enabled": False}
    return made


async def main() -> None:
    entries = json.loads(Path(os.environ["TOUCHSTONE_CONFIG"]).read_text())["mcp_servers"]
    # It has one limit for all handshakes.
    limits = [entry["connect_timeout"] for entry in entries.values() if "connect_timeout" in entry]
    fastmcp.settings.client_init_timeout = min(limits, default=None)
    servers = {name: await server(name, entry) for name, entry in entries.items()}
    # Without `auto` it speaks to every server in the protocol era of its own client.
    proxy = create_proxy({"mcpServers": servers}, mode="auto")
    gc.freeze()
    gc.enable()
    await proxy.run_async(show_banner=False)


if __name__ == "__main__":
    asyncio.run(main())
