"""Numbers: a scalar, a tuple or a matrix, within a tolerance, perhaps with a unit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from flint import fmpq
from pydantic import Field

from grader.algebra.sampling import Sampler
from grader.algebra.up_to import is_within
from grader.checks.amounts import amount_of, key_in
from grader.checks.check import (
    Check,
    Keyed,
    Known,
    Numbers,
    Preview,
    Tolerance,
    as_numbers,
    constant,
    key_text,
    table_for_keys,
    unchecked,
    with_mistake,
)
from grader.checks.doubts import previewed, weighed
from grader.checks.entries import EntryPoints, by_entry, points_of_entries
from grader.checks.faults import CheckFault
from grader.checks.formula import GOES_ON, following
from grader.checks.rounding import Roundings, are_converted
from grader.checks.several_values import are_numerals, disagreement, not_compared
from grader.checks.unworked import if_worked_out
from grader.course.model import Assignment, Part
from grader.course.settings import Settings
from grader.expr.arithmetic import Scalar
from grader.expr.balls import BALLS, PRECISION, precision, shown
from grader.expr.errors import Misfit, NotationError, Unreadable
from grader.expr.latex import latex
from grader.expr.matrices import cells
from grader.expr.operators.basic import NEGATIVE
from grader.expr.symbols import SCALAR, Shape, Symbol, Table
from grader.expr.tree import Name, Node, Number, has_estimates, is_free, is_op, reached, walk
from grader.immutable import immutable
from grader.reading.formulas import read_formula
from grader.reading.units import Unit
from grader.reading.values import DIMENSION_LABELS, Form, Reading, Value, read_key, read_numbers
from grader.report import Result

_SLACK_IN_WORK = Fraction(1, 40)


class Question(Settings):
    tolerance: Tolerance = Fraction(0)
    relative: Tolerance = Fraction(0)
    unit: str = ""
    """What a bare number is in."""
    per: list[str] = Field(default_factory=list)
    labels: list[list[str]] = Field(default_factory=list)
    dimensions: bool = False
    threshold: bool = False
    follows: list[str] = Field(default_factory=list)
    entry_points: EntryPoints = None
    worked_out: bool = True


@immutable
class _Quantity:
    cells: Sequence[Scalar]
    shape: Shape
    unit: Unit
    node: Node

    def factors_to(self, other: "_Quantity") -> list[Fraction]:
        return self.unit.factors_to(other.unit) if self.unit != other.unit else [Fraction(1)]


@immutable
class _Numbers:
    part: Part
    question: Question
    form: Form

    @property
    def roundings(self) -> Roundings:
        return Roundings(self.part.table, self.question.unit)

    def quantity(self, value: Value) -> _Quantity:
        if random := next(filter(is_free, walk(value.node)), None):
            raise Misfit(CheckFault.NOT_A_NUMBER, name=latex(random))
        flat = cells(constant(value.node, self.part.table.limits))
        return _Quantity(flat, value.node.shape, value.unit or Unit(self.question.unit), value.node)

    def shown(self, value: Value) -> str:
        found = self.quantity(value)
        unsigned = value.node.args[0] if is_op(value.node, NEGATIVE) else value.node
        is_plain = isinstance(unsigned, Number) or found.shape != SCALAR
        rounded = "" if is_plain else _worked_out(found.cells[0])
        return latex(value.node) + rounded + rf" \; \text{{{found.unit.written}}}" * bool(found.unit.written)

    def key(self, text: str, field: str) -> _Quantity:
        with self.part.secret.reading(field):
            table = table_for_keys(self.part.table.with_symbols(self.part.parameters))
            # A parameter such as B must not be taken for a unit.
            with suppress(Unreadable):
                if self.part.parameters and any(map(_is_name, walk(node := read_formula(text, table)))):
                    return self.quantity(Value(node))
            return self.quantity(read_key(text, table, self.form))

    def reader(self, shape: Shape) -> Callable[[str], Reading]:
        return partial(read_numbers, table=self.part.table, form=replace(self.form, shape=shape))

    def agreed(self, reading: Reading) -> Reading:
        """Return the reading if its values differ only by rounding, and raise if they differ by more."""
        values = [each for value in self.in_fitting_units(reading.values) for each in self.roundings.restated(value)]
        # In another unit, even a whole number is a rounded restatement and no second guess.
        differing = [
            each
            for each in values[1:]
            if not self.roundings.either_rounds(each, values[0], whole=are_converted(each, values[0]))
        ]
        if differing:
            raise disagreement(replace(reading, hedged=reading.hedged and not are_converted(differing[0], values[0])))
        return replace(reading, values=values)

    def misses(self, found: _Quantity, key: _Quantity, absolute: Fraction, relative: Fraction) -> list[int]:
        """Return the cells that are off. If MB may count in 1024s or in 1000s, the kinder reading is taken."""
        # A numerical method's value is too wide for `is_within` to find that it lies on a bound, as an exact one does.
        sampler = (
            Sampler([found.node, key.node], self.part.table.limits) if has_estimates(found.node, key.node) else None
        )

        def is_near(ours: Scalar, theirs: Scalar) -> bool:
            return bool(sampler and sampler.equal(theirs, ours)) or is_within(ours, theirs, absolute, relative)

        with precision(2 * PRECISION):
            pairs = list(enumerate(zip(found.cells, key.cells, strict=True)))
            offs = (
                [at for at, (ours, theirs) in pairs if not is_near(ours * BALLS.number(factor), theirs)]
                for factor in found.factors_to(key)
            )
            return min(offs, key=len)

    def wrong_cells(self, reading: Reading, key: _Quantity) -> list[int]:
        tolerances = self.question.tolerance, self.question.relative
        return max((self.misses(self.quantity(value), key, *tolerances) for value in reading.values), key=len)

    def right_cells(self, reading: Reading, key: _Quantity) -> list[bool]:
        """A cell counts if it is right as it stands, or before it was rounded."""

        def is_right(at: int, value: Value) -> bool:
            return at not in self.wrong_cells(replace(reading, values=[value]), key)

        meant = [self.roundings.meant(reading, partial(is_right, at)) for at in range(len(key.cells))]
        return [not each.doubt and at not in self.wrong_cells(each, key) for at, each in enumerate(meant)]

    def in_fitting_units(self, values: Sequence[Value]) -> Sequence[Value]:
        """Drop the values whose unit measures something else. Beside the answer, they are work on the way."""
        if len(values) == 1:
            return values
        fitting = []
        for value in values:
            with suppress(NotationError):
                if not value.unit or value.unit.factors_to(Unit(self.question.unit)):
                    fitting.append(value)
        if not fitting or fitting[-1] is not values[-1]:
            raise Unreadable(CheckFault.SEVERAL_QUANTITIES)
        return fitting

    def may_be_equal(self, last: Value, step: Value) -> bool:
        """Work is rounded on the way, and leaves units and percent signs out."""
        if step.unit != last.unit and not (step.unit and last.unit):
            return True
        if self.roundings.either_rounds(last, step, whole=True):
            return True
        return not self.misses(self.quantity(step), self.quantity(last), self.question.tolerance, _SLACK_IN_WORK)


def _is_name(node: Node) -> bool:
    return isinstance(node, Name)


def _worked_out(value: Scalar) -> str:
    """As LaTeX, to stand after the arithmetic that gives it."""
    if isinstance(value, fmpq) and value.q == 1 and abs(value) < 10**15:
        return f" = {value}"
    digits, _, exponent = shown(value).partition("e")
    return rf" \approx {digits}" + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")


def _may_give_a_number(symbol: Symbol) -> bool:
    """A random variable whose law is all numbers has moments and probabilities that are numbers."""
    if symbol.role != "free":
        return True
    return symbol.law is not None and not any(map(is_free, reached(*symbol.law.parameters)))


def _numbers_of(part: Part) -> _Numbers:
    question = part.question.validated(Question)
    # An answer in terms of the problem's parameters is no number, and one named `B` or `s` would hide a unit.
    drawn = {symbol.name for symbol in part.parameters}
    part = replace(
        part,
        table=Table(
            tuple(each for each in part.table.symbols if _may_give_a_number(each) and each.name not in drawn),
            calculus=part.table.calculus,
            limits=part.table.limits,
        ),
    )
    form = Form(
        names=part.names,
        asked=part.asked,
        labels=question.labels,
        numeric=True,
        unit=question.unit,
        per=question.per,
        is_dimensions=question.dimensions,
        is_threshold=question.threshold,
    )
    if question.dimensions:
        form = replace(form, labels=DIMENSION_LABELS)
    return _Numbers(part, question, form)


def preview(part: Part, known: Known) -> Preview[Reading]:
    numbers = _numbers_of(part)

    def describe(reading: Reading) -> Result:
        values = numbers.in_fitting_units(reading.values)
        for value in values:
            if value.unit and numbers.question.unit:
                value.unit.factors_to(Unit(numbers.question.unit))
        first = values[0]
        read_as = latex(first.node) if known.hides(first.node) else numbers.shown(numbers.roundings.restated(first)[0])
        if are_numerals(values) and not numbers.roundings.may_be_one(replace(reading, values=values)):
            return previewed(unchecked(read_as, numbers.agreed(reading).ignored), reading.doubt)
        result = previewed(not_compared(replace(reading, values=values), read_as), reading.doubt)
        return if_worked_out(result, reading) if numbers.question.worked_out else result

    return Preview(numbers.reader(known.shape or SCALAR), describe)


def prepare(part: Part, assignment: Assignment) -> Check[Reading]:
    numbers, secret = _numbers_of(part), part.secret.validated(Keyed)
    question = numbers.question
    key = numbers.key(key_text(part, secret, [None] * len(question.follows)) or "", "key")
    mistakes = {name: numbers.key(each.answer, f"mistakes.{name}.answer") for name, each in secret.mistakes.items()}

    entry_points = points_of_entries(part, question.entry_points, key.shape)

    def judge(answer: Reading, earlier: Sequence[Numbers | None]) -> Result:
        text = key_text(part, secret, earlier) if any(each is not None for each in earlier) else None

        def keys() -> Iterator[_Quantity]:
            """The true one, then the one that follows from the student's own numbers."""
            yield key
            if text:
                yield numbers.key(text, "key")

        def is_right(value: Value) -> bool:
            return any(not numbers.wrong_cells(replace(answer, values=[value]), each) for each in keys())

        fitting = replace(answer, values=numbers.in_fitting_units(answer.values))
        reading = numbers.agreed(numbers.roundings.meant(fitting, is_right))
        weigh = partial(
            weighed,
            reading=reading,
            is_right=lambda value: not numbers.wrong_cells(replace(reading, values=[value]), key),
            is_same=partial(numbers.may_be_equal, reading.values[-1]),
        )
        result = weigh(judged(reading, keys()))
        if result.verdict == "wrong" and entry_points:
            shares = (by_entry(result, entry_points, numbers.right_cells(reading, each), weigh) for each in keys())
            result = max(shares, key=lambda each: (each.verdict == "review", each.share))
        return if_worked_out(result, reading) if question.worked_out else result

    def judged(reading: Reading, keys: Iterator[_Quantity]) -> Result:
        right = Result("correct", "Right.", read_as=numbers.shown(reading.values[0]), ignored=reading.ignored)
        if not (off := numbers.wrong_cells(reading, next(keys))):
            return right
        if any(not numbers.wrong_cells(reading, own) for own in keys):
            return following(right, question.follows)
        if reading.goes_on:
            return replace(right, verdict="review", message=GOES_ON)
        found = numbers.quantity(reading.values[0])
        wrong = replace(
            right,
            verdict="wrong",
            message=_message(question, key.shape, off),
            instructor_note=f"Key: {key_in(key.cells, key.unit, found.unit)}",
            signature=amount_of(found.cells, found.factors_to(key), question.tolerance, question.relative).signature,
        )
        for name, mistake in mistakes.items():
            if mistake.shape == key.shape and not numbers.wrong_cells(reading, mistake):
                return with_mistake(wrong, name, secret.mistakes[name])
        return wrong

    return Check(
        numbers.reader(key.shape),
        judge,
        question.follows,
        lambda answer: as_numbers(numbers.agreed(answer).values[0].node, assignment.limits),
        key.shape,
        key.node,
    )


def _message(question: Question, shape: Shape, off: Sequence[int]) -> str:
    allowed = [f"±{float(question.tolerance):g}"] * bool(question.tolerance)
    allowed += [f"±{float(question.relative * 100):g}%"] * bool(question.relative)
    precision = f"within {' or '.join(allowed)}" if allowed else "exact"
    if shape == SCALAR or not isinstance(width := shape[1], int):
        return f"Not right. The value must be {precision}."
    where = f"row {off[0] // width + 1}, column {off[0] % width + 1}" if width > 1 else f"entry {off[0] + 1}"
    count = f"{len(off)} entries are off, the first at" if len(off) > 1 else "one entry is off, at"
    return f"Not right: {count} {where}. Each must be {precision}."
