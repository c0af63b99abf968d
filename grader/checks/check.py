"""What every kind of part provides, and the pieces that several kinds share."""

import inspect
import runpy
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, Field

from grader.algebra.constants import value_of
from grader.algebra.outcomes import Agreement
from grader.checks.faults import CheckFault
from grader.course.model import Part
from grader.course.parameters import as_fraction, as_notation
from grader.course.settings import Fields, Settings
from grader.expr.arithmetic import NoValue, TooLarge, Undefined
from grader.expr.errors import Misfit, Unreadable
from grader.expr.matrices import Value, mapped
from grader.expr.symbols import Shape, Symbol, Table
from grader.expr.tree import Node, count_uses
from grader.immutable import immutable
from grader.limits import Limits
from grader.reading.declarations import find
from grader.report import NOT_CHECKED, Result

Numbers = Any
"""A fraction, a list of them, or a list of rows."""
Answer = TypeVar("Answer")
"""What the reader of one kind of part makes of a text."""


@immutable
class Check(Generic[Answer]):
    """A part, with its key prepared. Only `read` sees an answer's text."""

    read: Callable[[str], Answer]
    """A reader from `grader.reading`."""
    judge: Callable[[Answer, Sequence[Numbers | None]], Result]
    """It also gets the student's own answers to the parts that this one follows."""
    follows: Sequence[str] = ()
    numbers: Callable[[Answer], Numbers] | None = None
    """An answer as numbers, for a part that follows this one."""
    shape: Shape | None = None
    """What shape an answer must have. Unlike the key, students may know it."""
    key: Node | None = None
    """The key as a tree, or a witness's example, for `grader validate`."""


@immutable
class Known:
    """What a self-check is told of a part's secret half."""

    shape: Shape | None
    stand_ins: Sequence[Symbol] = ()
    """Symbols that can be read, but whose definitions are secret."""

    def hides(self, node: Node) -> bool:
        return any(count_uses(node, symbol) for symbol in self.stand_ins)


@immutable
class Preview(Generic[Answer]):
    """All that can be said of an answer without its key.

    It must not say whether two expressions are equal, since one may restate the question and the other be a guess.
    """

    read: Callable[[str], Answer]
    describe: Callable[[Answer], Result]

    def __call__(self, text: str) -> Result:
        return self.describe(self.read(text))


def unchecked(read_as: str, ignored: Sequence[str] = ()) -> Result:
    return Result("unchecked", NOT_CHECKED, read_as=read_as, ignored=tuple(ignored))


class Mistake(Settings):
    answer: str
    feedback: str
    points: float = Field(default=0, ge=0, allow_inf_nan=False)
    """What an answer that makes it still earns."""


class Shown(Settings):
    key_is_given: bool = False
    """The assignment has reason to show the key, so `grader validate` does not look for it."""


class Keyed(Shown):
    key: str | None = None
    """With none, the problem's Python has a function of the part's name."""
    mistakes: dict[str, Mistake] = Field(default_factory=dict)


def _fraction(text: object) -> object:
    return Fraction(text[:-1]) / 100 if isinstance(text, str) and text.endswith("%") else text


Tolerance = Annotated[Fraction, BeforeValidator(_fraction), Field(ge=0)]


def with_mistake(result: Result, name: str, mistake: Mistake) -> Result:
    return replace(result, message=mistake.feedback, mistake=name)


def evidence(agreement: Agreement) -> str:
    return agreement.proved or f"tested at {agreement.points} point{'s' * (agreement.points != 1)}"


def symbols_named(names: Sequence[str], table: Table, fields: Fields, field: str) -> list[Symbol]:
    symbols = [find(table, name) for name in names]
    if None in symbols:
        raise fields.error(field, f"`{names[symbols.index(None)]}` is not a declared symbol")
    return [symbol for symbol in symbols if symbol]


def table_for_keys(table: Table) -> Table:
    """A key may state the task, so it may hold derivatives, barred definitions and barred events."""
    defined = {symbol.name for symbol in table.symbols if symbol.role == "defined" or symbol.law}
    symbols = (symbol for symbol in table.symbols if not (symbol.role == "barred" and symbol.name in defined))
    return replace(table, symbols=tuple(symbols), calculus=True)


def constant(node: Node, limits: Limits) -> Value:
    """The value of a formula with no symbols."""
    try:
        return value_of(node, limits)
    except Undefined as error:
        raise Misfit(CheckFault.NO_VALUE, reason=error) from None
    except TooLarge:
        raise
    except NoValue:
        raise Unreadable(CheckFault.IMPRECISE) from None


def as_numbers(node: Node, limits: Limits) -> Numbers:
    value = mapped(as_fraction, constant(node, limits))
    return [row[0] for row in value] if node.shape[1] == 1 != node.shape[0] else value


@cache
def _plugin(file: Path, changed: int) -> dict[str, Any]:
    return runpy.run_path(str(file))


def key_text(part: Part, secret: Keyed, earlier: Sequence[Numbers | None] = ()) -> str | None:
    """Return the key as text. A key that is computed from earlier answers is None if those are missing."""
    if secret.key is not None:
        return secret.key
    name = part.id.partition(".")[2].replace("-", "_")
    try:
        function = _plugin(part.plugin, part.plugin.stat().st_mtime_ns).get(name) if part.plugin.is_file() else None
    except (SyntaxError, ImportError) as error:
        raise part.secret.error("key", f"{part.plugin} cannot be run: {error}") from None
    if not callable(function):
        raise part.secret.error("key", f"give it here, or compute it by a function `{name}` in {part.plugin.name}")
    signature, values = inspect.signature(function), part.given.for_python if part.given else {}
    takes_all = any(each.kind is each.VAR_KEYWORD for each in signature.parameters.values())
    named = {
        name: value for name, value in values.items() if takes_all or name in list(signature.parameters)[len(earlier) :]
    }
    try:
        signature.bind(*earlier, **named)
    except TypeError:
        others = f", and then any of {', '.join(values)}" * bool(values)
        raise part.secret.error(
            "key", f"`{name}` must take one argument for each part that it follows{others}"
        ) from None
    key = function(*earlier, **named)
    return None if key is None else as_notation(key)
