"""Whether two conditions have the same solutions: each is tested on and around the edges of both."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from flint import fmpq

from grader.algebra.arithmetic import Imprecise, NoValue, Scalar, TooLarge, Undefined
from grader.algebra.balls import BALLS, centre, precision
from grader.algebra.points import Cell, Point
from grader.algebra.roots import on_zero, one_of_each, zeros
from grader.algebra.systems import solutions_near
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
from grader.notation.tree import Name, Node, is_op, reached

_STARTS = 8
_LARGEST_SYSTEM = 3
_NEWTON_STARTS = 4


def comparisons(condition: Node) -> list[Node]:
    if is_op(condition, "∧", "∨", "¬"):
        return [found for part in condition.args for found in comparisons(part)]
    return [condition]


def has_vectors(condition: Node) -> bool:
    return not all(ops.is_scalar(each.args[0]) for each in comparisons(condition))


def _of_numbers(*conditions: Node) -> list[Node]:
    found = (each for condition in conditions for each in comparisons(condition))
    return [each for each in dict.fromkeys(found) if ops.is_scalar(each.args[0])]


def _systems(condition: Node) -> list[list[Node]]:
    """The sets of equations that cannot be solved a cell at a time."""
    if is_op(condition, "∨", "¬"):
        return [system for part in condition.args for system in _systems(part)]
    parts = condition.args if is_op(condition, "∧") else [condition]
    equations = [part for part in parts if is_op(part, "=")]
    is_hard = len(equations) > _LARGEST_SYSTEM or any(map(has_vectors, equations))
    inner = [system for part in parts if is_op(part, "∧", "∨", "¬") for system in _systems(part)]
    return [equations] * is_hard + inner


def same_solutions(key: Node, answer: Node, limits: Limits, *, partial_domain: bool = False) -> Outcome:
    """With one unknown, a point at which a side has no value is no solution of it.

    With more, it is passed over where `partial_domain` says so, and where an equation was only multiplied out.
    """
    trial = Trial([key, answer], limits)
    seen: set[bool] = set()
    count, undefined, doubt = 0, None, None
    has_equation = any(is_op(part, "=") for part in comparisons(key))
    is_solving = _has_one_unknown(key, answer)
    unsolved = [*_systems(key), *_systems(answer)]
    with precision(trial.bits):
        for point, is_special in _points(trial, key, answer, unsolved):
            try:
                expected, found, where = _truths(trial, key, answer, point)
            except OutOfSteps:
                raise
            except TooLarge:
                if point.seed == 0:
                    raise
                continue
            except NoValue:
                continue
            if isinstance(expected, Undefined):
                if found is True and is_solving:
                    return Counterexample(where(), "false", "true")
                is_pole = has_equation and "zero" in str(expected)
                if found is True and not (partial_domain or is_pole):
                    doubt = Undecided(f"It also holds at {where()}, where the key has no value.")
            elif isinstance(found, Undefined):
                undefined = Counterexample(where(), undefined=str(found))
                # Dividing by something that may be zero loses solutions, such as the edge of `x ≥ 0`.
                is_lost = not partial_domain and (not is_special or (expected and not has_equation))
                if expected if is_solving else is_lost:
                    return undefined
            elif expected != found:
                return Counterexample(where(), str(expected).lower(), str(found).lower())
            else:
                seen.add(expected)
                count += 1
    if not unsolved and (True in seen or (count and not has_equation)):
        return doubt or Agreement(count)
    return undefined or Undecided("No solution of one side was found to test the other at.")


def _has_one_unknown(*conditions: Node) -> bool:
    names = {each for each in reached(*conditions) if isinstance(each, Name) and each.symbol.role != "defined"}
    return len(names) == 1 and all(ops.is_scalar(name) and not name.args for name in names)


def _truths(
    trial: Trial, key: Node, answer: Node, point: Point
) -> tuple[bool | Undefined, bool | Undefined, Callable[[], str]]:
    """Whether each holds, and how to say where."""
    read: list[Cell] = []

    def truth(condition: Node) -> bool | Undefined:
        evaluator = trial.evaluator(point)
        try:
            return bool(trial.value(condition, point, evaluator))
        except Undefined as error:
            return error
        finally:
            read.extend(evaluator.read)

    expected, found = truth(key), truth(answer)
    if {expected, found} == {True, False}:
        # Near a multiple zero, sides that differ may come out equal.
        with precision(4 * trial.bits), suppress(Imprecise):
            expected, found = truth(key), truth(answer)
    return expected, found, partial(point.described, read)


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


def _points(trial: Trial, key: Node, answer: Node, unsolved: list[list[Node]]) -> Iterator[tuple[Point, bool]]:
    """Each with whether it was made to lie on an edge. A system leaves `unsolved` once it has a telling solution."""
    starts = standard_points()
    yield from ((point, False) for point in [*starts, *trial.far_points()])
    for system, start in itertools.product(list(unsolved), starts[:_NEWTON_STARTS]):
        for point, is_telling in solutions_near(trial, system, start):
            yield point, True
            if is_telling and system in unsolved:
                unsolved[:] = [other for other in unsolved if other != system]
    edges = _of_numbers(key, answer)
    for turn, start in enumerate(starts[:_STARTS]):
        for comparison in edges:
            for cell in one_of_each(_cells(trial, comparison, start), turn):
                edge = on_zero(partial(_gap, trial, comparison), start, cell, trial.constants, every=True)
                yield from ((point, True) for point in edge)
        for condition in (key, answer):
            for corner in _corners(trial, condition, start):
                yield corner, True
                if len(comparisons(key)) != len(comparisons(answer)):
                    yield from ((point, True) for point in _beside(corner))
    # An inequality's edge shows only where the others hold, which may be rare.
    if len(comparisons(key)) > 1:
        for seed in range(50, 80):
            for comparison in edges:
                if on_edge := solved(trial, [comparison], Point(seed, 0, 3)):
                    yield on_edge, True


def _corners(trial: Trial, condition: Node, start: Point) -> Iterator[Point]:
    """Where two edges meet, and the solutions of a system."""
    parts = _of_numbers(condition)
    # An edge outside the domain would be searched for again at every step along the others.
    parts = [part for part in parts if len(parts) > 1 and solved(trial, [part], start)]
    is_system = sum(is_op(part, "=") for part in parts) == len(parts) == _LARGEST_SYSTEM and is_op(condition, "∧")
    for group in [parts] if is_system else itertools.combinations(parts[:5], 2):
        if point := solved(trial, group, start):
            yield point


def _beside(corner: Point) -> Iterator[Point]:
    """A condition that binds only far away may bind in a thin wedge there."""
    moved = [(cell, value) for cell, value in corner.fixed.items() if cell[0].domain.kind != "integer"][:2]
    for bits, signs in itertools.product(((5, 40), (40, 5)), itertools.product((1, -1), repeat=2)):
        steps = zip(moved, bits, signs, strict=False)
        point = corner.moved({cell: centre(value) * (1 + sign * fmpq(2) ** -n) for (cell, value), n, sign in steps})
        if point.is_admissible():
            yield point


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
