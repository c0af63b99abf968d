r"""Braces that print nothing and hold nothing together. Equation editors put them around every piece of a formula."""

from collections.abc import Sequence

from grader.lexing.lexemes import Lexeme, closes, group_end, opens, text_at, top_level, without_scripts
from grader.lexing.vocabulary import FUNCTIONS, OPERATORS, RELATIONS

_PAIRS = {"(": ")", "[": "]", "⟨": "⟩", "{": "}"}
_TAKE_TWO = ("\\frac", "\\binom")
_SCRIPTS = ("^", "_")
_LONGEST_TERM = 100
_LONGEST_CALL = 60
"""In lexemes. Looking no further for a bracket's end keeps the pass linear."""


def without_braces_around_arrays(raw: list[Lexeme]) -> list[Lexeme]:
    r"""They would part the `\{` of a formula by cases from its array."""
    pairs = _closings(raw).items() if any(each.kind == "begin" for each in raw) else ()
    idle = [(start, end) for start, end in pairs if (raw[start + 1].kind, raw[end - 1].kind) == ("begin", "end")]
    return _without(raw, [(start, end) for start, end in idle if start and raw[start - 1].text == "⦃"])


def without_idle_braces(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Outside LaTeX's maths, braces may hold a set, and stay."""
    if not any(each.text == "{" for each in lexemes):
        return lexemes
    lexemes = _without_empty_scripts(lexemes)
    lexemes = _without(lexemes, [pair for pair in _closings(lexemes).items() if _holds_a_row(lexemes, *pair)])
    for tests in ((_fills_bracket, _fills_cell), (_hides_argument, _holds_no_value, _carries_script, _adds_a_term)):
        ends = {start: end for start, end in _closings(lexemes).items() if start and lexemes[start].maths}
        seconds = {end + 1 for start, end in ends.items() if lexemes[start - 1].text in _TAKE_TWO}
        idle = [
            (start, end)
            for start, end in ends.items()
            if start not in seconds and any(test(lexemes, start, end) for test in tests)
        ]
        # In `f{{(x)}^T}` the inner pair only carries the script.
        inner = [start + 1 for start, end in idle if start + 1 in ends and _hides_argument(lexemes, start, end)]
        lexemes = _without(lexemes, [*idle, *((start, ends[start]) for start in inner)])
    return lexemes


def _without_empty_scripts(lexemes: list[Lexeme]) -> list[Lexeme]:
    r"""An editor's template leaves them, as in `\sum_{i}^{}`."""
    signs = [at for at, each in enumerate(lexemes) if each.text in _SCRIPTS and text_at(lexemes, at + 2) == "}"]
    return _without(lexemes, [(at, at + 1, at + 2) for at in signs if lexemes[at + 1].text == "{"])


def _without(lexemes: list[Lexeme], groups: Sequence[tuple[int, ...]]) -> list[Lexeme]:
    places = {place for group in groups for place in group}
    return [each for at, each in enumerate(lexemes) if at not in places] if places else lexemes


def _closings(lexemes: Sequence[Lexeme]) -> dict[int, int]:
    opened: list[int] = []
    found = {}
    for at, each in enumerate(lexemes):
        if each.text == "{":
            opened.append(at)
        elif each.text == "}" and opened:
            found[opened.pop()] = at
    return found


def _holds_a_row(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    """As in `{a = b} \\\\ {= c}`, which programs that read formulas from pictures write."""
    if not (start and lexemes[start].maths) or end == start + 1:
        return False
    before = lexemes[start - 1]
    starts_row = before.kind in ("span", "break") or before.text == "⇒"
    goes_on = lexemes[start + 1].text == "=" and not _is_argument(lexemes, start)
    inside = (each.text for _, each in top_level(lexemes[start + 1 : end]))
    return goes_on or (starts_row and any(text in RELATIONS for text in inside))


def _fills_bracket(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    """As in `P({A | B})`, and in `{{x}}`."""
    closer = _PAIRS.get(lexemes[start - 1].text)
    return closer is not None and closer == text_at(lexemes, end + 1)


def _fills_cell(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    before, after = lexemes[start - 1], lexemes[min(end + 1, len(lexemes) - 1)]
    is_in_array = "&" in (before.text, after.text) or before.kind == "begin" or after.kind == "end"
    return is_in_array and all(each.text == "&" or each.kind in ("begin", "break", "end") for each in (before, after))


def _hides_argument(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    r"""As in `f{(x)^T}`. `\exp{(x)^2}` is left alone: its writer means the square to be inside."""
    name = lexemes[start - 1]
    is_script = start > 1 and lexemes[start - 2].text in _SCRIPTS
    if name.kind not in ("letter", "word") or name.text in FUNCTIONS or is_script or len(name.text) > 2:
        return False
    first = start + 1 + (text_at(lexemes, start + 1) == "{")
    if text_at(lexemes, first) != "(" or end - first > _LONGEST_CALL:
        return False
    rest = [each.text for each in lexemes[group_end(lexemes, first) + 1 : end] if each.text not in "{}"]
    return rest[:1] == ["^"] and len(rest) <= 3


def _holds_no_value(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    r"""As `{-}`, `{\log_2}`, `{otherwise}`, the end of `|x{|^2}` and the start of `{f^2}(x)` do."""
    if end == start + 1 or _is_argument(lexemes, start) or _after_scripts(lexemes, start + 2, end) != end:
        return False
    head = lexemes[start + 1]
    is_sign = head.text in (*OPERATORS, *RELATIONS, "|", "‖", ")", "]") and head.text not in _SCRIPTS
    starts_term = lexemes[start - 1].text in ("+", "-", "=", "(", "[", "{") or lexemes[start - 1].kind == "span"
    is_called = starts_term and head.kind in ("letter", "word") and text_at(lexemes, end + 1) == "("
    return is_sign or is_called or head.text in FUNCTIONS or head.keyword == "otherwise"


def _adds_a_term(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    r"""As in `x \color{red}{- y}`, which shows a difference and no product."""
    if lexemes[start + 1].text not in ("+", "-") or _is_argument(lexemes, start):
        return False
    term = _term_before(lexemes, start)
    heads = without_scripts([each for _, each in top_level(term)])
    if not heads or heads[-1].text in FUNCTIONS:
        return False
    is_derivative = any(each.text == "\\frac" for each in heads[-3:-2]) and any(each.text in "∂d" for each in term)
    return (heads[-1].kind in ("letter", "word", "number") or heads[-1].text in "({") and not is_derivative


def _term_before(lexemes: Sequence[Lexeme], end: int) -> Sequence[Lexeme]:
    """Back to the last sign or open bracket."""
    depth = 0
    for at in reversed(range(max(end - _LONGEST_TERM, 0), end)):
        depth += closes(lexemes[at]) - opens(lexemes[at])
        if depth < 0 or (not depth and (lexemes[at].text in ("+", "-", *RELATIONS) or lexemes[at].kind == "span")):
            return lexemes[at + 1 : end]
    return lexemes[:end] if end <= _LONGEST_TERM else ()


def _carries_script(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    """As in `{1}_{x > 0}`."""
    is_one = end == start + 2 and lexemes[start + 1].text == "1"
    return is_one and text_at(lexemes, end + 1) == "_" and not _is_argument(lexemes, start)


def _is_argument(lexemes: Sequence[Lexeme], start: int) -> bool:
    before = lexemes[start - 1]
    is_second = start > 1 and lexemes[start - 2].text in _TAKE_TWO
    return is_second or before.kind == "command" or before.text in (*_SCRIPTS, *_TAKE_TWO, "sqrt", "√", "]")


def _after_scripts(lexemes: Sequence[Lexeme], at: int, end: int) -> int:
    while at + 1 < end and lexemes[at].text in _SCRIPTS and end - at < _LONGEST_CALL:
        at = group_end(lexemes, at + 1) + 1 if lexemes[at + 1].text == "{" else at + 2
    return at
