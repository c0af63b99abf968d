"""Moving a point until some quantity is zero. Chance never lands on an equation's solutions or on a tie."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter

from flint import arb, ctx, fmpq

from grader.algebra.budget import OutOfSteps
from grader.algebra.points import Point
from grader.algebra.run import Cell
from grader.expr.arithmetic import NoValue, Scalar
from grader.expr.balls import BALLS, centre, finite, magnitude, precision

Gap = Callable[[Point], Scalar]
Along = Callable[[Scalar], Scalar | None]
"""A gap as a function of one cell. None where it has no value."""

# A square root halves the bits of a zero, and what is left must still be told from other numbers.
_HALVINGS = 170
_FIRST_HALVINGS = 10
_SECANTS = 9
_MOST_ROOTS = 6
_GRID = sorted(
    sign * fmpq(1009, 1000) * fmpq(2) ** power for sign in (1, -1) for power in (-30, -12, *range(-6, 9), 12, 20, 40)
)
_FAR_GRID = [sign * fmpq(2) ** power for sign in (1, -1) for power in (-4000, -30, 40, 4000)]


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


def on_crossings(gap: Gap, point: Point, cell: Cell) -> Iterator[Point]:
    """The same for the zeros at which the gap changes its sign, whatever the domain. That takes far less work."""
    along = _along(gap, point, cell)
    signs = [(value, _sign(along(value))) for value in _GRID]
    changes = [(low, high) for (low, left), (high, right) in pairwise(signs) if left != right]
    for root in (_root(along, *ends) for ends in changes[:_MOST_ROOTS]):
        if _is_zero(along(root)):
            yield from (point.moved({cell: value}) for value in _around(root, cell))


def _around(root: Scalar, cell: Cell) -> list[Scalar]:
    middle = centre(root)
    if cell[0].domain.kind == "integer":
        return [fmpq(middle.floor() + step) for step in (-1, 0, 1)]
    size = fmpq(2) ** magnitude(middle) if middle != 0 else fmpq(1)
    return [root, *(middle + sign * size / 2**bits for bits in (40, 5) for sign in (1, -1))]


def _along(gap: Gap, point: Point, cell: Cell) -> Along:
    def along(value: Scalar) -> Scalar | None:
        try:
            height = gap(point.moved({cell: value}))
            return finite(height) if type(height) is arb else height
        except OutOfSteps:
            raise
        except NoValue:
            return None

    return along


def zeros(gap: Gap, point: Point, cell: Cell, marks: Sequence[Scalar] = (), *, every: bool) -> list[Scalar]:
    along, start = _along(gap, point, cell), point.cell(cell)
    if isinstance(start, arb):
        return []
    is_whole = cell[0].domain.kind == "integer"
    step = fmpq(1) if is_whole else fmpq(3, 8)
    here, there = along(start), along(start + step)
    if here is not None and there is not None:
        slope = (there - here) / step
        far = [start + offset for offset in ((-(2**20), -3, 2**20) if every or BALLS.same(slope, 0) else ())]
        # A narrow bump, as of a Gaussian, is flat to all those.
        far += [sign * mark for mark in marks[:8] for sign in (1, -1)] if every and BALLS.same(slope, 0) else []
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
    grid = [value for value, _ in groupby(sorted([*_GRID, *near, start]))]
    roots = [root for root in _scanned(along, grid) if _is_zero(along(root))]
    return roots + [root for root in (_far(along) if every else ()) if _is_zero(along(root))]


def _far(along: Along) -> Iterator[Scalar]:
    """A logarithm has its zeros at any distance, whatever its constants."""
    for low, high in zip(_FAR_GRID[::2], _FAR_GRID[1::2], strict=True):
        left, right = along(low), along(high)
        if left is not None and right is not None and left * right < 0:
            while abs(magnitude(high) - magnitude(low)) > 1:
                middle = low * fmpq(2) ** ((magnitude(high) - magnitude(low)) // 2)
                height = along(middle)
                low, high = (middle, high) if height is not None and height * left > 0 else (low, middle)
            yield _root(along, *sorted((low, high)))


def _is_zero(height: Scalar | None) -> bool:
    return height is not None and BALLS.same(height, 0) and magnitude(height) < -64


def _scanned(along: Along, grid: Sequence[Scalar]) -> list[Scalar]:
    """Changes of sign, the ends of the domain, and turning points, at which a zero may only be touched."""

    def slope(value: Scalar) -> Scalar | None:
        with precision(2 * ctx.prec):
            here, there = (along(value + side * fmpq(2) ** -_HALVINGS) for side in (-1, 1))
            return None if here is None or there is None else there - here

    # The places are sorted and never hashed, which for a rational takes longer than evaluating a short formula.
    heights = [(value, along(value)) for value in grid]
    found: list[Scalar] = []
    for (low, left), (_, here), (high, right) in zip(heights, heights[1:], heights[2:], strict=False):
        if left is None or here is None or right is None or len(found) == _MOST_ROOTS:
            continue
        if abs(here) < abs(left) and abs(here) < abs(right) and left * right > 0:
            found.append(_root(slope, low, high))
    heights += [(value, along(value)) for value in map(centre, found)]
    signs = [(value, _sign(height)) for value, height in sorted(heights, key=itemgetter(0))]
    changes = [(low, high) for (low, left), (high, right) in pairwise(signs) if left != right]
    changes.sort(key=lambda ends: abs(ends[0]))
    return [*(_root(along, *ends) for ends in changes[:_MOST_ROOTS]), *found, fmpq(0)]


def _sign(height: Scalar | None) -> int | None:
    return None if height is None else int(height > 0) - int(height < 0)


def _root(along: Along, low: Scalar, high: Scalar) -> Scalar:
    """A ball around the place where the sign changes, or a short fraction if that is the place."""

    def sign(value: Scalar) -> int | None:
        if (found := _sign(along(value))) != 0:
            return found
        # Around a multiple zero, a wide stretch is lost in the rounding.
        with precision(6 * ctx.prec):
            return _sign(along(value))

    first, width = sign(low), (high - low) / 2**_HALVINGS
    for count in range(_HALVINGS):
        guess = _by_secants(along, low, high) if count == _FIRST_HALVINGS else None
        if guess is not None and low <= guess <= high and sign(guess - width) == first != sign(guess + width):
            low, high = guess - width, guess + width
            break
        middle = (low + high) / 2
        low, high = (middle, high) if sign(middle) == first else (low, middle)
    short = fmpq((low * 720_720_000 + fmpq(1, 2)).floor(), 720_720_000)
    if abs(short - low) <= 2**12 * width and (short != 0 or low <= 0 <= high):
        return short
    with precision(2 * ctx.prec):
        return arb((low + high) / 2, 2**12 * width)


def _by_secants(along: Along, old: Scalar, new: Scalar) -> Scalar | None:
    """Far quicker than halving, at a simple zero of a smooth gap."""
    start, reach = new, 4 * abs(new - old)
    with precision(2 * ctx.prec):
        before = along(old)
        for _ in range(_SECANTS):
            if before is None or (here := along(new)) is None:
                return None
            if BALLS.same(here, before) or not _sign(here):
                break
            step = arb(here * (new - old) / (here - before))
            if not abs(new - step - start) < reach:
                return None
            old, new, before = new, centre(new - step), here
    return new


def one_of_each(cells: Sequence[Cell], turn: int) -> list[Cell]:
    """A cell of each symbol, or of each member of a family with few, taking turns."""
    by_symbol: dict[object, list[Cell]] = {}
    for cell in cells:
        by_symbol.setdefault(cell[0] if len(cells) > 6 else cell, []).append(cell)
    return [members[turn % len(members)] for members in by_symbol.values()]
