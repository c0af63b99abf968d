"""Telling LaTeX's comments from percent signs, in a text that may be LaTeX, Markdown or neither."""

import re

from grader.markup.notes import Notes
from grader.markup.tokens import VERBATIM

CODE = r"```(?!latex|tex|math)[a-z]+\n(?s:.*?)(?:```|\Z)|(?<!`)`[^`\n$\\]{1,200}`(?!`)"
"""A pattern for Markdown's code, in which no character is markup."""
_PERCENT = re.compile(rf"{VERBATIM}|{CODE}|\\(?s:.)|(?P<percent>%)")
_LATEX = re.compile(
    r"^[ \t]*%|\\(?:item|(?:sub)*section|paragraph|documentclass|usepackage|noindent|label|par|[vh]space)\b"
    r"|\\begin\{(?:enumerate|itemize|document|proof|solution|answer|center|figure|table|tabular)\}",
    re.MULTILINE,
)
_DEFINITION = re.compile(r"\s*\\(?:(?:re)?newcommand|providecommand|def|Declare[A-Za-z]+)\b[^$]*\Z")
_AFTER_A_NUMBER = re.compile(r"\d(?P<gap>(?:[ $*}~]|\\[,;) ])*)\Z")
_AS_A_UNIT = re.compile(r"[ \t]*(?:\n|\Z|[.,;:)|*]|(?<=%)\$|of\b)")
_MAY_CLAIM = re.compile(r"[^\n]{0,200}?[\d$\\]")
_DISPLAYS = (("\\begin{align", "\\end{align"), ("\\begin{eq", "\\end{eq"), ("\\begin{gather", "\\end{gather"))
_LONGEST_DISPLAY = 2000
_NEARBY = 80
"""In characters."""


def is_latex(text: str) -> bool:
    """Whether a text has something that only a LaTeX document has, and no formula in Markdown."""
    return _LATEX.search(text) is not None


def without_comments(text: str, notes: Notes, *, latex: bool) -> str:
    if "%" not in text:
        return text
    has_formulas = "\\" in text or "$" in text
    pieces, kept, position = [], 0, 0
    while found := _PERCENT.search(text, position):
        at, position = found.start(), found.end()
        if not found["percent"]:
            continue
        before = text[max(0, at - _NEARBY) : at].rpartition("\n")[2]
        verdict = _is_comment(before, text, position, latex=latex) if has_formulas or not before.strip() else False
        if verdict or (verdict is None and not notes.shows(text[at : at + _NEARBY].partition("\n")[0])):
            position = _line_end(text, position)
            # A line that was only a comment must not leave a blank one, which would end the paragraph.
            position += not before.strip() and position < len(text)
            pieces.append(text[kept:at])
            kept = position
    return "".join([*pieces, text[kept:]])


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _is_in_a_display(text: str, position: int) -> bool:
    start = max(0, position - _LONGEST_DISPLAY)
    return any(
        text.rfind(opener, start, position) > text.rfind(closer, start, position) for opener, closer in _DISPLAYS
    )


def _is_in_an_environment(text: str, position: int) -> bool:
    """Whatever shows a matrix or a display, be it in Markdown, takes a `%` there for a comment."""
    before = text[max(0, position - _LONGEST_DISPLAY) : position]
    return before.rfind("\\begin{") > before.rfind("\\end{")


def _is_comment(before: str, text: str, after: int, *, latex: bool) -> bool | None:
    """None if it may be either."""
    if not before.strip() or (_DEFINITION.match(before) and before.rstrip().endswith("}")):
        return True
    if number := _AFTER_A_NUMBER.search(before):
        if _is_in_a_display(text, after):
            return None
        if not number["gap"]:
            return None if latex and _MAY_CLAIM.match(text, after) else False
        # `$x = 5$%` only keeps a space out of the page.
        return None if not _AS_A_UNIT.match(text, after) or (latex and "of" not in text[after : after + 4]) else False
    if _is_in_an_environment(text, after):
        return True
    ends_line = not text[after : after + _NEARBY].partition("\n")[0].strip()
    return True if latex or (ends_line and before.rstrip()[-1] in "{}\\$") else None
