import io
from dataclasses import replace
from pathlib import Path
from typing import get_args

from rich.console import Console

from grader.report import Result, Timeliness, Verdict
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


def test_a_key_that_the_class_contradicts_is_named(report_of):
    reports = [report_of(Result("wrong", "", read_as="2"), name=name, answer="2 MB") for name in "abc"]
    console = Console(file=io.StringIO(), width=80)
    summarise(console, Outcome(tuple((Upload(each.submission, ()), each) for each in reports)), Path("out"))
    assert "Check the key of q.part1. 3 of 3 answers agree on another, such as `2 MB`" in console.file.getvalue()


def test_slow_code_and_code_that_was_not_timed_are_not_counted_as_wrong(report_of):
    text = summary(report_of(Result("wrong", "", measurements={"efficiency": 0.1}), Result("wrong", ""), kind="speed"))
    assert "slow" in text and "timed" in text and "wrong" not in text


def test_raw_score_lateness_and_penalty_stand_apart(report_of):
    report = replace(report_of(*[Result("correct", "")] * 4), timeliness=Timeliness("", 7200, 25))
    assert "ann (late) 4 2 1 3 0 4" in " ".join(summary(report).split())
