from dataclasses import replace
from functools import cache

import pytest

from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment
from grader.report import Result
from grader.reports.statistics import doubts, histogram, summaries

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
        ("p17.total", "256 MiB", "0.25 GiB", True),
        ("p17.total", "256 MiB", "256 MB", False),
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
    assert (first.difficulty, first.discrimination, last.discrimination) == pytest.approx((1 / 3, 1, -1))
    assert [(each.group.part.id, each.answered, each.right) for each in doubts(reports)] == [("q.part4", 6, 2)]
    assert [count for *_, count in histogram(reports)] == [0, 0, 2, 0, 0, 0, 0, 4, 0, 0]


def class_of(report_of, *results, kind="number"):
    return [report_of(result, name=str(number), kind=kind) for number, result in enumerate(results)]


@pytest.mark.parametrize(
    ("part", "answers", "sizes"),
    [
        ("p17.total", ["268 MB", "268.4 MB", "256 MiB", "0.25 GiB", "268435456 B", "256", "134 MB"], [6, 1]),
        ("p17.total", [f"{200 + 1.5 * step} MiB" for step in range(6)], [3, 2, 1]),
        ("p25.eps01", ["2", "2.0004", "4/2", "2.01"], [3, 1]),
        ("p21.gqa_factor", ["3", "3.0001", "6/2"], [2, 1]),
    ],
)
def test_wrong_numbers_go_together_within_the_tolerance_and_across_units(part, answers, sizes, report_of):
    (summary,) = summaries(class_of(report_of, *(checks().result(part, {part: text}) for text in answers)))
    assert [len(group.answers) for group in summary.wrong] == sizes


def test_answers_that_make_one_named_mistake_go_together_whatever_their_values(report_of):
    results = [Result("wrong", "", read_as=str(at), signature=str(at), mistake=name) for at, name in enumerate("aab")]
    (summary,) = summaries(class_of(report_of, *results))
    assert [group.submissions for group in summary.wrong] == [["0", "1"], ["2"]]


@pytest.mark.parametrize(
    ("answer", "key"),
    [("1 MiB", "512 MiB"), ("1 MB", "536.871 MB or 512 MB"), ("1 B", "536870912 B"), ("1 GiB", "0.5 GiB")],
)
def test_a_key_is_shown_in_the_unit_of_the_answer(answer, key):
    assert checks().result("p17.total", {"p17.total": answer}).instructor_note == f"Key: {key}"


def test_essays_that_wait_have_no_difficulty_though_some_are_blank(report_of):
    (summary,) = summaries(class_of(report_of, *[Result("review", "")] * 9, Result("missing", ""), kind="text"))
    assert summary.difficulty is summary.discrimination is None


def test_points_lost_by_blanks_are_told_apart_from_those_lost_by_answers(report_of):
    (summary,) = summaries(class_of(report_of, RIGHT, WRONG, Result("review", ""), Result("missing", "")))
    assert (summary.lost_by_answers, summary.lost_by_blanks) == (0.375, 0.25)


def test_across_students_own_numbers_only_a_named_mistake_joins_answers(report_of):
    def with_numbers(result):
        reports = class_of(report_of, *[result] * 4)
        return [replace(each, parts=(replace(each.parts[0], numbers=f"n = {each.submission}"),)) for each in reports]

    wrong = checks().result("p17.total", {"p17.total": "1 MB"})
    assert len(summaries(with_numbers(wrong))[0].wrong) == 4 and not doubts(with_numbers(wrong))
    (doubt,) = doubts(with_numbers(replace(wrong, mistake="halved")))
    assert len(doubt.group.answers) == 4 and not doubt.group.readings
