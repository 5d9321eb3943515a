"""Keeps each subject's verdicts in docs/matrix, so that .ci/matrix runs only what has changed.

    verdicts.py due SUBJECT            prints the scenarios to run, one on each line
    verdicts.py keep SUBJECT REPORT    takes the verdicts of a run's JSON report in

A kept file is a JSON report with no evidence, which is megabytes and has local paths. Its `inputs`
has digests of the subject's files and of each scenario. The harness's own code is not among them.
"""

import gzip
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SCENARIOS = {
    f"{path.parent.name}/{path.stem}": path.read_text()
    for path in sorted(Path("scenarios").glob("*/*.yaml"), key=str)
}
# A selection is refused unless one of its scenarios is for the subject and in the profile.
FOR_EVERY_SUBJECT = "crash/mid-call-runs-once"
NO_EVIDENCE: Json = {
    **dict.fromkeys(["history", "finding", "baseline"]),
    **{"requirements": [], "bases": [], "rerun": "", "seconds": 0},
}


def digest(texts: Iterable[str]) -> str:
    return sha256("".join(texts).encode()).hexdigest()


def subject_digest(subject: str) -> str:
    """Of its folder but for the baseline, and of the shared drivers that the folder names."""
    folder = Path("harness/subjects", subject)
    own = [path for path in sorted(folder.glob("*.*")) if path.name != "baseline.yaml"]
    text = "".join(path.read_text() for path in own)
    shared = [path for path in sorted(folder.parent.glob("*.*")) if path.stem in text]
    return digest([text, *(path.read_text() for path in shared)])


def scenario_digest(scenario: str) -> str:
    """Of it and of all that it relies on, since their verdicts decide whether it is blocked."""
    found = [scenario]
    for each in found:
        named = set(re.findall(r"[\w-]+/[\w-]+", SCENARIOS[each]))
        found += sorted((named & SCENARIOS.keys()).difference(found))
    return digest(SCENARIOS[each] for each in found)[:8]


def file_of(subject: str) -> Path:
    return Path("docs/matrix", f"{subject}.json.gz")


def load(subject: str) -> Json | None:
    """What is kept of the subject, unless its files have changed since."""
    if not file_of(subject).exists():
        return None
    kept: Json = json.loads(gzip.decompress(file_of(subject).read_bytes()))
    return kept if kept["inputs"]["subject"] == subject_digest(subject) else None


def due(subject: str) -> list[str]:
    kept = load(subject)
    digests = kept["inputs"]["scenarios"] if kept else {}
    changed = {each for each in SCENARIOS if digests.get(each) != scenario_digest(each)}
    is_current = not changed and digests.keys() == SCENARIOS.keys()
    return [] if is_current else sorted(changed | {FOR_EVERY_SUBJECT})


def add_unselected(report: Json, kept: Json) -> None:
    """Puts in what is kept of the scenarios that this run did not select."""
    parts = {part["by"]: part for part in report["run"]["left_out"]}
    unselected = set(parts.pop("patterns", {"scenarios": {}})["scenarios"])
    unselected -= {result["id"] for result in report["results"]}
    report["results"] += [result for result in kept["results"] if result["id"] in unselected]
    report["results"].sort(key=lambda result: result["id"])
    for old in kept["run"]["left_out"]:
        part = parts.setdefault(old["by"], old | {"scenarios": {}})
        part["scenarios"] |= {id: it for id, it in old["scenarios"].items() if id in unselected}
    order = [part["by"] for part in kept["run"]["left_out"]]
    report["run"]["left_out"] = [parts[by] for by in dict.fromkeys([*order, *parts])]


def keep(subject: str, report: Json) -> None:
    suite = digest(f"{digest([text])}  {id}.yaml\n" for id, text in SCENARIOS.items())
    if report["suite"]["sha256"] != suite:
        sys.exit(f"{subject} was run by a build with other scenarios than this checkout's")
    if kept := load(subject):
        add_unselected(report, kept)
    elif any(part["by"] == "patterns" for part in report["run"]["left_out"]):
        sys.exit(f"the files of {subject} changed during the run, so all its scenarios are due")
    for result in report["results"]:
        result.update(NO_EVIDENCE)
    # `touchstone report` works the rest of the summary and the causes out again.
    counts = Counter(result["verdict"] for result in report["results"])
    report.update(summary={key: counts[key] for key in report["summary"]}, causes=[], musts=[])
    report["inputs"] = {
        "subject": subject_digest(subject),
        "scenarios": {each: scenario_digest(each) for each in SCENARIOS},
    }
    file_of(subject).write_bytes(gzip.compress(json.dumps(report).encode(), mtime=0))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["due", subject]:
            sys.stdout.writelines(f"{each}\n" for each in due(subject))
        case ["keep", subject, report]:
            keep(subject, json.loads(Path(report).read_text()))
        case _:
            sys.exit(__doc__)
