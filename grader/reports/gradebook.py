"""`gradebook.csv`: a row for each submission, or for each member of the group that made it."""

import csv
import io
from collections.abc import Sequence

from grader.report import Report
from grader.submissions.model import Student, Upload

_WHO = ("submission", "name", "id", "email", "late", "submitted")
_TOTALS = ("score", "max_score", "awaiting_review", "unreadable", "errors")
_LATE = {True: "yes", False: "no", None: ""}


def gradebook_csv(graded: Sequence[tuple[Upload, Report]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*_WHO, *_TOTALS, *(part.id for part in graded[0][1].parts)])
    for upload, report in graded:
        verdicts = [part.verdict for part in report.parts]
        numbers = [
            report.score,
            report.max_score,
            report.awaiting_review,
            verdicts.count("unreadable"),
            verdicts.count("error"),
            *(part.points for part in report.parts),
        ]
        for student in upload.students or [Student()]:
            who = (upload.name, student.name, student.id, student.email, _LATE[upload.late], upload.submitted)
            writer.writerow([*map(_as_text, who), *(f"{number:.10g}" for number in numbers)])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
