import doctest
from pathlib import Path

import pytest

import grader
from benchmarks.limits import REFUSED

DOCS = Path(__file__).parents[1] / "docs"
SYMBOLS = {"d": "size", "A": "matrix d, d", "B": "matrix d, d", "x": "vector d", "y": "one of 0, 1", "p": "positive"}


@pytest.mark.parametrize(
    ("key", "answer", "verdict"),
    [
        ("(A B)^T", "B^T A^T", "correct"),
        ("A B", "B A", "wrong"),
        (r"\sum_{i=1}^d x_i^2", "x.T @ x", "correct"),
        (r"\sum_{i=1}^d x_i", "x_1 + x_2", "wrong"),
        ("y^2", "y", "correct"),
        (r"\sqrt{p^2}", "p", "correct"),
        ("x^T A x", "A x", "wrong"),
        ("p", "q", "unreadable"),
        ("p", " ", "missing"),
    ],
)
def test_declared_symbols_set_the_domain(key, answer, verdict):
    assert grader.compare(key, answer, SYMBOLS).verdict == verdict


@pytest.mark.parametrize(("key", "symbols"), [("x +", None), ("x", {"x": "banana"}), ("9^9^9^9", None)])
def test_a_fault_of_the_key_is_an_exception_and_no_verdict(key, symbols):
    with pytest.raises(ValueError, match="key or its symbols"):
        grader.compare(key, "x", symbols)


@pytest.mark.parametrize("name", REFUSED)
def test_an_answer_past_a_limit_is_refused_by_its_name(name):
    result = grader.compare("x", REFUSED[name])
    assert result.verdict == "unreadable" and "limit" in result.message


def test_an_answer_is_never_run(tmp_path):
    assert grader.compare("x", f"open('{tmp_path}/made', 'w')").verdict == "unreadable"
    assert not list(tmp_path.iterdir())


def test_the_examples_of_the_manual_hold():
    failed, tried = doctest.testfile(str(DOCS / "compare.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize(
    "key",
    [r"\begin{cases} a & a > b \\ b & \text{otherwise}\end{cases}", "a if a > b; b otherwise", "a，若 a≥b；b，其他"],
)
def test_a_key_by_cases_is_a_formula_and_not_a_system(key):
    assert [grader.compare(key, answer).verdict for answer in ("max(a, b)", "min(a, b)")] == ["correct", "wrong"]
