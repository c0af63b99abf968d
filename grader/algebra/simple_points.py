"""Counterexamples that can be checked by hand: sizes of two, and small whole numbers.

Random points decide a verdict. Only then, and only for its message, are simple points tried. They are the same for
every key and come in a fixed order, so the one that is shown holds no number of a key's. They have a small budget of
their own, and take nothing from the answer's.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from flint import arb, fmpq

from grader.algebra.budget import OutOfSteps, one_budget
from grader.algebra.equality import Key, Test, are_equal
from grader.algebra.outcomes import Counterexample
from grader.algebra.points import Point, draws
from grader.algebra.recall import recalled_result, token
from grader.algebra.run import Cell
from grader.algebra.sampling import Sampler
from grader.expr.arithmetic import NoValue, Scalar, Undefined
from grader.expr.balls import precision
from grader.expr.laws import DISTRIBUTIONS
from grader.expr.matrices import Value, cells
from grader.expr.operators.binders import DERIVATIVE
from grader.expr.symbols import Symbol
from grader.expr.tree import Name, Node, has_estimates, is_op, reached
from grader.limits import Limits

_POOLS = [
    *[(1, 2)] * 3,
    *[(0, 1, 2, 3)] * 4,
    *[(-2, -1, 0, 1, 2, 3)] * 7,
    *[tuple(range(-9, 10))] * 4,
    *[(fmpq(1, 2), fmpq(3, 2), fmpq(-1, 2), fmpq(4, 5))] * 3,
    *[(fmpq(1, 100), fmpq(1, 10), 10, 100, -100)] * 3,
]
"""For each point in turn, the numbers that its cells are drawn from."""
_WITH_SIZES_OF_TWO = 12
_FRACTIONS = (fmpq(1, 2), fmpq(1, 4), fmpq(3, 4), fmpq(1, 5))
_MOST_TERMS = 2000
_MOST_TERMS_OF_ESTIMATES = 20_000
_NUDGE = fmpq(1, 2**60)
_NEAR = fmpq(1, 2**20)


class SimplePoint(Point):
    """Random symbols have two equally likely outcomes here, and some unknown functions are plain powers."""

    outcomes = 2
    shifts: Mapping[Symbol, int | None] = {}
    """What each unknown function adds to the power of every entry. None where its shapes do not allow that."""

    @property
    def _power(self) -> int:
        return 2 if self.seed < _WITH_SIZES_OF_TWO else 3

    def weight(self, outcome: int) -> Scalar:
        return fmpq(1, self.outcomes)

    def unknown(self, function: Symbol, values: list[Scalar]) -> list[Scalar]:
        if (shift := self.shifts.get(function)) is None:
            return super().unknown(function, values)
        return [value**self._power + shift for value in values]

    def described(self, cells: Iterable[Cell]) -> str:
        read = list(cells)
        said = [super().described(read)] * bool(read)
        said += ["both outcomes equally likely"] * any(cell[0].random for cell in read)
        for function, shift in self.shifts.items():
            plain = f"${function.name}(t) = t^{self._power}{f' + {shift}' * bool(shift)}$ entry by entry"
            said.append(f"some function ${function.name}$" if shift is None else plain)
        return ", ".join(said)

    def _like(self, fixed: Mapping[Cell, Scalar] | None, seeds: Mapping[Symbol, int]) -> "SimplePoint":
        point = SimplePoint(self.seed, fixed=fixed, seeds=seeds)
        point.shifts = self.shifts
        return point

    def _draw(self, cell: Cell) -> Scalar:
        symbol: Symbol = cell[0]
        if symbol.domain.kind == "size":
            return fmpq(2 if self.seed < _WITH_SIZES_OF_TWO else 2 + (self.seed + symbol.place) % 2)
        drawn = super()._draw(cell)
        if self.choices(cell) is not None:
            return drawn
        chance = draws(self.seeds.get(symbol, self.seed), symbol.name, cell[1:])[0]
        # Products with a matrix grow quickly, so its entries start smaller still.
        pool = (0, 1) if 1 not in symbol.shape and _POOLS[self.seed] is _POOLS[0] else _POOLS[self.seed]
        if symbol.domain.kind == "real" and symbol.domain.low is symbol.domain.high is None:
            return fmpq(pool[int(chance * len(pool))])
        for value in _candidates(_turned(pool, chance), _turned(_FRACTIONS, chance), *self._bounds(symbol)):
            self.cells[cell] = value
            if self.admits(cell):
                return value
        return drawn


def _turned(values: Sequence[Scalar], chance: float) -> list[Scalar]:
    first = int(chance * len(values))
    return [fmpq(each) for each in (*values[first:], *values[:first])]


def _candidates(pool: list[Scalar], fractions: list[Scalar], low: Scalar | None, high: Scalar | None) -> list[Scalar]:
    if low is None or high is None:
        beyond = [low + step if high is None else high - step for step in pool if low is not high]
        return [*pool, *fractions, *beyond]
    between = [*fractions, *(low + (high - low) * share for share in fractions)]
    # Between bounds that leave little room, the whole numbers are the bounds themselves, which show little.
    return [*pool, *(low + step for step in pool), *between] if high - low > 2 else [*between, *pool, low]


def simple_points(*nodes: Node) -> Iterator[SimplePoint]:
    """The points to try for these formulas, the simplest first."""
    is_plain: dict[Symbol, bool] = {}
    for node in reached(*nodes):
        if isinstance(node, Name) and node.symbol.role == "unknown":
            fits = not node.symbol.over and [each.shape for each in node.args] == [node.shape]
            is_plain[node.symbol] = is_plain.get(node.symbol, True) and fits
    # Plain powers would commute, and so hide two functions in the wrong order.
    shifts = {function: at if fits else None for at, (function, fits) in enumerate(is_plain.items())}
    for seed in range(len(_POOLS)):
        point = SimplePoint(seed)
        point.shifts = shifts
        yield point


def first_simple(
    nodes: Sequence[Node], limits: Limits, tried: Callable[[Sampler, Point], Counterexample | None]
) -> Counterexample | None:
    """The counterexample that `tried` finds at the earliest of the simple points."""
    with one_budget(), suppress(NoValue):
        most = _MOST_TERMS_OF_ESTIMATES if has_estimates(*nodes) else _MOST_TERMS
        sampler = Sampler(nodes, replace(limits, sum_terms=min(limits.sum_terms, most)))
        with precision(sampler.bits):
            for point in simple_points(*nodes):
                try:
                    if found := tried(sampler, point):
                        return found
                except OutOfSteps:
                    break
                except NoValue:
                    continue
    return None


def simplified(found: Counterexample, key: Key, answer: Node, test: Test = are_equal) -> Counterexample:
    """A simple counterexample of the same kind as the one that was found, or else that one."""
    if not found.where:
        return found
    search = partial(first_simple, [key.node, answer], key.limits, partial(_tried, found.undefined, key, answer, test))
    about = simplified, token(key.node, answer), found.undefined, key.onto
    if not (simple := recalled_result(about, key.limits, search) if test is are_equal else search()):
        return found
    # A distribution's value is only a digest, which is not to be shown.
    return replace(found, where=simple.where) if is_op(answer, *DISTRIBUTIONS.values()) else simple


def _tried(undefined: str, key: Key, answer: Node, test: Test, sampler: Sampler, start: Point) -> Counterexample | None:
    if not isinstance(point := key.onto(start) if key.onto else start, SimplePoint):
        return None
    theirs, ours = sampler.evaluator(point), sampler.evaluator(point)
    expected = sampler.value(key.node, point, theirs)
    try:
        value = sampler.value(answer, point, ours)
    except Undefined as error:
        where = point.described([*theirs.read, *ours.read])
        return Counterexample(where, undefined=undefined) if str(error) == undefined else None
    read = list(theirs.read | ours.read)
    if undefined or test(sampler, point, expected, value):
        return None
    if not all(_is_steady(sampler, point, read, *side) for side in ((key.node, expected), (answer, value))):
        return None
    return Counterexample.with_values(point.described(read), expected, value)


def _is_steady(sampler: Sampler, point: Point, read: Sequence[Cell], node: Node, value: Value) -> bool:
    """A derivative knows its variable by its value, and so is misled where another number happens to be equal.

    Then it jumps when every number is nudged by an amount of its own.
    """
    if not any(is_op(each, DERIVATIVE) for each in reached(node)):
        return True
    free = [cell for cell in read if cell[0].domain.kind not in ("size", "integer") and point.choices(cell) is None]
    nudged = point.moved({cell: point.cell(cell) + _NUDGE * at**3 for at, cell in enumerate(free, 2)})
    pairs = zip(cells(value), cells(sampler.value(node, nudged)), strict=True)
    return all(abs(arb(first - second)) < _NEAR * (1 + abs(arb(first))) for first, second in pairs)
