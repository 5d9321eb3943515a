"""A pytest suite that aims its own client at a fake server. Run it with `touchstone` on PATH."""

import asyncio
import json
import subprocess

import pytest
from mcp import Client, MCPError, StdioServerParameters


@pytest.fixture
def events(tmp_path):
    return tmp_path / "events.jsonl"


@pytest.fixture(params=["stdio", "http"])
def server(request, events):
    args = ["serve", "crash/mid-call-runs-once", "--events", str(events)]
    if request.param == "stdio":
        yield StdioServerParameters(command="touchstone", args=args)
        return
    command = ["touchstone", *args, "--http", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as fake:
        yield fake.stdout.readline().strip()
        fake.terminate()


def test_a_call_that_may_have_run_is_not_sent_again(server, events):
    async def transfer():
        # Put your own client here.
        async with Client(server) as client:
            await client.call_tool("transfer", {})

    with pytest.raises((MCPError, ExceptionGroup)):
        asyncio.run(transfer())

    lines = [json.loads(line) for line in events.read_text().splitlines()]
    assert [line["tool"] for line in lines if line["event"] == "effect"] == ["transfer"]
