"""The summary that ends a run."""

import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.report import Report, Verdict
from grader.reports.outcome import Move, Outcome
from grader.submissions.model import Upload

COLOURS: dict[Verdict, str] = {
    "correct": "green",
    "partial": "yellow",
    "wrong": "red",
    "unreadable": "magenta",
    "missing": "none",
    "review": "blue",
    "error": "bold red",
    "unchecked": "cyan",
}
# The instructor's page has them all.
_WARNINGS_A_SUBMISSION = 3
_MOST_ROWS = 60


def summarise(console: Console, outcome: Outcome, out: Path) -> None:
    graded = outcome.graded
    reports = [report for _, report in graded]
    console.print()
    console.print(printable(reports[0].title), style="bold")
    console.print(_table(graded) if len(graded) <= _MOST_ROWS else _in_brief(reports))
    lines = list(outcome.warnings)
    for report in reports:
        lines += [f"{report.submission}: {each}" for each in report.warnings[:_WARNINGS_A_SUBMISSION]]
        if more := report.warnings[_WARNINGS_A_SUBMISSION:]:
            lines.append(f"{report.submission}: and {len(more)} more, in the report.")
    for line in lines:
        console.print(Text("Warning: ", "yellow") + printable(line), soft_wrap=True)
    if lines:
        console.print()
    if outcome.moves:
        console.print("Marks that have moved since the last run:")
        for move in outcome.moves:
            console.print(printable(_moved(move)), soft_wrap=True)
        console.print()
    console.print(f"Answers checked: {outcome.checked:,}. Equal to one checked before: {outcome.reused:,}.")
    measured = (part.result.measurements for report in reports for part in report.parts)
    for device in sorted({str(each["device"]) for each in measured if "device" in each}):
        console.print(f"Code ran on: {device}")
    console.print(f"Marks: {out / 'gradebook.csv'}", soft_wrap=True)
    console.print(f"What needs a person: {out / 'index.html'}", soft_wrap=True)


def _moved(move: Move) -> str:
    parts = ", ".join(move.parts[:8]) + f" and {len(move.parts) - 8} more" * (len(move.parts) > 8)
    return f"  {_who(move.upload)}: {move.before:g} -> {move.after:g} ({parts})"


def _in_brief(reports: Sequence[Report]) -> str:
    scores = [round(report.score, 2) for report in reports]
    counts = Counter(part.verdict for report in reports for part in report.parts)
    return (
        f"{len(reports):,} submission{'s' * (len(reports) != 1)}. "
        f"Scores, of {reports[0].max_score:g}: lowest {min(scores):g}, "
        f"median {statistics.median(scores):g}, highest {max(scores):g}.\n"
        f"Parts: {', '.join(f'{counts[verdict]:,} {verdict}' for verdict in COLOURS if counts[verdict])}.\n"
    )


def _table(graded: Sequence[tuple[Upload, Report]]) -> Table:
    counts = [Counter(part.verdict for part in report.parts) for _, report in graded]
    shown = [verdict for verdict in COLOURS if any(count[verdict] for count in counts)]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, padding=(0, 0))
    table.add_column("submission", overflow="fold")
    for heading in (f"score\nof {graded[0][1].max_score:g}", "points\nto review"):
        table.add_column(heading, justify="right", no_wrap=True)
    for verdict in shown:
        heading = "parts\n" * (verdict == shown[0]) + verdict
        table.add_column(heading, justify="right", style=COLOURS[verdict], no_wrap=True)
    for (upload, report), count in zip(graded, counts, strict=True):
        table.add_row(
            printable(_who(upload)),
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


def printable(text: str) -> Text:
    return Text("".join(character if character.isprintable() else "?" for character in text))
