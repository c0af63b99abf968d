"""A count that is asked for as a formula, and then worked out for some sizes: `12 L d^2 = 1,474,560,000`.

The number is an instance of the formula and no further answer, so it is set aside. A small number stays, since
`n - n = 0` may be the student's result.
"""

from collections.abc import Sequence
from dataclasses import replace

from grader.expr.symbols import Symbol, Table
from grader.extraction.statements import Statement
from grader.language.lexicon import words
from grader.language.units import is_unit
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import Lexeme
from grader.lexing.names import letters, symbol_at

_DIGITS = 3
"""A number with so many is not small."""
_WHOLE = ("size", "integer")


def without_instances(statements: Sequence[Statement], table: Table) -> list[Statement]:
    kept: list[Statement] = []
    has_formula = False
    for previous, statement in zip([None, *statements], statements, strict=False):
        members = statement.chain.members
        first = int(len(members) > 1 and is_bare_name(members[0]))
        used = [_symbols_in(member, table) for member in members[first:]]
        last = max((first + at for at, each in enumerate(used) if each), default=None)
        is_figure = _is_large(members[-1]) and not statement.has_sign("<>≤≥≠")
        if last is None:
            is_setting = first and _symbols_in(members[0], table)
            is_offered = statement.is_alternative and kept[-1:] == [previous]
            kept += [statement] * (is_offered or not (has_formula and (is_figure or is_setting)))
            continue
        is_count = all(symbol.domain.kind in _WHOLE for symbol in used[last - first])
        has_formula |= is_count and not is_bare_name(members[last])
        if is_count and is_figure and members[last + 1 :]:
            end = statement.lexemes.index(statement.chain.signs[last])
            statement = replace(statement, lexemes=statement.lexemes[:end], after=(".",))
        kept.append(statement)
    return kept


def has_only_sizes(table: Table) -> bool:
    free = [each for each in table.symbols if each.role == "free"]
    return not table.open and bool(free) and all(each.domain.kind in _WHOLE for each in free)


def _symbols_in(member: Sequence[Lexeme], table: Table) -> list[Symbol]:
    """The letters of a unit are none, and nor is the T of `4.5T`."""
    own = [each for at, each in enumerate(member) if not _is_of_number(each, member[max(at - 1, 0)], table)]
    cut = letters(own)
    matches = (symbol_at(cut, at, table) for at, each in enumerate(cut) if each.kind == "letter")
    return [match.symbol for match in matches if match]


def _is_of_number(lexeme: Lexeme, before: Lexeme, table: Table) -> bool:
    if lexeme.text in words.magnitude_letter:
        return before.kind == "number" and "." in before.text
    return len(lexeme.text) > 1 and is_unit(lexeme.text) and not all(map(table.letter, lexeme.text))


def _is_large(member: Sequence[Lexeme]) -> bool:
    numbers = [each.text for each in member if each.kind == "number"]
    return any(len(each) >= _DIGITS for each in numbers) or (bool(numbers) and any(map(_is_scale, member)))


def _is_scale(lexeme: Lexeme) -> bool:
    return lexeme.text in words.magnitude_letter or is_unit(lexeme.text) or lexeme.text == "^"
