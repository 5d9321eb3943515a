"""The stdio side of an adapter for an asyncio library: it serves the library as an MCP server.

Import it before the library, so that nothing which the library prints can pass for a message.
"""

import asyncio
import gc
import json
import logging
import os
import signal
import ssl
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, Protocol

Json = dict[str, Any]

WIRE = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
REQUESTS = os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

# Until `serve`. Collecting while a library is imported is a good part of every scenario's cost.
gc.disable()


class Host(Protocol):
    """A library's agent, with its servers."""

    async def list_tools(self) -> list[Json]:
        """What the model would be offered."""

    async def call_tool(self, name: str, arguments: Json) -> Json:
        """What the model would get for this call."""


def tool(name: str, description: str | None, parameters: Json) -> Json:
    return {"name": name, "description": description or "", "inputSchema": parameters}


def text(words: str) -> Json:
    return {"type": "text", "text": words}


def binary(base64: str) -> Json:
    return {"type": "resource", "resource": {"uri": "adapter:part", "blob": base64}}


def result(content: list[Json], *, is_error: bool) -> Json:
    return {"content": content, "isError": is_error}


def tls_context(entry: Json) -> ssl.SSLContext:
    """For a server whose entry has `ssl_verify`."""
    context = ssl.create_default_context(cafile=entry["ssl_verify"])
    if "client_cert" in entry:
        context.load_cert_chain(entry["client_cert"], entry.get("client_key"))
    return context


def describe(error: BaseException) -> str:
    if group := getattr(error, "exceptions", None):
        return "; ".join(map(describe, group))
    return "".join(traceback.format_exception_only(error)).strip()


async def outcome(method: str, params: Json, host: asyncio.Future[Host]) -> Json:
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "adapter", "version": "1"}}
        return {"result": {"protocolVersion": params["protocolVersion"], **about}}
    if method not in ("tools/list", "tools/call"):
        return {"error": {"code": -32601, "message": "Method not found"}}
    try:
        started = await asyncio.shield(host)
        if method == "tools/list":
            return {"result": {"tools": await started.list_tools()}}
        return {"result": await started.call_tool(params["name"], params.get("arguments", {}))}
    except (SystemExit, KeyboardInterrupt):
        raise
    # A cancellation that leaks out of a library reaches the user's code like any exception.
    except BaseException as error:
        message = f"raised {describe(error)}"
        if method == "tools/list":
            return {"error": {"code": -32603, "message": message}}
        return {"result": result([text(message)], is_error=True)}


async def run(start: Callable[[Json], AbstractAsyncContextManager[Host]]) -> None:
    loop = asyncio.get_running_loop()
    host: asyncio.Future[Host] = loop.create_future()
    stop = asyncio.Event()
    pending: dict[int | str, asyncio.Task[None]] = {}

    async def answer(request: Json) -> None:
        reply = await outcome(request["method"], request.get("params", {}), host)
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), file=WIRE, flush=True)

    def accept(message: Json) -> None:
        if "id" in message and "method" in message:
            task = loop.create_task(answer(message))
            pending[message["id"]] = task
            task.add_done_callback(lambda _: pending.pop(message["id"]))
        elif message.get("method") == "notifications/cancelled":
            # This is how an application stops a call when its user interrupts it.
            if unwanted := pending.get(message["params"]["requestId"]):
                unwanted.cancel()

    def read() -> None:
        for line in REQUESTS:
            loop.call_soon_threadsafe(accept, json.loads(line))
        loop.call_soon_threadsafe(stop.set)

    async def hold() -> None:
        """One task enters and leaves the library's context, as an application's would."""
        try:
            async with start(json.loads(Path(os.environ["TOUCHSTONE_CONFIG"]).read_text())) as up:
                host.set_result(up)
                await stop.wait()
                for task in pending.values():
                    task.cancel()
                await asyncio.gather(*pending.values(), return_exceptions=True)
        except Exception as error:
            # Nothing is logged: stderr is judged, and must hold only what the library wrote.
            if not host.done():
                host.set_exception(error)

    loop.add_signal_handler(signal.SIGTERM, stop.set)
    threading.Thread(target=read, daemon=True).start()
    holder = loop.create_task(hold())
    await stop.wait()
    if not host.done():
        holder.cancel()
    await asyncio.wait([holder])


def serve(start: Callable[[Json], AbstractAsyncContextManager[Host]]) -> None:
    """Serves until stdin closes or SIGTERM comes. `start` gets the config.

    If it raises, the application would have no agent, so every request gets that exception.
    """
    if "TOUCHSTONE_CONFIG" not in os.environ:
        sys.exit("TOUCHSTONE_CONFIG is not set: `touchstone` starts this program")
    gc.freeze()
    gc.enable()
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    asyncio.run(run(start))
