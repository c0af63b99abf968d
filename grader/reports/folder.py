"""The folder of results."""

import contextlib
import hashlib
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
_SEAL = ".gradebook.sha256"
_UNFINISHED = ".unfinished"


def write_submission(out: Path, report: Report, assignment: Assignment) -> None:
    # The name is UTF-8 on disk under any locale.
    own = out / os.fsdecode(report.submission.encode())
    own.mkdir(exist_ok=True)
    write_whole(own / "results.json", gradescope.results_json(report, assignment.limits))
    write_whole(own / "report.html", pages.student_page(report, assignment))


def write_class(
    out: Path, graded: Sequence[tuple[Upload, Report]], warnings: Sequence[str], limits: Limits
) -> list[str]:
    """Says so if it has set aside a gradebook that someone had edited."""
    book, seal, notes = out / "gradebook.csv", out / _SEAL, []
    if book.is_file() and seal.is_file() and _digest(book.read_bytes()) not in seal.read_text("ascii"):
        copy = out / f"gradebook-edited-{_digest(book.read_bytes())[:6]}.csv"
        book.replace(copy)
        notes.append(
            f"{book} had been edited. That copy is now {copy.name}. Change marks at the desk, where they last."
        )
    # Without the byte-order mark, Excel garbles names that are not ASCII.
    text = gradebook.gradebook_csv(graded)
    # The old one's digest stays until the new one is in place, so that a crash between is not taken for an edit.
    write_whole(
        seal, _digest(text.encode("utf-8-sig", "replace")) + (_digest(book.read_bytes()) if book.is_file() else "")
    )
    write_whole(book, text, "utf-8-sig")
    write_whole(seal, _digest(book.read_bytes()))
    write_whole(out / "index.html", pages.instructor_page(graded, [*warnings, *notes], limits))
    return notes


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def mark_unfinished(out: Path) -> None:
    (out / _UNFINISHED).touch()


def mark_finished(out: Path) -> None:
    (out / _UNFINISHED).unlink()


def is_unfinished(out: Path) -> bool:
    """Then the gradebook, if there is one, is an earlier run's."""
    return (out / _UNFINISHED).exists()


def is_kept_there(out: Path, file: Path) -> bool:
    """Whether writing the file would destroy something of the folder's own."""
    is_own = file.name in ("gradebook.csv", "index.html", "results.json", "report.html") or file.suffix == ".sqlite"
    return is_own and file.resolve().is_relative_to(out.resolve())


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
