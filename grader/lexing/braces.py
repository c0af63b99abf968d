r"""Braces that print nothing and hold nothing together. Equation editors put them around every piece of a formula."""

from collections.abc import Sequence

from grader.lexing.lexemes import Lexeme, group_end, text_at
from grader.lexing.vocabulary import FUNCTIONS

_PAIRS = {"(": ")", "[": "]", "⟨": "⟩"}


def without_idle_braces(lexemes: list[Lexeme]) -> list[Lexeme]:
    r"""Those of `P({A | B})` and `f{(x)^T}`, which would hide a bar and an argument."""
    ends = _closings(lexemes)
    idle = {
        place
        for start, end in ends.items()
        if start and (_fills_bracket(lexemes, start, end) or _hides_argument(lexemes, start, end))
        for place in (start, end)
    }
    for start in sorted(idle):
        # In `f{{(x)}^T}` the inner pair only carries the script.
        if start in ends and lexemes[start - 1].kind != "mark" and start + 1 in ends:
            idle |= {start + 1, ends[start + 1]}
    return [each for at, each in enumerate(lexemes) if at not in idle] if idle else lexemes


def _closings(lexemes: Sequence[Lexeme]) -> dict[int, int]:
    opened: list[int] = []
    found = {}
    for at, each in enumerate(lexemes):
        if each.text == "{":
            opened.append(at)
        elif each.text == "}" and opened:
            found[opened.pop()] = at
    return found


def _fills_bracket(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    """Outside LaTeX's maths, `({1, 2})` may hold a set."""
    return lexemes[start].maths and _PAIRS.get(lexemes[start - 1].text) == text_at(lexemes, end + 1)


def _hides_argument(lexemes: Sequence[Lexeme], start: int, end: int) -> bool:
    r"""`\exp{(x)^2}` is left alone: its writer means the square to be inside."""
    name = lexemes[start - 1]
    is_script = start > 1 and lexemes[start - 2].text in ("^", "_")
    if name.kind not in ("letter", "word") or name.text in FUNCTIONS or is_script or len(name.text) > 2:
        return False
    first = start + 1 + (text_at(lexemes, start + 1) == "{")
    return text_at(lexemes, first) == "(" and _only_scripts_follow(lexemes[first:end])


def _only_scripts_follow(group: Sequence[Lexeme]) -> bool:
    """Whether it is one bracket and a short superscript."""
    rest = [each.text for each in group[group_end(group, 0) + 1 :] if each.text not in "{}"]
    return rest[:1] == ["^"] and len(rest) <= 3
