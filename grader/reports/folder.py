"""The folder of results."""

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from grader.course.model import Assignment
from grader.limits import Limits
from grader.report import Report
from grader.reports import gradebook, gradescope, pages
from grader.submissions.model import Upload

CLASS_FILES = ("gradebook.csv", "index.html", "canvas.csv", "moodle.csv", "decisions.sqlite")


def write_submission(out: Path, report: Report, assignment: Assignment) -> None:
    # The name is UTF-8 on disk under any locale.
    own = out / os.fsdecode(report.submission.encode())
    own.mkdir(exist_ok=True)
    write_whole(own / "results.json", gradescope.results_json(report, assignment.limits))
    write_whole(own / "report.html", pages.student_page(report, assignment))


def write_class(out: Path, graded: Sequence[tuple[Upload, Report]], warnings: Sequence[str], limits: Limits) -> None:
    # Without the byte-order mark, Excel garbles names that are not ASCII.
    write_whole(out / "gradebook.csv", gradebook.gradebook_csv(graded), "utf-8-sig")
    write_whole(out / "index.html", pages.instructor_page(graded, warnings, limits))


def assignment_names(out: Path) -> list[str]:
    """The name and the title of what was graded into this folder, if any result is there to say."""
    with contextlib.suppress(StopIteration, ValueError, LookupError):
        about = json.loads(next(out.glob("*/results.json")).read_bytes())["extra_data"]
        return [about["assignment"], about["title"]]
    return []


def write_whole(file: Path, text: str, encoding: str = "utf-8") -> None:
    """A run that is cut off leaves the old file or the new, never half of one."""
    content = text.encode(encoding, "replace")
    if file.is_file() and file.read_bytes() == content:
        return
    draft = file.with_name(f".{file.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
