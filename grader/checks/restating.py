"""A formula that the problem itself shows may equal the key, as an expression equals its simplest form."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from grader.algebra.work.normal_form import normal_form
from grader.expr.errors import NotationError
from grader.expr.symbols import Table
from grader.expr.tree import Name, Node, walk
from grader.reading.comparisons import read_comparisons

RESTATES = "This is a formula of the question, as it stands there."
_MATHS = re.compile(r"\$+([^$]+)\$")
_LETTER = re.compile(r"\\?[A-Za-z]+")


class ShownFormulas:
    """Those of a problem's statement. Each is read when an answer first has only symbols that it has."""

    def __init__(self, statement: str, table: Table) -> None:
        self._formulas, self._table = _MATHS.findall(statement), table
        self._forms = cache(lambda formula: frozenset(map(normal_form, self._sides(formula))))

    def are_restated(self, answer: Node, key: Node) -> bool:
        """A key that is itself shown may be copied, and so may a number or a symbol with no definition."""
        symbols = {each.symbol for each in walk(answer) if isinstance(each, Name) and each.symbol.domain.kind != "size"}
        if not symbols or answer == key or (isinstance(answer, Name) and answer.symbol.body is None):
            return False
        letters = {letter for each in symbols for letter in _LETTER.findall(each.name)[:1]}
        forms = {form for each in self._formulas if all(map(each.__contains__, letters)) for form in self._forms(each)}
        return bool(forms) and normal_form(answer) in forms and normal_form(key) != normal_form(answer)

    def _sides(self, formula: str) -> Iterator[Node]:
        # The left side is often a name that the problem does not declare.
        for piece in {formula, formula.partition("=")[2]} - {""}:
            with suppress(NotationError):
                yield from (each for sides, _ in read_comparisons(piece, self._table) for each in sides)
