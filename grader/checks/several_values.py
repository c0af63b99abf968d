"""An answer in which several things could be the value. Grading demands that they agree."""

from collections.abc import Sequence

from grader.checks.check import unchecked
from grader.checks.faults import BOX_IT, CheckFault
from grader.expr.errors import Misfit, Unreadable
from grader.expr.latex import latex
from grader.expr.operators.arrays import ARRAY, TUPLE
from grader.expr.operators.basic import NEGATIVE
from grader.expr.tree import Number, is_op, walk
from grader.reading.values import Reading, Value
from grader.report import Result


def disagreement(reading: Reading) -> Exception:
    shown = _listed(reading.values)
    if reading.hedged:
        return Misfit(CheckFault.SEVERAL_VALUES, values=shown)
    return Unreadable(CheckFault.VALUES_DIFFER, values=shown)


def are_numerals(values: Sequence[Value]) -> bool:
    """Whether nothing in them has to be worked out. Only then may a self-check say that they differ."""
    nodes = (node for value in values for node in walk(value.node))
    return all(isinstance(node, Number) or is_op(node, NEGATIVE, TUPLE, ARRAY) for node in nodes)


def not_compared(reading: Reading, read_as: str) -> Result:
    """A self-check's result, with a warning where the answer stands or falls with its values being equal."""
    if len(reading.values) == 1:
        return unchecked(read_as, reading.ignored)
    message = (
        f"Several things here could be the answer: {_listed(reading.values)}. "
        f"It earns nothing if they differ, which was not checked. {BOX_IT}"
    )
    return Result("unchecked", message, read_as=read_as, ignored=reading.ignored)


def _listed(values: Sequence[Value]) -> str:
    return " and ".join(f"${latex(value.node)}$" for value in values[:3])
