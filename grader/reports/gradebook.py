"""`gradebook.csv`: a row for each submission, or for each member of the group that made it."""

import csv
import io
import math
from collections.abc import Sequence

from grader.report import Report, Timeliness
from grader.submissions.model import Student, Upload

_WHO = ("submission", "name", "id", "email", "late", "submitted")
_TOTALS = ("score", "max_score", "awaiting_review", "unreadable", "errors")
_LATENESS = ("raw_score", "penalty", "penalty_percent", "hours_late", "due")
_LATE = {True: "yes", False: "no", None: ""}


def gradebook_csv(graded: Sequence[tuple[Upload, Report]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    has_deadline = any(report.timeliness for _, report in graded)
    writer.writerow([*_WHO, *_TOTALS, *_LATENESS * has_deadline, *(part.id for part in graded[0][1].parts)])
    for upload, report in graded:
        verdicts = [part.verdict for part in report.parts]
        totals = [
            report.score,
            report.max_score,
            report.awaiting_review,
            verdicts.count("unreadable"),
            verdicts.count("error"),
        ]
        cells = [*map(_number, totals), *_lateness(report), *(_number(part.points) for part in report.parts)]
        for student in upload.students or [Student()]:
            who = (
                upload.name,
                student.name,
                student.id,
                student.email,
                _LATE[is_late(upload, report)],
                upload.submitted,
            )
            writer.writerow([*map(as_text, who), *cells])
    return text.getvalue()


def is_late(upload: Upload, report: Report) -> bool | None:
    """By its time and its own deadline where those are known, and else by the platform's word."""
    if report.timeliness and report.timeliness.late_seconds is not None:
        return report.timeliness.late_seconds > 0
    return upload.late


def hours_late(timeliness: Timeliness) -> str:
    """Rounded up, so that only work that is on time has 0."""
    seconds = timeliness.late_seconds
    return "unknown" if seconds is None else _number(math.ceil(seconds / 36) / 100)


def _lateness(report: Report) -> list[str]:
    if not (own := report.timeliness):
        return []
    return [*map(_number, (report.raw_score, report.penalty, own.percent)), hours_late(own), own.due.replace("T", " ")]


def _number(number: float) -> str:
    return f"{number:.10g}"


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
