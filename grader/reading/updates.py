"""An update may be given as the new value, `w ← w - g`, or as the step, `Δw = -g`. A key has only one of them."""

from collections.abc import Iterator
from dataclasses import replace

from grader.expr import operations as ops
from grader.expr.errors import Unreadable
from grader.expr.operators.basic import ADD
from grader.expr.symbols import Table
from grader.expr.tree import Name, Node, is_op
from grader.lexing.names import letters
from grader.reading.claims import Value
from grader.selection.faults import SelectionFault
from grader.selection.values import ValueClaim

_STEP = "Δ"


def as_update_or_step(value: Value, claim: ValueClaim, table: Table) -> Iterator[Value]:
    """The one of the two that the answer does not give."""
    old, is_step = _updated(value, claim, table)
    if old and (is_step or _starts_with(value.node, old)):
        yield replace(value, node=ops.add([value.node, old if is_step else ops.negated(old)]))


def doubt_of_step(value: Value, claim: ValueClaim, table: Table) -> Unreadable | None:
    """`Δw = w - g` has the name of one and the form of the other."""
    old, is_step = _updated(value, claim, table)
    return Unreadable(SelectionFault.MISNAMED) if old and is_step and _starts_with(value.node, old) else None


def _updated(value: Value, claim: ValueClaim, table: Table) -> tuple[Node | None, bool]:
    """The symbol in the label, and whether a Δ stands before it."""
    sides = claim.candidates[-1].sides
    label = [each.text for each in letters(sides[-1].lexemes[:3])] if sides[1:] else []
    is_step = label[:1] == [_STEP] and not table.letter(_STEP)
    symbol = table.letter(label[is_step]) if label[is_step:] else None
    is_plain = symbol and symbol.role == "free" and not symbol.over and symbol.shape == value.node.shape
    return Name(symbol, (), symbol.shape) if symbol and is_plain else None, is_step


def _starts_with(node: Node, term: Node) -> bool:
    return is_op(node, ADD) and node.args[0] == term
