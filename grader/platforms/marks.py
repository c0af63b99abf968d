"""The marks to export. They come from the stored results and decisions, since `gradebook.csv` may lag behind."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from grader.classes import decisions, progress
from grader.classes.fingerprints import of_the_assignment
from grader.classes.graded import GradedClass, StoreError
from grader.immutable import immutable
from grader.platforms.placing import HandIn, line_of
from grader.platforms.sheet import SheetError, cell, folded, is_rounded, number_in, read_sheet
from grader.report import Report
from grader.reports import folder
from grader.submissions.identity import from_gradebook_row, plain_id
from grader.submissions.model import Student

_SECONDS_TO_WAIT_FOR_THE_DESK = 30
_UNREAD = "a file could not be read"
_FAILED = "the grader failed on a part"


@immutable
class Mark:
    hand_in: HandIn
    score: float
    most: float
    is_incomplete: bool
    held_back: str
    """Why the score must not be uploaded until a person has looked, if so."""
    penalty: float = 0
    """What lateness has already taken off the score."""
    is_time_unknown: bool = False


@immutable
class Marks:
    rows: Sequence[Mark]
    titles: Sequence[str]
    """The assignment's name and title."""
    gradebook: bytes
    """One that has these marks."""
    notes: Sequence[str] = ()
    graded: folder.Graded = ()
    """The reports as the markers left them. A gradebook alone has none."""
    stored: GradedClass | None = None


def marks_in(out: Path, moved_to: str | None) -> Marks:
    """`moved_to` is where the assignment now is. It is loaded only to check markers' corrections."""
    book = out / folder.GRADEBOOK
    if not (out / progress.FILE).exists():
        if folder.is_unfinished(out) or (out / decisions.FILE).exists():
            raise StoreError(
                f"{out} lacks {progress.FILE}, so its gradebook may be out of date. Run `grader grade` again."
            )
        return Marks(_from_the_gradebook(book), folder.assignment_names(out), book.read_bytes())
    with closing(progress.Progress(out, _SECONDS_TO_WAIT_FOR_THE_DESK)) as stored:
        class_ = GradedClass.stored(out, stored)
    graded, notes = class_.as_marked(out, moved_to)
    rows = [
        _mark(HandIn(upload.name, student), report)
        for upload, report in graded
        for student in upload.students or [Student()]
    ]
    source = class_.run.folder
    if class_.run.sources and source.is_dir() and class_.run.sources != of_the_assignment(source):
        notes.append("The assignment's files have changed since it was graded. If a key has, run `grader grade` again.")
    titles = (class_.first.assignment, class_.first.title)
    marks = Marks(rows, titles, folder.gradebook_bytes(graded), notes, graded, class_)
    if folder.is_edited(out):
        return _as_edited(out, marks)
    if not book.is_file() or book.read_bytes() != marks.gradebook:
        notes.append(
            f"{book} and the reports lag behind these marks. Run `grader grade` again before you hand them back."
        )
    return marks


def _mark(hand_in: HandIn, report: Report) -> Mark:
    waiting = [part for part in report.parts if part.needs_a_person]
    verdicts = {part.verdict for part in waiting}
    is_unread = any(part.is_in_unread_file for part in waiting)
    held_back = _UNREAD if is_unread else _reason(report.score, "unreadable" in verdicts, "error" in verdicts)
    is_time_unknown = bool(report.timeliness and report.timeliness.late_seconds is None)
    return Mark(hand_in, report.score, report.max_score, bool(waiting), held_back, report.penalty, is_time_unknown)


def _reason(score: float, is_unreadable: bool, has_failed: bool) -> str:
    return _FAILED if has_failed else "its answers could not be read" * (is_unreadable and not score)


def _as_edited(out: Path, marks: Marks) -> Marks:
    """The instructor has opened the gradebook in a spreadsheet and saved it, perhaps with other scores or rows."""
    book = out / folder.GRADEBOOK
    if not folder.was_last_written(out, marks.gradebook):
        raise StoreError(
            f"{book} was edited, and the stored marks have changed too. Run `grader grade` again, "
            "which keeps your copy under another name."
        )
    stored: dict[str, list[Mark]] = {}
    for mark in marks.rows:
        stored.setdefault(plain_id(mark.hand_in.submission), []).append(mark)
    rows, changes, seen = [], [], set()
    for edited in _from_the_gradebook(book):
        own = stored.get(plain_id(edited.hand_in.submission), [])
        if not (old := _same_student(edited.hand_in, own)):
            # The instructor has typed in a row, or who a submission's student is.
            held_back = next((mark.held_back for mark in own if mark.score == edited.score), "")
            rows.append(replace(edited, held_back=held_back))
            changes.append(f"{edited.hand_in} (added)")
            continue
        seen.add(old.hand_in)
        is_changed = abs(old.score - edited.score) > 1e-6
        rows.append(replace(old, score=edited.score, held_back="", penalty=0) if is_changed else old)
        changes += [f"{old.hand_in} ({old.score:g} -> {edited.score:g})"] * is_changed
    changes += [f"{mark.hand_in} (removed)" for mark in marks.rows if mark.hand_in not in seen]
    if not changes:
        return marks
    notes = line_of(f"Taken from your edits of {folder.GRADEBOOK}, which the next run or decision undoes", changes)
    return replace(marks, rows=rows, gradebook=book.read_bytes(), notes=[*marks.notes, *notes])


def _same_student(edited: HandIn, stored: Sequence[Mark]) -> Mark | None:
    """A spreadsheet may have damaged the id, and the letters of the name."""
    ours = edited.student
    known = [
        mark
        for mark in stored
        if mark.hand_in.student.email == ours.email
        and (is_rounded(ours.id) or plain_id(mark.hand_in.student.id) == plain_id(ours.id))
    ]
    if len(known) > 1:
        known = [each for each in known if each.hand_in.submission == edited.submission]
    if len(known) > 1:
        known = [each for each in known if each.hand_in.student.name == ours.name]
    return known[0] if len(known) == 1 else None


def _from_the_gradebook(book: Path) -> list[Mark]:
    sheet = read_sheet(book, lambda row, below: {"submission", "score"} <= set(row), "`submission` and `score`")
    marks = []
    for row in sheet.body:
        submission, name, own_id, email, late = (
            cell(row, sheet.column(each)).removeprefix("'") for each in ("submission", "name", "id", "email", "late")
        )
        # With a deadline, `late` no longer shows that the download was Canvas's.
        is_late = {"yes": True, "no": False}.get(folded(late)) if sheet.column("due") is None else None
        hand_in = HandIn(submission, from_gradebook_row(submission, name, own_id, email, is_late))
        score, most, to_review, unreadable, errors = (
            number_in(cell(row, sheet.column(each)))
            for each in ("score", "max_score", "awaiting_review", "unreadable", "errors")
        )
        if score is None:
            raise SheetError(f"{book}: the score of {hand_in} is not a number.")
        held_back = _reason(score, bool(unreadable), bool(errors))
        marks.append(Mark(hand_in, score, most or 0, bool(to_review or unreadable or errors), held_back))
    return marks
