"""The time for a class whose students each have their own numbers: to write the handouts, and to grade.

    python benchmarks/variants.py [--size 500]

Every student hands in the worked solutions of `problem-set`. One in ten has taken those of the next student on the
roster. The exit status is 1 if the handouts take a minute, or if an honest student loses a point.
"""

import argparse
import csv
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grader.course.files import text_of
from grader.course.filling import filled
from grader.course.loading import load_assignment
from grader.course.settings import Fields

NAME = "problem-set"
MOST_SECONDS = 60


def timed(*arguments: object) -> float:
    started = time.monotonic()
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - started


def write_class(folder: Path, owners: dict[str, str]) -> None:
    assignment = load_assignment(NAME)
    for student, owner in owners.items():
        texts = []
        for problem in assignment.with_variant(assignment.variant_of(owner)).problems:
            text = text_of(file := assignment.reference / "solutions" / f"{problem.id}.md")
            texts.append(filled(text, problem.given, Fields(file, (), {})) if problem.given else text)
        (folder / student).mkdir(parents=True)
        (folder / student / "answers.md").write_text("\n".join(texts), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=500)
    size = parser.parse_args().size
    owners = {f"s{at}": f"s{(at + (at % 10 == 0)) % size}" for at in range(size)}
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (roster := work / "roster.csv").write_text("\n".join(["id", *owners]), encoding="utf-8")
        releasing = timed("release", NAME, "--roster", roster, "--out", work / "handouts")
        megabytes = sum(file.stat().st_size for file in (work / "handouts").rglob("*")) / 1e6
        write_class(work / "class", owners)
        grading = timed("grade", NAME, work / "class", "--roster", roster, "--out", work / "out")
        with (work / "out" / "gradebook.csv").open(encoding="utf-8-sig") as book:
            full = {row["submission"] for row in csv.DictReader(book) if row["score"] == row["max_score"]}
        page = (work / "out" / "index.html").read_text(encoding="utf-8")
    honest = {student for student, owner in owners.items() if student == owner}
    pointed_out = set(re.findall(r"(s\d+): the answers? to", page))
    print(f"{size} handouts: {releasing:.1f} s, {megabytes:.0f} MB. Grading: {grading:.1f} s.")
    print(f"Full marks: {len(full & honest)} of {len(honest)} honest students, and {len(full - honest)} others.")
    print(f"Pointed out: {len(pointed_out - honest)} of {size - len(honest)}, and {len(honest & pointed_out)} others.")
    return int(releasing > MOST_SECONDS or not honest <= full)


if __name__ == "__main__":
    sys.exit(main())
