"""A student's numbers, put in the place of `{{ L }}` in a statement, a solution or a field."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import fmpq

from grader.course.parameters import Given, ParameterFields, as_fraction
from grader.course.settings import Fields
from grader.expr.arithmetic import NoValue
from grader.expr.errors import NotationError
from grader.expr.matrices import Value

# A formula needs the spaces, since LaTeX has `{{` and `}}` of its own.
_PLACE = re.compile(r"\{\{(?: +([^\n]+?) +|([\\\w]+))\}\}")
_ROUNDED = re.compile(r"(.*?),? +to +(\d\d?) +(?:places?|decimals?)")
_TAKES_AN_ARGUMENT = re.compile(r"(?:[_^}]|\\[A-Za-z]+)$")
PROSE_FIELDS = ("title", "feedback", "otherwise", "criterion")
_DIGITS = 6


def filled(text: str, given: Given, fields: Fields, field: str = "", *, in_notation: bool = False) -> str:
    """A fault is blamed on that field. `in_notation` is for what the grader reads, such as a key."""

    def replacement(place: re.Match[str]) -> str:
        if place[2] and place[2] not in given.symbols:
            return place[0]
        formula, places = place[1] or place[2], None
        if rounded := _ROUNDED.fullmatch(formula):
            formula, places = rounded[1], int(rounded[2])
        try:
            shown = _shown(given.value(formula), places, in_notation=in_notation)
        except NotationError as error:
            raise fields.error(field, f"in `{place[0]}`: {error.message}") from None
        except NoValue as error:
            raise fields.error(field, f"`{place[0]}` has no value for {given}: {error}") from None
        before, after = text[max(place.start() - 30, 0) : place.start()], text[place.end() : place.end() + 30]
        if _TAKES_AN_ARGUMENT.search(before) and (in_notation or text.count("$", 0, place.start())):
            return f"{{{shown}}}"
        return f"({shown})" if in_notation and _needs_brackets(shown, before, after) else shown

    return _PLACE.sub(replacement, text)


def filled_fields(fields: Fields, given: Given) -> Fields:
    def fill(value: Any, path: tuple[str, ...]) -> Any:
        if isinstance(value, Mapping):
            return {name: fill(each, (*path, name)) for name, each in value.items()}
        if isinstance(value, list):
            return [fill(each, path) for each in value]
        return filled(value, given, fields, ".".join(path), in_notation=path[-1] not in PROSE_FIELDS)

    own = {name: value for name, value in fields.values.items() if name not in ParameterFields.model_fields}
    return replace(fields, values=fill(own, ()))


def _needs_brackets(shown: str, before: str, after: str) -> bool:
    """As `x - {{ a }}` does where a is negative, and `2 {{ a }}` always."""
    before, after = before.rstrip(), after.lstrip()
    if shown[0] == "[" or not (before or after):
        return False
    return shown[0] == "-" or "/" in shown or before.endswith((*"0123456789", "}}")) or after[:1].isdigit()


def _shown(value: Value, places: int | None, *, in_notation: bool) -> str:
    if not isinstance(value, list):
        return _number(value, places)
    rows = [[_number(cell, places) for cell in row] for row in value]
    if in_notation:
        return f"[{', '.join(row[0] if len(row) == 1 else '[' + ', '.join(row) + ']' for row in rows)}]"
    return r"\begin{pmatrix} " + r" \\ ".join(map(" & ".join, rows)) + r" \end{pmatrix}"


def _number(cell: Any, places: int | None) -> str:
    """Exact, as a decimal or a fraction, unless it is irrational or is to be rounded."""
    exact = as_fraction(cell)
    if places is None and not isinstance(cell, fmpq):
        return format(Decimal(f"{float(exact):.{_DIGITS}g}"), "f")
    if places is None:
        places = next((each for each in range(40) if 10**each % exact.denominator == 0), None)
    if places is None:
        return str(exact)
    digits = str(int(abs(exact) * 10**places + Fraction(1, 2))).zfill(places + 1)
    whole, decimals = digits[: len(digits) - places], digits[len(digits) - places :]
    return "-" * (exact < 0 and bool(int(digits))) + whole + f".{decimals}" * bool(places)
