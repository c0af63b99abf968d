"""The written answers in a Markdown file, a notebook, or a document that was converted to Markdown."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from grader.limits import Limits
from grader.submissions.headings import (
    USUAL_LEVEL,
    answer_heading,
    heading_level,
    is_label,
    names_part,
    names_problem,
    unknown_part_warning,
)
from grader.submissions.macros import with_macros
from grader.submissions.markdown import contexts, unwrapped
from grader.submissions.model import MOST_WARNINGS, Cell, Findings, Outline
from grader.submissions.placeholders import without_placeholder
from grader.submissions.sections import Line, answer_in, has_maths, joined
from grader.submissions.solutions import solution_in, with_solution

_UNDERLINE = re.compile(r"={3,}|-{3,}")


def read_document(name: str, cells: Sequence[Cell], outline: Outline, limits: Limits) -> Findings:
    findings = _read(name, cells, outline, limits)
    if findings.answers or not findings.warnings or any(cell.set_lines for cell in cells):
        return findings
    bare = [replace(cell, source="\n".join(unwrapped(cell.source.split("\n")))) for cell in cells]
    inside = _read(name, bare, outline, limits)
    # A fence may also hold a README's example.
    answers = tuple((part, replace(answer, tentative=True)) for part, answer in inside.answers)
    return Findings(answers, inside.warnings) if answers else findings


def _read(name: str, cells: Sequence[Cell], outline: Outline, limits: Limits) -> Findings:
    lines = [line for cell in cells for line in _lines(name, cell, outline, limits)]
    findings = _under_answer_headings(lines, outline)
    if outline.headings and not findings.answers:
        from grader.submissions.numbered import numbered_answers

        found = numbered_answers(lines, outline)
        # A template's headings are less sure than ours: any list has a `1.`.
        answers = tuple((part, replace(answer, tentative=True)) for part, answer in found.items())
        if answers:
            findings = Findings(answers, is_partial=len(found) < len(outline.parts))
    return with_macros(findings, lines, limits)


def _under_answer_headings(lines: Sequence[Line], outline: Outline) -> Findings:
    headings = {index: found for index, line in enumerate(lines) if (found := answer_heading(line.text, outline))}
    starts = [index for index in headings if lines[index].context == "open"]
    levels = Counter(headings[index].level for index in starts)
    # One heading typed a level too high must not swallow the problems that follow it.
    prevailing = max(levels, key=lambda level: (levels[level], level), default=USUAL_LEVEL)

    depths = list(accumulate(lines, _list_depth, initial=0))[1:]
    answers, warnings = [], list[str]()
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        heading, place = headings[start], lines[start].place
        if heading.part is None:
            if len(warnings) <= MOST_WARNINGS:
                warnings.append(unknown_part_warning(place, heading.written_id, outline))
            continue
        below = _within_its_frame(lines[start + 1 : stop], depths[start], has_text=bool(heading.rest))
        if below and _UNDERLINE.fullmatch(below[0].text.strip()):
            below = below[1:]
        body, stray = _split(below, max(heading.level, min(prevailing, USUAL_LEVEL)), outline)
        if heading.part in outline.essays and not without_placeholder(joined(body)).strip():
            # An essay that opens with a title of its own still has to reach a person.
            body, stray = [*body, *stray], ()
        solution = solution_in(body, in_words=False)
        answer = with_solution(answer_in(heading, solution.lines, place, outline), solution)
        has_stray_text = any(line.text.strip() and not heading_level(line.text) for line in stray)
        is_cut_off = bool(stray) and not joined(body) and not answer.text
        if has_stray_text or is_cut_off:
            answer = replace(answer, ignored=(*answer.ignored, joined(stray)))
        if has_stray_text and has_maths(joined(stray[1:])):
            answer = replace(answer, unseen=answer.unseen or f"The answer may go on at {stray[0].place}.")
        if is_cut_off and (has_stray_text or has_maths(stray[0].text)):
            warnings.append(
                f"{place}: nothing stands between `Answer {heading.part}` and the heading "
                f"`{stray[0].text.strip()[:80]}`, which ends it. Inside an answer, start headings with "
                f"`{'#' * (max(heading.level, USUAL_LEVEL) + 1)}`."
            )
        is_comment = lines[start].cell.kind == "code" and heading.level == 1
        answers.append((heading.part, replace(answer, tentative=is_comment)))
    warnings += _about_near_misses(lines, {part for part, _ in answers}, outline)
    return Findings(tuple(answers), tuple(warnings))


def _about_near_misses(lines: Sequence[Line], headed: set[str], outline: Outline) -> Iterator[str]:
    for line in lines:
        if heading := answer_heading(line.text, outline):
            if heading.part and heading.part not in headed:
                yield (f"{line.place}: `Answer {heading.part}` stands inside a {line.context}, so it was not graded.")
        elif _level(line) or (line.text.startswith("**") and is_label(line.text, outline)):
            part = names_part(line.text, outline)
            if part and part not in headed:
                yield f"{line.place}: to answer here, write the heading as `### Answer {part}`."


def _lines(name: str, cell: Cell, outline: Outline, limits: Limits) -> Iterator[Line]:
    starts_answer = partial(_starts_answer, outline=outline)
    numbered, run = [], 0
    for number, text in enumerate(cell.source.split("\n"), 1):
        # So many lines are past the limit on an answer, whatever they hold: a pasted log, say.
        run = 0 if starts_answer(text) else run + 1
        if run <= 2 * limits.answer_characters:
            numbered.append((number, text))
    # A cell that was changed to code is still text from its first answer heading on.
    in_code = cell.kind == "code"
    where = f"{name}, line" if cell.number is None else f"{name}, cell {cell.number}, line"
    found = contexts([text for _, text in numbered], starts_answer)
    for (number, text), context in zip(numbered, found, strict=True):
        in_code = in_code and not starts_answer(text)
        _, place, signs = cell.set_lines[number - 1] if cell.set_lines else (text, f"{where} {number}", ())
        yield Line(text, place, context, cell, in_code, signs)


def _starts_answer(text: str, outline: Outline) -> bool:
    return answer_heading(text, outline) is not None


def _level(line: Line) -> int | None:
    return heading_level(line.text) if line.context == "open" and not line.in_code else None


def _list_depth(depth: int, line: Line) -> int:
    for sign in line.signs:
        depth = sign.depth if sign.role == "item" else sign.depth - 1 if sign.role == "list end" else depth
    return depth


def _within_its_frame(lines: Sequence[Line], depth: int, *, has_text: bool) -> Sequence[Line]:
    """An answer ends with the item or the solution that its heading stands in, and at the next problem."""
    solutions = 0
    for index, line in enumerate(lines):
        for sign in line.signs:
            solutions += (sign.role == "solution") - (sign.role == "solution end")
            if sign.role == "problem" or (sign.role in ("item", "list end") and sign.depth <= depth and has_text):
                return lines[:index]
        has_text = has_text or bool(line.text)
        if solutions < 0 and has_text:
            return lines[: index + 1]
        solutions = max(solutions, 0)
    return lines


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
        is_heading = underlined or line.text.startswith("##")
        return is_label(line.text, outline) or (is_heading and names_problem(line.text, outline))
    if line.in_code and level == 1:
        return False
    part = names_part(line.text, outline)
    if level > USUAL_LEVEL:
        # "#### From p06.phi1" is a step of the answer.
        return bool(part and line.text.strip("#*_` ").casefold().startswith(part.casefold()))
    return bool(part) or names_problem(line.text, outline)
