"""How the checker does on labelled answers from write-ups, which are kept outside this repository.

    python benchmarks/writeups.py FOLDER... [--show]

A folder holds `course/assignments`, `course/reference` and `written.jsonl`. Each line of that file has an `assignment`,
a `part`, the `answer` whole and as it was written, and the verdict to `expect`: `correct` or `wrong`. `--show` prints
every answer that did not get its verdict. The exit status is 1 if any was misjudged.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment
from grader.report import Result

DECIDED, TO_A_PERSON = "got their verdict", "went to a person"
ACCEPTED, REJECTED = "wrong, accepted", "right, called wrong"
OUTCOMES = (DECIDED, TO_A_PERSON, ACCEPTED, REJECTED)


@cache
def checks(assignment: Path) -> WrittenChecks:
    return WrittenChecks(load_assignment(assignment))


def graded(folder: Path) -> Iterator[tuple[dict[str, Any], Result]]:
    for case in map(json.loads, (folder / "written.jsonl").read_text("utf-8").splitlines()):
        own = checks(folder / "course" / "assignments" / case["assignment"])
        yield case, own.result(case["part"], {case["part"]: case["answer"]})


def outcome(expected: str, verdict: str) -> str:
    if verdict == expected:
        return DECIDED
    if verdict in ("review", "unreadable", "error"):
        return TO_A_PERSON
    return ACCEPTED if expected == "wrong" else REJECTED


def reported(headings: str, rows: Sequence[tuple[str, Counter[str]]]) -> int:
    """Print each row's outcomes as a table, and return the exit status."""
    print(f"| {headings} | {' | '.join(OUTCOMES)} |\n|---|--:|--:|--:|--:|--:|")
    for name, count in rows:
        print(f"| {name} | {count.total()} | {' | '.join(str(count[each]) for each in OUTCOMES)} |")
    return int(any(count[ACCEPTED] or count[REJECTED] for _, count in rows))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    counts: dict[Path, Counter[str]] = {folder: Counter() for folder in options.folders}
    for folder, count in counts.items():
        for line, (case, result) in enumerate(graded(folder), 1):
            count[found := outcome(case["expect"], result.verdict)] += 1
            if options.show and found != DECIDED:
                print(f"## {folder.name}:{line} {case['part']} is {case['expect']}, and got {result.verdict}")
                print(f"{case['answer']}\n-> {result.message}\n-> read as: {result.read_as}\n")
    return reported("folder | answers", [(folder.name, count) for folder, count in counts.items()])


if __name__ == "__main__":
    sys.exit(main())
