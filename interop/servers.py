"""Starts what stands behind the gateway. The ports are fixed: the network namespace is ours."""

import json
import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PATIENCE = 120
GATEWAY_PORT = 3000


class Model(BaseHTTPRequestHandler):
    """Answers with the last message backwards, which no server could have made up."""

    def do_POST(self) -> None:
        chat = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = {"role": "assistant", "content": chat["messages"][-1]["content"][::-1]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def listening(command: list[str], banner: str, env: dict[str, str]) -> Iterator[None]:
    """Runs a program, from the moment at which it prints `banner`."""
    process = subprocess.Popen(
        command, env=os.environ | env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    ready: Future[None] = Future()

    def watch() -> None:
        lines = []
        for line in process.stdout or ():
            lines.append(line)
            if banner in line and not ready.done():
                ready.set_result(None)
        if not ready.done():
            ready.set_exception(RuntimeError(f"{command} ended:\n{''.join(lines)}"))

    threading.Thread(target=watch, daemon=True).start()
    try:
        ready.result(PATIENCE)
        yield
    finally:
        process.terminate()
        process.wait(PATIENCE)


@contextmanager
def gateway(
    hermes_ref: str, home: Path, way: str, is_open: bool = False
) -> Iterator[dict[str, Any]]:
    """Yields what a client needs to reach the gateway on "stdio" or on "http"."""
    env = {"HERMES_HOME": str(home), "PATH": os.environ["PATH"]}
    if way == "stdio":
        yield {"command": hermes_ref, "args": ["mcp", "gateway"], "env": env}
        return
    command = [hermes_ref, "mcp", "gateway", "--http", str(GATEWAY_PORT)]
    token, url = secrets.token_hex(16), f"http://127.0.0.1:{GATEWAY_PORT}/mcp"
    if is_open:
        command.append("--no-token")
    else:
        env["HERMES_REF_GATEWAY_TOKEN"] = token
    with listening(command, "listening on", env):
        yield {"url": url, "headers": {"Authorization": f"Bearer {token}"}}


def start(stack: ExitStack, files: Path) -> dict[str, Any]:
    """Returns the gateway's config."""
    model = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Model))
    threading.Thread(target=model.serve_forever, daemon=True).start()
    stack.callback(model.shutdown)

    everything, python = "mcp-server-everything", str(Path(__file__).with_name("python_server.py"))
    stack.enter_context(listening([everything, "streamableHttp"], "port 3001", {"PORT": "3001"}))
    stack.enter_context(listening([everything, "sse"], "port 3002", {"PORT": "3002"}))
    stack.enter_context(listening([sys.executable, python, "3003"], "running on", {}))
    return {
        "model": {"base_url": f"http://127.0.0.1:{model.server_port}/v1", "default": "mirror"},
        "mcp_discovery_timeout": PATIENCE,
        "mcp_servers": {
            "stdio": {"command": everything},
            "http": {"url": "http://127.0.0.1:3001/mcp"},
            "sse": {"url": "http://127.0.0.1:3002/sse", "transport": "sse"},
            "sse_detected": {"url": "http://127.0.0.1:3002/sse"},
            "files": {"command": "mcp-server-filesystem", "args": [str(files)]},
            "python_stdio": {"command": sys.executable, "args": [python]},
            "python_http": {"url": "http://127.0.0.1:3003/mcp"},
        },
    }
