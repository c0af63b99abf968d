"""Marks from `gradebook.csv` into the instructor's own Canvas or Moodle sheet."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.platforms.matching import HandIn, Person, match
from grader.platforms.sheet import Sheet, SheetError, cell, folded, number_in, read_sheet

_CANVAS_ASSIGNMENT = re.compile(r"(.*?)\s*\(\d+\)\s*")
_PARTICIPANT = re.compile(r"\D+?(\d+)")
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


@dataclass(frozen=True)
class Target:
    """An LMS's sheet, with the place for the marks."""

    sheet: Sheet
    column: int
    students: list[list[str]]
    people: list[Person]
    most: float | None
    locked: Callable[[Sequence[str]], bool]


@dataclass(frozen=True)
class _Mark:
    hand_in: HandIn
    score: float
    most: float
    is_incomplete: bool


def canvas(file: Path, title: str | None, guesses: Iterable[str]) -> Target:
    sheet = read_sheet(file, lambda row, below: {"student", "id"} <= set(row), "`Student` and `ID`, as Canvas's has")
    name, own, sis, login = (sheet.column(each) for each in ("Student", "ID", "SIS User ID", "SIS Login ID"))
    students = [row for row in sheet.body if cell(row, own)]
    titles = {at: found[1] for at, each in enumerate(sheet.titles) if (found := _CANVAS_ASSIGNMENT.fullmatch(each))}
    wanted = set(map(folded, [title] if title else guesses))
    columns = [at for at, each in titles.items() if {folded(each), folded(sheet.titles[at])} & wanted]
    if not (columns or title) and len(titles) == 1:
        # Under another title, a column that is full of marks is likely another assignment's.
        columns = [at for at in titles if any(not cell(row, at) for row in students)]
    if len(columns) != 1:
        listed = "; ".join(sheet.titles[at] for at in titles) or "none, so make the assignment and export again"
        raise SheetError(f"Say with --column which assignment in {file} gets the marks. It has: {listed}.")
    (column,) = columns
    possible = next((cell(row, column) for row in sheet.body if folded(cell(row, name)) == "points possible"), "")
    people = [Person(*(cell(row, each) for each in (name, own, sis, login))) for row in students]
    return Target(sheet, column, students, people, number_in(possible), lambda row: folded(cell(row, column)) == "ex")


def moodle(file: Path, title: str | None) -> Target:
    def is_header(row: Sequence[str], below: Sequence[str]) -> bool:
        return "identifier" in row or (sum(map(bool, row)) > 3 and bool(_PARTICIPANT.fullmatch(cell(below, 0))))

    sheet = read_sheet(file, is_header, "`Identifier` and `Grade`, as Moodle's offline grading worksheet has")
    own = sheet.column("Identifier") or 0
    students = [row for row in sheet.body if _PARTICIPANT.fullmatch(cell(row, own))]
    email = next((at for row in students for at, each in enumerate(row) if re.fullmatch(r"\S+@\S+", each)), None)
    name = own + 1 if sheet.column("Identifier") is None else sheet.column("Full name")
    column = sheet.column(title) if title else sheet.column(*_GRADE)
    if column is None or column in (own, name, email):
        raise SheetError(f"Say with --column which column of {file} gets the marks: {'; '.join(sheet.titles)}.")
    if sheet.column("Scale") is not None:
        raise SheetError(f"{file} is graded on a scale of words. Set the assignment to points, and download it again.")
    people = [
        Person(
            cell(row, name), re.sub(r"\D", "", cell(row, own)), cell(row, sheet.column("ID number")), cell(row, email)
        )
        for row in students
    ]
    most = column + 1 if sheet.column("Grade") is None else sheet.column("Maximum grade")
    changeable = sheet.column("Grade can be changed")
    possible = number_in(cell(students[0], most)) if students else None
    return Target(sheet, column, students, people, possible, lambda row: folded(cell(row, changeable)) == "no")


def _marks(gradebook: Path) -> list[_Mark]:
    """The instructor may have opened it in a spreadsheet, changed a score and saved it."""
    sheet = read_sheet(gradebook, lambda row, below: {"submission", "score"} <= set(row), "`submission` and `score`")
    marks = []
    for row in sheet.body:
        who = HandIn(
            *(cell(row, sheet.column(each)).removeprefix("'") for each in ("submission", "name", "id", "email"))
        )
        score, most, *open_ = (
            number_in(cell(row, sheet.column(each)))
            for each in ("score", "max_score", "awaiting_review", "unreadable", "errors")
        )
        if score is None:
            raise SheetError(f"{gradebook}: the score of {who} is not a number.")
        marks.append(_Mark(who, score, most or 0, any(open_)))
    return marks


def fill(target: Target, gradebook: Path, *, scale: bool, by_id: bool) -> list[str]:
    """Write the marks into the target's rows, and say what was done and what was not."""
    marks = _marks(gradebook)
    found = match([mark.hand_in for mark in marks], target.people, by_id=by_id)
    if not found.rows:
        hint = "Some ids match, but under other names; --by-id trusts them. " * bool(found.misnamed)
        raise SheetError(f"Nobody in {gradebook} is in the sheet. {hint}Is it this class's?")
    most = marks[0].most
    if scale and not (target.most and most):
        raise SheetError("--scale needs the sheet to say how many points are possible.")
    factor = (target.most or 0) / most if scale else 1
    written = {at: target.students[row] for at, row in found.rows.items() if not target.locked(target.students[row])}
    replaced = []
    for at, row in written.items():
        old, new = cell(row, target.column), target.sheet.spelled(marks[at].score * factor)
        replaced += [f"{marks[at].hand_in} ({old} -> {new})"] * bool(old and number_in(old) != number_in(new))
        row += [""] * (target.column + 1 - len(row))
        row[target.column] = new
    taken = set(found.rows.values())
    by_mark = {
        "Submissions that match no row, or not one alone": [at for at in range(len(marks)) if at not in found.rows],
        "Their id is in the sheet under another name": found.misnamed,
        "Excused or locked, and left so": [at for at in found.rows if at not in written],
        "With answers that await review or could not be read": [at for at in written if marks[at].is_incomplete],
        "With no points": [at for at in written if not marks[at].score],
        "Above the sheet's maximum": [
            at for at in written if marks[at].score * factor > (target.most or math.inf) + 1e-9
        ],
    }
    notes = {words: [str(marks[at].hand_in) for at in own] for words, own in by_mark.items()}
    notes["Rows with no submission, left as they were"] = [
        person.name or person.own_id for at, person in enumerate(target.people) if at not in taken
    ]
    notes["Marks that were replaced"] = replaced
    lines = [f"Marks written into `{target.sheet.titles[target.column]}`: {len(written)}, matched by {found.ways}."]
    if target.most and most and target.most != most and not scale:
        lines.append(f"The marks are out of {most:g} and the sheet's out of {target.most:g}. --scale converts them.")
    return lines + [f"{words} ({len(names)}): {'; '.join(names)}" for words, names in notes.items() if names]
