import json
from pathlib import Path
from typing import get_args

import jsonschema
import pytest

import grader
from grader.limits import Limits
from grader.report import Result, RubricItem, Verdict
from grader.reports.gradescope import results_json

SCHEMA = json.loads(Path(__file__).with_name("results.schema.json").read_text())
EXAMPLES = Path(__file__).parents[2] / "submissions_example"


def validated(report):
    results = json.loads(results_json(report, Limits()), parse_constant=pytest.fail)
    jsonschema.validate(results, SCHEMA)
    assert results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    return results


def test_a_real_submission_has_one_valid_test_for_each_part():
    report = grader.grade("attention", EXAMPLES / "attention" / "misled")
    found = [(test["extra_data"]["part"], test["extra_data"]["verdict"]) for test in validated(report)["tests"]]
    assert found == [(part.id, part.verdict) for part in report.parts]


def test_every_verdict_is_valid_and_scores_are_rounded(report_of):
    results = validated(
        report_of(*(Result(verdict, "", 1 / 3) for verdict in get_args(Verdict) if verdict != "unchecked"))
    )
    assert results["score"] == 1.3333


def test_only_a_trusted_efficiency_reaches_the_leaderboard(report_of):
    measured = [("partial", 0.5), ("review", 3.0), ("wrong", None), ("wrong", float("nan"))]
    results = [Result(verdict, "", measurements={"efficiency": value}) for verdict, value in measured]
    board = validated(report_of(*results, kind="speed"))["leaderboard"]
    assert board == [{"name": "q.part1 efficiency", "value": 0.5}]


def test_endless_output_is_cut_to_64_kb_a_part(report_of):
    [test] = validated(report_of(Result("wrong", "é" * 100_000)))["tests"]
    assert len(test["output"].encode()) <= 64_000
    assert "limit" in test["output"][-50:]


def test_the_file_stays_within_1_mb_and_keeps_every_score(report_of):
    report = report_of(*[Result("correct", "\x00" * 60_000)] * 99)
    assert len(results_json(report, Limits()).encode()) <= 1_000_000
    assert validated(report)["score"] == 99


def test_what_is_for_the_instructor_stays_out(report_of):
    result = Result("review", "", instructor_note="secret", rubric=(RubricItem("secret", 1, ()),))
    assert "secret" not in results_json(report_of(result), Limits())
