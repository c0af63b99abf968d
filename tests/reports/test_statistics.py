from functools import cache

import pytest

from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment
from grader.report import Result
from grader.reports.statistics import histogram, summaries

RIGHT, WRONG = Result("correct", ""), Result("wrong", "", read_as="x")


@cache
def checks():
    return WrittenChecks(load_assignment("ml-exam"))


@pytest.mark.parametrize(
    ("part", "first", "second", "are_equivalent"),
    [
        ("p09.theta", r"\Sigma^{-1} (\mu_0 - \mu_1)", r"inv(Sigma) mu_0 - inv(Sigma) mu_1", True),
        ("p09.theta", r"\Sigma^{-1} (\mu_0 - \mu_1)", r"\Sigma (\mu_0 - \mu_1)", False),
        ("p09.posterior", "1 / (1 + r)", r"1 - e^{\log r} / (r + 1)", True),
        ("p09.posterior", r"\min(r, 10^6)", r"\min(r, 10^7)", False),
        ("p09.posterior", "r", "r + 10^{-20}", False),
        ("p04.gradient", "y x_j", "y^2 x_j", True),
        ("p06.phi1", "1/8", "0.125", True),
        ("p17.total", "3 MB", "3 GB", False),
        ("p26.a", "v(2,5) = 9 + v(2,1)", "2 v(2,5) - 2 v(2,1) = 18", True),
        ("p26.a", "v(2,5) > 9", "v(2,5) < 9", False),
    ],
)
def test_wrong_answers_share_a_signature_only_if_they_are_equivalent(part, first, second, are_equivalent):
    results = [checks().result(part, {part: text}) for text in (first, second)]
    assert all(result.verdict == "wrong" and result.signature for result in results)
    assert (results[0].signature == results[1].signature) == are_equivalent


def test_difficulty_discrimination_and_doubts_about_a_key(report_of):
    marks = [(RIGHT, RIGHT, RIGHT, WRONG)] * 4 + [(WRONG, WRONG, WRONG, RIGHT)] * 2
    reports = [report_of(*results, name=str(number)) for number, results in enumerate(marks)]
    first, *_, last = summaries(reports)
    assert (first.difficulty, first.discrimination, first.doubts_the_key) == (
        pytest.approx(1 / 3),
        pytest.approx(1),
        False,
    )
    assert (last.discrimination, last.doubts_the_key) == (pytest.approx(-1), True)
    assert [count for *_, count in histogram(reports)] == [0, 0, 2, 0, 0, 0, 0, 4, 0, 0]
