"""The memory that one large result adds to `hermes-ref mcp gateway`, as a multiple of its size.

Each figure is from a fresh gateway: its peak resident size, less its size after a small result of
the same shape. It needs Linux, and `hermes-ref` on the PATH.
"""

import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

Json = dict[str, Any]

TARGET = 3
SIZE = 20 << 20
# The largest result that is checked against its schema.
CHECKED_SIZE = (1 << 20) - 1000
SECRET = "zq8sekretvalue991"
ROW = {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}
SCHEMA = {"type": "object", "properties": {"rows": {"type": "array", "items": ROW}}}


def repeated(start: str, item: str, end: str, comma: str = ",") -> Callable[[int], str]:
    return lambda size: start + comma.join([item] * (size // len(item + comma))) + end


def text(item: str, more: str = "") -> Callable[[int], str]:
    return repeated(f'"result":{{{more}"content":[{{"type":"text","text":"', item, '"}]}', "")


def blocks(item: str, more: str = "") -> Callable[[int], str]:
    return repeated(f'"result":{{{more}"content":[', item, "]}")


def rows(item: str) -> Callable[[int], str]:
    return repeated('"result":{"content":[],"structuredContent":{"rows":[', item, "]}}")


SHAPES = {
    "text": text("a"),
    "escapes": text(r"\u00e9\n"),
    "image": repeated(
        '"result":{"content":[{"type":"image","mimeType":"image/png","data":"', "AAAA", '"}]}', ""
    ),
    "blocks": blocks('{"type":"text","text":""}'),
    "links": blocks('{"type":"resource_link","uri":"a:b","name":"c"}'),
    "invalid_blocks": blocks("0"),
    "numbers": rows("1"),
    "rows": rows('{"id":1}'),
    "checked_rows": rows('{"id":1}'),
    "checked_wrong_rows": rows("{}"),
    "meta": repeated('"result":{"content":[],"_meta":{"a":[', "[]", "]}}"),
    "error_text": text(f"{SECRET} ", '"isError":true,'),
    "error_blocks": blocks(f'{{"type":"text","text":"{SECRET}"}}', '"isError":true,'),
    "error_data": repeated('"error":{"code":1,"message":"No.","data":[', "{}", "]}"),
}


def answer(request: Json) -> bytes:
    params = request.get("params", {})
    tools = [
        {"name": name, "inputSchema": {"type": "object"}}
        | ({"outputSchema": SCHEMA} if name.startswith("checked") else {})
        for name in SHAPES
    ]
    greeting = {
        "protocolVersion": "2025-11-25",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "shapes", "version": "1"},
    }
    if request["method"] == "tools/call":
        body = SHAPES[params["name"]](params["arguments"]["size"])
    else:
        result = greeting if request["method"] == "initialize" else {"tools": tools}
        body = f'"result":{json.dumps(result)}'
    return f'{{"jsonrpc":"2.0","id":{request["id"]},{body}}}'.encode()


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = answer(request) if "id" in request else b""
        is_stream = self.path == "/events" and bool(body)
        body = b"data: %b\n\n" % body if is_stream else body
        self.send_response(200 if body else 202)
        self.send_header("Content-Type", "text/event-stream" if is_stream else "application/json")
        if not is_stream:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        self.send_error(405)

    def log_message(self, format: str, *args: object) -> None:
        pass


def resident(pid: int, field: str) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) << 10


def measure(entry: Json, shape: str) -> float:
    with TemporaryDirectory() as home:
        config = {"mcp_servers": {"s": entry | {"protocol": "legacy", "env": {"API_KEY": SECRET}}}}
        if "url" in entry:
            config["mcp_servers"]["s"]["headers"] = {"X-Api-Key": SECRET}
        Path(home, "config.yaml").write_text(json.dumps(config))
        command, env = ["hermes-ref", "mcp", "gateway"], os.environ | {"HERMES_HOME": home}
        pipe, null = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=null) as gateway:

            def ask(method: str, **params: object) -> bytes:
                assert gateway.stdin and gateway.stdout
                request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
                gateway.stdin.write(json.dumps(request).encode() + b"\n")
                gateway.stdin.flush()
                return gateway.stdout.readline()

            client = {"name": "memory", "version": "1"}
            ask("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client)
            size = CHECKED_SIZE if shape.startswith("checked") else SIZE
            ask("tools/call", name=f"mcp__s__{shape}", arguments={"size": 1000})
            before = resident(gateway.pid, "VmRSS")
            reply = ask("tools/call", name=f"mcp__s__{shape}", arguments={"size": size})
            if len(reply) < size / 2 and shape != "invalid_blocks":
                sys.exit(f"{shape} did not arrive: {reply[:300]!r}")
            return (resident(gateway.pid, "VmHWM") - before) / size


def main() -> int:
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        entries: dict[str, Json] = {
            "stdio": {"command": sys.executable, "args": [__file__, "serve"]},
            "json": {"url": f"http://127.0.0.1:{server.server_port}/json"},
            "events": {"url": f"http://127.0.0.1:{server.server_port}/events"},
        }
        print(f"{'':20}", *(f"{name:>7}" for name in entries))
        largest = 0.0
        for shape in SHAPES:
            figures = [measure(entry, shape) for entry in entries.values()]
            print(f"{shape:20}", *(f"{figure:7.2f}" for figure in figures), flush=True)
            largest = max(largest, *figures)
        server.shutdown()
        print(f"The largest is {largest:.2f}, and the target at most {TARGET}.")
        return int(largest > TARGET)


if __name__ == "__main__":
    if sys.argv[1:] == ["serve"]:
        for message in map(json.loads, sys.stdin):
            if "id" in message:
                sys.stdout.buffer.write(answer(message) + b"\n")
                sys.stdout.flush()
    else:
        sys.exit(main())
