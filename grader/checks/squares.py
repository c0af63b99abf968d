"""Two norms may be shown to be equal by a chain between their squares."""

from collections.abc import Sequence
from dataclasses import replace

from grader.algebra.work.normal_form import normal_form
from grader.checks.chain_form import ChainForm
from grader.expr.operators.arrays import NORM
from grader.expr.operators.basic import POWER
from grader.expr.operators.functions import SQRT
from grader.expr.operators.piecewise import ABS
from grader.expr.tree import SCALAR, is_op, number
from grader.reading.derivations import Chain, Line


def with_roots_taken(form: ChainForm, chains: Sequence[Chain]) -> list[Chain]:
    """Each chain about the square of an end becomes one about that end. Empty if there is none.

    Only numbers that can't be negative are equal if their squares are.
    """
    ends = [form.start, form.end] if form.end else []
    if not ends or not all(is_op(each, NORM, ABS) for each in ends):
        return []
    roots = {normal_form(POWER(each, number(2))): each for each in ends}

    def root(line: Line) -> Line:
        if line.node is None or line.node.shape != SCALAR:
            return line
        is_square = is_op(line.node, POWER) and normal_form(line.node) in roots
        return replace(line, reading=roots[normal_form(line.node)] if is_square else SQRT(line.node), other=None)

    squared = [each for each in chains if any(line.node and normal_form(line.node) in roots for line in each.lines)]
    rooted = [replace(each, lines=list(map(root, each.lines))) if each in squared else each for each in chains]
    return rooted if squared else []
