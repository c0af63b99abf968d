"""A formula is built once for each way to settle what it leaves open, and the reading that fits is kept."""

from collections.abc import Sequence

from grader.expr.errors import FaultKind, PastLimit, ShapeError, UnknownSymbol, Unreadable
from grader.expr.operators.arrays import BROADCAST
from grader.expr.operators.blocks import REPEATED
from grader.expr.symbols import Dim, Shape, Table
from grader.expr.tree import Node, Number, is_op, walk
from grader.lexing.lexemes import Lexeme
from grader.parsing.choices import Choices
from grader.parsing.resolve import Resolver
from grader.parsing.syntax import Syntax, parse
from grader.parsing.tokens.tokenizer import tokenize
from grader.parsing.tree_faults import TreeFault

_MOST_READINGS = 300
_MOST_LEXEMES = 30_000
"""In all the readings together."""
_Reading = tuple[Node, list[tuple[object, FaultKind]]]


def best_reading(lexemes: Sequence[Lexeme], table: Table, scope: dict[str, Node] | None, shape: Shape | None) -> Node:
    """The first that has the shape asked for or, failing that, the first that has a meaning."""
    items = parse(tokenize(lexemes, table))
    sizes = _sizes(items if any(each.kind == "begin" for each in lexemes) else (), table, shape)
    faults: list[Unreadable] = []
    best: list[_Reading] = []
    # A bold 1 is the number only if no vector of ones fits.
    for has_ones in (True, False):
        choices, found, is_open = Choices(), list[_Reading](), False
        for _ in range(max(min(_MOST_LEXEMES // len(lexemes), _MOST_READINGS), 1)):
            try:
                resolver = Resolver(table, scope)
                resolver.choices, resolver.sizes, resolver.has_ones = choices, sizes, has_ones
                found.append((resolver.listed(items), choices.taken))
            except PastLimit:
                raise
            except Unreadable as fault:
                faults.append(fault)
            is_open |= bool(choices.taken)
            is_settled = found and not is_open and shape in (None, found[-1][0].shape)
            if is_settled or not choices.advance():
                break
        else:
            if is_open:
                raise Unreadable(TreeFault.OPEN_SIZE)
        fitting = [each for each in found if each[0].shape == shape]
        best = fitting or best or found
        if fitting or (found and not shape) or not is_open:
            break
    if not best:
        # A size that does not fit may only be the first that was tried.
        raise next((each for each in faults if isinstance(each, UnknownSymbol)), faults[0])
    return _only(best, shape)


def _sizes(items: Sequence[Syntax], table: Table, shape: Shape | None) -> Sequence[Dim]:
    written = [len(each.parts) for item in items for each in item.walk() if each.rule == "array"]
    return [dim for dim in dict.fromkeys([*table.lengths, *(shape or ()), *written]) if dim != 1]


def _only(readings: Sequence[_Reading], shape: Shape | None) -> Node:
    (node, taken), *others = readings
    if shape not in (None, node.shape):
        # All the readings miss the shape, and any one shows that. But a broadcast is then more likely a slip.
        if any(is_op(each, BROADCAST, REPEATED) and not isinstance(each.args[0], Number) for each in walk(node)):
            raise ShapeError(TreeFault.BROADCAST)
        return node
    for _, other in others:
        for (mine, fault), (theirs, _) in zip(taken, other, strict=False):
            if mine != theirs:
                raise Unreadable(fault)
    return node
