"""Uses the `touchstone` and `hermes-ref` on PATH, in the current folder, which is empty."""

import json
import os
import subprocess
from typing import Any


def run(*command: str) -> None:
    print("$", *command, flush=True)
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, timeout=1200)


def offered_by_gateway() -> list[str]:
    command = ["hermes-ref", "mcp", "gateway"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:

        def ask(method: str, params: dict[str, Any]) -> Any:
            assert it.stdin and it.stdout
            request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            print(json.dumps(request), file=it.stdin, flush=True)
            return next(m for m in map(json.loads, it.stdout) if m.get("id") == method)["result"]

        client = {"name": "check", "version": "1"}
        ask(
            "initialize",
            {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client},
        )
        return [tool["name"] for tool in ask("tools/list", {})["tools"]]


def main() -> None:
    os.environ["HERMES_HOME"] = os.path.abspath("home")
    run("touchstone", "certify", "--strict")
    run("touchstone", "certify", "--strict", "bridge", "server")
    run("touchstone", "certify", "crash", "--quick", "--", "hermes-ref", "mcp", "gateway")

    variables = ["TICKETS_URL=https://tickets.example", "TICKETS_TOKEN=unused"]
    run("hermes-ref", "mcp", "install", "tickets", "--env", *variables)
    tools = ["add_comment", "bulk_close", "draft_reply", "search_tickets"]
    offered = offered_by_gateway()
    if offered != [f"mcp__tickets__{tool}" for tool in tools]:
        raise SystemExit(f"the gateway offers {offered}")


if __name__ == "__main__":
    main()
