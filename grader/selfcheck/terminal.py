"""A self-check, printed."""

import textwrap
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from grader.report import PartReport, Verdict
from grader.reports.terminal import COLOURS, printable
from grader.reports.text import reading_lines
from grader.reports.wording import speed_label
from grader.selfcheck.checking import SelfCheck

_LISTS: dict[Verdict, str] = {
    "unchecked": "Read, but not checked for being right",
    "review": "Not checked, since a person decides",
    "missing": "Missing",
    "unreadable": "Unreadable",
    "wrong": "Wrong",
    "partial": "Partly right",
    "error": "The grader failed at",
}


def show(console: Console, check: SelfCheck, parts: Sequence[PartReport]) -> None:
    console.print(printable(check.assignment.title), style="bold")
    for warning in check.warnings:
        console.print(Text("Warning: ", "yellow") + printable(warning), soft_wrap=True)
    for part in parts:
        if part.verdict == "missing" and len(parts) > 1:
            continue
        console.print(
            Text.assemble("\n", (part.id, "bold"), "  ", (speed_label(part) or part.verdict, COLOURS[part.verdict]))
        )
        for line in reading_lines(part):
            console.print(printable(textwrap.indent(line, "  ")), soft_wrap=True)
    console.print()
    for verdict, words in _LISTS.items():
        if ids := [part.id for part in parts if part.verdict == verdict]:
            console.print(Text(f"{words} ({len(ids)}): ", COLOURS[verdict]) + ", ".join(ids))
    if check.has_keys:
        most = sum(part.max_points for part in parts if not part.bonus)
        console.print(f"{round(sum(part.points for part in parts), 4):g} of {most:g} points.")
