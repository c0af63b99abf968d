"""A whole answer as lexemes: within the limits, with Python's habits rewritten and the boxes taken off."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace

from grader.expr.errors import PastLimit, Span, Unreadable
from grader.expr.laws import BY_WORD
from grader.immutable import immutable
from grader.lexing import python
from grader.lexing.brackets import with_angles
from grader.lexing.faults import LexingFault
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import SIMILAR, Lexeme, closes, group_end, mark, split
from grader.lexing.mistypes import check_escapes
from grader.lexing.scanner import scan
from grader.lexing.spelt_sums import with_spelt_sums
from grader.lexing.strays import mark_strays, move_late_brackets_inside
from grader.lexing.vocabulary import OPERATORS
from grader.limits import Limits

_TOWER = re.compile(r"(?:\^ *(?:-?\\?\w+|[({][^(){}^]*[)}]) *)+")
_FRAMES_A_LEVEL = 40
"""Enough Python calls for one level of brackets, in any later stage."""


@immutable
class Lexed:
    text: str
    lexemes: Sequence[Lexeme]
    boxes: Sequence[Span]
    """Where `\\boxed{…}` stood, from the last to the first."""


def lex(text: str, limits: Limits) -> Lexed:
    if len(text) > limits.answer_characters:
        raise PastLimit(LexingFault.TOO_LONG, limit=f"{limits.answer_characters:,}")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES_A_LEVEL * limits.nesting))
    _check_nesting(text, limits.nesting)
    check_escapes(text)
    scanned = scan(text)
    if "$)" in text:
        move_late_brackets_inside(scanned)
    mark_strays(scanned)
    lexemes = python.from_python(with_spelt_sums(python.with_stars_entrywise(scanned, text)))
    lexemes = with_angles(python.with_conditional_bracketed(python.with_updates_written_out(lexemes)))
    lexemes = _with_laws_equated(lexemes) if any(each in text for each in ("sim", "∼", "~")) else lexemes
    boxes = _take_boxes(lexemes)
    return Lexed(text, lexemes, boxes)


def _check_nesting(text: str, limit: int) -> None:
    for tower in _TOWER.finditer(text) if text.count("^") > limit else ():
        if tower[0].count("^") > limit:
            raise PastLimit(LexingFault.POWERS_TOO_DEEP, Span(*tower.span()), limit=limit)
    level = 0
    for place, character in enumerate(text if sum(map(text.count, "([{")) > limit else ""):
        level = max(0, level + (character in "([{") - (character in ")]}"))
        if level > limit:
            raise PastLimit(LexingFault.BRACKETS_TOO_DEEP, Span(place, place + 1), limit=limit)


def _with_laws_equated(lexemes: list[Lexeme]) -> list[Lexeme]:
    r"""In `θ \sim N(m, v)` the distribution is the value, and `Exp` there is no exponential function."""
    for index, (sign, name, bracket) in enumerate(zip(lexemes, lexemes[1:], lexemes[2:], strict=False)):
        if sign.word == SIMILAR and bracket.text in "([" and name.text in (*BY_WORD, "N", "U", "Γ", "Exp"):
            lexemes[index + 1] = replace(name, is_law=True)
            if not any(
                each.text == "_" and index < group_end(lexemes, at + 1)
                for at, each in enumerate(lexemes[:index])
                if index - at < 12
            ):
                lexemes[index] = mark("=", sign)
    return lexemes


def _take_boxes(lexemes: list[Lexeme]) -> list[Span]:
    """Remove each `\\boxed`, and return where it was. Its braces stay if an operator beside them needs a group."""
    boxes = []
    for index in range(len(lexemes) - 2, -1, -1):
        box = lexemes[index]
        if box.kind == "command" and box.text in ("boxed", "fbox") and lexemes[index + 1].text == "{":
            end = group_end(lexemes, index + 1)
            if end in (len(lexemes), index + 1):
                raise Unreadable(LexingFault.BOX_NEVER_CLOSED, box.span)
            boxes.append(Span(box.start, lexemes[end].end))
            neighbours = [*lexemes[max(index - 1, 0) : index], *lexemes[end + 1 : end + 2]]
            is_operand = any(neighbour.text in OPERATORS for neighbour in neighbours)
            inside = lexemes[index + 1 : end + 1] if is_operand else lexemes[index + 2 : end]
            # In `0 = w - 2 \boxed{w = 2}` the box starts an equation of its own.
            follows_value = index > 0 and (
                lexemes[index - 1].kind in ("number", "letter") or closes(lexemes[index - 1])
            )
            members, signs = split(inside, "=")
            is_apart = follows_value and signs and is_bare_name(members[0])
            lexemes[index : end + 1] = [replace(box, kind="span", text="quad")] * bool(is_apart) + inside
    return boxes
