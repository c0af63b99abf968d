"""Points for each entry of a tuple or a matrix that is not right as a whole."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from grader.course.model import Part
from grader.expr import operations as ops
from grader.expr.operators.arrays import ARRAY, TUPLE
from grader.expr.symbols import Shape
from grader.expr.tree import Node, is_op, number
from grader.report import Result

EntryPoints = list[Annotated[float, Field(ge=0, allow_inf_nan=False)]] | Literal["equal"] | None
"""What each entry earns, row by row."""


def points_of_entries(part: Part, written: EntryPoints, shape: Shape) -> list[float]:
    """Return no points if the part is marked as a whole."""
    if written is None:
        return []
    rows, columns = shape
    if not (isinstance(rows, int) and isinstance(columns, int) and (count := rows * columns) > 1):
        raise part.question.error("entry_points", "it goes with a key that is a tuple, or a matrix of a fixed size")
    if written == "equal":
        return [part.points / count] * count
    if len(written) != count:
        raise part.question.error("entry_points", f"it has {len(written)} numbers, and the key has {count} entries")
    if not math.isclose(sum(written), part.points):
        raise part.question.error("entry_points", f"they add up to {sum(written):g}, and `points` is {part.points:g}")
    return written


def entries_of(node: Node) -> Sequence[Node]:
    """Row by row. Those that are written out stay apart, so one that has no value does not spoil the others."""
    rows, columns = node.shape
    assert isinstance(rows, int) and isinstance(columns, int)
    if is_op(node, TUPLE, ARRAY) and len(node.args) == rows * columns:
        return node.args
    if 1 in node.shape:
        return [ops.entry(node, [number(at + 1)]) for at in range(rows * columns)]
    return [ops.entry(node, [number(row + 1), number(column + 1)]) for row in range(rows) for column in range(columns)]


def by_entry(
    wrong: Result, points: Sequence[float], are_right: Sequence[bool], weigh: Callable[[Result], Result]
) -> Result:
    """Give a wrong answer the points of its right entries. `weigh` sends to review what is not plainly claimed."""
    earned = [worth * is_right for worth, is_right in zip(points, are_right, strict=True)]
    if not any(earned):
        return wrong
    right = [str(at) for at, is_right in enumerate(are_right, 1) if is_right]
    which = f"Entries {', '.join(right[:-1])} and {right[-1]} are" if right[1:] else f"Entry {right[0]} is"
    said = f"{which} right, for {round(sum(earned), 2):g} of {round(sum(points), 2):g} points."
    if (doubted := weigh(replace(wrong, verdict="correct"))).verdict == "review":
        note = f"{said}\n{wrong.instructor_note}"
        return replace(doubted, suggested="partial", partial_share=sum(earned) / sum(points), instructor_note=note)
    return replace(
        wrong,
        verdict="partial",
        partial_share=sum(earned) / sum(points),
        message=f"{wrong.message} {said}",
        measurements={f"entry_{at}": round(each, 4) for at, each in enumerate(earned, 1)},
    )
