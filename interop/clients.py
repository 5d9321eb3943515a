"""Has one of the official clients take some steps with a server."""

import json
import subprocess
import sys
from pathlib import Path

import servers
from expectations import Json

LEGACY, MODERN = "2025-11-25", "2026-07-28"


def commands(typescript_client: str) -> dict[str, list[str]]:
    return {
        "Python": [sys.executable, str(Path(__file__).with_name("python_client.py"))],
        "TypeScript": ["node", typescript_client],
    }


def run(
    client: list[str], server: Json, revision: str, steps: list[Json], answers: Json | None = None
) -> Json:
    """`answers` has the client's result for each request of a server. Without it, it takes none."""
    plan = {"server": server, "modern": revision == MODERN, "answers": answers, "steps": steps}
    ended = subprocess.run(
        client, input=json.dumps(plan), capture_output=True, text=True, timeout=servers.PATIENCE
    )
    if ended.returncode != 0:
        sys.exit(f"FAILED {client} ended with status {ended.returncode}\n{ended.stderr}")
    seen: Json = json.loads(ended.stdout)
    if seen["version"] != revision:
        sys.exit(f"FAILED {client} agreed on {seen['version']}, and not on {revision}")
    return seen
