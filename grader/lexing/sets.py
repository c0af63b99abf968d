"""Telling a set from a value by how it is written. The signs are those that `extraction.sets` leaves."""

from collections.abc import Sequence
from dataclasses import replace

from grader.lexing.lexemes import MINUS_FIRST, Lexeme, group_end, joined_text, split, top_level

UNION, INTERSECTION, DIFFERENCE, EMPTY_SET = "∪", "∩", "∖", "∅"
REALS, INTEGERS, NATURALS = "ℝ", "ℤ", "ℕ"
NAMED_SETS = (EMPTY_SET, REALS, INTEGERS, NATURALS)
REVERSED = "]["
"""What `Lexeme.word` says of the first bracket of an interval that was written as `]0, 1[` is."""
_TRANSPOSES = ("T", "⊤")
INFINITE = ("∞", "inf", "infty", "infinity", "oo")


def is_bracket(lexemes: Sequence[Lexeme], openers: str) -> bool:
    """Whether all of this is one bracket, opened by one of these."""
    return len(lexemes) > 1 and lexemes[0].text in openers and group_end(lexemes, 0) == len(lexemes) - 1


def interval_ends(lexemes: Sequence[Lexeme]) -> list[list[Lexeme]] | None:
    """Return the two ends if this may be an interval. `(0, 1)` and `[0, 1]` may also be pairs."""
    ends = split(lexemes[1:-1], ",;")[0] if is_bracket(lexemes, "([") and lexemes[-1].text in ")]" else []
    return ends if len(ends) == 2 and all(ends) else None


def infinite_sign(end: Sequence[Lexeme]) -> int:
    """1 for `∞`, -1 for `-∞`, and 0 for anything else."""
    text = joined_text(end).lower()
    return -1 if text[:1] == "-" and text[1:] in INFINITE else int(text.removeprefix("+") in INFINITE)


def is_set(lexemes: Sequence[Lexeme]) -> bool:
    """Whether this is a set, and could not be a number or a vector."""
    if not lexemes:
        return False
    if lexemes[0].text in NAMED_SETS or split(lexemes, (UNION, INTERSECTION, DIFFERENCE))[1]:
        return True
    if ends := interval_ends(lexemes):
        is_half_open = lexemes[0].text + lexemes[-1].text in ("[)", "(]")
        return is_half_open or lexemes[0].word == REVERSED or any(map(infinite_sign, ends))
    if is_bracket(lexemes, "{"):
        # LaTeX's own braces show nothing, so they make a set only where they could not just be grouping.
        return len(lexemes) == 2 or bool(split(lexemes[1:-1], ",:|")[1])
    base, *exponent = split(lexemes, "^")[0]
    if len(exponent) == 1 and is_set(base) and split(base[1:-1], ",")[1] and len(exponent[0]) <= 3:
        return joined_text(exponent[0]).strip("{}") not in _TRANSPOSES
    first, *removed = split(lexemes, "-")[0]
    if (
        removed
        and (interval_ends(first) or is_set(first))
        and all(is_bracket(each, "⦃{") or is_set(each) for each in removed)
    ):
        return True
    factors = split(lexemes, "×")[0]
    return is_bracket(lexemes, "⦃") or (
        len(factors) > 1 and all(is_set(each) or interval_ends(each) for each in factors)
    )


def may_be_set(lexemes: Sequence[Lexeme]) -> bool:
    """Whether this is a set where a set is expected, as `(0, 1)`, `{3}` and `[0, 1]^2` are."""
    base = lexemes[: next((index for index, each in top_level(lexemes) if each.text == "^"), len(lexemes))]
    is_transposed = joined_text(lexemes[len(base) :]).strip("^{}") in _TRANSPOSES
    return (
        is_set(lexemes) or is_bracket(lexemes, "{") or (bool(interval_ends(base) or is_set(base)) and not is_transposed)
    )


def has_both_signs(lexemes: Sequence[Lexeme]) -> bool:
    return any(lexeme.text == "±" for lexeme in lexemes)


def with_sign(lexemes: Sequence[Lexeme], *, is_upper: bool) -> list[Lexeme]:
    """Take the upper sign of every `±` and `∓`, or the lower."""
    return [
        replace(each, text="+" if is_upper != (each.word == MINUS_FIRST) else "-", word="")
        if each.text == "±"
        else each
        for each in lexemes
    ]
