"""Each family's density, moments and support agree with each other."""

import pytest

import grader
from grader.expr.laws import FAMILIES

PARAMETERS = {"bernoulli": "1/3", "geometric": "1/3", "binomial": "5, 1/3", "poisson": "3/2", "exponential": "3/2"}
WITH_MOMENTS = [family for family in FAMILIES.values() if family.moment and family.words]


def over_the_support(family, term):
    first = int(family.name == "geometric")
    if not family.is_discrete:
        return rf"\int_{{-\infty}}^\infty {term} \, dx"
    return rf"\sum_{{x={first}}}^{{\infty}} {term}"


@pytest.mark.parametrize("family", WITH_MOMENTS, ids=lambda family: family.name)
@pytest.mark.parametrize("power", [0, 1, 4])
def test_a_moment_is_the_mean_of_a_power_under_the_density(family, power):
    parameters = PARAMETERS.get(family.name, "3/2, 2")
    symbols = {"n": "size", "i": "dummy 1..n", "X_i": f"{family.name} {parameters}"}
    by_density = over_the_support(family, f"x^{power} {family.words[0]}(x; {parameters})")
    assert grader.compare(f"E[X_1^{power}]", by_density, symbols).verdict == "correct"
    assert grader.compare(f"E[X_1^{power}] + 0.001", by_density, symbols).verdict == "wrong"


def test_a_dirichlet_of_two_is_a_beta():
    symbols = {"t": "strictly between 0, 1", "a": "positive", "b": "positive"}
    assert grader.compare("Beta(t; a, b)", "Dir((t, 1 - t) | (a, b))", symbols).verdict == "correct"


UNKNOWN = {
    "m": "real",
    "v": "positive",
    "n": "size",
    "i": "dummy 1..n",
    "X_i": "random m, v",
    "Y": "random",
    "Z": "random",
}


@pytest.mark.parametrize(
    ("key", "answer", "verdict"),
    [
        (r"Var(\frac1n \sum_i X_i)", "v / n", "correct"),
        ("E[X_1^2]", "m^2 + v", "correct"),
        ("Var(Y - 2 Z)", "Var(Y) + 4 Var(Z)", "correct"),
        ("E[Y^3 Z]", "E[Y^3] E[Z]", "correct"),
        ("E[(X_1 - m)^3]", "E[|X_1 - m|^2 (X_1 - m)]", "correct"),
        ("E[(X_1 - m)^3]", "0", "wrong"),
        ("E[(X_1 - m)^4]", "3 v^2", "wrong"),
        ("E[Y]", "E[Z]", "wrong"),
    ],
)
def test_a_number_of_unknown_law_has_its_mean_and_variance_and_no_more(key, answer, verdict):
    assert grader.compare(key, answer, UNKNOWN).verdict == verdict
