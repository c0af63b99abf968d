from textwrap import dedent

import pytest

from grader.checks.checker import Checker, CodeOptions
from grader.course.loading import load_assignment
from grader.grading import Script
from grader.submissions.uploads import upload_at


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return folder


class Course:
    """One part, `q.code`, of ten points, whose tests are run on `work.py`."""

    def __init__(self, root):
        self.root, self.folder, self.count = root, root / "course" / "assignments" / "lab", 0

    def set(self, tests, solution, *, fields="", file="work.py", defines="f", files=None, settings=""):
        part = f"{{kind: code, points: 10, file: {file}, defines: {defines}, {fields}}}"
        own = {
            "assignments/lab/assignment.yaml": f"format: 1\ntitle: Lab\nproblems: [q]\n{settings}",
            "assignments/lab/q.md": f"---\ntitle: Q\nparts:\n  code: {part}\n---\nWrite q.code.",
            "reference/lab/tests/test_q.py": tests,
            f"reference/lab/solutions/{file}": solution,
        }
        written(self.root / "course", own | (files or {}))
        self.checker = Checker(load_assignment(self.folder), CodeOptions(unconfined=True))
        self.solution = {file: solution}
        return self

    def handed_in(self, files):
        self.count += 1
        return written(self.root / f"student{self.count}", {"work.py": files} if isinstance(files, str) else files)

    def grade(self, files):
        return Script(self.checker, upload_at(self.handed_in(files))).report(self.checker.check).parts[0]


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
