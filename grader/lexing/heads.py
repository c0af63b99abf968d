"""The left side of a definition, such as `x^{(i)}` or `f(x, y)`: a name with its indices and parameters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from grader.expr.symbols import HOLE, Spelling
from grader.immutable import immutable
from grader.lexing.brackets import paired
from grader.lexing.lexemes import Lexeme, group_end, opens, split, top_level
from grader.lexing.names import spelling_of
from grader.lexing.vocabulary import FUNCTIONS, LETTERS
from grader.limits import Limits

_LIMITS = Limits()


@immutable
class Head:
    spelling: Spelling
    indices: tuple[str, ...]
    style: str
    """How the indices are written: `_`, `^` or `(`."""
    parameters: tuple[str, ...]


def is_bare_name(lexemes: Sequence[Lexeme]) -> bool:
    """Whether this is just a name, perhaps with scripts and arguments, as the left side of `f_i(x) = …` is."""
    heads = [lexeme for _, lexeme in top_level(lexemes)]
    if not heads or heads[0].kind not in ("word", "letter") or heads[0].text in FUNCTIONS:
        return False
    if heads[0].text == "e" and len(heads) > 1 and heads[1].text != "_":
        return False
    return all(
        lexeme.text in ("_", "^", "'")
        or opens(lexeme)
        or before.text in ("_", "^")
        or (lexeme.kind == "number" and not lexeme.spaced)
        for before, lexeme in pairwise(heads)
    )


def name_spelling(lexemes: Sequence[Lexeme]) -> Spelling:
    named = [
        replace(lexeme, kind="letter", text=LETTERS[lexeme.text]) if lexeme.text in LETTERS else lexeme
        for lexeme in lexemes
    ]
    return spelling_of(paired(named, _LIMITS))


def head_of(lexemes: Sequence[Lexeme], index_letters: str | frozenset[str], *, call: bool) -> Head:
    """Take a name apart. With `call`, a final bracket holds parameters. Without, it is part of the spelling."""
    lexemes = paired(lexemes, _LIMITS)
    spelling = name_spelling(lexemes)
    parameters: tuple[str, ...] = ()
    opening = next(
        (
            at
            for at, lexeme in enumerate(lexemes)
            if at and lexeme.text == "(" and group_end(lexemes, at) == len(lexemes) - 1
        ),
        0,
    )
    if call and opening and lexemes[opening - 1].text != "^":
        items = [name_spelling(item) for item in split(lexemes[opening + 1 : -1], ",;")[0]]
        if all(len(item) == 1 and item[0].isalpha() for item in items):
            spelling, parameters = name_spelling(lexemes[:opening]), tuple(item[0] for item in items)
    text = "".join(part if len(part) == 1 else "?" for part in spelling)
    script = re.search(r"_([a-z,]+)$|\^\(([a-z])\)$|\(([a-z](?:,[a-z])*)\)$", text)
    indices = tuple(script[script.lastindex or 0].replace(",", "")) if script else ()
    if script and all(letter in index_letters for letter in indices):
        return Head(spelling[: script.start()], indices, script[0][0], parameters)
    holes = {text[at] for at in range(1, len(text)) if text[at - 1] == "_" and text[at] in index_letters}
    if len(holes) == 1 and "(" in text:
        return Head(tuple(HOLE if part in holes else part for part in spelling), tuple(holes), "_", parameters)
    return Head(spelling, (), "_", parameters)
