"""Line ends in a formula. TeX takes each for a space, but people who never typeset theirs start new equations so."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, takewhile

from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import Lexeme, closes, opens, split, text_at, top_level
from grader.lexing.vocabulary import RELATIONS

_LONGEST_LEFT_SIDE = 60
"""In lexemes."""


def without_ends_before_arguments(raw: list[Lexeme], takes_one: Container[str]) -> list[Lexeme]:
    r"""A line of the source may end where TeX still waits for an argument, as after `\frac` or its numerator."""
    if not any(each.text == "\n" for each in raw):
        return raw
    numerators: set[int] = set()
    out: list[Lexeme] = []
    opened: list[bool] = []
    for at, lexeme in enumerate(raw):
        before, after = out[-1] if out else lexeme, raw[min(at + 1, len(raw) - 1)]
        if lexeme.text == "\n" and _is_argument_due(before, after, takes_one, numerators):
            continue
        if lexeme.text == "{":
            opened.append(before.text in ("\\frac", "\\binom"))
        elif lexeme.text == "}" and opened and opened.pop():
            numerators.add(lexeme.start)
        out.append(lexeme)
    return out


def _is_argument_due(before: Lexeme, after: Lexeme, takes_one: Container[str], numerators: Container[int]) -> bool:
    if before.text == "⦃":
        return after.kind == "begin"
    is_command = before.text in ("\\frac", "\\binom", "^", "_") or (
        before.kind == "command" and before.text in takes_one
    )
    return after.text == "{" and (is_command or before.start in numerators)


def without_wrapped_lines(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Drop the line ends that only an editor's margin has put into a formula."""
    if not any(each.text == "\n" and each.maths for each in lexemes):
        return lexemes
    spans = [at for at, each in enumerate(lexemes) if each.kind == "span" and each.text != "quad"]
    dropped = {
        start + at
        for start, end in pairwise(spans)
        if not lexemes[start].text.startswith("`")
        for at in _wraps(lexemes[start:end])
    }
    return [each for at, each in enumerate(lexemes) if at not in dropped]


def _wraps(formula: Sequence[Lexeme]) -> Iterator[int]:
    # A lone `$` may have opened it by mistake.
    if any(one.text == other.text == "\n" for one, other in pairwise(formula)) and formula[0].text == "$":
        return
    has_rows = any(each.text == "\\\\" for _, each in top_level(formula))
    is_typeset = has_rows or formula[0].text != "$$"
    opened: list[Lexeme] = []
    for at, lexeme in enumerate(formula[:-1]):
        if opens(lexeme):
            opened.append(lexeme)
        elif closes(lexeme) and opened:
            opened.pop()
        elif lexeme.text == "\n" and lexeme.maths and formula[at - 1].kind not in ("span", "break"):
            if opened:
                is_wrap = opened[-1].text in "{("
            else:
                line = formula[at + 1 : at + _LONGEST_LEFT_SIDE]
                is_wrap = is_typeset and not _starts_equation(line, has_rows=has_rows)
            if is_wrap:
                yield at


def _starts_equation(lexemes: Sequence[Lexeme], *, has_rows: bool) -> bool:
    """As `b &= 5` does and, where no row is marked as one, `b = 5` and `{b = 5}`."""
    line = list(takewhile(lambda each: each.kind != "break", lexemes))
    (left, *_), signs = split(line, RELATIONS)
    if signs and left and signs[0].is_aligned:
        return True
    return not has_rows and (text_at(line, 0) == "{" or bool(signs and left and is_bare_name(left)))
