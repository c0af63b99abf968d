"""Inequalities that hold at nearly every random point, and true ones that are tight."""

import pytest

from grader.algebra.relations.violations import violation
from grader.expr.symbols import Table
from grader.limits import Limits
from grader.reading.declarations import Declaration, declare
from grader.reading.formulas import read_formula

TYPES = {
    "x": "positive",
    "t": "real",
    "n": "size",
    "u": "vector n",
    "v": "vector n",
    "p": "distribution n",
    "q": "distribution n",
}
TABLE = declare(Table(), {name: Declaration(kind) for name, kind in TYPES.items()})


def found(larger, smaller):
    return violation(read_formula(larger, TABLE), read_formula(smaller, TABLE), Limits())


@pytest.mark.parametrize(
    ("larger", "smaller"),
    [
        ("x - 1.0001", r"\log x"),
        ("30 x^{0.01}", r"\log x"),
        ("e^t", "1 + 1.001 t"),
        ("(t - 317)^2", "0.001"),
        (r"0.9999 \|u\| \|v\|", "u^T v"),
        (r"KL(p \| q)", "0.0001"),
        (r"\log n - 0.001", "H(p)"),
        ("3", "H(p)"),
        (r"10 \|u\|^2", r"(\sum_i u_i)^2"),
    ],
)
def test_a_false_inequality_is_refuted(larger, smaller):
    counterexample = found(larger, smaller)
    assert counterexample and float(counterexample.left.strip("$")) <= float(counterexample.right.strip("$"))


@pytest.mark.parametrize(
    ("larger", "smaller"),
    [("x - 1", r"\log x"), ("e^t", "1 + t"), (r"\|u\| \|v\|", "u^T v"), (r"KL(p \| q)", "0"), (r"\log n", "H(p)")],
)
def test_a_tight_inequality_is_not(larger, smaller):
    assert found(larger, smaller) is None
