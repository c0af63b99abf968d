import json
from functools import cache
from pathlib import Path

import pytest

import grader
from grader.checks.checker import Attempt, Checker
from grader.checks.previews import Previews, disclosure
from grader.course.loading import load_assignment

CASES = Path(__file__).parents[1] / "cases"


@cache
def previews(name):
    checker = Checker(load_assignment(name))
    return Previews(checker.assignment.folder, json.loads(json.dumps(disclosure(checker))))


def preview(part, answer):
    return previews("attention" if part[0] == "a" else "ml-exam").check(Attempt(part, (answer,)))[0]


@pytest.mark.parametrize("file", ["answers.jsonl", "habits.jsonl"])
def test_a_preview_faults_no_right_answer_and_misses_no_unreadable_one(file):
    cases = [json.loads(line) for line in (CASES / file).read_text("utf-8").splitlines()]
    allowed = {"correct": {"unchecked"}, "partial": {"unchecked"}, "unreadable": {"unreadable"}}
    off = [
        (case["part"], case["answer"], case["expect"], found.verdict, found.message)
        for case in cases
        if "part" in case and isinstance(case["expect"], str)
        for found in [preview(case["part"], case["answer"])]
        if found.verdict not in allowed.get(case["expect"], {"wrong", "unchecked", "unreadable"})
        # Whether several formulas are equal is not tested, since one may be a guess. The student is warned instead.
        and not (case["expect"] == "unreadable" and "It earns nothing if they differ" in found.message)
    ]
    assert not off


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        ("p09.theta", r"\Sigma^{-1} (\mu_1 - \mu_0)", r"\Sigma (\mu_1 - \mu_0)"),
        ("p15.best", "house", "age"),
        ("p06.phi2", "3750", "12"),
        ("a01.query", "(0, 0.5, 0, -0.2)", "(9, 9, 9, 9)"),
        (
            "p04.steps",
            r"\frac{\partial \ell}{\partial \theta_j} = h_\theta(x) x_j - y x_j = (h_\theta(x) - y) x_j",
            r"\frac{\partial \ell}{\partial \theta_j} = h_\theta(x) x_j - y x_j = y x_j",
        ),
        (
            "p09.steps",
            r"\log r = x^T \Sigma^{-1} (\mu_1 - \mu_0) + \theta_0 = \theta^T x + \theta_0",
            r"\log r = x^T \Sigma \mu_0 + \theta_0 = \theta^T x + \theta_0",
        ),
    ],
)
def test_a_preview_is_no_oracle(part, right, wrong):
    first, second = preview(part, right), preview(part, wrong)
    assert (first.verdict, first.message) == ("unchecked", second.message) and second.verdict == "unchecked"
    assert first.read_as != second.read_as and not (first.instructor_note or second.instructor_note)


@pytest.mark.parametrize(
    ("part", "answer", "words"),
    [
        ("p09.theta", r"\mu_1^T \mu_0", "a vector of length d is asked for"),
        ("p09.theta", r"2 \theta", r"\theta"),
        ("p17.total", "512 seconds", "not a unit"),
        ("p15.best", "house or age", "names several"),
        ("p27.policy", "U U\nD D", "5 of 5"),
        ("p04.steps", r"\frac{\partial \ell}{\partial \theta_j} = (h_\theta(x) - y) x_j", "a line of work"),
        ("p07.psd", r"z^T \Sigma z = E[(z^T (X - \mu))^2]", r"close with $\ge 0$"),
    ],
)
def test_faults_that_need_no_secret_are_found(part, answer, words):
    found = preview(part, answer)
    assert found.verdict == "wrong" and words in found.message


def test_with_the_keys_at_hand_one_answer_gets_its_verdict_and_is_typeset():
    checked = grader.check("p09.theta", r"\Sigma^{-1} (\mu_1 - \mu_0)")
    assert checked.verdict == "correct" and "<math" in checked._repr_html_() and "Read as" in repr(checked)
    assert "<script" not in grader.check("p09.theta", "<script>alert(1)</script>")._repr_html_()
    assert "an r before" in grader.check("p04.gradient", "\theta_j").message
    with pytest.raises(ValueError, match=r"Did you mean `p09\.theta`"):
        grader.check("p09.teta", "x", assignment="ml-exam")
