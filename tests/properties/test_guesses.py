"""The self-check answers a right guess at any secret as it answers a wrong one.

Each guess has a hole for a number. With `RIGHT` there it is the key, and with `WRONG` it is not, so two outputs
may differ in that number alone. Beside a guess stands the key itself, in the part of a student's restatement of
the question: an expression that is known to be right, and that the guess is to be tested against.
"""

import json
import re
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from grader.authoring.solutions import worked_solutions
from grader.checks.chain_form import chain_form
from grader.checks.checker import Attempt, Checker
from grader.checks.previews import Previews, disclosure
from grader.course.loading import load_assignment
from grader.expr import operations as ops
from grader.expr.latex import latex
from grader.expr.operators.arrays import TUPLE
from grader.expr.operators.conditions import AND, AT_LEAST, AT_MOST, EQUAL
from grader.expr.symbols import SCALAR
from grader.expr.tree import is_op, number
from tests.properties.keys import ASSIGNMENTS, course_keys

RIGHT, WRONG = "7301", "7302"
ONE = ops.difference(number(int(RIGHT)), number(int(RIGHT) - 1))
ZERO = ops.difference(ONE, number(1))

# Where a guess may stand in a derivation. `same` is 1 just if the guess is right, whatever its shape.
CHAINS = [
    "{start} = {work} = {same} \\left({work}\\right) = {end}",
    "{start} = {known} = {guess}",
    "{start} = {guess} = {known}",
    "{known} = {guess}",
    "{guess} = {known} = {start}",
    "{start} = {known} \\le {guess}",
    "{start} = {known} = {guess} = {end}",
    "$${start} = {known}$$\n\n$${known} = {guess}$$",
    "{start} = 2 ({start}) - ({start}) = {same} \\left({work}\\right) = {end}",
    "{same} \\left({start}\\right) = {work} = {end}",
    "$${start} = {work} = {end}$$\n\nAlso:\n\n$${known} = {guess}$$",
    "$${start} = {work} = u = {end}$$\n\nwhere $u = {same} \\left({work}\\right)$.",
]
# And in an answer that is a value.
VALUES = [
    "{guess}",
    "${known}$ or ${guess}$",
    "${guess}$ or ${known}$",
    "$${known}$$\n\n$${guess}$$",
    "\\boxed{{{known}}}, \\boxed{{{guess}}}",
    "{known} = {guess}",
]


@cache
def checker(name):
    return Checker(replace(load_assignment(name), proofs=False))


@cache
def previews(name):
    return Previews(checker(name).assignment.folder, json.loads(json.dumps(disclosure(checker(name)))))


@cache
def solved(name):
    return worked_solutions(checker(name)).answers


def graded(name, part, text):
    return checker(name).written.result(part.id, {**solved(name), part.id: text})


@cache
def solution_as_read(name, part_id):
    return previews(name).check(Attempt(part_id, (solved(name)[part_id],)))[0].read_as


def made_wrong(text):
    assert RIGHT in text
    return text.replace(RIGHT, WRONG)


def without_echo(output):
    """A number's echo includes its value, whole or as a decimal."""
    return re.sub(r"(?:\\+approx|=) [-\d.]+(?: \\+cdot 10\^\{-?\d+\})?", "", output.replace(WRONG, RIGHT))


def with_holes(node):
    if is_op(node, AND):
        yield from (replace(node, args=(each, *node.args[1:])) for each in with_holes(node.args[0]))
    elif is_op(node, EQUAL, AT_LEAST, AT_MOST):
        yield replace(node, args=(node.args[0], ops.add([node.args[1], ZERO])))
    else:
        yield ops.multiply(ONE, node)
        yield from [ops.power(node, ONE)] if node.shape == SCALAR else []
        if is_op(node, TUPLE):
            yield replace(node, args=(ops.add([node.args[0], ZERO]), *node.args[1:]))


@cache
def key_and_guess(name, part_id):
    """The guess is one that real grading takes for right, and for wrong with the other number."""
    part = next(each for each in checker(name).assignment.parts if each.id == part_id)
    known = course_keys().get(part_id)
    node, unit = (known.node, known.unit) if known else (checker(name).written.key(part_id), "")
    judge = known.judged if known else lambda text: graded(name, part, text)
    for guess in map(latex, with_holes(node)):
        if (judge(guess).verdict, judge(made_wrong(guess)).verdict) == ("correct", "wrong"):
            return node, f"{latex(node)} {unit}".strip(), f"{guess} {unit}".strip()
    pytest.fail(f"No guess was found for {part_id}.")


def has_a_value(part):
    return part.kind in ("number", "formula", "relation", "witness")


def value_pairs(name, part, random):
    _, known, guess = key_and_guess(name, part.id)
    for frame in [VALUES[0], *random.sample(VALUES[1:], 1)]:
        yield (text := frame.format(known=known, guess=guess)), made_wrong(text)


def chain_pairs(name, part, random):
    """At each line of the worked solution, and at the key of each part of the problem."""
    lines = solution_as_read(name, part.id).split("\n")
    closing = [lines.pop()] if "then" in part.question.values else []
    lines = [line.removeprefix("= ") for line in lines]
    secrets = [(line, rf"({latex(ONE)}) \left({line}\right)") for line in lines[1:]]
    for other in checker(name).assignment.parts:
        if other.kind == "formula" and other.id.partition(".")[0] == part.id.partition(".")[0]:
            secrets.append(key_and_guess(name, other.id)[1:])
    norm = "_F" * (1 not in chain_form(part).start.shape)
    for frame in [CHAINS[0], *random.sample(CHAINS[1:], 3)]:
        known, guess = random.choice(secrets[: len(lines) - 1] if norm and "same" in frame else secrets)
        same = rf"\left(1 + \left\|\left({known}\right) - \left({guess}\right)\right\|{norm}\right)"
        end = " ".join([lines[-1], *closing])
        text = frame.format(start=lines[0], work=lines[1], end=end, known=known, guess=guess, same=same)
        yield text, made_wrong(text)


def word_pairs(name, part):
    right = solution_as_read(name, part.id)
    if part.kind == "grid":
        first, second = list(part.question.values["actions"])[:2]
        return [(right, right.replace(first, second))]
    return [(right, each) for each in part.question.values["options"] if each != right]


def pairs(name, part, seed):
    random = Random(f"{seed} {part.id}")
    if part.kind == "text":
        return [(solved(name)[part.id], "Nothing to the point.")]
    if part.kind in ("choice", "grid"):
        return word_pairs(name, part)
    return list((value_pairs if has_a_value(part) else chain_pairs)(name, part, random))


@pytest.mark.parametrize("name", ASSIGNMENTS)
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 13), marks=pytest.mark.slow)], ids=["one", "many"])
def test_no_part_tells_a_right_guess_from_a_wrong_one(name, seeds):
    told = []
    for part in checker(name).assignment.parts:
        verdicts = set()
        for texts in dict.fromkeys(pair for seed in seeds for pair in pairs(name, part, seed)):
            results = [previews(name).check(Attempt(part.id, (text,)))[0] for text in texts]
            verdicts.add(results[0].verdict)
            if part.kind in ("choice", "grid"):
                results = [replace(each, read_as="") for each in results]
            if without_echo(repr(results[0])) != without_echo(repr(results[1])):
                told.append((part.id, texts[1], *(each.message for each in results)))
        assert "unchecked" in verdicts and "error" not in verdicts, part.id
    assert not told


@pytest.mark.parametrize(
    ("part", "frame", "right", "wrong"),
    [
        (
            "p01.steps",
            r"\nabla_\theta J = \frac12 \sum_i \nabla_\theta (\theta^T x^{(i)} - y^{(i)})^2 = GUESS",
            r"\sum_i (\theta^T x^{(i)} - y^{(i)}) x^{(i)}",
            r"\sum_i (y^{(i)} - \theta^T x^{(i)}) x^{(i)}",
        ),
        (
            "p02.steps",
            r"\frac{\partial \ell}{\partial t_i} = -\frac{\partial}{\partial t_i} \log \phi_y = GUESS",
            r"\phi_i - 1\{y = i\}",
            r"\phi_i - 1",
        ),
        ("p07.psd", r"z^T \Sigma z = z^T E[\Sigma^T] z = E[(GUESS)^2] \ge 0", r"z^T (X - \mu)", "z^T X"),
        (
            "p18.steps",
            r"(R(m\theta) q)^T (R(n\theta) k) = k^T R(n\theta)^T R(m\theta) q = q^T R(GUESS) k",
            r"(n - m) \theta",
            r"(m - n) \theta",
        ),
        # A derivation that hides nothing itself could still test its neighbour's key.
        (
            "p07.symmetric",
            r"\Sigma^T = (z^T \Sigma z) E[\Sigma] = E[(GUESS)^2] \Sigma = \Sigma",
            r"z^T (X - \mu)",
            "z^T X",
        ),
        ("p07.square", r"$z^T \Sigma z$ or $E[(GUESS)^2]$", r"z^T (X - \mu)", "z^T X"),
        ("p18.angle", r"$q^T R(m\theta)^T R(n\theta) k$ or $q^T R(GUESS) k$", r"(n - m) \theta", r"(m - n) \theta"),
    ],
)
def test_a_restated_question_confirms_no_guess(part, frame, right, wrong):
    results = [previews("ml-exam").check(Attempt(part, (frame.replace("GUESS", each),)))[0] for each in (right, wrong)]
    assert [each.verdict for each in results] == ["unchecked"] * 2
    assert len({re.sub(r"`.*?`|\$.*?\$", "", each.message) for each in results}) == 1


def test_the_command_prints_the_same_and_exits_alike(command, tmp_path, monkeypatch):
    assert command("release", "ml-exam", "--out", tmp_path).exit_code == 0
    monkeypatch.chdir(tmp_path)
    parts = [part for part in checker("ml-exam").assignment.parts if part.id[:3] in ("p02", "p07", "p11", "p18", "p24")]
    parts = [part for part in parts if part.kind != "choice"]
    chosen = {part.id: pairs("ml-exam", part, 0)[has_a_value(part)] for part in parts}
    runs = {}
    for side, only in product((0, 1), ((), ("--only", "p18"))):
        sheet = "".join(f"### Answer {part}\n\n{texts[side]}\n\n" for part, texts in chosen.items())
        (tmp_path / "answers.md").write_text(sheet + "### Answer p18.targets\n\nq\n", "utf-8")
        run = command("check", *only)
        assert (RIGHT, WRONG)[side] in run.output
        runs.setdefault(only, []).append((run.exit_code, without_echo(run.output)))
    assert all(right == wrong for right, wrong in runs.values())
    assert runs["--only", "p18"][0][0] == 0
