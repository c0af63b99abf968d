"""Arrays whose entries are tied together, such as a symmetric matrix, built from a point's free numbers."""

from collections.abc import Callable

from grader.expr import matrices
from grader.expr.arithmetic import Arithmetic, Scalar
from grader.expr.matrices import Size, Value, total

Draw = Callable[[int, int], Scalar]
"""The free number at a row and a column, which count from 1."""

STRUCTURED = ("definite", "semidefinite", "symmetric", "diagonal", "orthogonal", "unit", "distribution", "one-hot")
"""The kinds of domain whose entries are tied."""


def structured(kind: str, size: Size, draw: Draw, arithmetic: Arithmetic) -> Value:
    rows, columns = (range(1, length + 1) for length in size)
    zero = arithmetic.number(0)
    match kind:
        case "definite" | "semidefinite":
            factor = [[draw(i, j) if j <= i else zero for j in columns] for i in rows]
            if kind == "semidefinite" and arithmetic.sign(factor[-1][-1]) < 0:
                factor[-1][-1] = zero
            return matrices.product(factor, matrices.transpose(factor))
        case "symmetric":
            return [[draw(max(i, j), min(i, j)) for j in columns] for i in rows]
        case "diagonal":
            return [[draw(i, i) if i == j else zero for j in columns] for i in rows]
        case "orthogonal":
            return _orthogonal(size[0], draw, arithmetic)
        case "one-hot":
            return [[arithmetic.number(int(i == arithmetic.integer(draw(1, 1))))] for i in rows]
        case "unit":
            flat = [draw(i, 1) for i in rows]
            length = arithmetic.power(total([cell * cell for cell in flat]), arithmetic.number(1) / 2)
            return [[arithmetic.divide(cell, length)] for cell in flat]
    weights = [[draw(i, j) for j in columns] for i in rows]
    # A matrix has a distribution in each row.
    lines = weights if size[1] > 1 else matrices.transpose(weights)
    shares = [[arithmetic.divide(cell, mass) for cell in line] for line in lines for mass in [total(line)]]
    return shares if size[1] > 1 else matrices.transpose(shares)


def _orthogonal(side: int, draw: Draw, arithmetic: Arithmetic) -> Value:
    """Cayley's rotation `(I + K)⁻¹ (I - K)` of a skew matrix K, which a first number below zero makes a reflection."""
    places = range(1, side + 1)
    one = arithmetic.number(1)
    plus = [[one if i == j else draw(i, j) if j < i else -draw(j, i) for j in places] for i in places]
    first, *others = matrices.product(matrices.power(plus, -1, arithmetic), matrices.transpose(plus))
    return [[-cell for cell in first] if arithmetic.sign(draw(1, 1)) < 0 else first, *others]
