"""`certify --url` and `proxy` with real servers, the official conformance suite and Hermes.

Arguments: the `touchstone` binary, and the folder in which it has installed its subjects.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from servers import PATIENCE, listening

TOUCHSTONE, SUBJECTS = sys.argv[1], Path(sys.argv[2])
EVERYTHING, FASTMCP = "http://localhost:3001/mcp", "http://localhost:3002/mcp"
ADVICE = ["server/bad-cursor-gets-its-code", "server/unknown-resource-gets-32002"]
# The proxy turns web pages away by itself, which the everything server does not.
REBINDING = "localhost-host-rebinding-rejected"


def failures_at(url: str, tool: str, arguments: dict[str, Any], folder: Path) -> list[str]:
    report = folder / "report.json"
    flags = ["--tool", tool, "--arguments", json.dumps(arguments), "--json", str(report)]
    subprocess.run([TOUCHSTONE, "certify", "--server", "--url", url, *flags], capture_output=True)
    results = json.loads(report.read_text())["results"]
    report.unlink()
    print(url, dict(Counter(result["verdict"] for result in results)))
    judged = (it for it in results if not it.get("blocked_by"))
    return sorted({it["id"] for it in judged if it["verdict"] not in ("pass", "unsupported")})


def conformance_of(url: str, folder: Path) -> dict[tuple[str, int, str], str]:
    command = ["conformance", "server", "--url", url, "--output-dir", str(folder)]
    subprocess.run(command, capture_output=True, timeout=5 * PATIENCE)
    # A folder is named for its scenario, and the time.
    return {
        (file.parent.name.rsplit("-", 6)[0], index, check["id"]): check["status"]
        for file in folder.glob("*/checks.json")
        for index, check in enumerate(json.loads(file.read_text()))
    }


def check_the_proxy_changes_nothing(stack: ExitStack, folder: Path) -> None:
    proxy = [TOUCHSTONE, "proxy", "--http", "0", "--url", EVERYTHING]
    process = stack.enter_context(subprocess.Popen(proxy, stdout=subprocess.PIPE, text=True))
    stack.callback(process.terminate)
    assert process.stdout
    direct = conformance_of(EVERYTHING, folder / "direct")
    proxied = conformance_of(process.stdout.readline().strip(), folder / "proxied")
    differences = [key for key in direct | proxied if direct.get(key) != proxied.get(key)]
    print(f"conformance: {dict(Counter(direct.values()))}; the proxy changes {differences}")
    assert len(direct) > 20 and [key[2] for key in differences] == [REBINDING]
    assert proxied[differences[0]] == "SUCCESS"


def check_hermes_runs_a_tool_twice(folder: Path) -> None:
    events, heard = folder / "events.jsonl", folder / "heard"
    server = ["sh", "-c", 'tee -a "$0" | mcp-server-everything', str(heard)]
    args = ["proxy", "--fault", "crash-after", "--events", str(events), "--", *server]
    config = {"mcp_servers": {"real": {"command": TOUCHSTONE, "args": args}}}
    (folder / "config.yaml").write_text(json.dumps(config))
    program = """
from tools.mcp_tool import discover_mcp_tools, shutdown_mcp_servers
from tools.registry import registry
[name] = [name for name in discover_mcp_tools() if name.endswith("_echo")]
print(registry.dispatch(name, {"message": "once"}))
shutdown_mcp_servers()
"""
    env = os.environ | {"HERMES_HOME": str(folder)}
    subprocess.run([SUBJECTS / "hermes/bin/python", "-c", program], env=env, timeout=PATIENCE)
    effects = events.read_text().count('"event":"effect"')
    print(f"Hermes: one call, {effects} effects")
    assert effects == heard.read_text().count("tools/call") == 2


with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    everything = ["mcp-server-everything", "streamableHttp"]
    stack.enter_context(listening(everything, "port 3001", {"PORT": "3001"}))
    script = Path(__file__).with_name("fastmcp_server.py")
    fastmcp = [str(SUBJECTS / "fastmcp/bin/python"), str(script), "3002"]
    stack.enter_context(listening(fastmcp, "running on", {"FASTMCP_CHECK_FOR_UPDATES": "off"}))

    failures = failures_at(EVERYTHING, "echo", {"message": "hi"}, folder)
    assert failures == [
        "server-http/ended-session-gets-404",
        "server-http/foreign-host-is-refused",
        "server-http/foreign-origin-gets-403",
        "server-http/rebinding-is-refused",
        "server-http/unknown-session-gets-404",
        *ADVICE,
    ], failures
    failures = failures_at(FASTMCP, "add", {"a": 1, "b": 2}, folder)
    assert failures == ADVICE, failures
    check_the_proxy_changes_nothing(stack, folder)
    check_hermes_runs_a_tool_twice(folder)
