"""Pairing brackets. Bars and angles need a guess, since `|` both opens and closes and `<` also compares."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from grader.expr.errors import PastLimit, Unreadable
from grader.lexing.faults import LexingFault
from grader.lexing.lexemes import EVALUATED, Lexeme, closes, mark, opens, top_level
from grader.lexing.vocabulary import CLOSERS, RELATIONS
from grader.limits import Limits

_PYTHON_KEYWORDS = ("if", "and", "or")
_LOOK_AHEAD = 200
_SHOWN = {"⦃": "\\{", "⦄": "\\}"}


def paired(lexemes: Sequence[Lexeme], limits: Limits) -> list[Lexeme]:
    """Check the brackets, and turn bars and angles into round ones whose `word` tells their kind."""
    try:
        return _paired(lexemes, limits, double_bars=True)
    except Unreadable:
        if (bracketed := _with_evaluation_bracketed(lexemes)) is not None:
            return paired(bracketed, limits)
        # In `||x| - |y||` the bars are single.
        with contextlib.suppress(Unreadable):
            return _paired(lexemes, limits, double_bars=False)
        raise


def _with_evaluation_bracketed(lexemes: Sequence[Lexeme]) -> list[Lexeme] | None:
    r"""Put brackets around the term before the lone bar of `F \big|_a^b`."""
    start, is_open = 0, False
    for index, lexeme in top_level(lexemes[:_LOOK_AHEAD]):
        if (
            lexeme.text == "|"
            and not is_open
            and index > start
            and lexemes[index + 1 :]
            and lexemes[index + 1].text in "_^"
        ):
            opener = replace(mark("(", lexemes[start]), word=EVALUATED)
            return [*lexemes[:start], opener, *lexemes[start:index], mark(")", lexeme), *lexemes[index + 1 :]]
        is_open ^= lexeme.text == "|"
        if lexeme.text in ("+", "-") and not is_open and (not index or lexemes[index - 1].text not in "^_"):
            start = index + 1
    return None


def _paired(lexemes: Sequence[Lexeme], limits: Limits, *, double_bars: bool) -> list[Lexeme]:
    out: list[Lexeme] = []
    stack: list[Lexeme] = []
    index = 0
    while index < len(lexemes):
        lexeme, text = lexemes[index], lexemes[index].text
        index += 1
        if lexeme.kind in ("letter", "number", "word"):
            out.append(lexeme)
            continue
        if lexeme.kind in ("span", "remark"):
            continue
        if lexeme.kind == "stray":
            fault = LexingFault.NEVER_CLOSED if text in CLOSERS else LexingFault.CLOSES_NOTHING
            raise Unreadable(fault, lexeme.span, bracket=_SHOWN.get(text, text))
        top = stack[-1].word if stack else None
        after_operand = text in "|‖" and bool(out) and (_ends_operand(out[-1]) or _ends_in_tag(out))
        is_double = text == "|" and index < len(lexemes) and lexemes[index].text == "|" and not lexemes[index].spaced
        if is_double and double_bars and not (top == "|" and after_operand):
            text, index = "‖", index + 1
        if lexeme.kind == "mark" and (text in "|‖" or (text == "<" and _opens_angle(lexemes, index, out))):
            kind = "⟨" if text == "<" else text
            if top == kind != "⟨" and after_operand:
                lexeme = mark(")", lexeme)
            elif text != "<" and after_operand and stack and not _bar_follows(lexemes, index, text):
                lexeme = replace(mark(":", lexeme), word=text)
            else:
                lexeme = replace(lexeme, text="(", word=kind)
        elif text == ">" and top == "⟨":
            lexeme = mark(")", lexeme)
        elif closes(lexeme) and top in ("|", "‖", "⟨"):
            raise Unreadable(LexingFault.NEVER_CLOSED, stack[-1].span, bracket=top)
        if opens(lexeme):
            stack.append(lexeme)
            if len(stack) > limits.nesting:
                raise PastLimit(LexingFault.BRACKETS_TOO_DEEP, lexeme.span, limit=limits.nesting)
        elif closes(lexeme):
            _close(stack, lexeme)
        out.append(lexeme)
    if stack:
        raise Unreadable(LexingFault.NEVER_CLOSED, stack[-1].span, bracket=_shown(stack[-1]))
    return out


def _shown(lexeme: Lexeme) -> str:
    return f"\\{lexeme.kind}" if lexeme.kind != "mark" else lexeme.word or _SHOWN.get(lexeme.text, lexeme.text)


def _close(stack: list[Lexeme], lexeme: Lexeme) -> None:
    if not stack:
        raise Unreadable(LexingFault.CLOSES_NOTHING, lexeme.span, bracket=_shown(lexeme))
    opener = stack.pop()
    if CLOSERS.get(opener.text, opener.text) != lexeme.text:
        raise Unreadable(LexingFault.CLOSED_BY_ANOTHER, opener.span, bracket=_shown(opener), closer=_shown(lexeme))


def _ends_operand(lexeme: Lexeme) -> bool:
    return lexeme.kind in ("word", "letter", "number") or closes(lexeme) or lexeme.text in ("!", "'", "⊤", "%")


def _ends_in_tag(lexemes: Sequence[Lexeme]) -> bool:
    """Whether they end as `w^*` and `μ_+` do."""
    return len(lexemes) > 1 and lexemes[-2].text in ("^", "_") and lexemes[-1].text in ("*", "+", "-")


def _within_group(lexemes: Sequence[Lexeme], start: int) -> list[str]:
    """Return the texts from `start` to the end of the bracket around it, looking a bounded way ahead."""
    texts = []
    for _, lexeme in top_level(lexemes[start : start + _LOOK_AHEAD]):
        if closes(lexeme):
            break
        texts.append(lexeme.text)
    return texts


def _bar_follows(lexemes: Sequence[Lexeme], start: int, bar: str) -> bool:
    return not {"|", bar}.isdisjoint(_within_group(lexemes, start))


def _opens_angle(lexemes: Sequence[Lexeme], start: int, before: Sequence[Lexeme] = ()) -> bool:
    """Whether the `<` before `start` opens `<a, b>`."""
    texts = _within_group(lexemes, start)
    inside = texts[: texts.index(">")] if ">" in texts else []
    return (
        (inside.count(",") == 1 or ("," in inside and bool(before) and before[-1].text == "="))
        and not (RELATIONS | {"&", "\\\\", "\n", ";", *_PYTHON_KEYWORDS}).intersection(inside)
        and not any(text >= "\u3400" and text.isalpha() for text in inside)
        and not _has_right_side(lexemes, start, before)
    )


def _has_right_side(lexemes: Sequence[Lexeme], start: int, before: Sequence[Lexeme]) -> bool:
    """Whether it is spaced as in `a < b, c > d`."""
    return bool(before) and _ends_operand(before[-1]) and lexemes[start].spaced


def with_angles(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Turn `<a, b>` into proper brackets, so that it is not cut as two inequalities."""
    out = list(lexemes)
    for index, lexeme in enumerate(out):
        if lexeme.text == "<" and not (index and _ends_operand(out[index - 1])):
            _part_closer_from_sign(out, index + 1)
        if lexeme.text == "<" and index + 1 < len(out) and _opens_angle(out, index + 1, out[max(index - 1, 0) : index]):
            end = next(index + at for at, other in top_level(out[index : index + 1 + _LOOK_AHEAD]) if other.text == ">")
            out[index], out[end] = replace(lexeme, text="⟨"), replace(out[end], text="⟩")
    return out


def _part_closer_from_sign(lexemes: list[Lexeme], start: int) -> None:
    """In `<a, b>= 0`, where nothing stands before the `<`, the `>=` is two signs."""
    texts = _within_group(lexemes, start)
    if next((text for text in texts if text in RELATIONS), "") == "≥" and "," in texts[: texts.index("≥")]:
        at = next(start + at for at, each in top_level(lexemes[start : start + _LOOK_AHEAD]) if each.text == "≥")
        if (sign := lexemes[at]).span.end - sign.start == len(">="):
            lexemes[at : at + 1] = [mark(">", sign), mark("=", sign)]
