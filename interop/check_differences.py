"""Takes the tour of the everything server directly and through the gateway, and compares the two.

Each difference must be one that the table in docs/hermes-ref/gateway.md lists.
"""

import itertools
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import clients
import servers
import tour
from clients import LEGACY, MODERN
from expectations import Json

EVERYTHING = "mcp-server-everything"
UTILITIES = {"list_resources", "read_resource", "list_prompts", "get_prompt"}
# What differs between any two runs: times, and ids that the server makes up.
VOLATILE = r"\d+:\d\d:\d\d(\s?[AP]M)?(\.\d+)?|\d{4}-\d\d-\d\d|[0-9a-f]{32}|[0-9a-f-]{36}"
# The row of the table that allows a difference, and the places at which it does.
ALLOWED = {
    "Identity": r"greeting/(serverInfo/\w+|capabilities/experimental)",
    "Unknown names": r"unknown (tool/result/content/0/text|prompt/error/message)",
}
ALLOWED_ACROSS_ERAS = {
    "Fields of one era": r"[^/]+/result/(resultType|ttlMs|cacheScope)"
    r"|tools/result/tools/\d+/execution|page/questions/0/params/elicitationId"
    r"|update/notification/params/_meta",
    "Questions across eras": r"page first/\w+",
    "Tasks across eras": r"greeting/capabilities/tasks",
}


def public(name: str) -> str:
    return f"mcp__e__{name.replace('-', '_')}"


def differences(direct: Any, relayed: Any, place: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(direct, dict) and isinstance(relayed, dict):
        for key in direct | relayed:
            yield from differences(direct.get(key), relayed.get(key), f"{place}/{key}".lstrip("/"))
    elif isinstance(direct, list) and isinstance(relayed, list) and len(direct) == len(relayed):
        for index, pair in enumerate(zip(direct, relayed, strict=True)):
            yield from differences(*pair, f"{place}/{index}")
    elif direct != relayed:
        yield place, direct, relayed


def record(client: list[str], server: Json, revision: str, steps: dict[str, Json]) -> Json:
    seen = clients.run(client, server, revision, list(steps.values()), tour.ANSWERS)
    for step in seen["steps"]:
        # The server asks for roots on a timer, and so during any step.
        step["questions"] = [it for it in step["questions"] if it["method"] != "roots/list"]
        # The TypeScript client reports each round of a call as progress, with no total.
        step["progress"] = [report for report in step["progress"] if report[1] is not None]
    text = json.dumps(dict(zip(steps, seen["steps"], strict=True), greeting=seen["greeting"]))
    stable: Json = json.loads(re.sub(VOLATILE, "~", text))
    return stable


@contextmanager
def fresh(way: str, hermes_ref: str | None) -> Iterator[Json]:
    """The server, behind the gateway if `hermes_ref` is given. `way` is for both hops."""
    with ExitStack() as stack:
        server: Json = {"command": EVERYTHING, "env": {"PATH": os.environ["PATH"]}}
        if way == "http":
            start = servers.listening([EVERYTHING, "streamableHttp"], "port 3001", {"PORT": "3001"})
            stack.enter_context(start)
            server = {"url": "http://127.0.0.1:3001/mcp", "headers": {}}
        if hermes_ref:
            home = Path(stack.enter_context(TemporaryDirectory()))
            (home / "config.yaml").write_text(json.dumps({"mcp_servers": {"e": server}}))
            server = stack.enter_context(servers.gateway(hermes_ref, home, way))
        yield server


def compare(direct: Json, relayed: Json, revision: str) -> tuple[set[str], list[str]]:
    """The rows that explain differences, and the differences that none does."""
    rows, faults = {"Names", "Order", "Utility tools"}, []
    direct = json.loads(json.dumps({label: direct[label] for label in relayed}))
    for kind in ("tools", "prompts"):
        for item in direct[kind]["result"][kind]:
            item["name"] = public(item["name"])
    direct["tools"]["result"]["tools"].sort(key=lambda tool: tool["name"])
    tools = relayed["tools"]["result"]["tools"]
    tools[:] = [tool for tool in tools if tool["name"] not in map(public, UTILITIES)]
    if revision == MODERN:
        # A modern client hears of a changed list only if it listens for that.
        del direct["new resource"]["notification"]
    allowed = ALLOWED | (ALLOWED_ACROSS_ERAS if revision == MODERN else {})
    for place, before, after in differences(direct, relayed, ""):
        if row := next((row for row, at in allowed.items() if re.fullmatch(at, place)), None):
            rows.add(row)
        else:
            faults.append(f"{place}: {json.dumps(before)[:300]} became {json.dumps(after)[:300]}")
    return rows, faults


def main(hermes_ref: str, typescript_client: str) -> int:
    manual = (Path(__file__).parent.parent / "docs/hermes-ref/gateway.md").read_text()
    table = manual.partition("## What differs")[2].partition("\n## ")[0]
    listed = set(re.findall(r"^\| ([^|]+?) \|", table, re.MULTILINE))
    has_failed, commands = False, clients.commands(typescript_client)
    for (name, client), way in itertools.product(commands.items(), ("stdio", "http")):
        # The Python client does not have the tasks of 2025-11-25.
        has_tasks = name != "Python"
        with fresh(way, None) as server:
            direct = record(client, server, LEGACY, tour.steps(str, has_tasks=has_tasks))
        for revision in (LEGACY, MODERN):
            steps = tour.steps(public, has_tasks=has_tasks, is_modern=revision == MODERN)
            with fresh(way, hermes_ref) as server:
                rows, faults = compare(direct, record(client, server, revision, steps), revision)
            faults += [f"the table has no row '{row}'" for row in rows - listed]
            summary = f"{name}, {way}, {revision}: {len(steps)} steps; {', '.join(sorted(rows))}"
            print("FAILED" if faults else "ok", summary, flush=True)
            print(*(f"  {fault}\n" for fault in faults), sep="", end="")
            has_failed |= bool(faults)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
