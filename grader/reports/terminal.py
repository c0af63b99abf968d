"""The summary that ends a run."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.report import Report

_COUNTED = ("correct", "partial", "wrong", "unreadable", "missing", "review", "error")


def _printable(text: str) -> Text:
    return Text("".join(character if character.isprintable() else "?" for character in text))


def summarise(console: Console, reports: Sequence[Report], out: Path) -> None:
    counts = [Counter(part.verdict for part in report.parts) for report in reports]
    shown = [verdict for verdict in _COUNTED if any(count[verdict] for count in counts)]  # type: ignore[index]
    table = Table(
        title=reports[0].title,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    table.add_column("submission", overflow="fold")
    for heading in (f"score /{reports[0].max_score:g}", "to review", *shown):
        table.add_column(heading, justify="right")
    for report, count in zip(reports, counts, strict=True):
        waiting = [
            sum(part.max_points for part in report.parts if part.verdict == "review" and part.bonus == bonus)
            for bonus in (False, True)
        ]
        to_review = f"{waiting[0]:g} + {waiting[1]:g}" if waiting[1] else f"{waiting[0]:g}"
        table.add_row(
            _printable(report.submission),
            f"{round(report.score, 2):g}",
            to_review,
            *(str(count[verdict]) for verdict in shown),
        )  # type: ignore[index]
    console.print(table)
    console.print("The first two figures are points; the others count parts.")
    for device in sorted(
        {
            str(part.result.measurements["device"])
            for report in reports
            for part in report.parts
            if part.kind == "speed"
        }
    ):
        console.print(f"Code ran on: {device}")
    for report in reports:
        for warning in report.warnings:
            console.print(_printable(f"{report.submission}: {warning}"))
    console.print(
        f"Marks: {out / 'gradebook.csv'}\nWhat needs a person: {out / 'instructor.html'}", soft_wrap=True
    )
