"""Drives the gateway with each official client, on each transport and in each protocol era."""

import itertools
import json
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import clients
import expectations
import servers
from expectations import Json


def check(label: str, client: list[str], gateway: Json, revision: str, files: Path) -> bool:
    calls = list(expectations.of_filesystem("files", files))
    for server in ("stdio", "http", "sse", "sse_detected"):
        calls += expectations.of_everything(server)
    for server in ("python_stdio", "python_http"):
        calls += expectations.of_python_server(server)
    steps = [{"method": "tools/list", "params": {}}] + [
        {"method": "tools/call", "params": {"name": call.name, "arguments": call.arguments}}
        for call in calls
    ]
    listing, *outcomes = clients.run(client, gateway, revision, steps)["steps"]
    tools, faults = [tool["name"] for tool in listing["result"]["tools"]], []
    for call, seen in zip(calls, outcomes, strict=True):
        if call.name not in tools:
            faults.append(f"{call.name} is not listed")
        elif "error" in seen or not call.is_met_by(seen["result"] | {"progress": seen["progress"]}):
            faults.append(f"{call.name} gave {json.dumps(seen)[:500]}")
    summary = f"{label}: {len(tools)} tools, {len(calls)} calls"
    print(f"FAILED {summary}" if faults else f"ok {summary}", *faults, sep="\n  ", flush=True)
    return not faults


def main(hermes_ref: str, typescript_client: str) -> int:
    commands = clients.commands(typescript_client)
    with ExitStack() as stack:
        home, files = (Path(stack.enter_context(TemporaryDirectory())) for _ in range(2))
        (home / "config.yaml").write_text(json.dumps(servers.start(stack, files)))
        gateways = {
            way: stack.enter_context(servers.gateway(hermes_ref, home, way))
            for way in ("http", "stdio")
        }
        runs = itertools.product(gateways, commands, (clients.LEGACY, clients.MODERN))
        passed = [
            check(f"{client}, {way}, {revision}", commands[client], gateways[way], revision, files)
            for way, client, revision in runs
        ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
