"""Keys that a public text shows. What it shows is graded as an answer, so its spelling does not matter.

Away from its own problem a simple key turns up by chance: some statement is bound to say `2`, `0.5` or `x^T w`.
There a match counts only if it is too particular for that.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from grader.authoring import other_keys
from grader.authoring.quotations import Numeral, formulas_in, is_definition, names_in, numerals_in, prose_in
from grader.checks.check import Numbers, Shown, as_numbers
from grader.checks.written import WrittenChecks
from grader.course.model import Assignment, Part
from grader.expr.catalogue import SPELLINGS
from grader.expr.operators.arrays import TRANSPOSE
from grader.expr.operators.binders import MAX_OVER, MIN_OVER, PROD, SUM
from grader.expr.symbols import SCALAR, Symbol
from grader.expr.tree import Name, Node, Number, is_op, reached
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.language.units import is_memory_unit
from grader.lexing.vocabulary import INDICATOR_WORDS

KINDS_WITH_KEYS = ("number", "formula", "relation", "witness", "grid")
"""A choice's key is printed among its options. A derivation and a text have none."""

_PARTICULAR = 3
"""So many significant digits, or symbols, numbers and functions in a formula, are no coincidence."""
_ALWAYS_KNOWN = {"e", "π", "T", "O", "Θ", "E", *INDICATOR_WORDS, *words.case_word}
"""What the notation reads with no declaration."""
_INDICES = "ijklmpqrst"
_LONGEST_PRODUCT = 3
_BY_CHANCE = Fraction(1, 100)
"""A text may have numbers enough to hit a key by luck this often. In one with more, a match needs more digits."""


def key_is_given(part: Part) -> bool:
    """The mark belongs with the keys, since it is a hint. In the front matter it counts too."""
    return part.key_is_given or part.secret.split(Shown)[0].key_is_given


@immutable
class _Passage:
    text: str
    formulas: Sequence[str]
    numerals: Sequence[Numeral]

    @cached_property
    def definitions(self) -> dict[str, str]:
        """The first of each name."""
        return {name: each for each in filter(is_definition, reversed(self.formulas)) for name in names_in(each)[:1]}

    def with_any(self, names: Iterable[str]) -> list[str]:
        """The formulas that have one of these names."""
        return list(dict.fromkeys(formula for name in names for formula in self._by_name.get(name, ())))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for formula in self.formulas:
            for name in {each for word in names_in(formula) for each in (word, *_factors(word))}:
                found.setdefault(name, []).append(formula)
        return found

    @cached_property
    def arithmetic(self) -> list[str]:
        return list(filter(_is_particular_arithmetic, self.formulas))

    @cached_property
    def blocks(self) -> list[str]:
        """The paragraphs and marked stretches of several rows, any of which could be a grid."""
        stretches = re.split(r"\n\s*\n|`+|\$+", self.text)
        return [each for each in stretches if re.search(r"\S\s*(?:\n|;|\\\\|\],)\s*\S", each)]

    @cached_property
    def particular_numerals(self) -> list[Numeral]:
        values = {abs(numeral.value): _digits(numeral.value) for numeral in self.numerals}
        counts = Counter(values.values())
        return [
            numeral
            for numeral in self.numerals
            if (digits := values[abs(numeral.value)]) >= _PARTICULAR
            and counts[digits] <= _BY_CHANCE * 9 * 10 ** (digits - 1)
        ]


class Leaks:
    """An assignment's keys, and all else that earns points, ready to be looked for."""

    def __init__(self, assignment: Assignment, answers: Mapping[str, str] | None = None) -> None:
        """`answers` are the worked solution's, for parts that follow others."""
        parts = [part for part in assignment.parts if part.kind in KINDS_WITH_KEYS]
        own = other_keys.checks_with(assignment, lambda part: ())
        wholes = {part.id: [*other_keys.also_accepted(part), *other_keys.mistakes_with_points(part)] for part in parts}
        entries = {part.id: other_keys.entries_with_points(part, own) for part in parts}
        added = {part.id: [*wholes[part.id], *entries[part.id]] for part in parts}
        checks = other_keys.checks_with(assignment, lambda part: added.get(part.id, ())) if any(added.values()) else own
        self._keys = {
            part.id: [_Key(each, checks, answers or {}) for each in (part, *wholes[part.id])] for part in parts
        }
        self._entries = {part.id: [_Key(each, checks, answers or {}) for each in entries[part.id]] for part in parts}
        spellings = {"".join(spelling) for part in parts for spelling in part.table.by_spelling}
        self._names = {word for spelling in spellings for word in re.findall("[A-Za-z]+", spelling)}

    def in_own_problem(self, part: Part, statement: str) -> str | None:
        """A right answer that the part's own problem shows. A lone digit counts only in the part's own question."""
        passage = self._passage(statement)
        question = self._passage(re.split(r"\n\s*\n|\n[-*] ", statement.partition(part.id)[2])[0])
        for key in self._keys[part.id]:
            shown = [each for each in key.all_in(passage) if not re.fullmatch(r"(?:.*=)?\s*[-−]?\d", each)]
            if found := key.shortest_right([*shown, *key.all_in(question)]):
                return found
        return None

    def anywhere(self, text: str) -> dict[str, str]:
        """By part, a right answer that any text shows, and that is too particular to be there by chance."""
        passage = self._passage(text)
        found: dict[str, str] = {}
        for name, keys in self._keys.items():
            # One entry is so little that it counts only here, even in its own problem.
            shown = (key.shortest_right(key.particular_in(passage)) for key in (*keys, *self._entries[name]))
            if first := next(filter(None, shown), None):
                found[name] = first
        return found

    def _passage(self, text: str) -> _Passage:
        return _Passage(text, formulas_in(text, self._names), numerals_in(text))


class _Key:
    """A part's key, and which of a passage's quotations are worth grading against it."""

    def __init__(self, part: Part, checks: WrittenChecks, answers: Mapping[str, str]) -> None:
        self._part, self._checks, self._answers = part, checks, answers
        self._node = checks.key(part.id)
        self._verdicts: dict[str, bool] = {}
        self._meanings: dict[str, set[str]] = {}
        for symbol in part.table.symbols:
            for spelling in symbol.spellings:
                for name in names_in("".join(spelling))[:1]:
                    self._meanings.setdefault(name, set()).update(_unknowns(Name(symbol, (), symbol.shape)))
        inside_names = (name for spelling in part.table.by_spelling for name in names_in("".join(spelling)))
        marks = (mark for symbol in part.table.symbols for mark in symbol.marks)
        self._known = {*_ALWAYS_KNOWN, *inside_names, *marks, *(_INDICES if _has_indices(part) else ())}

    def shortest_right(self, texts: Iterable[str]) -> str | None:
        return next(filter(self._is_right, sorted(texts, key=len)), None)

    def _is_right(self, text: str) -> bool:
        if text not in self._verdicts:
            result = self._checks.result(self._part.id, {**self._answers, self._part.id: text})
            self._verdicts[text] = result.verdict == "correct"
        return self._verdicts[text]

    def all_in(self, passage: _Passage) -> Iterator[str]:
        if self._part.kind == "grid":
            yield from passage.blocks
            return
        yield from passage.formulas
        if self._needed:
            yield from (self._explained(formula, passage)[0] for formula in passage.formulas)
        if self._part.kind == "number":
            # A round number within a formula, such as an exponent, is no statement of a value.
            for numeral in [*numerals_in(prose_in(passage.text)), *passage.particular_numerals]:
                yield from (numeral.text, f"{numeral.text} {numeral.unit}".strip())

    def particular_in(self, passage: _Passage) -> Iterator[str]:
        if self._part.kind == "grid":
            yield from passage.blocks
        elif self._node and self._needed:
            yield from self._formulas(passage, _size(self._node))
        elif self._node:
            yield from self._numbers(passage, self._node)

    @cached_property
    def _needed(self) -> set[str]:
        return _unknowns(self._node) if self._node else set()

    @cached_property
    def _values(self) -> list[Fraction]:
        assert self._node
        return _flat(as_numbers(self._node, self._part.table.limits))

    def _formulas(self, passage: _Passage, size: int) -> Iterator[str]:
        """Grading is slow, so only those are tried that the part could read and that have half of its unknowns."""
        own_names = {spelling[0] for spelling in self._part.names}
        for formula in passage.with_any(self._meanings):
            # A label that names the thing asked for is worth a symbol.
            is_bare_nameled = names_in(formula)[0] in own_names and is_definition(formula)
            if size + is_bare_nameled < _PARTICULAR:
                continue
            explained, names = self._explained(formula, passage)
            meant = {unknown for name in names for unknown in self._meanings.get(name, ())}
            if names <= self._known and 2 * len(meant & self._needed) >= len(self._needed):
                yield explained

    def _explained(self, formula: str, passage: _Passage) -> tuple[str, set[str]]:
        """With the passage's definitions of the names that the part lacks; and the names that it then rests on."""
        waiting, names, used = list(names_in(formula)), set(), {}
        while waiting:
            if (name := waiting.pop()) in self._meanings or name in used:
                names.add(name)
            elif (definition := passage.definitions.get(name, formula)) != formula:
                used[name] = f"${definition}$"
                waiting += names_in(definition.partition("=")[2])
            else:
                names.update([name] if name in self._known else _factors(name))
        explained = f"${formula}$, where {' and '.join(used.values())}" if used else formula
        return explained, names - set(used)

    def _numbers(self, passage: _Passage, key: Node) -> Iterator[str]:
        if key.shape == SCALAR:
            # Any number may fall within a tolerance. One that is quoted has the key's own digits.
            yield from (
                numeral.text
                for numeral in passage.particular_numerals
                if abs(numeral.value - self._values[0]) < numeral.last_digit
            )
        if "unit" in self._part.question.values:
            # The right unit is worth a digit.
            yield from (
                f"{numeral.text} {numeral.unit}"
                for numeral in passage.numerals
                if numeral.unit and _digits(numeral.value) + 1 >= _PARTICULAR
            )
        if sum(map(_digits, self._values)) >= _PARTICULAR:
            yield from passage.arithmetic


def _is_particular_arithmetic(formula: str) -> bool:
    """Several numbers and no symbols, as in a quotient or a matrix."""
    numerals = numerals_in(formula.replace(",", ", "))
    is_particular = len(numerals) > 1 and sum(_digits(each.value) for each in numerals) >= _PARTICULAR
    return is_particular and all(name in _ALWAYS_KNOWN or is_memory_unit(name) for name in names_in(formula))


def _has_indices(part: Part) -> bool:
    return any(symbol.over or symbol.shape != SCALAR for symbol in part.table.symbols)


def _factors(word: str) -> Sequence[str]:
    """A short word may be a product, as `xy` is."""
    return list(word) if len(word) <= _LONGEST_PRODUCT else [word]


def _digits(value: Fraction) -> int:
    """Its significant digits. 0 and 1 have none, and a power of two up to 2^16 is round, with at most two."""
    if abs(value) in (0, 1):
        return 0
    top, bottom = abs(value.numerator), value.denominator
    shift = 12 - len(str(top)) + len(str(bottom))
    count = len(str(round(abs(value) * Fraction(10) ** shift)).rstrip("0"))
    return min(count, 2) if bottom == 1 and top.bit_count() == 1 and top <= 2**16 else count


def _size(node: Node) -> int:
    """How many symbols, numbers and functions are written, apart from indices and their bounds."""
    if isinstance(node, Name):
        return 1 + sum(map(_size, node.args[len(node.symbol.over) :]))
    own = isinstance(node, Number) or (
        is_op(node, *SPELLINGS.values(), MAX_OVER, MIN_OVER) and not is_op(node, TRANSPOSE)
    )
    return own + sum(map(_size, node.args[2:] if is_op(node, SUM, PROD) else node.args))


def _unknowns(node: Node) -> set[str]:
    """The names of the symbols that its value depends on. Sizes and indices count only where there are no others."""
    symbols: set[Symbol] = {each.symbol for each in reached(node) if isinstance(each, Name) and not each.symbol.body}
    main = {symbol for symbol in symbols if symbol.domain.kind not in ("size", "index")}
    return {symbol.name for symbol in main or symbols}


def _flat(numbers: Numbers) -> list[Fraction]:
    return [cell for each in numbers for cell in _flat(each)] if isinstance(numbers, list) else [numbers]
