import io
from pathlib import Path
from typing import get_args

from rich.console import Console

from grader.report import Result, Verdict
from grader.reports.outcome import Outcome
from grader.reports.terminal import summarise
from grader.submissions.model import Upload


def summary(report, **fields):
    console = Console(file=io.StringIO(), width=80)
    summarise(console, Outcome(((Upload(report.submission, (), **fields), report),)), Path("out"))
    return console.file.getvalue()


def test_a_name_is_neither_markup_nor_an_escape_sequence(report_of):
    assert "[red]a?[2J (late)" in summary(report_of(Result("correct", ""), name="[red]a\x1b[2J"), late=True)


def test_every_verdict_fits_in_80_columns(report_of):
    verdicts = [verdict for verdict in get_args(Verdict) if verdict != "unchecked"]
    text = summary(report_of(*(Result(verdict, "") for verdict in verdicts), name="a" * 40))
    assert all(verdict in text for verdict in verdicts)


def test_one_submissions_warnings_do_not_fill_the_screen(report_of):
    text = summary(report_of(Result("correct", ""), warnings=("Look.",) * 50))
    assert (text.count("Look."), text.count("47 more")) == (3, 1)
