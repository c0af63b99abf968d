"""A value that is given beside its own rounding, as in `3/7 ≈ 0.43` and `3/7 or 43%`, is one answer and not two."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from fractions import Fraction
from functools import partial

from grader.algebra.equality import Key, compare
from grader.algebra.outcomes import Agreement
from grader.algebra.points import Point
from grader.algebra.sampling import Sampler
from grader.algebra.work.normal_form import normal_form, signed_terms
from grader.checks.faults import CheckFault
from grader.expr import operations as ops
from grader.expr.arithmetic import Imprecise, NoValue
from grader.expr.balls import BALLS
from grader.expr.errors import NotationError, Unreadable
from grader.expr.matrices import Value as Cells
from grader.expr.matrices import cells
from grader.expr.operators.arrays import ARRAY, TRANSPOSE, TUPLE
from grader.expr.operators.basic import NEGATIVE, POWER, PRODUCT, QUOTIENT
from grader.expr.symbols import SCALAR, Table
from grader.expr.tree import Name, Node, Number, is_number, is_op, number, walk
from grader.immutable import immutable
from grader.reading.units import Unit
from grader.reading.values import Reading, Value

_MOST_SPELLINGS = 12
"""Of one value, in a list or at the end of a chain. Each is compared with all the others."""
_MOST_NUMERALS = 40
_CUT_OFF = Fraction(99, 100)
"""How much of a last digit may be dropped by one who truncates, as in `3/7 = 0.42`."""


class Likeness(IntEnum):
    """Whether one value is a rounding of another."""

    NONE = 0
    LOOSE = 1
    """It may be a second guess instead, as in "0.25 or 0.3" and "1,201 or 1,200"."""
    CLOSE = 2


@immutable
class _Numeral:
    """A number that may have been rounded, and where it stands in its formula."""

    path: tuple[int, ...]
    value: Fraction
    last_digit: Fraction
    """What a 1 in its last place is worth."""
    is_whole: bool
    """Whether it has no point, percent sign or power of ten to show that it may be rounded."""

    @property
    def digits(self) -> int:
        return len(str(int(self.value / self.last_digit)).lstrip("0"))

    @property
    def shows_rounding(self) -> bool:
        return not self.is_whole and self.digits > 1

    @property
    def ends(self) -> tuple[Fraction, Fraction]:
        """The least and the most that it may stand for."""
        above = _CUT_OFF if self.shows_rounding else Fraction(1, 2)
        return self.value - self.last_digit / 2, self.value + self.last_digit * above

    def without_zeros(self) -> "_Numeral":
        """With the zeros of `590,000` taken for padding."""
        last_digit = self.last_digit
        while self.value and last_digit >= 1 and self.value % (10 * last_digit) == 0:
            last_digit *= 10
        return replace(self, last_digit=last_digit)


@immutable
class Roundings:
    table: Table
    unit: str = ""
    """What a bare number is in."""

    def rounds(self, short: Value, exact: Value, *, whole: bool = False) -> bool:
        """Whether the two are equal to the last digit of `short`. With `whole`, a whole number may be rounded too."""
        return self._covers(short, [each for each in _numerals(short.node) if whole or not each.is_whole], exact)

    def either_rounds(self, one: Value, other: Value, *, whole: bool = False) -> bool:
        return self.rounds(one, other, whole=whole) or self.rounds(other, one, whole=whole)

    def restated(self, value: Value) -> list[Value]:
        """Return both halves of `0.75 (3/4)`, which says one thing twice and is no product, or else the value alone."""
        halves = _halves(value)
        return halves if halves and self.either_rounds(*halves) else [value]

    def may_be_one(self, reading: Reading) -> bool:
        """Whether `meant` could cut its values down to one, for some key."""
        return len(reading.values) > 1 and any(self._cut_down(replace(reading, members=tuple)))

    def meant(self, reading: Reading, is_right: Callable[[Value], bool]) -> Reading:
        """Return the reading cut down to one value, if that is right and the rest only round it, or else whole.

        Where the rest may be second guesses, the reading has a doubt, so a hedge earns nothing by being close.
        """
        first = reading.values[0]
        is_plain = len(reading.values) == 1 and not (
            first.is_approximate or _halves(first) or any(_numerals(first.node))
        )
        try:
            if is_plain or all(map(is_right, reading.values)):
                return reading
            found = [each for each in self._cut_down(reading) if is_right(each.values[0])]
        except Imprecise:
            raise
        except (NotationError, NoValue):
            return reading
        return min(found, key=lambda each: each.doubt is not None, default=reading)

    def _cut_down(self, reading: Reading) -> Iterator[Reading]:
        def alone(value: Value, likeness: Likeness, steps: Sequence[Value | None]) -> Reading:
            doubt = Unreadable(CheckFault.MAY_BE_ROUNDED) if likeness is Likeness.LOOSE else None
            return replace(
                reading,
                values=[value],
                doubt=reading.doubt or doubt,
                steps=lambda: steps if reading.steps() else (),
                members=lambda: steps,
            )

        listed, steps = [half for value in reading.values for half in _halves(value) or [value]], reading.members()
        for exact in listed if 1 < len(listed) <= _MOST_SPELLINGS else ():
            others = [each for each in listed if each is not exact]
            if likeness := min(self._likeness(each, exact, in_chain=False) for each in others):
                yield alone(exact, likeness, steps)
            if likeness is Likeness.CLOSE:
                # The question may ask for the rounding, or the exact value may be the wrong one.
                yield from (alone(each, Likeness.LOOSE, steps) for each in others)
        for at, step in enumerate(steps[: max(_MOST_SPELLINGS - len(listed), 0)]):
            if step is None or not (likeness := min(self._likeness(each, step, in_chain=True) for each in listed)):
                return
            yield alone(step, likeness, steps[at + 1 :])
            listed.append(step)

    def _likeness(self, short: Value, exact: Value, *, in_chain: bool) -> Likeness:
        """A chain says that its members are one value, so there fewer digits will do than in a list."""
        numerals = list(_numerals(short.node))
        if short.is_approximate and in_chain and _has_fewer_terms(short.node, exact.node):
            return Likeness.CLOSE
        if short.is_approximate or are_converted(short, exact):
            close = loose = [each.without_zeros() for each in numerals]
        elif in_chain:
            close = [each for each in numerals if each.digits > each.is_whole]
            loose = [each.without_zeros() if each.without_zeros().digits > 1 else each for each in numerals]
        else:
            close = [each for each in numerals if each.shows_rounding]
            padded = (each.without_zeros() for each in numerals)
            loose = [each for each in padded if each.digits > each.is_whole]
        if self._covers(short, close, exact):
            return Likeness.CLOSE
        return Likeness.LOOSE if loose != close and self._covers(short, loose, exact) else Likeness.NONE

    def _covers(self, short: Value, numerals: Sequence[_Numeral], exact: Value) -> bool:
        """Whether `short` reaches `exact` when these numerals of it take all the values that they may stand for."""
        if short.node.shape != exact.node.shape:
            return False
        ours, theirs = short.unit or Unit(self.unit), exact.unit or Unit(self.unit)
        moved = [[_with(short.node, each.path, end) for end in each.ends] for each in numerals[:_MOST_NUMERALS]]
        for factor in theirs.factors_to(ours) if ours != theirs else [Fraction(1)]:
            scaled = exact.node if factor == 1 else ops.multiply(number(factor), exact.node)
            key = Key(scaled, self.table.limits, partial=self.table.open)
            if isinstance(compare(key, short.node, partial(_is_in_reach, moved)), Agreement):
                return True
        return False


def _is_in_reach(moved: Sequence[Sequence[Node]], sampler: Sampler, point: Point, exact: Cells, short: Cells) -> bool:
    """Each numeral is moved to its ends in turn. What that does towards the exact value must add up to the gap."""
    reached = [cells(sampler.value(node, point)) for ends in moved for node in ends]
    for at, (wanted, found) in enumerate(zip(cells(exact), cells(short), strict=True)):
        if sampler.equal(wanted, found):
            continue
        way = BALLS.sign(wanted - found)
        gains = [way * (each[at] - found) for each in reached]
        if BALLS.sign(way * (wanted - found) - sum(gain for gain in gains if gain > 0)) > 0:
            return False
    return True


def _halves(value: Value) -> list[Value]:
    """The two numbers in `0.75 (3/4)`. Where one is written inside the other, as in `0.5 (1 - 0.5)`, they multiply."""
    node = value.node
    if not (value.may_repeat and is_op(node, PRODUCT) and len(node.args) == 2 and node.shape == SCALAR):
        return []
    first, second = node.args
    if first in walk(second) or any(isinstance(each, Name) for each in walk(node)):
        return []
    return [replace(value, node=half, may_repeat=False) for half in node.args]


def _numerals(
    node: Node, path: tuple[int, ...] = (), *, is_alone: bool = True, is_scaled: bool = False
) -> Iterator[_Numeral]:
    """Its decimals, and the whole numbers that stand alone or as entries. Those in `1/3` and `2 x` are exact."""
    if isinstance(node, Number):
        digits, _, exponent = node.text.lower().partition("e")
        is_whole = not ("." in digits or exponent or is_scaled)
        if digits and (is_alone or not is_whole):
            last_digit = Fraction(10) ** (int(exponent or 0) - len(digits.partition(".")[2]))
            yield _Numeral(path, node.value, last_digit, is_whole)
    elif is_alone and _is_scaled(node):
        yield from _numerals(node.args[0], (*path, 0), is_scaled=True)
    else:
        is_alone = is_alone and is_op(node, NEGATIVE, TUPLE, ARRAY, TRANSPOSE)
        for at, child in enumerate(node.args[:1] if is_op(node, POWER) else node.args):
            yield from _numerals(child, (*path, at), is_alone=is_alone, is_scaled=is_scaled and is_alone)


def _is_scaled(node: Node) -> bool:
    """As `41%` and `2 × 10^9` are. The 100 that a percent sign stands for was not written, and so has no text."""
    if is_op(node, QUOTIENT):
        return node.args[1] == number(100)
    has_power = is_op(node, PRODUCT) and len(node.args) == 2 and is_op(node.args[1], POWER)
    return has_power and is_number(node.args[1].args[0], 10)


def _with(node: Node, path: Sequence[int], value: Fraction) -> Node:
    if not path:
        return number(value)
    at = path[0]
    return replace(node, args=(*node.args[:at], _with(node.args[at], path[1:], value), *node.args[at + 1 :]))


def are_converted(one: Value, other: Value) -> bool:
    """Whether they are in different units."""
    return bool(one.unit and other.unit and one.unit.factors_to(other.unit) != [1])


def _has_fewer_terms(short: Node, exact: Node) -> bool:
    """To round a formula is to drop its small terms, as in `a b + a + b ≈ a b`."""
    ours, theirs = ({(normal_form(term), sign) for term, sign in signed_terms(each)} for each in (short, exact))
    return ours < theirs and any(isinstance(each, Name) for each in walk(short))
