"""Slips of typing that leave a line with no meaning, and with one plain way to give it one.

These are guesses. They are tried only within written work, and a line that needs one is never called wrong.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from grader.expr.errors import NotationError, UnknownSymbol
from grader.lexing.faults import LexingFault
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import Lexeme, closes, mark, text_at, top_level
from grader.lexing.strays import mark_strays
from grader.lexing.vocabulary import CLOSERS
from grader.parsing.tokens.indices import script_end
from grader.parsing.tree_faults import TreeFault
from grader.reading.reach import with_longer_reach

_MOST_TRIED = 8


def repairs(lexemes: Sequence[Lexeme], fault: NotationError) -> Iterator[list[Lexeme]]:
    if fault.kind in (LexingFault.NEVER_CLOSED, LexingFault.CLOSES_NOTHING):
        yield from _with_last_bracket_mended(lexemes)
        yield from _without_one_bracket(lexemes)
    elif fault.kind is TreeFault.ESCAPED_INDEX or _is_summed(lexemes, fault):
        yield from with_longer_reach(lexemes, of_sums=True)
    elif completed := _with_both_partials(lexemes):
        yield completed
    elif (powers := [_as_base(lexemes, at) for at in range(len(lexemes))]) != list(lexemes):
        yield powers


def _with_both_partials(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    r"""Add the `∂` that `\frac{∂f}{x}` lacks. Return nothing if none does."""
    out = list(lexemes)
    fractions = [at for at, each in enumerate(lexemes) if each.text == "\\frac" and text_at(lexemes, at + 2) == "∂"]
    for at in reversed(fractions):
        below = script_end(out, at + 1)
        if text_at(out, below) == "{" and is_bare_name(out[below + 1 : script_end(out, below) - 1]):
            out.insert(below + 1, out[at + 2])
    return out if len(out) > len(lexemes) else []


def _is_summed(lexemes: Sequence[Lexeme], fault: NotationError) -> bool:
    """Whether the unknown letter is the index of a sum that has ended before it."""
    if not isinstance(fault, UnknownSymbol):
        return False
    below = (lexemes[at + 2 : at + 4] for at, each in enumerate(lexemes) if each.text == "∑")
    return any(each.text == fault.details["name"] for script in below for each in script)


def _with_last_bracket_mended(lexemes: Sequence[Lexeme]) -> Iterator[list[Lexeme]]:
    """Close one open bracket where its line or its braces end, or drop a closing one too many there."""
    strays = [at for at, each in enumerate(lexemes) if each.kind == "stray"]
    if len(strays) != 1:
        return
    stray, before, after = lexemes[strays[0]], lexemes[: strays[0]], lexemes[strays[0] + 1 :]
    end = next((at for at, each in top_level(after) if closes(each)), len(after))
    if stray.text in CLOSERS:
        closer = mark(CLOSERS[stray.text], (after[:end] or [stray])[-1])
        yield [*before, replace(stray, kind="mark"), *after[:end], closer, *after[end:]]
    elif not end and before and closes(before[-1]):
        yield [*before, *after]


def _without_one_bracket(lexemes: Sequence[Lexeme]) -> Iterator[list[Lexeme]]:
    """Drop the bracket too many in `E[(a + b]`: one that stands right beside a square one."""
    marks = [replace(each, kind="mark") if each.kind == "stray" else each for each in lexemes]
    pairs = enumerate(pairwise(each.text for each in marks), 1)
    doubled = [at for at, pair in pairs if "".join(pair) in ("[(", "[[", "])", "]]", ")]")]
    for at in doubled[:_MOST_TRIED]:
        mended = [replace(each) for each in (*marks[:at], *marks[at + 1 :])]
        mark_strays(mended)
        if not any(each.kind == "stray" for each in mended):
            yield mended


def _as_base(lexemes: Sequence[Lexeme], at: int) -> Lexeme:
    r"""In `\exp^{-x}`, with no argument after it, the function's name stands for e."""
    if lexemes[at].text != "exp" or text_at(lexemes, at + 1) != "^":
        return lexemes[at]
    end = script_end(lexemes, at + 2)
    is_last = end >= len(lexemes) or closes(lexemes[end]) or lexemes[end].text in ("+", "-", "·", "×", "*", "/")
    return replace(lexemes[at], kind="word", text="e", word="") if is_last else lexemes[at]
