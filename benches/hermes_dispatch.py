"""Times Hermes' `registry.dispatch` for the `ratios` benchmark.

Each line of stdin asks for a turn: so many callers, for so many seconds. The answer is the time of
each call and of the whole turn, in nanoseconds.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter_ns

from tools.mcp_tool import discover_mcp_tools, shutdown_mcp_servers
from tools.registry import registry


def keep_calling(tool: str, text: str, until: int) -> list[int]:
    times: list[int] = []
    while (sent := perf_counter_ns()) < until:
        reply = registry.dispatch(tool, {"text": text})
        times.append(perf_counter_ns() - sent)
        if text.upper() not in reply:
            raise RuntimeError(f"a wrong reply: {reply}")
    return times


def main(tool: str, text: str) -> None:
    discover_mcp_tools()
    # Threads, as Hermes' agent has one for each parallel call. They outlast a turn.
    with ThreadPoolExecutor(max_workers=64) as pool:
        for line in sys.stdin:
            callers, seconds = json.loads(line)
            start = perf_counter_ns()
            until = start + int(seconds * 1e9)
            turns = [pool.submit(keep_calling, tool, text, until) for _ in range(callers)]
            times = [time for turn in turns for time in turn.result()]
            print(json.dumps([times, perf_counter_ns() - start]), flush=True)
    shutdown_mcp_servers()


if __name__ == "__main__":
    main(*sys.argv[1:])
