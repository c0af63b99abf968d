"""Filling marks into the instructor's own Canvas or Moodle sheet."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from grader.immutable import immutable
from grader.platforms.marks import Mark
from grader.platforms.placing import Placing, described, line_of, place
from grader.platforms.rosters import Roster, canvas_roster, moodle_roster
from grader.platforms.sheet import Sheet, SheetError, cell, folded, number_in
from grader.submissions.model import Student

_CANVAS_ASSIGNMENT = re.compile(r"(.*?)\s*\(\d+\)\s*")
# Moodle translates its titles.
_GRADE = (
    "Grade",
    "Bewertung",
    "Note",
    "Calificación",
    "Nota",
    "Valutazione",
    "Cijfer",
    "成绩",
    "成績",
    "評点",
    "Оценка",
)
_ANONYMOUS = (
    "This was an anonymous download, whose ids are not in Canvas's sheet. Turn anonymous grading off, download the "
    "submissions again and grade them into the same folder. Your decisions follow the files."
)
_TWICE = "The marks already have these penalties. If the course has a late policy of its own, it will deduct again."


@immutable
class Target:
    """An LMS's sheet, with the place for the marks."""

    roster: Roster
    column: int
    most: float | None
    locked: Callable[[Sequence[str]], bool]
    refuses_more: bool
    """Whether the LMS skips a mark above the maximum, as Moodle does."""

    @property
    def sheet(self) -> Sheet:
        return self.roster.sheet


def canvas(file: Path, title: str | None, guesses: Iterable[str]) -> Target:
    roster = canvas_roster(file)
    sheet = roster.sheet
    titles = {at: found[1] for at, each in enumerate(sheet.titles) if (found := _CANVAS_ASSIGNMENT.fullmatch(each))}
    wanted = set(map(folded, [title] if title else guesses))
    columns = [at for at, each in titles.items() if {folded(each), folded(sheet.titles[at])} & wanted]
    if not (columns or title) and len(titles) == 1:
        # Under another title, a column that is full of marks is likely another assignment's.
        columns = [at for at in titles if any(not cell(row, at) for row in roster.rows)]
    if len(columns) != 1:
        listed = "; ".join(sheet.titles[at] for at in titles) or "none, so make the assignment and export again"
        raise SheetError(f"Say with --column which assignment in {file} gets the marks. It has: {listed}.")
    (column,) = columns
    possible = next((cell(row, column) for row in sheet.body if "points possible" in map(folded, row[:3])), "")
    return Target(roster, column, number_in(possible), lambda row: folded(cell(row, column)) == "ex", False)


def moodle(file: Path, title: str | None) -> Target:
    roster = moodle_roster(file)
    sheet = roster.sheet
    column = sheet.column(title) if title else sheet.column(*_GRADE)
    if column is None or column in roster.columns:
        raise SheetError(f"Say with --column which column of {file} gets the marks: {'; '.join(sheet.titles)}.")
    if sheet.column("Scale") is not None:
        raise SheetError(f"{file} is graded on a scale of words. Set the assignment to points, and download it again.")
    most = column + 1 if sheet.column("Grade") is None else sheet.column("Maximum grade")
    changeable = sheet.column("Grade can be changed")
    possible = number_in(cell(roster.rows[0], most)) if roster.rows else None
    return Target(roster, column, possible, lambda row: folded(cell(row, changeable)) == "no", True)


@immutable
class Filled:
    lines: Sequence[str]
    """What was done and what was not."""
    rows: Mapping[str, Sequence[Student]]
    """Whose rows each submission counts for."""


def fill(target: Target, marks: Sequence[Mark], *, scale: bool, by_id: bool) -> Filled:
    """Write the marks into the target's rows."""
    hand_ins, people = [mark.hand_in for mark in marks], target.roster.students
    placing = place(hand_ins, people, by_id=by_id)
    if not placing.rows:
        raise SheetError(_why_nobody_matches(marks, people, placing))
    most = marks[0].most
    if scale and not (target.most and most):
        raise SheetError("--scale needs the sheet to say how many points are possible.")
    factor = (target.most or 0) / most if scale else 1
    written: list[tuple[str, Mark]] = []
    rows_of: dict[str, list[Student]] = {}
    locked, held_back, above, replaced = [], [], [], []
    for at, row in ((at, row) for at, rows in placing.rows.items() for row in rows):
        mark, cells = marks[at], target.roster.rows[row]
        who = f"{described(people[row])} in {mark.hand_in}" if at in placing.groups else str(mark.hand_in)
        rows_of.setdefault(mark.hand_in.submission, []).append(people[row])
        if target.locked(cells):
            locked.append(who)
        elif mark.held_back:
            held_back.append(f"{who}, since {mark.held_back}")
        else:
            score = round(mark.score * factor, 2)
            if score > (limit := target.most or math.inf):
                above.append(f"{who} ({score:g})")
                score = limit if target.refuses_more else score
            old, new = cell(cells, target.column), target.sheet.spelled(score)
            replaced += [f"{who} ({old} -> {new})"] * bool(old and number_in(old) != number_in(new))
            cells += [""] * (target.column + 1 - len(cells))
            cells[target.column] = new
            written.append((who, mark))
    ways = " and ".join(dict.fromkeys(placing.ways[at] for at in placing.rows))
    lines = [f"Marks written into `{target.sheet.titles[target.column]}`: {len(written)}, matched by {ways}."]
    if target.most and most and target.most != most and not scale:
        lines.append(f"The marks are out of {most:g} and the sheet's out of {target.most:g}. --scale converts them.")
    capped = f"Capped at {target.most or 0:g}, since Moodle skips a grade above the maximum"
    lines += [
        *line_of("Held back until you decide them with `grader review`", held_back),
        *placing.findings(hand_ins, people),
        *line_of("Excused or locked, and left so", locked),
        *line_of(
            "With answers that await review or could not be read", (who for who, mark in written if mark.is_incomplete)
        ),
        *_lateness(written, factor),
        *line_of("With no points", (who for who, mark in written if not mark.score)),
        *line_of(capped if target.refuses_more else "Above the sheet's maximum", above),
        *line_of("Rows with no submission, left as they were", placing.absent(people)),
        *line_of("Marks that were replaced", replaced),
        *[_ANONYMOUS] * any("anonymous" in each.student.ids for each in hand_ins),
    ]
    return Filled(lines, rows_of)


def _lateness(written: Sequence[tuple[str, Mark]], factor: float) -> list[str]:
    penalties = [
        f"{who} ({round((mark.score + mark.penalty) * factor, 2):g} -> {round(mark.score * factor, 2):g})"
        for who, mark in written
        if mark.penalty
    ]
    unknown = [who for who, mark in written if mark.is_time_unknown]
    return [
        *line_of("With a penalty for lateness", penalties),
        *[_TWICE] * bool(penalties),
        *(
            ["No time of submission is known, so nothing was deducted for lateness."]
            if unknown and len(unknown) == len(written)
            else line_of("Time of submission unknown, so nothing was deducted", unknown)
        ),
    ]


def _why_nobody_matches(marks: Sequence[Mark], people: Sequence[Student], placing: Placing) -> str:
    if any("anonymous" in mark.hand_in.student.ids for mark in marks):
        return _ANONYMOUS
    lines = ["Nobody who was graded is in the sheet. Is it this class's?"]
    if placing.misnamed:
        lines.append(
            "Some ids match, but under other names. If these are groups, grade again with a --roster that has a "
            "column `group`. If they are the same students, --by-id trusts the ids."
        )
    if placing.doubts:
        lines += placing.findings([mark.hand_in for mark in marks], people)
    return "\n".join(lines)
