"""The summary that ends a run."""

import statistics
import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.report import PartReport, Report, Verdict
from grader.reports.gradebook import hours_late, is_late
from grader.reports.outcome import Move, Outcome
from grader.reports.statistics import Doubt, doubts
from grader.reports.wording import speed_label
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
_COLUMNS = {
    **{str(verdict): colour for verdict, colour in COLOURS.items()},
    "right but slow": "yellow",
    "not timed": "none",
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
    lines = [*map(_doubted, doubts(reports)), *outcome.warnings]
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


def _doubted(doubt: Doubt) -> str:
    part = doubt.group.part
    example = f"`{textwrap.shorten(part.answer, 60, placeholder='…')}`" + f" for {part.numbers}" * bool(part.numbers)
    return (
        f"Check the key of {part.id}. {len(doubt.group.answers)} of {doubt.answered} answers agree on another, "
        f"such as {example}, and {doubt.right} with the key."
    )


def _moved(move: Move) -> str:
    parts = ", ".join(move.parts[:8]) + f" and {len(move.parts) - 8} more" * (len(move.parts) > 8)
    return f"  {_who(move.upload)}: {move.before:g} -> {move.after:g} ({parts})"


def _in_brief(reports: Sequence[Report]) -> str:
    scores = [round(report.score, 2) for report in reports]
    counts = Counter(_column(part) for report in reports for part in report.parts)
    return (
        f"{len(reports):,} submission{'s' * (len(reports) != 1)}. "
        f"Scores, of {reports[0].max_score:g}: lowest {min(scores):g}, "
        f"median {statistics.median(scores):g}, highest {max(scores):g}.\n"
        f"Parts: {', '.join(f'{counts[verdict]:,} {verdict}' for verdict in _COLUMNS if counts[verdict])}.\n"
        f"{_lateness_in_brief(reports)}"
    )


def _lateness_in_brief(reports: Sequence[Report]) -> str:
    if not (seconds := [report.timeliness.late_seconds for report in reports if report.timeliness]):
        return ""
    cost = round(sum(report.penalty for report in reports), 2)
    return (
        f"Late: {sum(map(bool, seconds))}, which costs {cost:g} points in all. Time unknown: {seconds.count(None)}.\n"
    )


def _column(part: PartReport) -> str:
    return speed_label(part) or part.verdict


def _table(graded: Sequence[tuple[Upload, Report]]) -> Table:
    counts = [Counter(map(_column, report.parts)) for _, report in graded]
    shown = [verdict for verdict in _COLUMNS if any(count[verdict] for count in counts)]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, padding=(0, 0))
    table.add_column("submission", overflow="fold")
    has_deadline = any(report.timeliness for _, report in graded)
    for heading in ("raw\nscore", "hours\nlate", "penalty") * has_deadline:
        table.add_column(heading, justify="right", no_wrap=True)
    for heading in (f"score\nof {graded[0][1].max_score:g}", "points\nto review"):
        table.add_column(heading, justify="right", no_wrap=True)
    for verdict in shown:
        heading = "parts\n" * (verdict == shown[0]) + "\n".join(verdict.rsplit(" ", 1))
        table.add_column(heading, justify="right", style=_COLUMNS[verdict], no_wrap=True)
    for (upload, report), count in zip(graded, counts, strict=True):
        table.add_row(
            printable(_who(upload) + " (late)" * bool(is_late(upload, report))),
            *_lateness(report) * has_deadline,
            f"{round(report.score, 2):g}",
            _to_review(report),
            *(str(count[verdict] or "") for verdict in shown),
        )
    return table


def _who(upload: Upload) -> str:
    names = [student.name for student in upload.students if student.name not in upload.name]
    return ", ".join(names) or upload.name


def _lateness(report: Report) -> list[str]:
    hours = hours_late(report.timeliness) if report.timeliness else ""
    return [f"{round(report.raw_score, 2):g}", hours, f"{round(report.penalty, 2):g}"]


def _to_review(report: Report) -> str:
    bonus = sum(part.max_points for part in report.parts if part.verdict == "review" and part.bonus)
    return f"{report.awaiting_review - bonus:g}" + f" + {bonus:g}" * bool(bonus)


def printable(text: str) -> Text:
    return Text("".join(character if character.isprintable() else "?" for character in text))
