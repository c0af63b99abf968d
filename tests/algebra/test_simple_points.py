import re
from fractions import Fraction

import pytest

import grader
from grader.algebra import simple_points
from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment

VECTORS = {"n": "size", "u": "vector n", "v": "vector n"}


def numbers_in(message):
    return {name: Fraction(value) for name, value in re.findall(r"\$(\w) = ([-\d./]+)\$", message)}


def given_in(message):
    return Fraction(re.search(r"it gives \$(.*?)\$", message)[1])


def test_a_counterexample_is_small_and_true():
    message = grader.compare("(a + b)^2", "a^2 + b^2 / 3").message
    at = numbers_in(message)
    assert set(at) == {"a", "b"} and set(at.values()) <= {1, 2}
    assert given_in(message) == at["a"] ** 2 + at["b"] ** 2 / 3 != (at["a"] + at["b"]) ** 2


def test_a_point_at_which_the_two_happen_to_agree_is_passed_over():
    at = numbers_in(grader.compare("x", "x + x (x - 1) (x - 2) (x - 3)").message)
    assert at["x"].denominator == 1 and at["x"] not in (0, 1, 2, 3)


@pytest.mark.parametrize(("domain", "low", "high"), [("strictly between 0, 1", 0, 1), ("between 40, 41", 40, 41)])
def test_it_stays_in_the_declared_domain(domain, low, high):
    value = numbers_in(grader.compare("p", "p^2", {"p": domain}).message)["p"]
    assert low < value < high and value.denominator <= 5


def test_the_point_does_not_depend_on_the_key():
    messages = {grader.compare(key, "a b + 100").message for key in ("a^2 b", "7 a + b^3", r"\exp(a - b)")}
    assert len(messages) == 1


def test_where_no_simple_point_tells_them_apart_the_random_one_is_shown():
    result = grader.compare(r"\min(x, 10^9)", "x")
    assert result.verdict == "wrong" and float(re.search(r"x = (.*?)\$", result.message)[1]) > 1e9


def test_no_verdict_waits_for_a_simple_point(monkeypatch):
    monkeypatch.setattr(simple_points, "_MOST_TERMS", 0)
    result = grader.compare("u^T v", "u^T u", VECTORS)
    assert result.verdict == "wrong" and re.search(r"\d\.\d{4}", result.message)


def test_a_matrix_with_tied_entries_is_shown_itself():
    message = grader.compare("tr(S)", "det(S)", {"n": "size", "S": "positive definite n"}).message
    a, b, c, d = map(int, re.search(r"S = \((\d+), (\d+); (\d+), (\d+)\)", message).groups())
    assert b == c and given_in(message) == a * d - b * c > 0


def test_a_solution_that_should_be_none_is_simple():
    at = numbers_in(grader.compare("x + 2 y = 20, x > y", "x + 2 y = 20").message)
    assert at["x"] + 2 * at["y"] == 20 and at["x"] <= at["y"] and at["y"].denominator <= 2


def test_equal_numbers_do_not_mislead_a_derivative():
    symbols = {"n": "size", "i": "index 1..n", "x_i": "real"}
    message = grader.compare(r"\frac{\partial}{\partial x_1} (x_1 + x_2)", "x_1 x_2 + 5", symbols)
    assert message.instructor_note.endswith("it gives $1$.")


def test_an_unknown_function_is_one_that_the_message_states():
    answer = r"X_i W_Q G(X_j W_K)^T / \sqrt{d_k}"
    message = WrittenChecks(load_assignment("ml-exam")).result("p20.g4", {"p20.g4": answer}).message
    assert "$G(t) = t^2$ entry by entry" in message
    arrays = {
        name: [list(map(int, row.split(","))) for row in rows.split(";")]
        for name, rows in re.findall(r"\$(\S+) = \(([-\d,; ]+)\)\$", message)
    }
    i, j = (numbers_in(message)[index] for index in "ij")

    def projected(token, matrix):
        return [sum(x * row[at] for x, row in zip(arrays[token][0], arrays[matrix], strict=True)) for at in range(2)]

    pairs = zip(projected(f"X_{{{i}}}", "W_Q"), projected(f"X_{{{j}}}", "W_K"), strict=True)
    assert given_in(message) == pytest.approx(sum(query * key**2 for query, key in pairs) / 2**0.5, rel=1e-5)
