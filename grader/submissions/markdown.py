"""Which lines of Markdown stand inside a fence, a formula or a comment, where `#` and `---` mean nothing.

A CommonMark parser would lose answers here. It takes `5000` above `---`, or any line above a lone `=`, for a
heading, and lets one unclosed fence swallow the rest of the file.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

Context = Literal["open", "fence", "formula", "comment"]

_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})\s*(.*)")
_FORMULA_MARK = re.compile(r"(?<!\\)(?:\$\$|\\\[|\\\]|\\begin\b|\\end\b)")
# In lines. It keeps a file of unclosed formulas from costing quadratic time.
_LONGEST_FORMULA = 100


def unwrapped(lines: list[str]) -> list[str]:
    """Blank the fence around a document that was pasted whole from a chat window, and the talk around it."""
    fences = [(index, fence[2].strip()) for index, line in enumerate(lines) if (fence := _FENCE.match(line))]
    if len(fences) > 1 and fences[0][1] in ("markdown", "md", "text", "") and not fences[-1][1]:
        return [line if fences[0][0] < index < fences[-1][0] else "" for index, line in enumerate(lines)]
    return lines


def contexts(lines: Sequence[str], starts_answer: Callable[[str], bool]) -> list[Context]:
    """The context of each line. A block that is never closed is no block, and hides nothing."""
    found: list[Context] = ["open"] * len(lines)
    # Every unclosed block looks ahead over the same lines.
    starts_answer, marks_in = cache(starts_answer), cache(_marks_in)
    fences_pair_up = _fences_pair_up(lines)
    in_answers = False
    index = 0
    while index < len(lines):
        line = lines[index]
        in_answers = in_answers or starts_answer(line)
        # With a closing fence missing somewhere, the next answer's opening one would pass for it.
        stop = starts_answer if in_answers and not fences_pair_up else None
        block: Context
        if _FENCE.match(line):
            block, end = "fence", _fence_end(lines, index, stop)
        elif line.lstrip().startswith("<!--") and "-->" not in line:
            block, end = "comment", _comment_end(lines, index)
        else:
            block, end = "formula", _formula_end(lines, index, starts_answer, marks_in)
        if end is not None:
            first = index + starts_answer(line)
            found[first : end + 1] = [block] * (end + 1 - first)
            index = end
        index += 1
    return found


def _fence_end(lines: Sequence[str], start: int, stop: Callable[[str], bool] | None = None) -> int | None:
    opening = _FENCE.match(lines[start])
    assert opening
    for index in range(start + 1, len(lines)):
        if stop and stop(lines[index]):
            break
        fence = _FENCE.match(lines[index])
        if fence and fence[1].startswith(opening[1]):
            return None if fence[2] else index
    return None


def _fences_pair_up(lines: Sequence[str]) -> bool:
    index = 0
    while index < len(lines):
        end = _fence_end(lines, index) if _FENCE.match(lines[index]) else index
        if end is None:
            return False
        index = end + 1
    return True


def _comment_end(lines: Sequence[str], start: int) -> int | None:
    for index in range(start + 1, len(lines)):
        if "<!--" in lines[index]:
            break
        if "-->" in lines[index]:
            return index if lines[index].rstrip().endswith("-->") else None
    return None


def _marks_in(line: str) -> tuple[bool, int]:
    """Whether a line leaves a `$$` unpaired, and how many more displays it opens than closes."""
    marks = _FORMULA_MARK.findall(line)
    opened = sum(1 if mark in (r"\[", r"\begin") else -1 for mark in marks if mark != "$$")
    return marks.count("$$") % 2 == 1, opened


def _formula_end(
    lines: Sequence[str], start: int, stop: Callable[[str], bool], marks_in: Callable[[str], tuple[bool, int]]
) -> int | None:
    """The last line of a displayed formula that opens on line `start` and goes on below it."""
    dollars, depth = False, 0
    for index in range(start, min(start + _LONGEST_FORMULA, len(lines))):
        if index > start and stop(lines[index]):
            break
        unpaired, opened = marks_in(lines[index])
        dollars, depth = dollars != unpaired, depth + opened
        if not dollars and depth <= 0:
            return index if index > start else None
    return None
