"""Entries, rows and columns: `A_{ij}`, `A_{i,:}`, `A_{\\cdot j}`, `A[:, j]` and `v[:, None]`."""

from collections.abc import Sequence

from grader.expr import operations as ops
from grader.expr.errors import Unreadable
from grader.expr.operators.blocks import COLUMN, KEPT_COLUMN, ROW
from grader.expr.tree import Bound, Node, Number, Range
from grader.parsing.choices import Choices
from grader.parsing.syntax_faults import SyntaxFault
from grader.parsing.tokens.slice_marks import NEW_AXIS, NUMPY_WHOLE, WHOLE
from grader.parsing.tree_faults import TreeFault

MARKS: dict[str, Node] = {mark: Bound(f"{mark}#") for mark in (WHOLE, NUMPY_WHOLE, NEW_AXIS)}
"""What stands for each among the indices. None of them gets into a tree."""


def is_mark(index: Node) -> bool:
    return isinstance(index, Bound) and index in MARKS.values()


def either_way(choices: Choices, vector: Node) -> Node:
    """NumPy's vector is neither a row nor a column, so it is whichever fits."""
    return choices.preferred([ops.as_column, ops.as_row])(vector)


def sliced(choices: Choices, node: Node, indices: Sequence[Node]) -> Node:
    """For indices of which some are marks."""
    pattern = "".join(next((mark for mark in MARKS if MARKS[mark] == index), "i") for index in indices)
    is_numpy, pattern = NUMPY_WHOLE in pattern, pattern.replace(NUMPY_WHOLE, WHOLE)
    if is_numpy and any(isinstance(index, Number) for index in indices):
        raise Unreadable(SyntaxFault.COUNTED_FROM)
    axes = len(ops.dims(node.shape))
    if pattern == WHOLE * axes:
        return node
    if axes == 1 and pattern in (WHOLE + NEW_AXIS, NEW_AXIS + WHOLE):
        return KEPT_COLUMN(ops.as_column(node)) if pattern[0] == WHOLE else ops.as_row(node)
    if axes != 2 or pattern not in ("i" + WHOLE, WHOLE + "i"):
        raise Unreadable(TreeFault.SLICE)
    operator, index = (ROW, indices[0]) if pattern[0] == "i" else (COLUMN, indices[1])
    part = operator(node, ops.scalar(index, "An index"))
    return either_way(choices, part) if is_numpy else part


def by_one_index(choices: Choices, matrix: Node, index: Node, whole: Range, *, may_guess: bool) -> Node | None:
    """`X_i` is a row or a column, if the range of i tells which. A guess goes by which of them fits."""
    axes = [axis for axis, dim in enumerate(matrix.shape) if whole == Range(1, dim)]
    if len(axes) == 2 and may_guess:
        return choices.preferred([COLUMN, ROW])(matrix, index)
    if len(axes) != 1:
        return None
    return COLUMN(matrix, index) if axes[0] else either_way(choices, ROW(matrix, index))
