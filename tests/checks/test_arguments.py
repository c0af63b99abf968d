"""Whole pages that solve an equation or prove an inequality, and the faults of their authors."""

import json
from functools import cache
from pathlib import Path

import pytest
import yaml

from grader.authoring.empty_chains import empty_arguments
from grader.checks.checker import Attempt, Checker
from grader.checks.previews import Previews, disclosure
from grader.course.loading import load_assignment
from grader.course.settings import AssignmentError

COURSE = Path(__file__).with_name("arguments")
VERDICTS = {"correct": {"correct"}, "wrong": {"wrong"}, "broken": {"wrong"}, "person": {"review", "unreadable"}}
PAGES = [
    pytest.param(part, expected, page, id=f"{part}-{expected}-{number}", marks=[pytest.mark.slow] * (number > 2))
    for file in sorted(COURSE.glob("*.yaml"))
    for part, pages in yaml.load(file.read_text("utf-8"), yaml.BaseLoader).items()
    for expected in pages
    for number, page in enumerate(pages[expected], 1)
]


@cache
def checker():
    return Checker(load_assignment(COURSE / "assignments" / "arguments"))


@cache
def previews():
    return Previews(checker().assignment.folder, json.loads(json.dumps(disclosure(checker()))))


def graded(part, page):
    return checker().written.result(part, {part: page})


def previewed(part, page):
    return previews().check(Attempt(part, (page,)))[0]


@pytest.mark.parametrize(("part", "expected", "page"), PAGES)
def test_a_page_gets_its_verdict_and_the_self_check_is_no_harsher(part, expected, page):
    step, page = page.split(" ", 1) if expected == "broken" else ("", page)
    result = graded(part, page)
    assert result.verdict in VERDICTS[expected], f"{page}\n{result.message}"
    assert not step or result.message.split()[1] == f"{step},", result.message
    told = previewed(part, page)
    assert told.verdict in ("unchecked", "unreadable", *{"wrong"} & {result.verdict}), told.message


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        ("coin.mle", r"\bar y", r"1 - \bar y"),
        ("gibbs.divergence", r"\sum_i q_i", r"\sum_i 2 q_i"),
    ],
)
def test_the_self_check_says_the_same_of_a_right_guess_and_a_wrong_one(part, right, wrong):
    page = {
        "coin.mle": r"\frac{\partial \ell}{\partial \phi} = n (GUESS - \phi) = 0 \Rightarrow \phi = GUESS",
        "gibbs.divergence": r"-D = \sum_i p_i \log(q_i / p_i) \le \log GUESS = 0",
    }[part]
    first, second = (previewed(part, page.replace("GUESS", guess)) for guess in (right, wrong))
    assert (first.verdict, first.message) == (second.verdict, second.message)
    assert first.verdict == "unchecked"


def test_a_broken_step_is_marked_and_only_instructors_see_the_solution():
    result = graded("coin.mle", r"\frac{\bar y}{\phi} - \frac{1 - \bar y}{1 - \phi} = 0 \Rightarrow \phi = 1/2")
    assert result.read_as.splitlines()[result.faulty_link] == r"\phi = \frac{1}{2}"
    assert "sum" not in result.message and "sum" in result.instructor_note


def test_no_empty_argument_of_the_validator_earns_points():
    parts = [part for part in checker().assignment.parts if {"solve_for", "sign"} & set(part.question.values)]
    verdicts = [graded(part.id, page).verdict for part in parts for _, page in empty_arguments(part, "")]
    assert len(verdicts) > len(parts) and set(verdicts) <= {"review", "wrong"}


def loaded(folder, question, secret):
    public, private = folder / "assignments" / "a", folder / "reference" / "a"
    for each in (public, private):
        each.mkdir(parents=True)
    (public / "assignment.yaml").write_text("format: 1\ntitle: A\nproblems: [q]\n")
    symbols = "{x: real, a: positive, d: size, S: positive definite d, C: positive definite d, p: distribution d}"
    part = f"{{kind: derivation, points: 1, {question}}}"
    (public / "q.md").write_text(f"---\ntitle: Q\nsymbols: {symbols}\nparts:\n  a: {part}\n---\n**q.a**\n")
    (private / "q.yaml").write_text(f"a: {{{secret}}}\n")
    return Checker(load_assignment(public))


@pytest.mark.parametrize(
    ("question", "secret", "words"),
    [
        ("start: 2 x = a, solve_for: x", "key: a, milestones: [2 x]", "key: it does not solve"),
        ("start: 2 x = a, solve_for: x", "key: a / 2", "milestones: give the sides"),
        ("start: 2 x = a, solve_for: x", "milestones: [2 x]", "key: give the solution"),
        ("start: 2 x = a, solve_for: [x, a]", "key: a / 2, milestones: [2 x]", "a value for each of x, a"),
        ("start: 2 x = a, solve_for: x", "key: S, milestones: [2 x]", "does not have the shape"),
        ("start: 2 x < a, solve_for: x", "key: a", "start: it must be an equation"),
        ("start: 2 x = a, solve_for: 2 x", "key: a", "solve_for: it must be a symbol"),
        ("start: p = 0, solve_for: p", "key: p", "solve_for: it must be a symbol"),
        ("start: 2 x = 1, solve_for: a", "key: 1", "is not in `start`"),
        ("start: 2 x = a, solve_for: x, once: [a]", "key: a / 2", "`once` does not go with `solve_for`"),
        (r"start: x^2, sign: \ge", "", "`sign` needs an `end`"),
        (r"start: x^2, sign: \ge, end: x - 0.2499", "", "it fails at .x = 0.[45]"),
        (r"start: x^2, sign: \ge, end: 0, facts: [x \ge 0]", "", "facts: the inequality must hold"),
        (r"start: S, sign: \ge, end: 0", "", "it must be a number"),
        (r"start: x, facts: [a \ge 0]", "milestones: [x]", "`facts` needs a `sign`"),
        ("start: x", "", "milestones: give at least one"),
        ("start: x", "key: x, milestones: [x]", "only a derivation with `solve_for`"),
    ],
)
def test_an_authors_fault_stops_at_load(tmp_path, question, secret, words):
    with pytest.raises(AssignmentError, match=words):
        loaded(tmp_path, question, secret)


def test_a_positive_definite_matrix_may_be_solved_for(tmp_path):
    checks = loaded(
        tmp_path, "start: 'S^{-1} = S^{-1} C S^{-1}', solve_for: S", "key: C, milestones: ['C S^{-1}']"
    ).written
    page = r"S^{-1} = S^{-1} C S^{-1} \Rightarrow S S^{-1} = C S^{-1} \Rightarrow S = "
    assert [checks.result("q.a", {"q.a": page + end}).verdict for end in ("C", "C^{-1}")] == ["correct", "wrong"]


def test_a_solution_is_never_wrong_where_a_chain_was_asked_for(tmp_path):
    checks = loaded(tmp_path, "start: x, end: a / 2", "milestones: [2 x]").written
    page = "$$2 x - a = 0$$ $$2 x = a$$ $$x = a / 2$$"
    assert checks.result("q.a", {"q.a": page}).verdict == "review"
