"""Has clients with other roots, and with none, share `server-filesystem` behind one gateway."""

import itertools
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import clients
import servers
from expectations import Json

STEP = {
    "method": "tools/call",
    "params": {"name": "mcp__files__list_allowed_directories", "arguments": {}},
}


def check(client: list[str], gateway: Json, revision: str, root: Path | None, served: Path) -> bool:
    answers = {"roots/list": {"roots": [{"uri": root.as_uri()}]}} if root else None
    steps = clients.run(client, gateway, revision, [STEP] * 3, answers)["steps"]
    seen = {line for step in steps for line in step["result"]["content"][0]["text"].split("\n")[1:]}
    is_right = seen == {str(served)}
    label = f"{client[-1].rsplit('/', 1)[-1]}, {revision}, root {root and root.name}"
    print(f"ok {label}" if is_right else f"FAILED {label}: it is served {seen}", flush=True)
    return is_right


def main(hermes_ref: str, typescript_client: str) -> int:
    with TemporaryDirectory() as folder:
        home, own, a, b = (Path(folder).resolve() / name for name in ("home", "own", "a", "b"))
        for made in (home, own, a, b):
            made.mkdir()
        entry = {"command": "mcp-server-filesystem", "args": [str(own)]}
        config = {"mcp_discovery_timeout": servers.PATIENCE, "mcp_servers": {"files": entry}}
        (home / "config.yaml").write_text(json.dumps(config))
        # The server keeps the folders that it has when it is given none, or none that exists.
        roots = [(a, a), (None, own), (b, b), (home / "missing", own)]
        passed: list[bool] = []
        with servers.gateway(hermes_ref, home, "http") as gateway, ThreadPoolExecutor() as pool:
            commands = clients.commands(typescript_client).values()
            for client, revision in itertools.product(commands, (clients.LEGACY, clients.MODERN)):
                passed += [check(client, gateway, revision, *pair) for pair in roots]
                at_once = [pool.submit(check, client, gateway, revision, *pair) for pair in roots]
                passed += [outcome.result() for outcome in at_once]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
