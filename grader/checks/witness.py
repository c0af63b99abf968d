"""Witnesses: any value that meets the part's conditions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pydantic import Field

from grader.algebra.equality import Key, compare
from grader.algebra.outcomes import Counterexample, Undecided
from grader.algebra.simple_points import simplified
from grader.checks.check import Check, Known, Numbers, Preview, Shown, as_numbers, unchecked
from grader.checks.doubts import previewed, weighed
from grader.checks.faults import CheckFault
from grader.checks.several_values import are_numerals, disagreement, not_compared
from grader.course.layouts import Symbols
from grader.course.model import Assignment, Part
from grader.course.settings import Settings
from grader.expr.errors import Misfit
from grader.expr.latex import latex
from grader.expr.operations import is_vector
from grader.expr.operators.conditions import EQUAL, INDICATOR
from grader.expr.symbols import Spelling, Symbol, Table
from grader.expr.tree import Bound, Name, Node, Op, is_op, number, substituted
from grader.reading.declarations import declare
from grader.reading.formulas import condition_reader, read_signature
from grader.reading.values import Form, Reading, read_numbers
from grader.report import Result


class Question(Settings):
    witness: str
    """Its name in the conditions, with the symbols that it is a function of, as in `f(x)`."""
    length: int | None = Field(default=None, ge=1)
    """With none, a vector of any length."""


class Condition(Settings):
    holds: str
    otherwise: str


class Secret(Shown):
    example: str
    forall: Symbols = Field(default_factory=dict)
    conditions: list[Condition] = Field(min_length=1)


def _reader(part: Part) -> tuple[Spelling, list[Symbol], Callable[[str], Reading]]:
    """The witness's name, the symbols that it is a function of, and how to read one."""
    question = part.question.validated(Question)
    with part.question.reading("witness"):
        spelling, parameters = read_signature(question.witness)
    variables = [symbol for letter in parameters if (symbol := part.table.letter(letter))]
    if len(variables) < len(parameters):
        raise part.question.error("witness", "it can be a function of declared symbols only")
    own = part.table if variables else Table(calculus=False, limits=part.table.limits)
    asked = replace(part.asked, names=part.asked.names or (question.witness,))
    form = Form((question.length, 1) if question.length else None, (spelling,), numeric=not variables, asked=asked)
    return spelling, variables, partial(read_numbers, table=own, form=form)


def _witness(reading: Reading, question: Question, *, compares: bool = True) -> Node:
    """Return the answer's one value. Without `compares`, only values that are plain numbers are checked to agree."""
    if compares or are_numerals(reading.values):
        _check_agreement(reading)
    if not (is_vector(reading.values[0].node) or question.length):
        raise Misfit(CheckFault.NOT_A_VECTOR)
    return reading.values[0].node


def _check_agreement(reading: Reading) -> None:
    first, *others = (value.node for value in reading.values)
    if not all(_may_be_equal(first, other) for other in others):
        raise disagreement(reading)


def _may_be_equal(one: Node, other: Node) -> bool:
    return one.shape == other.shape and not isinstance(compare(Key(one), other), Counterexample)


def preview(part: Part, known: Known) -> Preview[Reading]:
    *_, read = _reader(part)
    question = part.question.validated(Question)

    def describe(reading: Reading) -> Result:
        read_as = latex(_witness(reading, question, compares=False))
        is_plain = are_numerals(reading.values)
        return previewed(
            unchecked(read_as, reading.ignored) if is_plain else not_compared(reading, read_as), reading.doubt
        )

    return Preview(read, describe)


def prepare(part: Part, assignment: Assignment) -> Check[Reading]:
    question, secret = part.question.validated(Question), part.secret.validated(Secret)
    spelling, variables, read = _reader(part)
    with part.secret.reading("forall"):
        wider = declare(part.table, secret.forall)
    with part.secret.reading("conditions"):
        conditions = [(each, condition_reader(each.holds)) for each in secret.conditions]

    def table_with(answer: Node) -> Table:
        parameters = tuple((f"{symbol.name}#", symbol.shape) for symbol in variables)
        body = substituted(
            answer, {Name(each, (), each.shape): Bound(f"{each.name}#", each.shape) for each in variables}
        )
        witness = Symbol(question.witness, (spelling,), "defined", answer.shape, parameters=parameters, body=body)
        return wider.with_symbols([witness])

    def judge(reading: Reading, earlier: Sequence[Numbers | None]) -> Result:
        answer = _witness(reading, question)
        return weighed(
            replace(tested(answer), ignored=reading.ignored),
            reading,
            is_right=lambda value: is_vector(value.node) and tested(value.node).verdict == "correct",
            is_same=lambda value: _may_be_equal(answer, value.node),
        )

    def tested(answer: Node) -> Result:
        table = table_with(answer)
        right = Result("correct", "Right: it meets every condition.", read_as=latex(answer))
        for each, condition in conditions:
            test = Op(INDICATOR, (condition(table),))
            # An identity is compared side by side, which finds far smaller differences than a comparison does.
            is_identity = is_op(inner := test.args[0], EQUAL)
            key, other = inner.args[::-1] if is_identity else (number(1), test)
            match compare(wanted := Key(key, assignment.limits), other):
                case Counterexample(undefined=undefined) as found:
                    where = simplified(found, wanted, other).where
                    reason = f"Not right: {undefined}." if undefined else each.otherwise
                    return replace(right, verdict="wrong", message=reason + f" It fails at {where}." * bool(where))
                case Undecided(reason):
                    return replace(right, verdict="review", message=f"{reason} A person will decide.")
        return right

    with part.secret.reading("conditions"):
        example = read(secret.example)
        if (shown := judge(example, ())).verdict != "correct":
            raise part.secret.error("example", shown.message)
    return Check(
        read,
        judge,
        numbers=None if variables else lambda reading: as_numbers(_witness(reading, question), assignment.limits),
        key=example.values[0].node,
    )
