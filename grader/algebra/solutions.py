"""Whether two conditions have the same solutions: each is tested on and around the edges of both."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial

from grader.algebra.arithmetic import NoValue, Scalar, TooLarge, Undefined
from grader.algebra.balls import BALLS, precision
from grader.algebra.points import Cell, Point
from grader.algebra.roots import on_zero, one_of_each, zeros
from grader.algebra.trial import (
    Agreement,
    Counterexample,
    Outcome,
    OutOfSteps,
    Trial,
    Undecided,
    standard_points,
)
from grader.limits import Limits
from grader.notation import operations as ops
from grader.notation.tree import Node, is_op

_STARTS = 8
_LARGEST_SYSTEM = 3


def comparisons(condition: Node) -> list[Node]:
    if is_op(condition, "∧", "∨", "¬"):
        return [found for part in condition.args for found in comparisons(part)]
    return [condition]


def same_solutions(key: Node, answer: Node, limits: Limits, *, partial_domain: bool = False) -> Outcome:
    trial = Trial([key, answer], limits)
    seen: set[bool] = set()
    count, undefined = 0, None
    has_equation = any(is_op(part, "=") for part in comparisons(key))
    with precision(trial.bits):
        for point, is_special in _points(trial, key, answer):
            evaluator = trial.evaluator(point)
            try:
                expected = trial.value(key, point, evaluator)
            except OutOfSteps:
                raise
            except NoValue:
                continue
            try:
                found = trial.value(answer, point, evaluator)
            except Undefined as error:
                undefined = Counterexample(point.described(evaluator.read), undefined=str(error))
                # Dividing by something that may be zero loses solutions, such as the edge of `x ≥ 0`.
                if not partial_domain and (not is_special or (expected and not has_equation)):
                    return undefined
                continue
            except TooLarge:
                if point.seed == 0:
                    raise
                continue
            except NoValue:
                continue
            if expected != found:
                return Counterexample(point.described(evaluator.read), str(expected).lower(), str(found).lower())
            seen.add(expected)
            count += 1
    if True in seen or (count and not has_equation):
        return Agreement(count)
    return undefined or Undecided("No solution of either side was found to test the other at.")


def _gap(trial: Trial, comparison: Node, point: Point) -> Scalar:
    return trial.value(ops.add([comparison.args[0], ops.negated(comparison.args[1])]), point)


def _cells(trial: Trial, comparison: Node, point: Point) -> list[Cell]:
    evaluator = trial.evaluator(point)
    for side in comparison.args:
        try:
            trial.value(side, point, evaluator)
        except OutOfSteps:
            raise
        except NoValue:
            continue
    return [cell for cell in evaluator.read if cell[0].domain.kind != "size"]


def _points(trial: Trial, key: Node, answer: Node) -> Iterator[tuple[Point, bool]]:
    starts = standard_points()
    yield from ((point, False) for point in [*starts, *trial.far_points()])
    for turn, start in enumerate(starts[:_STARTS]):
        for comparison in dict.fromkeys([*comparisons(key), *comparisons(answer)]):
            for cell in one_of_each(_cells(trial, comparison, start), turn):
                edge = on_zero(partial(_gap, trial, comparison), start, cell, trial.constants, every=True)
                yield from ((point, True) for point in edge)
        for condition in (key, answer):
            # Corners, and the solutions of a system.
            parts = comparisons(condition)
            groups = [parts] if len(parts) <= _LARGEST_SYSTEM else list(itertools.combinations(parts[:5], 2))
            for group in groups if len(parts) > 1 else ():
                if point := solved(trial, group, start):
                    yield point, True
    # An inequality's edge shows only where the others hold, which may be rare.
    if len(comparisons(key)) > 1:
        for seed in range(50, 80):
            for comparison in dict.fromkeys([*comparisons(key), *comparisons(answer)]):
                if point := solved(trial, [comparison], Point(seed, 0, 3)):
                    yield point, True


def solved(trial: Trial, equations: Sequence[Node], start: Point, used: Sequence[Cell] = ()) -> Point | None:
    """A point near `start` at which the sides of each are equal. All but the last are solved within it."""
    if not equations:
        return start
    *inner, last = equations

    def gap(cell: Cell, point: Point) -> Scalar:
        if (within := solved(trial, inner, point, [*used, cell])) is None:
            raise NoValue
        return _gap(trial, last, within)

    try:
        if (within := solved(trial, inner, start, used)) and BALLS.same(_gap(trial, last, within), 0):
            return within
    except OutOfSteps:
        raise
    except NoValue:
        pass
    free = [cell for cell in _cells(trial, last, start) if cell not in used and start.choices(cell) is None]
    for cell in free[::-1] if start.seed % 2 else free:
        for root in zeros(partial(gap, cell), start, cell, every=False):
            moved = start.moved({cell: root})
            if moved.is_admissible() and (point := solved(trial, inner, moved, [*used, cell])):
                return point
    return None
