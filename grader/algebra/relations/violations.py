"""The search for a point at which an inequality fails.

A false bound often holds at nearly all random points, and fails only near its case of equality, far out, or at a
large size. So the search walks downhill on the gap between the sides, from several starts.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from flint import arb, fmpq

from grader.algebra.budget import OutOfSteps, current_budget, most_steps
from grader.algebra.outcomes import Counterexample
from grader.algebra.points import Point, by_symbol
from grader.algebra.rational import sizes_in
from grader.algebra.recall import recalled_result, token
from grader.algebra.run import Cell
from grader.algebra.sampling import Sampler
from grader.expr import operations as ops
from grader.expr.arithmetic import NoValue, Scalar
from grader.expr.balls import centre, precision
from grader.expr.tree import Name, Node, Symbol, reached
from grader.limits import Limits

_SHARE_OF_BUDGET = 200
"""The part of an answer's budget that one walk may take."""
_TRIES_A_START = 260
_SMALLEST_STRIDE = 2.0**-24
_LARGEST_STRIDE = 2.0**8
_LARGE_SIZES = (12, 40)

_Move = Callable[[Sequence[float], float], Sequence[float]]
"""From some cells' values and a stride, which may be negative, to their new values."""


def _scaled(values: Sequence[float], stride: float) -> list[float]:
    return [value * 2**stride for value in values]


def _shifted(values: Sequence[float], stride: float) -> list[float]:
    return [value + stride for value in values]


def _drawn_together(values: Sequence[float], stride: float) -> list[float]:
    mean = sum(values) / len(values)
    return [mean + (value - mean) * 2**stride for value in values]


def violation(
    larger: Node, smaller: Node, limits: Limits, onto: Callable[[Point], Point | None] | None = None
) -> Counterexample | None:
    """A point at which `larger` is certainly the smaller, with the two values in that order."""
    about = violation, token(larger, smaller), onto
    return recalled_result(
        about, limits, lambda: _found(_Search(larger, smaller, limits, onto or (lambda point: point)))
    )


def _found(search: "_Search") -> Counterexample | None:
    with precision(search.sampler.bits):
        for start, is_relative in search.starts():
            if point := search.descent(start, is_relative=is_relative):
                values = (search.sampler.value(side, point) for side in search.sides)
                return Counterexample.with_values(point.described(search.read_at(point)), *values)
    return None


class _Search:
    def __init__(self, larger: Node, smaller: Node, limits: Limits, onto: Callable[[Point], Point | None]) -> None:
        self.sides, self._onto = (larger, smaller), onto
        self.sampler = Sampler(self.sides, limits)
        self._budget = current_budget()
        self._allowance = most_steps(limits) // _SHARE_OF_BUDGET

    def starts(self) -> Iterator[tuple[Point, bool]]:
        """Each with whether the gap is measured against the sides. The plain gap shrinks with their scale."""
        has_scale = not any(map(ops.is_zero, self.sides))
        first = Point(1)
        yield from [(first, has_scale), (Point(4, 0, 3), False), (Point(2, 0, 2), has_scale), (Point(7, 0, 6), False)]
        if sizes := [(size,) for size in _sizes(self.sides)]:
            yield from ((first.moved(dict.fromkeys(sizes, fmpq(size))), has_scale) for size in _LARGE_SIZES)

    def read_at(self, point: Point) -> list[Cell]:
        evaluator = self.sampler.evaluator(point)
        try:
            for side in self.sides:
                self.sampler.value(side, point, evaluator)
        except OutOfSteps:
            raise
        except NoValue:
            pass
        return list(evaluator.read)

    def descent(self, start: Point, *, is_relative: bool) -> Point | None:
        """Each move has a stride of its own, which doubles while it helps, and else turns round and shrinks."""
        stop = self._budget.spent + self._allowance
        point = self._onto(start)
        if point is None or (best := self._gap(point, is_relative)) is None:
            return None
        moves = list(self._moves(point))
        strides = [-1.0] * len(moves)
        for turn in range(_TRIES_A_START if moves else 0):
            if best < 0 or self._budget.spent > stop or max(map(abs, strides)) < _SMALLEST_STRIDE:
                break
            at = turn % len(moves)
            moved = self._moved(point, *moves[at], strides[at])
            if moved and (gap := self._gap(moved, is_relative)) is not None and gap < best:
                point, best = moved, gap
                strides[at] *= 2 if abs(strides[at]) < _LARGEST_STRIDE else 1
            else:
                strides[at] *= -0.5
        return point if best < 0 else None

    def _moves(self, point: Point) -> Iterator[tuple[Sequence[Cell], _Move]]:
        free = [cell for cell in self.read_at(point) if cell[0].domain.kind != "size" and point.choices(cell) is None]
        groups = [group for group in by_symbol(free) if len(group) > 1]
        for group in [*groups, *[free] * (len(by_symbol(free)) > 1)]:
            yield from ((group, move) for move in (_drawn_together, _scaled, _shifted))
        for cell in free:
            yield [cell], _scaled
            if cell[0].domain.low is None or cell[0].domain.high is not None:
                yield [cell], _shifted

    def _moved(self, point: Point, cells: Sequence[Cell], move: _Move, stride: float) -> Point | None:
        try:
            values = move([float(centre(point.cell(cell))) for cell in cells], stride)
            moved = point.moved({cell: _exact(value, cell) for cell, value in zip(cells, values, strict=True)})
        except (OverflowError, ValueError, NoValue):
            return None
        return self._onto(moved) if moved.is_admissible() else None

    def _gap(self, point: Point, is_relative: bool) -> Scalar | None:
        """It is negative only if the inequality certainly fails."""
        try:
            larger, smaller = (arb(self.sampler.value(side, point)) for side in self.sides)
        except OutOfSteps:
            raise
        except NoValue:
            return None
        gap = larger - smaller
        if not gap.is_finite() or gap.contains(0):
            return None
        return (gap / (abs(larger.mid()) + abs(smaller.mid())) if is_relative else gap).mid()


def _sizes(sides: Sequence[Node]) -> list[Symbol]:
    nodes = list(reached(*sides))
    named = [node.symbol for node in nodes if isinstance(node, Name)]
    return [symbol for symbol in dict.fromkeys([*sizes_in(nodes), *named]) if symbol.domain.kind == "size"]


def _exact(value: float, cell: Cell) -> Scalar:
    if cell[0].domain.kind == "integer":
        return fmpq(round(value))
    fraction, exponent = math.frexp(value)
    return fmpq(round(fraction * 2**32)) * fmpq(2) ** (exponent - 32)
