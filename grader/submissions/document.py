"""The written answers in a Markdown file or a notebook."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from grader.submissions.headings import (
    USUAL_LEVEL,
    answer_heading,
    heading_level,
    names_part,
    names_problem,
    unknown_part_warning,
)
from grader.submissions.markdown import contexts, unwrapped
from grader.submissions.model import Answer, Cell, Findings, Outline
from grader.submissions.sections import Line, answer_in, joined

_UNDERLINE = re.compile(r"={3,}|-{3,}")


def read_document(name: str, cells: Sequence[Cell], outline: Outline) -> Findings:
    lines = [line for cell in cells for line in _lines(cell, outline)]
    headings = {
        index: found for index, line in enumerate(lines) if (found := answer_heading(line.text, outline))
    }
    starts = [index for index in headings if lines[index].context == "open"]
    levels = Counter(headings[index].level for index in starts)
    # One heading typed a level too high must not swallow the problems that follow it.
    prevailing = max(levels, key=lambda level: (levels[level], level), default=USUAL_LEVEL)

    answers, warnings = [], []
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        heading, place = headings[start], _place(name, lines[start])
        if heading.part is None:
            warnings.append(unknown_part_warning(place, heading.written_id, outline))
            continue
        below = lines[start + 1 : stop]
        if below and _UNDERLINE.fullmatch(below[0].text.strip()):
            below = below[1:]
        body, stray = _split(below, max(heading.level, min(prevailing, USUAL_LEVEL)), outline)
        text, ignored = answer_in(heading.rest, body, essay=heading.part in outline.essays)
        if any(line.text.strip() and not heading_level(line.text) for line in stray):
            ignored.append(joined(stray))
            if not joined(body) and not text:
                warnings.append(
                    f"{place}: nothing stands between `Answer {heading.part}` and the heading "
                    f"`{stray[0].text.strip()[:80]}`, which ends it. Inside an answer, start headings with "
                    f"`{'#' * (max(heading.level, USUAL_LEVEL) + 1)}`."
                )
        is_comment = lines[start].cell.kind == "code" and heading.level == 1
        answers.append((heading.part, Answer(text, place, tuple(ignored), tentative=is_comment)))

    headed = {part for part, _ in answers}
    for index, line in enumerate(lines):
        if index in headings and (part := headings[index].part) and part not in headed:
            warnings.append(
                f"{_place(name, line)}: `Answer {part}` stands inside a {line.context}, so it was not graded."
            )
        elif _level(line) and (part := names_part(line.text, outline)) and part not in headed:
            warnings.append(
                f"{_place(name, line)}: to answer here, write the heading as `### Answer {part}`."
            )
    return Findings(tuple(answers), tuple(warnings))


def _lines(cell: Cell, outline: Outline) -> Iterator[Line]:
    starts_answer = partial(_starts_answer, outline=outline)
    texts = unwrapped(cell.source.split("\n"))
    # A cell that was changed to code is still text from its first answer heading on.
    in_code = cell.kind == "code"
    for number, (text, context) in enumerate(zip(texts, contexts(texts, starts_answer), strict=True), 1):
        in_code = in_code and not starts_answer(text)
        yield Line(text, number, context, cell, in_code)


def _starts_answer(text: str, outline: Outline) -> bool:
    return answer_heading(text, outline) is not None


def _level(line: Line) -> int | None:
    return heading_level(line.text) if line.context == "open" and not line.in_code else None


def _split(lines: Sequence[Line], reach: int, outline: Outline) -> tuple[Sequence[Line], Sequence[Line]]:
    """An answer's own lines, and those that a heading of the student's cuts off from it."""
    stop = next((index for index in range(len(lines)) if _opens_problem(lines, index, outline)), len(lines))
    end = next((index for index in range(stop) if (_level(lines[index]) or reach + 1) <= reach), stop)
    return lines[:end], lines[end:stop]


def _opens_problem(lines: Sequence[Line], index: int, outline: Outline) -> bool:
    line = lines[index]
    if line.context != "open":
        return False
    level = heading_level(line.text)
    if level is None:
        underlined = any(_UNDERLINE.fullmatch(below.text.strip()) for below in lines[index + 1 : index + 2])
        return underlined and names_problem(line.text, outline)
    if line.in_code and level == 1:
        return False
    return bool(names_part(line.text, outline)) or (
        level <= USUAL_LEVEL and names_problem(line.text, outline)
    )


def _place(name: str, line: Line) -> str:
    cell = "" if line.cell.number is None else f"cell {line.cell.number}, "
    return f"{name}, {cell}line {line.number}"
