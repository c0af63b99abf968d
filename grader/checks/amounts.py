"""A wrong number as the instructor sees it: beside the rest of the class's, and beside the key."""

import json
from collections.abc import Sequence
from fractions import Fraction

from flint import arb

from grader.expr.arithmetic import Scalar
from grader.expr.balls import BALLS, PRECISION, precision, shown
from grader.immutable import immutable
from grader.reading.units import Unit

_MARK = "≈"
_DIGITS = 30
_LARGEST_IN_FULL = 10**15


@immutable
class Amount:
    """It is stored as its result's signature, which is then the same in whatever unit the number was written."""

    readings: Sequence[Sequence[str]]
    """Its entries in the key's unit, as decimals. There are two readings where MB may count in 1024s or in 1000s."""
    tolerance: float
    relative: float

    @property
    def signature(self) -> str:
        return _MARK + json.dumps([self.readings, self.tolerance, self.relative])

    @classmethod
    def in_signature(cls, signature: str) -> "Amount | None":
        _, mark, fields = signature.rpartition(_MARK)
        return cls(*json.loads(fields)) if mark else None


def amount_of(cells: Sequence[Scalar], factors: Sequence[Fraction], tolerance: Fraction, relative: Fraction) -> Amount:
    with precision(PRECISION):
        readings = [[_decimal(cell * BALLS.number(factor)) for cell in cells] for factor in factors]
    return Amount(readings, float(tolerance), float(relative))


def _decimal(value: Scalar) -> str:
    return "0" if BALLS.same(value, 0) else str(arb(value).mid().str(_DIGITS, radius=False))


def key_in(cells: Sequence[Scalar], own: Unit, answers: Unit) -> str:
    """The key in the unit of the answer beside which it stands."""
    with precision(PRECISION):
        factors = sorted(answers.factors_to(own)) if answers != own else [Fraction(1)]
        values = [", ".join(_in_full(cell / BALLS.number(factor)) for cell in cells) for factor in factors]
    return " or ".join(dict.fromkeys(f"{value} {answers.written}".strip() for value in values))


def _in_full(value: Scalar) -> str:
    """A large number is compared with an answer digit by digit, so it has no exponent."""
    return f"{float(arb(value).mid()):.15g}" if 10**5 <= abs(value) < _LARGEST_IN_FULL else shown(value)
