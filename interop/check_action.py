"""Runs the script of the GitHub Action as a runner would, with the `touchstone` on PATH."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

ACTION = Path(__file__).resolve().parents[1] / "packaging" / "action"


def certify(folder: Path, arguments: str) -> tuple[int, str, set[str]]:
    """Returns the exit status, the job's summary, and the names of the reports that are kept."""
    summary, output = folder / "summary.md", folder / "output"
    summary.write_text("")
    output.write_text("")
    env = os.environ | {
        "RUNNER_TEMP": str(folder),
        "GITHUB_STEP_SUMMARY": str(summary),
        "GITHUB_OUTPUT": str(output),
        "CERTIFY_ARGUMENTS": arguments,
    }
    ended = subprocess.run([ACTION, "certify"], cwd=folder, env=env, timeout=300)
    reports = Path(output.read_text().strip().removeprefix("reports="))
    return ended.returncode, summary.read_text(), {file.name for file in reports.iterdir()}


def main() -> None:
    with TemporaryDirectory() as name:
        folder, reports = Path(name), {"report.html", "report.json", "report.md"}
        status, summary, kept = certify(folder, "--profile core")
        assert (status, kept) == (0, reports) and "35/35" in summary, summary

        new = ["touchstone", "subjects", "new", "my host", "--adapter", "python"]
        subprocess.run(new, cwd=folder, check=True)
        status, summary, kept = certify(
            folder, "list-changed/pages-at-start\n--subject './my host'"
        )
        assert (status, kept) == (1, reports) and "last page" in summary, summary

        status, summary, kept = certify(folder, "--subject '$(touch ran)' `touch ran`")
        assert (status, kept) == (2, set()) and "judged nothing" in summary, summary
        assert not (folder / "ran").exists()


if __name__ == "__main__":
    main()
