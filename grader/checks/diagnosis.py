"""General words for how a wrong formula is wrong. None of them gives the key away."""

from contextlib import suppress

from grader.algebra.equality import Key
from grader.algebra.evaluator import Evaluator
from grader.expr.arithmetic import NoValue
from grader.expr.balls import BALLS, PRECISION, precision
from grader.expr.matrices import cells, transpose
from grader.expr.tree import Node

_POINTS = 6


def diagnosis(key: Key, answer: Node) -> str:
    with suppress(NoValue), precision(PRECISION):
        return _diagnosis(key, answer)
    return ""


def _diagnosis(key: Key, answer: Node) -> str:
    points = key.points[:_POINTS]
    expected = [key.evaluated(point) for point in points]
    evaluators = [Evaluator(point, key.limits) for point in points]
    found = [evaluator.value(answer) for evaluator in evaluators]
    theirs = [cell for value, _ in expected for cell in cells(value)]
    ours = [cell for value in found for cell in cells(value)]
    pairs = list(zip(ours, theirs, strict=True))
    needed = {cell[0]: None for _, evaluator in expected for cell in evaluator.read if cell[0].domain.kind != "size"}
    if all(BALLS.same(*pair) for pair in pairs):
        return "It is right for some values, but not for all."
    if all(BALLS.same(our, -their) for our, their in pairs):
        return "It has the opposite sign."
    if answer.shape[0] == answer.shape[1] != 1:
        turned = [cell for value in found for cell in cells(transpose(value))]
        if all(map(BALLS.same, turned, theirs)):
            return "It is transposed."
    if not needed and len({str(cell) for cell in theirs}) <= len(cells(found[0])):
        return ""
    first = next((pair for pair in pairs if not BALLS.same(pair[0], 0) and not BALLS.same(pair[1], 0)), None)
    if first and all(BALLS.same(our * first[1], their * first[0]) for our, their in pairs):
        return "It is off by a constant factor."
    if all(BALLS.same(our - their, ours[0] - theirs[0]) for our, their in pairs):
        return "It is off by a constant term."
    used = {cell[0] for evaluator in evaluators for cell in evaluator.read}
    if lacking := [symbol.name.replace("□", "i") for symbol in needed if symbol not in used]:
        return f"It does not depend on ${lacking[0]}$, and it should."
    return ""
