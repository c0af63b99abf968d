"""A declared name with a tag, such as `W^{(1)}`, written with its scripts in another way.

`W_{ij}^{(1)}` and `W^{(1)T}` only put more beside the tag. `W^1`, `W^{[1]}` and `W_1` respell it, which is a guess.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import inf

from grader.expr.symbols import HOLE, Spelling, Table
from grader.immutable import immutable
from grader.lexing.lexemes import Lexeme, group_end, joined_text, mark, opens, split, text_at
from grader.lexing.names import spelling_of
from grader.parsing.tokens.indices import script_end, unbraced

_LEVELS = ("_", "^")


@immutable
class _Script:
    level: str
    inside: Sequence[Lexeme]


@immutable
class _Fit:
    spelling: Spelling
    rest: Sequence[_Script]
    """What is written beside the tags: indices, a transpose or a power."""
    liberties: int
    """In how many ways the tags were respelt."""


def respell(lexemes: list[Lexeme], at: int, table: Table) -> bool:
    """Rewrite the name at `at` as its declared spelling and then its other scripts, if just one spelling fits best."""
    letter = lexemes[at]
    spellings = [each for each, _ in table.by_first.get(letter.text.lower(), ()) if _has_tags(each, letter.text)]
    if not spellings or text_at(lexemes, at + 1) not in _LEVELS:
        return False
    scripts, end = _scripts_at(lexemes, at + 1)
    if spelling_of([each for each in lexemes[at:end] if each.text != ","]) in spellings:
        return False
    is_declared = bool(table.letter(letter.text)) or letter.text == "e"
    fits = [fit for each in spellings if (fit := _fit(each, scripts, is_declared=is_declared))]
    # Square brackets make no power, so `a^{[1]}` is `a^{(1)}` even where `a` is declared too.
    is_bracketed = any(each.level == "^" and text_at(each.inside, 0) == "[" for each in scripts)
    most = 1 if is_bracketed and is_declared else inf if table.is_lenient and not is_declared else 0
    fits = [each for each in fits if each.liberties <= most]
    best = [each for each in fits if _rank(each) == min(map(_rank, fits))]
    if len({table.by_spelling[each.spelling] for each in best}) != 1 or not (best[0].rest or best[0].liberties):
        return False
    if best[0].liberties or list(best[0].rest) != scripts[len(_tags(best[0].spelling)) :]:
        lexemes[at + 1 : end] = _written(best[0], letter)
    return True


def _has_tags(spelling: Spelling, letter: str) -> bool:
    return spelling[0] == letter and spelling[1:2] in (("_",), ("^",)) and HOLE not in spelling


def _rank(fit: _Fit) -> tuple[int, int]:
    return fit.liberties, -len(fit.spelling)


def _scripts_at(lexemes: Sequence[Lexeme], at: int) -> tuple[list[_Script], int]:
    scripts = []
    while text_at(lexemes, at) in _LEVELS and text_at(lexemes, at + 1) not in ("", "-", "+"):
        end = script_end(lexemes, at + 1)
        scripts.append(_Script(lexemes[at].text, unbraced(lexemes[at + 1 : end])))
        at = end
    return scripts, at


def _tags(spelling: Spelling) -> list[tuple[str, str]]:
    pieces = ["".join(group) for _, group in groupby(spelling[1:], _LEVELS.__contains__)]
    return list(zip(pieces[::2], pieces[1::2], strict=False))


def _fit(spelling: Spelling, scripts: Sequence[_Script], *, is_declared: bool) -> _Fit | None:
    rest, liberties = list(scripts), 0
    for level, tag in _tags(spelling):
        found = [
            ((script.level != level) * 2 + (written != tag), at, others)
            for at, script in enumerate(rest)
            for written, others in _pieces(script.inside)
            if _plain(written) == _plain(tag)
            # If `x` is declared too, `x_{1j}` is an entry of that, and no entry of `x_1`.
            if not (is_declared and others and level == "_")
        ]
        if not found:
            return None
        cost, at, others = min(found, key=lambda each: each[:2])
        rest[at : at + 1] = [replace(rest[at], inside=others)] * bool(others)
        liberties += cost
    return _Fit(spelling, rest, liberties)


def _pieces(script: Sequence[Lexeme]) -> list[tuple[str, Sequence[Lexeme]]]:
    """Each thing in a script that may be a tag, with what else the script holds."""
    found: list[tuple[str, Sequence[Lexeme]]] = [(joined_text(script), [])]
    items = split(script, ",")[0]
    if len(items) > 1:
        found.append((joined_text(items[0]), script[len(items[0]) + 1 :]))
        found.append((joined_text(items[-1]), script[: -len(items[-1]) - 1]))
    elif script and (opens(script[0]) or script[0].kind == "number"):
        end = group_end(script, 0) + 1
        if text_at(script, end) not in ("+", "-") or opens(script[0]):
            found.append((joined_text(script[:end]), script[end:]))
    return found


def _plain(tag: str) -> str:
    return tag.strip("()[]").replace("ℓ", "l")


def _written(fit: _Fit, near: Lexeme) -> list[Lexeme]:
    def braced(level: str, inside: Sequence[Lexeme]) -> list[Lexeme]:
        return [mark(level, near), mark("{", near), *inside, mark("}", near)]

    def lexeme(text: str) -> Lexeme:
        return replace(mark(text, near), kind="number" if text.isdigit() else "letter" if text.isalpha() else "mark")

    rest = sorted(fit.rest, key=lambda each: each.level != "_")
    return [*map(lexeme, fit.spelling[1:]), *(each for script in rest for each in braced(script.level, script.inside))]
