"""The author's worked solutions, read as a student's answers are."""

import tempfile
from dataclasses import replace
from pathlib import Path

from grader.checks.checker import Checker
from grader.course.files import packed, text_of
from grader.course.filling import filled
from grader.course.model import Assignment
from grader.course.settings import Fields
from grader.grading import Script
from grader.submissions.uploads import upload_at


def worked_solutions(checker: Checker, own: Assignment | None = None) -> Script | None:
    """`own` is the assignment with a draw's numbers. None if there are no solutions."""
    assignment = own or checker.assignment
    folder = assignment.reference / "solutions"
    if not folder.is_dir():
        return None
    files = packed(folder, folder)
    for problem in assignment.problems:
        if problem.given and (file := folder / f"{problem.id}.md").is_file():
            files[file.name] = filled(text_of(file), problem.given, Fields(file, (), {})).encode()
    with tempfile.TemporaryDirectory(prefix="mlgrader-") as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        return Script(checker, replace(upload_at(Path(scratch)), owner=checker.assignment.loaded_for))
