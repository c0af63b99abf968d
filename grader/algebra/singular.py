"""Random matrices have full rank, where an inverse cannot be told from a pseudo-inverse."""

from collections.abc import Iterator
from dataclasses import replace

from flint import fmpq

from grader.algebra.equality import Key, Test, compare
from grader.algebra.outcomes import Counterexample
from grader.algebra.points import Point
from grader.expr.operators.spectra import PSEUDO_INVERSE
from grader.expr.symbols import Symbol
from grader.expr.tree import Name, Node, is_op, reached

_POINTS = 3


def needs_full_rank(key: Key, answer: Node, test: Test) -> bool:
    """Whether the key has a pseudo-inverse, and the answer fails where the matrices in that lose their rank."""
    inside = (node for each in reached(key.node) if is_op(each, PSEUDO_INVERSE) for node in reached(each))
    symbols = {each.symbol for each in inside if isinstance(each, Name) and _is_any_matrix(each.symbol)}
    if not symbols:
        return False
    points = [each.moved(dict.fromkeys(_edges(each, symbols), fmpq(0))) for each in key.points[:_POINTS]]
    return isinstance(compare(replace(key, points=points), answer, test), Counterexample)


def _is_any_matrix(symbol: Symbol) -> bool:
    return symbol.role == "free" and symbol.domain.kind == "real" and 1 not in symbol.shape and not symbol.over


def _edges(point: Point, symbols: set[Symbol]) -> Iterator[tuple[Symbol, int, int]]:
    """The cells of each matrix's first row and first column."""
    for symbol in symbols:
        rows, columns = (range(1, point.size(each) + 1) for each in symbol.shape)
        yield from ((symbol, row, column) for row in rows for column in columns if 1 in (row, column))
