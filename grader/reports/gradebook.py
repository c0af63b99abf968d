"""`gradebook.csv`: a row for each submission."""

import csv
import io
from collections.abc import Sequence

from grader.report import Report


def gradebook_csv(reports: Sequence[Report]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        [
            "submission",
            "score",
            "max_score",
            "awaiting_review",
            "unreadable",
            "errors",
            *(part.id for part in reports[0].parts),
        ]
    )
    for report in reports:
        counts = [
            sum(part.verdict == verdict for part in report.parts) for verdict in ("unreadable", "error")
        ]
        numbers = [
            report.score,
            report.max_score,
            report.awaiting_review,
            *counts,
            *(part.points for part in report.parts),
        ]
        writer.writerow([_as_text(report.submission), *(f"{number:.10g}" for number in numbers)])
    return text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
