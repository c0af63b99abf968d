"""Whether a value has the shape that is asked for."""

from grader.expr import operations as ops
from grader.expr.errors import Misfit
from grader.expr.operators.arrays import ARRAY, TRANSPOSE, TUPLE
from grader.expr.operators.functions import BINOMIAL
from grader.expr.symbols import Shape, described
from grader.expr.tree import Node, Op, is_op
from grader.reading.faults import ReadingFault


class WrongShape(Misfit):
    def __init__(self, node: Node, wanted: Shape) -> None:
        super().__init__(ReadingFault.WRONG_SHAPE, found=described(node.shape), wanted=described(wanted))
        self.node = node


def fitted(node: Node, shape: Shape | None) -> Node:
    """A vector that is written out entry by entry is a row or a column, whichever is asked for."""
    if is_op(node, ARRAY, TRANSPOSE) and ops.is_vector(node) and (shape is None or isinstance(shape[0], int)):
        literal = node.args[0] if is_op(node, TRANSPOSE) else node
        node = Op(TUPLE, literal.args, (len(literal.args), 1)) if is_op(literal, ARRAY) else node
    if is_op(node, BINOMIAL) and shape == (2, 1):
        # `\binom{a}{b}` is the quickest way to set a column.
        return ops.listed(node.args)
    if shape is None or node.shape == shape:
        return node
    if not (is_op(node, TUPLE) and node.shape[::-1] == shape):
        raise WrongShape(node, shape)
    return ops.as_row(node)
