"""What a comparison of two formulas can find."""

from flint import arb, fmpq

from grader.expr.arithmetic import Scalar
from grader.expr.balls import shown
from grader.expr.matrices import Value, cells
from grader.immutable import immutable

_SHOWN_ENTRIES = 9
_LARGEST_DENOMINATOR = 100


@immutable
class Agreement:
    points: int
    proved: str = ""
    """Where it was proved, the words for that."""


@immutable
class Counterexample:
    where: str
    """The values of the symbols, as they stand in a message: each formula between dollar signs."""
    left: str = ""
    right: str = ""
    undefined: str = ""
    """Why the right side has no value there, if it has none."""

    @classmethod
    def with_values(cls, where: str, left: Value, right: Value) -> "Counterexample":
        return cls(where, f"${shown_value(left)}$", f"${shown_value(right)}$")


@immutable
class Undecided:
    reason: str


Outcome = Agreement | Counterexample | Undecided


def shown_value(value: Value) -> str:
    """A vector is a list in brackets, and a matrix has a semicolon between its rows."""
    if type(value) is not list:
        return _shown_number(value)
    rows = value if len(value[0]) > 1 else [cells(value)]
    kept = [row[:_SHOWN_ENTRIES] for row in rows[: max(_SHOWN_ENTRIES // len(rows[0]), 1)]]
    more = ", …" * (sum(map(len, kept)) < len(cells(value)))
    return f"({'; '.join(', '.join(map(_shown_number, row)) for row in kept)}{more})"


def _shown_number(value: Scalar) -> str:
    """A whole number has all its digits, and a simple fraction that no short decimal equals stays a fraction."""
    if isinstance(value, fmpq) and value.q == 1 and abs(value) < 10**12:
        return str(value)
    if isinstance(value, fmpq) and value.q <= _LARGEST_DENOMINATOR and 1000 % value.q and abs(value.p) < 1000:
        return str(value)
    return "0" if isinstance(value, arb) and value.contains(0) else shown(value)
