"""Measures `hermes-ref mcp gateway` beside its peers, and prints each ratio with its target.

Both figures of a ratio come from one run of `touchstone bench`. It needs `touchstone`, `hermes-ref`
and `mcp-proxy` on the PATH, and the subject `hermes` installed: see docs/project/benchmarks.md.
"""

import json
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

Rows = list[dict[str, Any]]


def bench(subjects: list[str], measure: str, *flags: str) -> Rows:
    files = (Path(__file__).with_name(f"{name}.yaml") for name in subjects)
    chosen = [f"--subject={file if file.exists() else file.stem}" for file in files]
    with TemporaryDirectory() as folder:
        report = Path(folder, "bench.json")
        command = ["touchstone", "bench", "--offline", "--measure", measure, "--json", str(report)]
        subprocess.run([*command, *chosen, *flags], stdout=sys.stderr, check=True)
        rows: Rows = json.loads(report.read_text())["results"]
        return rows


def figures(rows: Rows, subject: str, key: str = "p50", **where: str) -> list[float]:
    wanted = where | {"subject": subject}
    return [row[key] for row in rows if wanted.items() <= row.items()]


def show(label: str, ratio: float, limit: float, is_floor: bool = False) -> bool:
    is_met = ratio >= limit if is_floor else ratio <= limit
    target = f"{'at least' if is_floor else 'at most'} {limit}"
    print(f"{label:58} {ratio:6.2f}   {target:13} {'' if is_met else 'MISSED'}", flush=True)
    return is_met


def worst_step(times: list[float]) -> float:
    return max(larger / smaller for smaller, larger in pairwise(times))


def main() -> int:
    steady = ("--transport", "stdio", "--seconds", "4", "--rounds", "40")
    met = []
    rows = bench(["http", "mcp-proxy", "stdio", "relay"], "latency", "--size", "16,1MB", *steady)
    for ours, peer, limits in [
        ("gateway-http", "mcp-proxy", (0.8, 0.5)),
        ("gateway", "relay", (1.5, 1.5)),
    ]:
        for size, limit in zip(("16 B", "1 MB"), limits, strict=True):
            [own], [other] = (figures(rows, name, variant=size) for name in (ours, peer))
            met.append(show(f"p50 at {size}, {ours} to {peer}", own / other, limit))

    rows = bench(["stdio-parallel", "http-parallel", "mcp-proxy"], "throughput", *steady)
    for ours, peer, floor in [("gateway", "direct", 0.3), ("gateway-http", "mcp-proxy", 1.0)]:
        own, other = (figures(rows, name, "calls_per_second")[-1] for name in (ours, peer))
        met.append(
            show(f"Calls a second, 64 in flight, {ours} to {peer}", own / other, floor, True)
        )

    rows = bench(["stdio", "hermes"], "recovery", "--transport", "stdio")
    [own], [other] = (figures(rows, name) for name in ("gateway", "hermes"))
    met.append(show("Recovery from a crash, gateway to hermes", own / other, 0.2))

    sizes = ("--size", "1kB,10kB,100kB,1MB,10MB", "--seconds", "2")
    rows = bench(["stdio"], "latency", "--transport", "stdio", *sizes)
    met.append(show("Ten times the payload", worst_step(figures(rows, "gateway")), 12))
    rows = bench(["stdio"], "scale", "--transport", "stdio")
    starts = [row for row in rows if re.fullmatch(r"start, \d+ tools", row["variant"])]
    met.append(show("Ten times the tools", worst_step(figures(starts, "gateway")), 12))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
