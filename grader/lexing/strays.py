"""Finding the brackets that have no partner, so that one typo spoils its own formula and not the rest of the page."""

from collections.abc import Sequence
from dataclasses import replace

from grader.lexing.lexemes import Lexeme, closes, opens
from grader.lexing.vocabulary import RELATIONS

_DELIMITERS = ("$", "$$", "\\(", "\\)", "\\[", "\\]", "")
"""The empty one is the edge of an environment such as `align`."""


def move_late_brackets_inside(lexemes: list[Lexeme]) -> None:
    """In `$f(x$)` the bracket closes just outside its formula. On the page that does not show."""
    depth = 0
    for at, lexeme in enumerate(lexemes[:-1]):
        if lexeme.kind == "span" and lexeme.text == "$":
            late = lexemes[at + 1]
            if depth == 1 and not lexeme.maths and late.text == ")" and not late.spaced:
                lexemes[at : at + 2] = [replace(late, maths=True), lexeme]
            depth = 0
        elif lexeme.maths:
            depth += (lexeme.text == "(") - (lexeme.text == ")")


def mark_strays(lexemes: Sequence[Lexeme]) -> None:
    """A bracket must close within its formula, its line of a chain, or its paragraph of prose."""
    waiting: list[Lexeme] = []
    for index, lexeme in enumerate(lexemes):
        if lexeme.kind in ("word", "letter", "number"):
            continue
        if opens(lexeme):
            waiting.append(lexeme)
        elif closes(lexeme):
            _close(waiting, lexeme)
        elif waiting and lexeme.kind in ("span", "break"):
            following = lexemes[index + 1] if index + 1 < len(lexemes) else lexeme
            is_blank_line = lexeme.text == following.text == "\n" and not lexeme.maths
            ends_formula = lexeme.kind == "span" and lexeme.text in _DELIMITERS and not lexeme.maths
            ends_line = lexeme.kind == "break" and lexeme.maths and _starts_with_sign(lexemes[index + 1 : index + 4])
            while (
                waiting
                and waiting[-1].kind == "mark"
                and (
                    is_blank_line
                    or (
                        waiting[-1].maths
                        and (ends_formula or (ends_line and lexeme.text != "\n" and waiting[-1].text != "{"))
                    )
                )
            ):
                waiting.pop().kind = "stray"
    for opener in waiting:
        opener.kind = "stray" if opener.kind == "mark" else opener.kind


def _close(waiting: list[Lexeme], closer: Lexeme) -> None:
    """Round and square brackets may close each other, as in `[0, 1)`. Braces and environments are LaTeX's, and pair."""
    if closer.kind == "end" or closer.text == "}":
        partner = next((at for at in range(len(waiting))[::-1] if _is_structure(waiting[at])), None)
        if partner is not None and (waiting[partner].kind == "begin") == (closer.kind == "end"):
            for opener in waiting[partner + 1 :]:
                opener.kind = "stray"
            del waiting[partner:]
            return
    elif waiting and not _is_structure(waiting[-1]) and waiting[-1].maths >= closer.maths:
        waiting.pop()
        return
    closer.kind = "stray" if closer.kind == "mark" else closer.kind


def _is_structure(opener: Lexeme) -> bool:
    return opener.kind == "begin" or opener.text == "{"


def _starts_with_sign(line: Sequence[Lexeme]) -> bool:
    return next((lexeme.text for lexeme in line if lexeme.kind != "break"), "") in RELATIONS
