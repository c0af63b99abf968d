r"""Sums and products whose bounds are typed without LaTeX: `sum(i=1 to n)`, `sum from i=1 to n of`, `sum over i of`."""

from collections.abc import Sequence
from dataclasses import replace

from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, group_end, mark, opens, text_at, top_level
from grader.lexing.vocabulary import OPERATORS, RELATIONS, set_of

_SIGNS = dict.fromkeys(set_of("sum Sum SUM ∑ Σ"), "∑") | dict.fromkeys(set_of("prod Prod PROD product ∏ Π"), "∏")
_LONGEST_RANGE = 12
"""In lexemes."""


def with_spelt_sums(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Rewrite each as `∑_{i=1}^{n}`."""
    for at in reversed([at for at, each in enumerate(lexemes) if each.text in _SIGNS]):
        if found := _in_brackets(lexemes, at + 1) or (_is_operand(lexemes, at) and _in_words(lexemes, at + 1)):
            scripts, end = found
            if end < len(lexemes) and lexemes[end].kind not in ("break", "span"):
                sign = replace(lexemes[at], kind="mark", text=_SIGNS[lexemes[at].text], word="")
                lexemes[at:end] = [sign, *scripts]
    return lexemes


def _is_operand(lexemes: Sequence[Lexeme], at: int) -> bool:
    """Whether it stands in a formula or starts a line, unlike the verb of "we sum over i"."""
    if not at or lexemes[at - 1].kind in ("break", "number"):
        return True
    return lexemes[at - 1].text in OPERATORS or lexemes[at - 1].text in RELATIONS or opens(lexemes[at - 1])


def _in_brackets(lexemes: Sequence[Lexeme], at: int) -> tuple[list[Lexeme], int] | None:
    if text_at(lexemes, at) not in ("(", "[") or text_at(lexemes, at + 2) != "=":
        return None
    inside = lexemes[at + 1 : at + group_end(lexemes[at : at + _LONGEST_RANGE], 0)]
    scripts = _bounds(inside) if len(inside) < _LONGEST_RANGE - 1 else []
    return (scripts, at + len(inside) + 2) if scripts else None


def _in_words(lexemes: Sequence[Lexeme], at: int) -> tuple[list[Lexeme], int] | None:
    start = at + (text_at(lexemes, at) in words.starts_bounds)
    start += text_at(lexemes, start) in words.universal
    run = lexemes[start : start + _LONGEST_RANGE]
    if not run or len(run[0].text) != 1 or not run[0].text.isalpha():
        return None
    shortest = 5 if text_at(run, 1) == "=" else 1
    length = next((index for index, each in enumerate(run) if each.text in words.of), shortest)
    scripts = _script("_", run[:1]) if length == 1 and start > at else _bounds(run[:length])
    is_closed = text_at(run, length) in words.of
    is_followed = is_closed or (length < len(run) and run[length].spaced and run[length].text not in OPERATORS)
    return (scripts, start + length + is_closed) if scripts and is_followed else None


def _bounds(written: Sequence[Lexeme]) -> list[Lexeme]:
    """The scripts for `i = 1 to n`, `i = 1, n`, `i = 1..n` and `i = 1:n`. Empty for anything else."""
    joints = [at for at, each in top_level(written) if each.keyword == "to" or each.text in (",", "…", ":")]
    is_range = bool(joints) and joints == list(range(joints[0], joints[-1] + 1)) and text_at(written, 1) == "="
    if not is_range or len(written[0].text) != 1 or joints[0] < 3 or joints[-1] + 1 == len(written):
        return []
    if any(each.text in RELATIONS for each in written[2:]):
        return []
    return [*_script("_", written[: joints[0]]), *_script("^", written[joints[-1] + 1 :])]


def _script(sign: str, inside: Sequence[Lexeme]) -> list[Lexeme]:
    return [mark(sign, inside[0]), mark("{", inside[0]), *inside, mark("}", inside[-1])]
