"""Points that cannot tell two formulas apart, once other points have failed to.

Suppose that both formulas only add, multiply and divide. With the sizes, indices and labels held fixed, their
difference is then a quotient of polynomials in the real cells. It is either zero everywhere or zero almost nowhere:
by the Schwartz-Zippel lemma, a random point hits a zero with a chance of at most its degree in 1,500,000. So where
the two are exactly equal at one point, a second one with the same sizes, indices and labels has nothing to add,
however large or small its numbers are.

None of this holds for `sqrt(x^2)` or `|x|`, or for balls, in which a small difference can hide.
"""

from collections.abc import Sequence
from functools import cached_property

from flint import fmpq

from grader.algebra.points import Point
from grader.algebra.run import Cell
from grader.expr.matrices import Value, cells
from grader.expr.operators.basic import MATRIX_POWER, NEGATIVE, POWER
from grader.expr.tree import SCALAR, Binder, Bound, Name, Node, Number, Op, Symbol, is_op, reached

_CONTINUOUS = ("real", "nonzero", "definite", "symmetric", "diagonal", "distribution")
# An answer that is wrong at every size has to be lucky this many times over.
_FEWEST_POINTS = 4


class ExactAgreements:
    """The points at which two formulas were exactly equal. It stays empty unless both are rational functions."""

    def __init__(self, key: Node, answer: Node) -> None:
        self._formulas = key, answer
        self._found: list[tuple[Point, list[Cell], list[Cell]]] = []

    @cached_property
    def _are_rational(self) -> bool:
        return all(map(_is_rational, reached(*self._formulas)))

    @cached_property
    def _sizes(self) -> list[Cell]:
        return [(size,) for size in sizes_in(list(reached(*self._formulas)))]

    def note(self, point: Point, read: list[Cell], *values: Value) -> None:
        """The two have these equal values at a random point, where they read these cells."""
        if self._are_rational and all(type(cell) is fmpq for value in values for cell in cells(value)):
            discrete = [cell for cell in read if cell[0].domain.kind not in _CONTINUOUS]
            self._found.append((point, [*self._sizes, *discrete], read))

    def implied(self, point: Point) -> list[Cell] | None:
        """If they must be equal at this point too, the cells that they would read there."""
        for earlier, discrete, read in self._found if len(self._found) >= _FEWEST_POINTS else ():
            if all(point.cell(cell) == earlier.cell(cell) for cell in discrete):
                return read
        return None


def is_polynomial(node: Node) -> bool:
    """Whether it is a rational function that divides by constants only, and so has no pole."""
    nodes = list(reached(node))
    divisors = [each.op.singular(*each.args) for each in nodes if isinstance(each, Op) and each.op.singular]
    if any(map(_varies, reached(*filter(None, divisors)))):
        return False
    return all(_is_rational(each) and not is_op(each, MATRIX_POWER) for each in nodes)


def _varies(node: Node) -> bool:
    return isinstance(node, Bound) or (isinstance(node, Name) and node.symbol.body is None)


def _is_rational(node: Node) -> bool:
    if is_op(node, POWER, MATRIX_POWER):
        exponent = node.args[1].args[0] if is_op(node.args[1], NEGATIVE) else node.args[1]
        return isinstance(exponent, Number) and exponent.value.denominator == 1 and exponent.value >= 0
    return not isinstance(node, (Op, Binder)) or node.op.is_rational


def sizes_in(nodes: Sequence[Node]) -> list[Symbol]:
    """Those that set a shape or a range. An evaluation does not count them among the cells that it reads."""
    symbols = {node.symbol: None for node in nodes if isinstance(node, Name)}
    dims = [dim for node in nodes for dim in node.shape]
    for symbol in symbols:
        dims += [*symbol.shape, *(whole.last for whole in (*symbol.over, symbol.domain.range) if whole)]
    parts = reached(*(Name(dim, (), SCALAR) for dim in dict.fromkeys(dims) if isinstance(dim, Symbol)))
    return list(dict.fromkeys(each.symbol for each in parts if isinstance(each, Name) and not each.symbol.body))
