"""A function's letter as the name of its value for one sample, as in "let $f_i = f(x_i)$"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.expr.letters import ACCENTS
from grader.expr.symbols import Table
from grader.lexing.lexemes import Lexeme, joined_text

_INDICES = frozenset("ijklmn")
_ACCENT = ACCENTS["tilde"]


def subscripted_functions(lexemes: Sequence[Lexeme], table: Table) -> Iterator[Lexeme]:
    """The names of the problem's functions that have an index below them, where that is no declared name."""
    for at in (at for at, each in enumerate(lexemes) if at and each.text == "_"):
        name, symbol = lexemes[at - 1], table.letter(lexemes[at - 1].text)
        if symbol and symbol.callable and not symbol.over:
            script = joined_text(lexemes[at + 1 : at + 4])
            index = script[1:].removesuffix("}") if script.startswith("{") else script[:1]
            if index in _INDICES and (name.text, "_", index) not in table.by_spelling:
                yield name


def with_shorthands_renamed(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    """Give each such name a letter of its own, so that the page can define it. Empty if there is none."""
    names = {id(each) for each in subscripted_functions(lexemes, table) if not table.letter(each.text + _ACCENT)}
    renamed = (
        replace(each, kind="letter", text=each.text + _ACCENT) if id(each) in names else each for each in lexemes
    )
    return list(renamed) if names else []


def is_shorthand(letter: str, table: Table) -> bool:
    return letter.endswith(_ACCENT) and table.letter(letter.removesuffix(_ACCENT)) is not None
