"""Moving a point until some quantity is zero. Chance never lands on an equation's solutions or on a tie."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from flint import arb, ctx, fmpq

from grader.algebra.arithmetic import NoValue, Scalar
from grader.algebra.balls import BALLS, centre, magnitude, precision
from grader.algebra.points import Cell, Point
from grader.algebra.trial import OutOfSteps

Gap = Callable[[Point], Scalar]

_HALVINGS = 110
_MOST_ROOTS = 6
_GRID = [
    sign * fmpq(1009, 1000) * fmpq(2) ** power for sign in (1, -1) for power in (-30, -12, *range(-6, 9), 12, 20, 40)
]


def on_zero(gap: Gap, point: Point, cell: Cell, marks: Sequence[Scalar] = (), *, every: bool) -> Iterator[Point]:
    """Points of the domain that differ from `point` in one cell: with the gap zero, and just to either side.

    `marks` are sizes near which to look closely. Unless `every` zero is wanted, one nearby will do.
    """
    if (choices := point.choices(cell)) is not None:
        if cell[0].domain.kind in ("choice", "index"):
            yield from (point.moved({cell: fmpq(choice)}) for choice in choices if choice != point.cell(cell))
        return
    if cell[0].domain.kind == "size":
        values = [fmpq(centre(mark).floor() + step) for mark in marks[:8] if 5 < mark < 100 for step in (0, 1)]
    else:
        values = [near for root in zeros(gap, point, cell, marks, every=every) for near in _around(root, cell)]
    yield from (moved for value in values if (moved := point.moved({cell: value})).is_admissible())


def _around(root: Scalar, cell: Cell) -> list[Scalar]:
    middle = centre(root)
    if cell[0].domain.kind == "integer":
        return [fmpq(middle.floor() + step) for step in (-1, 0, 1)]
    size = fmpq(2) ** magnitude(middle) if middle != 0 else fmpq(1)
    return [root, *(middle + sign * size / 2**bits for bits in (40, 5) for sign in (1, -1))]


def zeros(gap: Gap, point: Point, cell: Cell, marks: Sequence[Scalar] = (), *, every: bool) -> list[Scalar]:
    def along(value: Scalar) -> Scalar | None:
        try:
            height = gap(point.moved({cell: value}))
            magnitude(height)
        except OutOfSteps:
            raise
        except NoValue:
            return None
        return height

    start = point.cell(cell)
    if isinstance(start, arb):
        return []
    is_whole = cell[0].domain.kind == "integer"
    step = fmpq(1) if is_whole else fmpq(3, 8)
    here, there = along(start), along(start + step)
    if here is not None and there is not None:
        slope = (there - here) / step
        far = [start + offset for offset in ((-(2**20), -3, 2**20) if every or BALLS.same(slope, 0) else ())]
        heights = [along(value) for value in far]
        if all(
            height is not None and BALLS.same(height, here + slope * (value - start))
            for value, height in zip(far, heights, strict=True)
        ):
            if BALLS.same(slope, 0):
                return []
            if _is_zero(along(root := start - here / slope)):
                return [root]
    near = [sign * mark * fmpq(tenths, 1000) for mark in marks[:8] for sign in (1, -1) for tenths in (997, 1003)]
    return [root for root in _scanned(along, sorted({*_GRID, *near, start})) if _is_zero(along(root))]


def _is_zero(height: Scalar | None) -> bool:
    return height is not None and BALLS.same(height, 0) and magnitude(height) < -64


def _scanned(along: Callable[[Scalar], Scalar | None], grid: Sequence[Scalar]) -> list[Scalar]:
    """Changes of sign, the ends of the domain, and turning points, at which a zero may only be touched."""

    def sign(value: Scalar) -> int | None:
        height = along(value)
        return None if height is None else int(height > 0) - int(height < 0)

    def rises(value: Scalar) -> int | None:
        here, there = (along(value + side * fmpq(2) ** -_HALVINGS) for side in (-1, 1))
        return None if here is None or there is None else int(there > here) - int(there < here)

    heights = [(value, along(value)) for value in grid]
    found: list[Scalar] = []
    for (low, left), (_, middle), (high, right) in zip(heights, heights[1:], heights[2:], strict=False):
        is_dip = None not in (left, middle, right) and abs(middle) < abs(left) and abs(middle) < abs(right)  # type: ignore[arg-type]
        if is_dip and left * right > 0 and len(found) < _MOST_ROOTS:  # type: ignore[operator]
            found.append(_bisected(rises, low, high))
    signs = [(value, sign(value)) for value in sorted({*grid, *map(centre, found)})]
    changes = [(low, high) for (low, left), (high, right) in pairwise(signs) if left != right]
    changes.sort(key=lambda ends: abs(ends[0]))
    return [*(_bisected(sign, *ends) for ends in changes[:_MOST_ROOTS]), *found, fmpq(0)]


def _bisected(sign: Callable[[Scalar], int | None], low: Scalar, high: Scalar) -> Scalar:
    """A ball around the place where `sign` changes, or a short fraction if that is the place."""
    first = sign(low)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if (found := sign(middle)) == 0:
            # Around a multiple zero, a wide stretch is lost in the rounding.
            with precision(6 * ctx.prec):
                found = sign(middle)
        low, high = (middle, high) if found == first else (low, middle)
    short = fmpq((low * 720_720_000 + fmpq(1, 2)).floor(), 720_720_000)
    if abs(short - low) <= 2**12 * (high - low) and (short != 0 or low <= 0 <= high):
        return short
    return arb((low + high) / 2, 2**12 * (high - low))


def one_of_each(cells: Sequence[Cell], turn: int) -> list[Cell]:
    """A cell of each symbol, or of each member of a family with few, taking turns."""
    by_symbol: dict[object, list[Cell]] = {}
    for cell in cells:
        by_symbol.setdefault(cell[0] if len(cells) > 6 else cell, []).append(cell)
    return [members[turn % len(members)] for members in by_symbol.values()]
