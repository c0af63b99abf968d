"""An instructor's term, driven through the commands and the desk."""

import csv
import shutil

import pytest

from grader.review.desk import Desk

PROBLEM = """---
title: Squares
symbols: {x: real}
parts:
  slope: {kind: formula, points: 2}
  why: {kind: text, points: 8}
---
- **q.slope** (2 points). Differentiate $x^2$.
- **q.why** (8 points). Why is it convex?
"""
KEYS = "slope: {{key: {}}}\nwhy: {{rubric: [{{criterion: Gives a reason., points: 8}}]}}\n"


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


class Term:
    def __init__(self, command, folder):
        self.command, self.folder, self.name = command, folder, "quiz"
        self.out, self.class_ = folder / "out", folder / "class"
        self.set_settings("")
        self.write({"assignments/quiz/q.md": PROBLEM})
        self.set_key("2x")

    @staticmethod
    def work(slope="2x", why="It curves upwards."):
        return f"### Answer q.slope\n{slope}\n### Answer q.why\n{why}\n"

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def set_settings(self, more):
        self.write({f"assignments/{self.name}/assignment.yaml": f"format: 1\ntitle: Quiz\nproblems: [q]\n{more}"})

    def set_key(self, key):
        self.write({f"reference/{self.name}/q.yaml": KEYS.format(key)})

    def rename_assignment(self, name):
        for half in ("assignments", "reference"):
            (self.folder / half / self.name).rename(self.folder / half / name)
        self.name = name

    def download(self, files):
        shutil.rmtree(self.class_, ignore_errors=True)
        self.write({f"class/{name}": content for name, content in files.items()})

    def run(self, roster=None, *more):
        self.write({"roster.csv": roster or ""})
        flags = ["--roster", self.folder / "roster.csv"] * bool(roster)
        assignment = self.folder / "assignments" / self.name
        return self.command("grade", assignment, self.class_, "--out", self.out, "--jobs", 1, *flags, *more)

    def grade(self, files=None, roster=None):
        if files:
            self.download(files)
        run = self.run(roster)
        assert run.exit_code == 0, run.output
        return run.output

    def mark(self, submission, points, part="q.why", *, publish=True):
        desk = Desk(self.out)
        seen = desk.refresh()
        (entry,) = (each for each in desk.answers_to(part) if each.upload.name == submission)
        assert desk.decide([entry], points, None, "", "marker", seen)
        if publish:
            desk.publish()
            assert not desk.fault

    def scores(self, by="submission"):
        return {row[by]: float(row["score"]) for row in rows_of(self.out / "gradebook.csv")}

    def export(self, lms, sheet, *flags):
        """What it printed, and the column of marks or None if it refused."""
        self.write({"sheet.csv": sheet})
        run = self.command("export", self.out, f"--{lms}", self.folder / "sheet.csv", *flags)
        if run.exit_code:
            assert run.exit_code == 2
            return run.output, None
        column = "Quiz (7)" if lms == "canvas" else "Grade"
        return run.output, [row[column] for row in rows_of(self.out / f"{lms}.csv") if row.get("ID", "any")]


@pytest.fixture
def term(command, tmp_path):
    return Term(command, tmp_path)
