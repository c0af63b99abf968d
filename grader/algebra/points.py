"""Random points of a problem's domain, at which formulas are evaluated.

Each number in a point, such as one entry of a matrix, is called a cell. A cell is drawn when it is first needed, from
a seed that depends only on the point and the cell's address. So a point is the same for every answer.
"""

from __future__ import annotations

import struct
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby

from flint import arb, fmpq

from grader.algebra.evaluator import Evaluator
from grader.algebra.outcomes import shown_value
from grader.algebra.run import Cell
from grader.algebra.structures import STRUCTURED, structured
from grader.expr import matrices
from grader.expr.arithmetic import Arithmetic, NoValue, Scalar, Undefined
from grader.expr.balls import BALLS, PRECISION, centre, precision
from grader.expr.latex import indexed
from grader.expr.matrices import Value
from grader.expr.symbols import Dim, Symbol
from grader.expr.tree import Number

ORDINARY = 10
"""The first so many of the standard points hold numbers near one. The others hold very large and very small ones."""
MODERATE = ORDINARY + 4
"""The first so many hold none beyond 2 to the 7. Further out, a numerical method might miss a narrow peak."""
_OTHER_POINTS = ((0, 4), (0, 4), (-6, 1), (6, 1), (0, 10), (0, 10), (-14, 2), (14, 2))
OUTCOMES = 7
_SIZES = (3, 2, 4, 5, 7)
_LARGEST_SIZE = 40
_SHOWN_CELLS = 14


def by_symbol(cells: Sequence[Cell]) -> list[list[Cell]]:
    return [[cell for cell in cells if cell[0] is symbol] for symbol in dict.fromkeys(cell[0] for cell in cells)]


@lru_cache(maxsize=1 << 16)
def draws(*key: object) -> tuple[float, float, float]:
    """Three numbers from 0 up to 1. Hashing the key is several times quicker than seeding a generator with it."""
    first, second, third = struct.unpack("<3I", blake2b(repr(key).encode(), digest_size=12).digest())
    return first / 2**32, second / 2**32, third / 2**32


@lru_cache(maxsize=1 << 16)
def _real(seed: int, name: str, place: tuple[int, ...], scale: int, spread: int) -> tuple[Scalar, Scalar]:
    """A positive number near 2 to the `scale`, and the same number with a random sign."""
    first, second, third = draws(seed, name, place)
    exponent = scale + round((2 * second - 1) * spread)
    # Few digits keep exact arithmetic quick; these are too many for two cells to be equal by chance.
    digits = 500_000 + int(first * 1_500_000)
    size = fmpq(digits << exponent, 1_000_000) if exponent >= 0 else fmpq(digits, 1_000_000 << -exponent)
    return size, size if third < 0.5 else -size


@lru_cache(maxsize=1 << 10)
def _weights(seed: int, outcomes: int) -> list[Scalar]:
    weights = [1 + int(9 * draws(seed, "weight", each)[0]) for each in range(outcomes)]
    return [fmpq(weight, sum(weights)) for weight in weights]


@lru_cache(maxsize=1 << 10)
def _mixing(seed: int, name: str, length: int) -> list[list[Scalar]]:
    return [
        [fmpq(int(draws(seed, name, length, row, column)[0] * 38) * 2 - 37, 16) for column in range(length + 2)]
        for row in range(length)
    ]


class Point:
    arithmetic: Arithmetic = BALLS
    outcomes = OUTCOMES
    """How many values each random symbol has here. An expectation is a weighted sum over them."""

    def __init__(
        self,
        seed: int,
        scale: int = 0,
        spread: int = 1,
        fixed: Mapping[Cell, Scalar] | None = None,
        seeds: Mapping[Symbol, int] | None = None,
    ) -> None:
        """Real cells are near 2 to the `scale`, give or take `spread` in the exponent.

        The `fixed` cells are given and not drawn. The symbols in `seeds` are drawn from a seed of their own.
        """
        self.seed, self.scale, self.spread = seed, scale, spread
        self.fixed, self.seeds = fixed or {}, seeds or {}
        is_drawn = fixed is None and type(self) is Point
        self.label: Hashable | None = (seed, scale, spread, *self.seeds.items()) if is_drawn else None
        self.cells: dict[Cell, Scalar] = dict(self.fixed)
        self.lengths: dict[Dim, int] = {}
        self._arrays: dict[Cell, tuple[Value, dict[Cell, None]]] = {}
        self._redrawn: dict[tuple[object, ...], Point] = {}
        self._dependent: list[Cell] = []
        """The cells that were drawn between bounds which other cells may set."""

    def moved(self, changes: Mapping[Cell, Scalar]) -> Point:
        """The same point, but for these cells."""
        point = self._like({**self.fixed, **changes}, self.seeds)
        symbols = {cell[0] for cell in changes}
        # Root finding makes thousands of points that differ in one cell, so what need not be drawn again is shared.
        if not any(symbol.domain.kind == "size" or symbol in self.lengths for symbol in symbols):
            point.cells, point.lengths = self.cells.copy(), self.lengths
            for cell in self._dependent:
                del point.cells[cell]
            point.cells.update(changes)
            point._arrays = {member: array for member, array in self._arrays.items() if member[0] not in symbols}
        return point

    def redrawn(self, symbols: Sequence[Symbol], seed: int) -> Point:
        """The same point, but with new random values for these symbols."""
        fixed = {cell: value for cell, value in self.fixed.items() if cell[0] not in symbols}
        seeds = dict.fromkeys(symbols, 1000 * seed + self.seed)
        if self.label is None or fixed:
            return self._like(fixed or None, seeds)
        # Every answer comes here, and need not draw the cells again.
        if (key := (seed, *symbols)) not in self._redrawn:
            self._redrawn[key] = self._like(None, seeds)
        return self._redrawn[key]

    def _like(self, fixed: Mapping[Cell, Scalar] | None, seeds: Mapping[Symbol, int]) -> Point:
        return Point(self.seed, self.scale, self.spread, fixed, seeds)

    def size(self, dim: Dim) -> int:
        if (size := self.lengths.get(dim)) is None:
            if isinstance(dim, int):
                size = dim
            else:
                size = self.arithmetic.integer(Evaluator(self).value(dim.body) if dim.body else self.cell((dim,)))
            self.lengths[dim] = size
        return size

    def cell(self, cell: Cell) -> Scalar:
        if (value := self.cells.get(cell)) is None:
            value = self.cells[cell] = self._draw(cell)
        return value

    def array(self, member: Cell) -> tuple[Value, Mapping[Cell, None]]:
        """A vector or a matrix, and the cells that it is made of."""
        if (found := self._arrays.get(member)) is None:
            symbol: Symbol = member[0]
            rows, columns = range(1, self.size(symbol.shape[0]) + 1), range(1, self.size(symbol.shape[1]) + 1)
            if symbol.domain.kind in STRUCTURED:
                own: list[Cell] = []

                def draw(row: int, column: int) -> Scalar:
                    own.append((*member, row, column))
                    return self.cell(own[-1])

                value = structured(symbol.domain.kind, (len(rows), len(columns)), draw, self.arithmetic)
            else:
                own = [(*member, row, column) for row in rows for column in columns]
                value = matrices.shaped(list(map(self.cell, own)), len(columns))
            found = self._arrays[member] = value, dict.fromkeys(own)
        return found

    def weight(self, outcome: int) -> Scalar:
        """The outcome's probability."""
        return _weights(self.seed, self.outcomes)[outcome]

    def unknown(self, function: Symbol, values: list[Scalar]) -> list[Scalar]:
        """A stand-in for an unknown function: smooth, neither linear nor entry by entry, and exact on rationals."""
        outputs = []
        for weights in _mixing(self.seed, function.name, len(values)):
            mixed = sum((weight * value for weight, value in zip(weights, values, strict=False)), weights[-1])
            outputs.append(mixed + self.arithmetic.divide(weights[-2], 1 + mixed * mixed))
        return outputs

    def choices(self, cell: Cell) -> list[int] | None:
        """All the values that a discrete cell, such as an index, can take. None for any other cell."""
        symbol: Symbol = cell[0]
        domain = symbol.domain
        if domain.range:
            return list(range(self.size(domain.range.first), self.size(domain.range.last) + 1))
        if domain.kind == "one-hot":
            return list(range(1, self.size(symbol.shape[0]) + 1))
        return [0, 1] if domain.kind == "subset" else list(domain.choices) or None

    def admits(self, cell: Cell) -> bool:
        """Whether a fixed cell lies in its symbol's domain."""
        value, domain = self.cells[cell], cell[0].domain
        if (choices := self.choices(cell)) is not None:
            return any(value == choice for choice in choices)
        if domain.kind in ("size", "integer") and not (isinstance(value, fmpq) and value.q == 1):
            return False
        if domain.kind == "size":
            return bool(2 <= value <= _LARGEST_SIZE)
        if domain.kind == "nonzero" or (domain.kind == "definite" and cell[-1] == cell[-2]):
            return bool(value > 0 or value < 0)
        if domain.low is domain.high is None:
            return True
        low, high = self._bounds(cell[0])
        gaps = [gap for gap in (low is not None and value - low, high is not None and high - value) if gap is not False]
        return all(gap > 0 if domain.strict else not gap < 0 for gap in gaps)

    def is_admissible(self) -> bool:
        try:
            return all(self.admits(cell) for cell in self.fixed)
        except NoValue:
            return False

    def described(self, cells: Iterable[Cell]) -> str:
        """These cells' values for a message, each formula between dollar signs."""
        grouped: dict[tuple[Symbol, tuple[int, ...]], list[Cell]] = {}
        for cell in sorted(set(cells), key=lambda cell: (cell[0].domain.kind != "size", cell[0].name, cell[1:])):
            symbol: Symbol = cell[0]
            grouped.setdefault((symbol, cell[1 : 1 + symbol.random + len(symbol.over)]), []).append(cell)
        said = []
        for (symbol, indices), members in list(grouped.items())[:_SHOWN_CELLS]:
            name = indexed(symbol, ", ".join(map(str, indices[symbol.random :])))
            if symbol.domain.kind in STRUCTURED:
                value = self.array((symbol, *indices))[0]
            elif symbol.shape == (1, 1):
                value = self.cell(members[0])
            else:
                value = [list(map(self.cell, row)) for _, row in groupby(members, key=lambda cell: cell[-2])]
            outcome = f" in outcome {indices[0] + 1}" if symbol.random else ""
            said.append(f"${name} = {shown_value(value)}${outcome}")
        return ", ".join(said) + ", …" * (len(grouped) > _SHOWN_CELLS)

    def _bounds(self, symbol: Symbol) -> tuple[Scalar | None, Scalar | None]:
        low, high = (end and Evaluator(self).value(end) for end in (symbol.domain.low, symbol.domain.high))
        return low, high

    def _draw(self, cell: Cell) -> Scalar:
        symbol: Symbol = cell[0]
        domain = symbol.domain
        seed = self.seeds.get(symbol, self.seed)
        if domain.kind == "real" and domain.low is domain.high is None:
            return _real(seed, symbol.name, cell[1:], self.scale, self.spread)[1]
        first, _, third = draws(seed, symbol.name, cell[1:])
        if domain.kind == "size":
            # The first points are small, which makes short counterexamples. Sizes differ from each other.
            place = symbol.place + self.seed
            return fmpq(_SIZES[place % (3 if self.seed < 6 else 5)] if self.seed % 7 != 6 else 2 + int(first * 5))
        if domain.kind in ("labels", "subset") and (label := self._guaranteed(cell)) is not None:
            return fmpq(label)
        if (choices := self.choices(cell)) is not None:
            if not choices:
                raise Undefined("an index has no values")
            # At every other point, an index or a label takes its values in turn, so that none is missed.
            is_lone = len(cell) == 1 and self.seed % 2 == 0
            return fmpq(
                choices[
                    (self.seed // 2 + symbol.place * (self.seed // 4)) % len(choices)
                    if is_lone
                    else int(first * len(choices))
                ]
            )
        low, high = self._bounds(symbol)
        if not self.fixed and arb in (type(low), type(high)):
            # Many answers share this cell, so it must not depend on the precision of the first that needs it.
            with precision(PRECISION):
                low, high = (None if end is None else centre(end) for end in self._bounds(symbol))
        if any(end is not None and type(end) is not Number for end in (domain.low, domain.high)):
            self._dependent.append(cell)
        if low is not None and high is not None:
            share = fmpq(1 + int(first * 9972), 9973)
            if self.scale:
                share = share / 2 ** min(abs(self.scale), 20)
                share = share if third < 0.5 else 1 - share
            return low + (high - low) * share
        size, _ = _real(seed, symbol.name, cell[1:], self.scale, self.spread)
        if domain.kind == "integer":
            size = fmpq((size * 6).floor() if self.seed > 2 else self.seed)
        if low is not None:
            return low + size
        if high is not None:
            return high - size
        return size if third < 0.5 else -size

    def _guaranteed(self, cell: Cell) -> int | None:
        """A few cells are set so that every label occurs, and so that a subset is neither empty nor everything."""
        symbol: Symbol = cell[0]
        if symbol.domain.kind == "subset":
            values, position, count, key = (0, 1), cell[-2] - 1, self.size(symbol.shape[0]), cell[1:-2]
        elif symbol.over:
            first, last = self.size(symbol.over[-1].first), self.size(symbol.over[-1].last)
            values, position, key = symbol.domain.choices, cell[-1] - first, cell[1:-1]  # type: ignore[assignment]
            count = last - first + 1
        else:
            return None
        order = sorted(range(count), key=lambda place: draws(self.seed, symbol.name, key, "order", place))
        return values[order.index(position)] if position in order[: len(values)] else None


def standard_points() -> list[Point]:
    settings = [(0, 1)] * ORDINARY + list(_OTHER_POINTS)
    return [Point(seed, scale, spread) for seed, (scale, spread) in enumerate(settings)]
