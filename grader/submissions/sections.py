"""Which of the lines under an answer's heading are the answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from grader.submissions.headings import heading_level
from grader.submissions.markdown import Context
from grader.submissions.model import Cell

_PLACEHOLDER = re.compile(r"(?:^|(?=[*_]))[*_]{0,2}your answer here\.?(?:[*_]{1,2}\.?|[ \t]*$)", re.I | re.M)
_COMMENT = re.compile(r"<!--.{0,2000}?-->")
_RULE = re.compile(r"-{3,}|\*{3,}|_{3,}|- - -|\* \* \*|<hr ?/?>")
_GOES_ON = re.compile(r"[\s$&]*(?:=|\\[gl]eq?\b|[≥≤])")
_PROGRAM = re.compile(
    r"^\s*(?:[%!]|(?:import|def|class|assert|raise)\s|from\s+\S+\s+import\s|(?:for|while|with)\s.*:\s*$)"
    r"|\b(?:print|display)\(|\bplt\.",
    re.MULTILINE,
)
_MATHS = re.compile(r"[\d$\\=]")
_STEP_NUMBER = re.compile(r"^#+\s*(?:[^\W\d]+\s+\d+\b|\d+[.)]\s)")


@dataclass(frozen=True)
class Line:
    text: str
    number: int
    context: Context
    cell: Cell
    in_code: bool
    """It stands in a code cell that has no answer's heading."""


def without_placeholder(text: str) -> str:
    return _PLACEHOLDER.sub("", text)


def answer_in(rest_of_heading: str, lines: Sequence[Line], *, essay: bool) -> tuple[str, list[str]]:
    """The answer, and what was set aside. An essay keeps its rules and headings, since a person reads it."""
    lines, after_rule = _cut_at_rule(lines, essay=essay)
    ignored: list[str] = []
    pieces: list[tuple[bool, str]] = []
    for _, group in groupby(lines, key=lambda line: line.cell.number):
        cell = list(group)
        piece = (cell[0].in_code, _cell_text(cell, ignored, essay=essay))
        if piece[1] and [piece] != pieces[-1:]:
            pieces.append(piece)

    # A code cell is the answer only where no text is, or where the text leads up to it.
    written = [text for in_code, text in pieces if not in_code]
    wanting = not written or written[-1].endswith((":", "：", "="))
    kept = []
    for in_code, text in pieces:
        if in_code and (not wanting or _PROGRAM.search(text)):
            ignored.append(text)
        else:
            kept.append(text)
            wanting = wanting and not in_code

    beside = without_placeholder(rest_of_heading.lstrip(":= ")).strip()
    is_title = rest_of_heading.startswith(("(", "[", "- ", "–", "—")) or (kept and not _MATHS.search(beside))
    if beside and is_title:
        ignored.insert(0, beside)
    elif beside:
        kept.insert(0, beside)
    return "\n\n".join(kept), [*ignored, *filter(None, [joined(after_rule)])]


def joined(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines if not _is_rule(line)).strip()


def _is_rule(line: Line) -> bool:
    return line.context == "open" and not line.in_code and bool(_RULE.fullmatch(line.text.strip()))


def _cut_at_rule(lines: Sequence[Line], *, essay: bool) -> tuple[Sequence[Line], Sequence[Line]]:
    """Split at the first rule that follows a finished answer, or follows the placeholder."""
    filled = [index for index, line in enumerate(lines) if line.text.strip() and not _is_rule(line)]
    if not filled:
        return (), ()
    lines = lines[filled[0] : filled[-1] + 1]
    last_box = max((index for index, line in enumerate(lines) if r"\boxed" in line.text), default=-1)
    kept: list[Line] = []
    begun = boxed = False
    for index, line in enumerate(lines):
        if not _is_rule(line) or (essay and begun) or _is_fraction_bar(lines[index - 1 : index + 2]):
            kept.append(line)
            begun = begun or bool(without_placeholder(line.text).strip())
            boxed = boxed or r"\boxed" in line.text
            continue
        below = "".join(later.text for later in lines[index + 1 : index + 4])
        if not (begun and (_GOES_ON.match(below) or (last_box > index and not boxed))):
            return kept, lines[index + 1 :]
    return kept, ()


def _is_fraction_bar(three: Sequence[Line]) -> bool:
    """Cutting a fraction drawn in dashes would grade its numerator, so it goes to the checker whole."""
    above, bar, below = (len(line.text.strip()) for line in three)
    return three[0].cell is three[2].cell and min(above, below) > 0 and max(above, below) <= bar + 2


def _cell_text(lines: Sequence[Line], ignored: list[str], *, essay: bool) -> str:
    kept, titles = [], []
    for context, group in groupby(lines, key=lambda line: line.context):
        if context == "comment":
            ignored.append(joined(list(group)))
            continue
        for line in group:
            text = line.text
            if context == "open":
                ignored.extend(_COMMENT.findall(text))
                text = _COMMENT.sub("", text)
                if heading_level(text) and not essay:
                    if line.in_code or not _MATHS.search(_STEP_NUMBER.sub("", text)):
                        titles.append(text)
                        continue
                    text = text.lstrip("# ")
            kept.append(text)
    ignored.extend(titles)
    return without_placeholder("\n".join(kept)).strip()
