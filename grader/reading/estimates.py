r"""Liberties that people take in solving: `\hat\phi_{MLE}` for `\phi`, and `L'(\phi)` for `dL/d\phi`.

They rewrite a page's lexemes before it is cut into statements.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.expr.letters import ACCENTS
from grader.expr.symbols import Symbol, Table
from grader.expr.tree import Name, reached
from grader.lexing.lexemes import Lexeme, group_end, opens, split, text_at
from grader.lexing.names import letters, spelling_of
from grader.lexing.vocabulary import FUNCTIONS, LETTERS, OPERATORS
from grader.reading.calculus_habits import differentiated


def in_plain_terms(lexemes: Sequence[Lexeme], unknowns: Sequence[Symbol], table: Table) -> list[Lexeme]:
    plain = _without_marks(lexemes, _first_letters(unknowns), table)
    return _without_arguments(plain, unknowns, table)


def names_any(lexemes: Sequence[Lexeme], unknowns: Sequence[Symbol]) -> bool:
    own = _first_letters(unknowns)
    return any(_letter(lexeme) in own for lexeme in (*lexemes, *letters(lexemes)))


def _first_letters(symbols: Sequence[Symbol]) -> set[str]:
    return {spelling[0] for symbol in symbols for spelling in symbol.spellings}


def _letter(lexeme: Lexeme) -> str:
    return LETTERS.get(lexeme.text, lexeme.text) if lexeme.kind in ("word", "letter") else ""


def _without_marks(lexemes: Sequence[Lexeme], unknowns: set[str], table: Table) -> list[Lexeme]:
    """Drop the hats, stars and tags by which a solution is told from its unknown, unless the problem has the name."""
    out: list[Lexeme] = []
    at = 0
    while at < len(lexemes):
        lexeme, start = lexemes[at], at
        at += 1
        letter = _letter(lexeme)
        bare = letter if table.letter(letter) else letter.removesuffix(ACCENTS["hat"])
        out.append(replace(lexeme, text=bare) if bare != letter and bare in unknowns else lexeme)
        if bare not in unknowns:
            continue
        if (
            text_at(lexemes, at) == "}"
            and text_at(out, len(out) - 2) == "{"
            and text_at(out, len(out) - 3) not in "_^}"
        ):
            out.append(lexemes[at])
            at += 1
        while text_at(lexemes, at) in ("_", "^") and at + 1 < len(lexemes):
            end = group_end(lexemes, at + 1) + 1 if opens(lexemes[at + 1]) else at + 2
            is_declared = spelling_of(lexemes[start:end]) in table.by_spelling
            if is_declared or not _is_tag(lexemes[at:end], table, has_hat=bare != letter):
                out += lexemes[at:end]
            at = end
    return out


def _is_tag(script: Sequence[Lexeme], table: Table, *, has_hat: bool) -> bool:
    sign, *inside = (each for each in script if each.text not in ("{", "}", "(", ")", "."))
    text = "".join(each.text for each in inside)
    if text in ("*", "star", "ast", "⋆"):
        return True
    if sign.text == "^":
        # `w^TX` is a transpose and a factor.
        return len(text) > 1 and text.isalpha() and text.isupper() and opens(script[1]) and text[0] != "T"
    symbols = [table.letter(letter) for letter in text]
    if len(text) == 1:
        return has_hat and symbols[0] is not None and symbols[0].domain.kind == "size"
    is_indices = all(
        symbol.domain.kind == "index" if symbol else letter in "ijk"
        for letter, symbol in zip(text, symbols, strict=True)
    )
    # `w_jx` is an entry and a factor.
    is_product = not opens(script[1]) and script[1].maths
    return text.isalpha() and text not in LETTERS and not (is_indices or is_product)


def _without_arguments(lexemes: Sequence[Lexeme], unknowns: Sequence[Symbol], table: Table) -> list[Lexeme]:
    r"""Write `L(\phi; x)` as `L`, and `L'(\phi)` as a derivative, where `L` plainly names what varies."""
    calls = dict(_calls(lexemes, _first_letters(unknowns)))
    own = {
        _letter(lexemes[at])
        for at, (_, end) in calls.items()
        if text_at(lexemes, end) == "=" and _is_first(lexemes, at)
    }
    out: list[Lexeme] = []
    at = 0
    while at < len(lexemes):
        lexeme = lexemes[at]
        primes, end = calls.get(at, (0, 0))
        # The `df` of `df(x)/dx` is scanned as one word.
        is_differential = not primes and (len(lexeme.text) == 2 or lexeme.text[1:] in own)
        letter = _letter(lexeme).removeprefix("d" * is_differential)
        symbol = table.letter(letter)
        is_name = _varies(symbol, unknowns) if symbol else letter in own
        if not (end and is_name) or (primes and len(unknowns) > 1):
            out.append(lexeme)
            at += 1
            continue
        body = [lexeme]
        for _ in range(primes):
            body = differentiated(body, unknowns[0].name)
        out += [*body[:-1], replace(body[-1], end=lexemes[end - 1].end)]
        at = end
    return out


def _calls(lexemes: Sequence[Lexeme], unknowns: set[str]) -> Iterator[tuple[int, tuple[int, int]]]:
    """Where a name has a list of arguments with an unknown in it: its place, its primes and where the list ends."""
    for at, lexeme in enumerate(lexemes):
        if not _letter(lexeme) or lexeme.text in FUNCTIONS:
            continue
        primes = next(count for count in range(len(lexemes) + 1) if text_at(lexemes, at + 1 + count) != "'")
        if text_at(lexemes, opening := at + 1 + primes) == "(":
            inside = lexemes[opening + 1 : (closing := group_end(lexemes, opening))]
            is_list = not any(each.text in OPERATORS - {"^", "_"} for each in inside)
            items = [[each for each in item if each.text != "{"] for item in split(inside, (",", ";", "|"))[0]]
            if is_list and closing < len(lexemes) and any(item and _letter(item[0]) in unknowns for item in items):
                yield at, (primes, closing + 1)


def _is_first(lexemes: Sequence[Lexeme], at: int) -> bool:
    """Whether no other mathematics but a logarithm stands right before it."""
    if not at or lexemes[at - 1].kind in ("span", "break") or lexemes[at - 1].text in ("log", "ln", "⇒", ":", ","):
        return True
    return lexemes[at - 1].kind == "word" and not lexemes[at - 1].maths and lexemes[at].spaced


def _varies(symbol: Symbol, unknowns: Sequence[Symbol]) -> bool:
    if symbol.body is None or symbol.parameters:
        return False
    return any(isinstance(node, Name) and node.symbol in unknowns for node in reached(symbol.body))
