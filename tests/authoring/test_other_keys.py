"""What earns points besides the key is validated as the key is."""

import pytest

from grader.authoring.validation import faults
from grader.checks.checker import Checker
from grader.course.loading import load_assignment
from tests import one_part

CHOICE = "kind: choice, options: {red: [], blue: [], grey: []}"


def mistake(answer, points):
    return f"mistakes: {{m: {{answer: '{answer}', feedback: F., points: {points}}}}}"


@pytest.fixture
def faults_of(tmp_path):
    def faults_of(question, secret, statement):
        folder = one_part.write(tmp_path, question, secret, statement=f"Give it.\n\n{statement}")
        found = faults(Checker(load_assignment(folder)))
        return "\n".join(fault for fault in found if "solutions: it is missing" not in fault)

    return faults_of


@pytest.mark.parametrize(
    ("question", "secret", "statement", "words"),
    [
        ("kind: formula", "key: x y, also_accepted: [x + y^2]", "Recall $y^2 + x$.", "`y^2 + x`, which is a right"),
        ("kind: number", "key: 317, also_accepted: [412]", "There are 412.", "`412`, which is a right answer"),
        ("kind: number", f"key: 317, {mistake(412, 1)}", "There are 412.", "`412`, which earns some of its points"),
        ("kind: number, entry_points: equal", "key: '(317, 2)'", "There are 317.", "`317`, which earns some"),
        ("kind: formula, entry_points: equal", "key: '(x, x y + y^2)'", "Let $y (x + y)$.", "which earns some"),
        ("kind: formula", "key: x y, also_accepted: [y x]", "", "a.also_accepted.0: it equals a key before it"),
        ("kind: number, tolerance: 1", r"key: '\int_0^1 u^2 du'", "", "parts.a.tolerance: it is too loose"),
        ("kind: number, tolerance: 1", "key: 50, also_accepted: [1.5]", "", "parts.a.tolerance: it is too loose"),
        ("kind: number", f"key: 1, also_accepted: [2], {mistake(2, 1)}", "", "a.mistakes.m: it is accepted as right"),
        (CHOICE, f"key: red, also_accepted: [blue], {mistake('blue', 1)}", "", "a.mistakes.m: it is accepted"),
        ("kind: number, entry_points: equal", f"key: '(1, 2)', {mistake('(1, 3)', 1)}", "", "entries earn more"),
    ],
)
def test_a_fault_in_a_scheme_is_found(faults_of, question, secret, statement, words):
    assert words in faults_of(question, secret, statement)


@pytest.mark.parametrize(
    ("question", "secret", "statement"),
    [
        ("kind: number", f"key: 317, {mistake(412, 0)}", "There are 412."),
        ("kind: number, entry_points: equal", f"key: '(317, 2)', {mistake('(2, 317)', 1)}", "There are 2."),
        ("kind: formula", "key: x^3, " + mistake(r"\frac{\partial}{\partial x} x^3", 1), ""),
        ("kind: formula", "key: x^3, " + mistake(r"\int_0^x u^3 du", 1), ""),
        ("kind: number, tolerance: 0.1", "key: 50, also_accepted: [25]", ""),
        (CHOICE, f"key: red, also_accepted: [blue], {mistake('grey', 1)}", ""),
    ],
)
def test_a_sound_scheme_has_no_faults(faults_of, question, secret, statement):
    assert not faults_of(question, secret, statement)
