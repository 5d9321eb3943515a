"""Follows each tutorial in an empty folder, with the `touchstone` and `hermes-ref` on PATH.

A `sh` block is run, each line of a `text` block must be in its output, and a `diff` is applied.
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

TUTORIALS = Path(__file__).resolve().parents[1] / "docs" / "tutorials"


def apply(diff: str, folder: Path) -> None:
    header, *lines = diff.splitlines(keepends=True)
    file = folder / header.removeprefix("--- ").strip()
    # It is for the other language.
    if not file.exists():
        return
    before = "".join(line[1:] for line in lines if line[0] != "+")
    after = "".join(line[1:] for line in lines if line[0] != "-")
    text = file.read_text()
    assert text.count(before) == 1, f"{file.name} does not have this once:\n{before}"
    file.write_text(text.replace(before, after))


def follow(page: str) -> None:
    output, printed, checks = "", "", 0
    with TemporaryDirectory() as folder:
        for kind, block in re.findall(r"^```(\w+)\n(.*?)^```$", page, re.M | re.S):
            if kind == "sh":
                ended = subprocess.run(
                    ["sh", "-c", block],
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    text=True,
                    timeout=600,
                )
                output = f"$ {block}{ended.stdout}{ended.stderr}"
                # A subject's failures give 1, and the tutorials' subjects have some.
                assert ended.returncode in (0, 1), f"{output}\nexit status {ended.returncode}"
                printed = ended.stdout + ended.stderr
            elif kind == "diff":
                apply(block, Path(folder))
            else:
                for line in block.splitlines():
                    assert line in printed, f"{output}\nlacks: {line}"
                    checks += 1
    assert checks, "it shows no output"


def main() -> int:
    pages = {page.stem: page.read_text() for page in TUTORIALS.glob("*.md")}
    pages["host, in Node"] = pages["host"].replace("--adapter python", "--adapter node")
    with ThreadPoolExecutor() as pool:
        outcomes = {name: pool.submit(follow, page) for name, page in pages.items()}
    errors = {name: outcome.exception() for name, outcome in outcomes.items()}
    for name, error in errors.items():
        print(f"FAILED {name}: {error}" if error else f"ok {name}")
    return 1 if any(errors.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
