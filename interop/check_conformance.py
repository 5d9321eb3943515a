"""Runs the official suite's server scenarios on a server, directly and through the gateway.

Each check that passes directly must pass through the gateway. To test a server other than the usual
two, give its command after the path of hermes-ref. It must listen on $PORT, and print that port.
"""

import json
import re
import subprocess
import sys
import threading
from contextlib import ExitStack
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import servers
from clients import LEGACY, MODERN

PREFIX = "mcp__s__"
SERVER_URL = "http://localhost:3001/mcp"


class Renamer(BaseHTTPRequestHandler):
    """Stands before the gateway, since the suite knows tools and prompts by their own names."""

    def relay(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = dict(self.headers)
        names = re.findall(rb'"name":\s*"((?:test_|json_schema_)[^"]*)"', body)
        for name in set(names):
            body = re.sub(rb'("name":\s*")(%b")' % name, rb"\1%b\2" % PREFIX.encode(), body)
        for key, value in headers.items():
            if key.lower() == "mcp-name" and value.strip().encode() in names:
                headers[key] = value.replace(value.strip(), PREFIX + value.strip())
            elif key.lower() == "content-length":
                headers[key] = str(len(body))
        gateway = HTTPConnection("127.0.0.1", servers.GATEWAY_PORT)
        try:
            gateway.request(self.command, self.path, body or None, headers)
            response = gateway.getresponse()
            self.send_response_only(response.status)
            for key, value in response.getheaders():
                if key.lower() not in ("content-length", "transfer-encoding", "connection"):
                    self.send_header(key, value)
            self.end_headers()
            for line in response:
                self.wfile.write(line.replace(PREFIX.encode(), b""))
        except ConnectionError:
            pass
        finally:
            gateway.close()

    do_GET = do_POST = do_DELETE = relay


def passed(url: str, revision: str) -> tuple[set[str], dict[str, str]]:
    """The checks that pass, and why each other does not."""
    with TemporaryDirectory() as results:
        command = ["conformance", "server", "--url", url, "--requirements", revision]
        subprocess.run([*command, "--output-dir", results], capture_output=True, check=False)
        good, bad = set(), {}
        for file in Path(results).glob("*/checks.json"):
            scenario = re.sub(r"^server-|-\d{4}-\d\d-\d\dT.*", "", file.parent.name)
            for check in json.loads(file.read_text()):
                if check["status"] == "SUCCESS":
                    good.add(f"{scenario}: {check['id']}")
                elif check["status"] != "INFO":
                    bad[f"{scenario}: {check['id']}"] = check.get("errorMessage", check["status"])
        return good - set(bad), bad


def compare(hermes_ref: str, start: list[str], revision: str) -> bool:
    with servers.listening(start, "3001", {"PORT": "3001"}):
        direct, _ = passed(SERVER_URL, revision)
    with ExitStack() as stack:
        stack.enter_context(servers.listening(start, "3001", {"PORT": "3001"}))
        home = Path(stack.enter_context(TemporaryDirectory()))
        entry = {"url": SERVER_URL, "protocol": "legacy" if revision == LEGACY else "modern"}
        (home / "config.yaml").write_text(json.dumps({"mcp_servers": {"s": entry}}))
        gateway = stack.enter_context(servers.gateway(hermes_ref, home, "http", is_open=True))
        renamer = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Renamer))
        threading.Thread(target=renamer.serve_forever, daemon=True).start()
        stack.callback(renamer.shutdown)
        url = gateway["url"].replace(str(servers.GATEWAY_PORT), str(renamer.server_port))
        relayed, reasons = passed(url, revision)
    # The suite skips its checks of event streams where the reply is plain JSON.
    lost = sorted(check for check in direct - relayed if check in reasons or "sse" not in check)
    faults = [f"{check}: {reasons.get(check, 'not run')}" for check in lost]
    summary = f"{revision}: of {len(direct)} checks, {len(direct & relayed)} pass through it too"
    print(f"FAILED {summary}" if faults else f"ok {summary}", *faults, sep="\n  ", flush=True)
    return bool(direct) and not faults


def main(hermes_ref: str, *command: str) -> int:
    python = [sys.executable, str(Path(__file__).with_name("python_server.py")), "3001"]
    own = {LEGACY: ["mcp-server-everything", "streamableHttp"], MODERN: python}
    return int(not all([compare(hermes_ref, list(command) or own[it], it) for it in own]))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
