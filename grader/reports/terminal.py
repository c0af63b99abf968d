"""The summary that ends a run."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.report import Report, Verdict
from grader.submissions.model import Upload

_COLOURS: dict[Verdict, str] = {
    "correct": "green",
    "partial": "yellow",
    "wrong": "red",
    "unreadable": "magenta",
    "missing": "none",
    "review": "blue",
    "error": "bold red",
}
# The instructor's page has them all.
_WARNINGS_A_SUBMISSION = 3


def summarise(console: Console, graded: Sequence[tuple[Upload, Report]], warnings: Sequence[str], out: Path) -> None:
    reports = [report for _, report in graded]
    console.print()
    console.print(_printable(reports[0].title), style="bold")
    console.print(_table(graded))
    lines = list(warnings)
    for report in reports:
        lines += [f"{report.submission}: {each}" for each in report.warnings[:_WARNINGS_A_SUBMISSION]]
        if more := report.warnings[_WARNINGS_A_SUBMISSION:]:
            lines.append(f"{report.submission}: and {len(more)} more, in the report.")
    for line in lines:
        console.print(Text("Warning: ", "yellow") + _printable(line), soft_wrap=True)
    if lines:
        console.print()
    measured = (part.result.measurements for report in reports for part in report.parts)
    for device in sorted({str(each["device"]) for each in measured if "device" in each}):
        console.print(f"Code ran on: {device}")
    console.print(f"Marks: {out / 'gradebook.csv'}", soft_wrap=True)
    console.print(f"What needs a person: {out / 'instructor.html'}", soft_wrap=True)


def _table(graded: Sequence[tuple[Upload, Report]]) -> Table:
    counts = [Counter(part.verdict for part in report.parts) for _, report in graded]
    shown = [verdict for verdict in _COLOURS if any(count[verdict] for count in counts)]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, padding=(0, 0))
    table.add_column("submission", overflow="fold")
    for heading in (f"score\nof {graded[0][1].max_score:g}", "points\nto review"):
        table.add_column(heading, justify="right", no_wrap=True)
    for verdict in shown:
        heading = "parts\n" * (verdict == shown[0]) + verdict
        table.add_column(heading, justify="right", style=_COLOURS[verdict], no_wrap=True)
    for (upload, report), count in zip(graded, counts, strict=True):
        table.add_row(
            _printable(_who(upload)),
            f"{round(report.score, 2):g}",
            _to_review(report),
            *(str(count[verdict] or "") for verdict in shown),
        )
    return table


def _who(upload: Upload) -> str:
    names = [student.name for student in upload.students if student.name not in upload.name]
    return (", ".join(names) or upload.name) + " (late)" * bool(upload.late)


def _to_review(report: Report) -> str:
    bonus = sum(part.max_points for part in report.parts if part.verdict == "review" and part.bonus)
    return f"{report.awaiting_review - bonus:g}" + f" + {bonus:g}" * bool(bonus)


def _printable(text: str) -> Text:
    return Text("".join(character if character.isprintable() else "?" for character in text))
