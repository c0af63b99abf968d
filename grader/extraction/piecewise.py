"""An answer by cases that is written in words, as `a if c; b otherwise`, becomes a `cases` environment."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, closes, group_end, joined_text, mark, split, text_at, top_level

_LONGEST_CASES = 400
"""In lexemes."""
_LONGEST_ELSE = 30
_MOST_WORDS = 8
"""Beside the cases' own. With more, the text is a page that has an "if" here and there."""


def with_cases_environment(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    if len(lexemes) > 2 and closes(lexemes[-1]) and lexemes[-1].text in "}⦄":
        start = [index for index, _ in top_level(lexemes)][-1]
        if (start == 0 or lexemes[start - 1].text == "=") and _case_words(lexemes[start + 1 : -1]):
            return with_cases_environment([*lexemes[:start], *lexemes[start + 1 : -1]])
    cues = _case_words(lexemes)
    # Python's `a if c else b` is already in the grammar.
    if len(cues) < 2 or (lexemes[cues[-1]].keyword == "else" and cues[-1] != len(lexemes) - 1):
        return _with_else_last(lexemes, cues[-1]) if len(cues) == 2 else list(lexemes)
    blank = (at for at in range(cues[-1], len(lexemes) - 1) if lexemes[at].text == lexemes[at + 1].text == "\n")
    if (end := next(blank, None)) and lexemes[cues[-1]].keyword == "otherwise":
        # The next paragraph is no part of the last case.
        return [*with_cases_environment(lexemes[:end]), *lexemes[end:]]
    lead = top_level(lexemes[: cues[0]])
    start = max((at + 1 for at, each in lead if each.text in ("=", ":") or each.text in words.predicates), default=0)
    body = [lexeme for lexeme in lexemes[start:] if lexeme.kind != "span"]
    # A line that starts with "If" leads its own case, and what stands above it is no value of that case.
    if cues[0] and lexemes[cues[0] - 1].kind == "break" and lexemes[cues[0]].text.istitle():
        return list(lexemes)
    is_page = (
        sum(each.kind == "word" and len(each.text) > 2 and not each.maths for each in body) > len(cues) + _MOST_WORDS
    )
    if (
        not body
        or body[0] is lexemes[cues[0]]
        or is_page
        or any(each.text in ("$$", "\\[") and each.maths for each in lexemes[start:])
    ):
        return list(lexemes)
    rows = _without_label(_with_row_ends(body), lexemes[:start])
    return [*lexemes[:start], *cases_environment(rows)] if _are_cases(rows) else list(lexemes)


def _with_else_last(lexemes: Sequence[Lexeme], at: int) -> list[Lexeme]:
    """The cases of `a if c, else b`, where the comma keeps it from being Python's."""
    rest = [each for each in lexemes[at + 1 :] if each.kind not in ("span", "break")]
    rest = rest[:-1] if joined_text(rest[-1:]) == "." else rest
    is_value = 0 < len(rest) <= _LONGEST_ELSE and all(each.maths or len(each.text) == 1 for each in rest)
    if lexemes[at - 1].text not in (",", ";") or not is_value or split(rest, "=")[1]:
        return list(lexemes)
    otherwise = replace(rest[-1], kind="prose", text=words.otherwise.plainest, keyword="otherwise", spaced=True)
    found = with_cases_environment([*lexemes[:at], *rest, otherwise])
    return found if found[-1].kind == "end" else list(lexemes)


def _are_cases(rows: Sequence[Lexeme]) -> bool:
    """Whether each row has one case, and draws no conclusion."""
    found = [row for row in split(rows, ("\\\\",))[0] if any(each.kind != "break" for each in row)]
    goes_on = any(one.text == "." and other.text.istitle() and other.spaced for one, other in pairwise(rows))
    return not goes_on and not any(len(_case_words(row)) > 2 or "⇒" in joined_text(row) for row in found)


def _without_label(rows: Sequence[Lexeme], lead: Sequence[Lexeme]) -> list[Lexeme]:
    """A later case may repeat the `h(z) =` that the lead ends in."""
    before = [each.text for each in lead if each.kind != "span"]
    out: list[Lexeme] = []
    start = 0
    for lexeme in rows:
        out.append(lexeme)
        if lexeme.kind in ("break", "remark"):
            start = len(out)
        elif start and lexeme.text == "=" and [each.text for each in out[start:]] == before[start - len(out) :]:
            del out[start:]
    return out


def with_intervals_as_inequalities(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """In the condition of a case, rewrite `z ∈ (a, b]` as `a < z ≤ b`."""
    out = list(lexemes)
    for at in reversed(range(2, len(lexemes) - 1)):
        lead = lexemes[at - 2 - (at > 2 and lexemes[at - 2].kind == "span")]
        is_spoken = lead.keyword in ("if", "when") or lead.text in words.for_range
        starts_condition = is_spoken or lexemes[at - 2].text in ("&", ",")
        if (
            lexemes[at].text != "∈"
            or lexemes[at + 1].text not in "(["
            or not (starts_condition and (_is_in_cases(lexemes, at) or (is_spoken and _is_half_open(lexemes, at + 1))))
        ):
            continue
        end = group_end(out, at + 1)
        bounds = split(out[at + 2 : end], ",")[0]
        if end < len(out) and len(bounds) == 2 and all(bounds):
            (low, high), near = bounds, out[at]
            left = [] if low[-1].text == "∞" else [*low, mark("<" if out[at + 1].text == "(" else "≤", near)]
            right = [] if high[-1].text == "∞" else [mark("<" if out[end].text == ")" else "≤", near), *high]
            out[at - 1 : end + 1] = [*left, out[at - 1], *right]
    return out


def _is_half_open(lexemes: Sequence[Lexeme], at: int) -> bool:
    return lexemes[at].text + text_at(lexemes, group_end(lexemes, at)) in ("(]", "[)")


def _is_in_cases(lexemes: Sequence[Lexeme], at: int) -> bool:
    edge = next((each for each in reversed(lexemes[max(at - _LONGEST_CASES, 0) : at]) if each.text == "cases"), None)
    return edge is not None and edge.kind == "begin"


def row_end(near: Lexeme) -> Lexeme:
    return replace(mark("\\\\", near), kind="break")


def cases_environment(rows: Sequence[Lexeme]) -> list[Lexeme]:
    begin = replace(rows[0], kind="begin", text="cases", word="", keyword="")
    return [begin, *rows, replace(rows[-1], kind="end", text="cases", word="", keyword="")]


def _with_row_ends(body: Sequence[Lexeme]) -> list[Lexeme]:
    """A row ends at the first comma or line end after its condition, or at an "and" before the last case."""
    cues = _case_words(body)
    last_gap: Sequence[int] = range(max(cues[-2:-1], default=-1), cues[-1]) if cues else ()
    if cues and body[cues[-1]].keyword != "otherwise":
        # An earlier "and" joins two conditions.
        last_gap = [at for at in last_gap if body[at].text in words.conjunction][-1:]
        is_divided = any(each.text in (",", ";") or each.kind == "break" for each in body[cues[0] : cues[-1]])
        last_gap = () if is_divided else last_gap
    rows, has_condition = list(body), False
    for index, lexeme in top_level(body):
        has_condition = has_condition or words.in_english(lexeme.text) in words.case_word
        is_and = lexeme.text in words.conjunction
        if has_condition and (lexeme.text in (",", ";") or lexeme.kind == "break" or (is_and and index in last_gap)):
            rows[index], has_condition = row_end(lexeme), False
        elif is_and and not has_condition:
            rows[index] = replace(lexeme, kind="remark")
    return rows


def _case_words(lexemes: Sequence[Lexeme]) -> list[int]:
    """Return the indices of words such as "if" and "otherwise"."""
    return [
        index
        for index, lexeme in top_level(lexemes)
        if lexeme.kind in ("word", "prose")
        and words.in_english(lexeme.text) in words.case_word
        and not (index and lexemes[index - 1].text in ("_", "^"))
    ]
