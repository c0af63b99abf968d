"""A problem's parameters: the numbers that differ from one student to the next."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from pydantic import Field

from grader.algebra.constants import value_of
from grader.course.drawing import Choice, choice_of
from grader.course.settings import Fields, OneOrMany, Settings
from grader.expr.arithmetic import NoValue
from grader.expr.balls import centre
from grader.expr.matrices import Value, cells, mapped
from grader.expr.operators.conditions import INDICATOR
from grader.expr.symbols import Symbol, Table
from grader.expr.tree import Op
from grader.limits import Limits
from grader.reading.declarations import Declaration, declare
from grader.reading.formulas import condition_reader, read_formula

Values = Mapping[str, str]
"""Those of one problem's drawn parameters, as notation. The derived ones follow from them."""

_MOST_TRIES = 2000


class ParameterFields(Settings):
    parameters: dict[str, str | list[str]] = Field(default_factory=dict)
    conditions: OneOrMany[str] = ()
    common: dict[str, str | list[Any]] = Field(default_factory=dict)
    """The values for a class that all gets one handout."""


class Parameters:
    def __init__(self, problem: str, fields: Fields, seed: str, limits: Limits) -> None:
        """Raises AssignmentError, as its methods do."""
        self._problem, self._fields, self._seed, self._limits = problem, fields, seed, limits
        settings = fields.split(ParameterFields)[0]
        self._written = settings.parameters
        self._choices: dict[str, Choice] = {}
        for name, written in self._written.items():
            try:
                self._choices |= {} if _is_derived(written) else {name: choice_of(written)}
            except ValueError as error:
                raise fields.error(f"parameters.{name}", str(error)) from None
        if not self._choices:
            raise fields.error("parameters", "at least one must be drawn, as `n: 2..9` is")
        with fields.reading("conditions"):
            self._conditions = list(map(condition_reader, settings.conditions))
        self.common: Values = {name: as_notation(value) for name, value in settings.common.items()}
        if self.common and set(self.common) != set(self._choices):
            raise fields.error("common", f"it must give each of {', '.join(self._choices)}, and no other")

    @property
    def derived(self) -> list[str]:
        return [name for name in self._written if name not in self._choices]

    def occur_in(self, text: str) -> bool:
        """Whether it may name one. `2Ld` does."""
        return any(name.lstrip("\\") in text for name in self._written)

    def drawn(self, owner: str) -> Values:
        """The first of the owner's draws that meets the conditions."""
        for attempt in range(_MOST_TRIES):
            names = (self._seed, self._problem, owner, attempt)
            values = {name: choice.drawn(*names, name) for name, choice in self._choices.items()}
            if not self._conditions or self._meets_the_conditions(values):
                return values
        raise self._fields.error(
            "conditions", f"none of {_MOST_TRIES:,} draws met them. Narrow the parameters' ranges."
        )

    def given(self, values: Values) -> "Given":
        if set(values) != set(self._choices):
            raise self._fields.error("parameters", "they have changed since the numbers were drawn. Grade again.")
        table = Table(limits=self._limits)
        for name, written in self._written.items():
            with self._fields.reading(f"parameters.{name}"):
                table = declare(table, {name: Declaration(f"= {values[name]}" if name in values else str(written))})
        return Given(dict(zip(self._written, table.symbols, strict=True)), table, values)

    def _meets_the_conditions(self, values: Values) -> bool:
        table = self.given(values).table
        try:
            with self._fields.reading("conditions"):
                return all(value_of(Op(INDICATOR, (each(table),)), self._limits) == 1 for each in self._conditions)
        except NoValue:
            return False


class Given:
    """The parameters with one student's values."""

    def __init__(self, symbols: Mapping[str, Symbol], table: Table, values: Values) -> None:
        self.symbols = symbols
        self.table = table
        self.values = values

    def value(self, formula: str) -> Value:
        """Raises NotationError and NoValue."""
        return value_of(read_formula(formula, self.table), self.table.limits)

    @cached_property
    def for_python(self) -> dict[str, Any]:
        """By their names without backslashes: integers, fractions, and lists of them or of rows."""
        return {re.sub(r"\W", "", name): self.in_python(name) for name in self.symbols}

    def in_python(self, name: str) -> Any:
        return _for_python(self.value(name))

    def __str__(self) -> str:
        return described(self.values)


def described(values: Values) -> str:
    return ", ".join(f"{name.lstrip(chr(92))} = {value}" for name, value in values.items())


def as_notation(value: object) -> str:
    return f"[{', '.join(map(as_notation, value))}]" if isinstance(value, list | tuple) else str(value)


def as_fraction(cell: Any) -> Fraction:
    return Fraction(int((middle := centre(cell)).p), int(middle.q))


def _is_derived(written: str | Sequence[str]) -> bool:
    return isinstance(written, str) and written.startswith("=")


def _for_python(value: Value) -> Any:
    def number(cell: Any) -> int | Fraction:
        return int(exact) if (exact := as_fraction(cell)).denominator == 1 else exact

    is_vector = isinstance(value, list) and len(value[0]) == 1
    return list(map(number, cells(value))) if is_vector else mapped(number, value)
