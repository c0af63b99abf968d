"""Marks from `gradebook.csv` into the instructor's own Canvas or Moodle sheet."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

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
class _Mark:
    submission: str
    name: str
    id: str
    email: str
    score: float
    most: float
    awaiting: float

    @property
    def who(self) -> str:
        return self.submission if self.name in self.submission else f"{self.name} ({self.submission})"


@dataclass(frozen=True)
class Target:
    """An LMS's sheet, with the place for the marks."""

    sheet: Sheet
    column: int
    students: list[list[str]]
    name: int
    identifiers: Sequence[Callable[[Sequence[str]], str]]
    """Each gives one way of telling who a row is, the surest first."""
    most: float | None


def _reading(column: int | None) -> Callable[[Sequence[str]], str]:
    return lambda row: cell(row, column)


def canvas(file: Path, title: str | None, guesses: Iterable[str]) -> Target:
    sheet = read_sheet(file, lambda row, below: {"student", "id"} <= set(row), "`Student` and `ID`, as Canvas's has")
    name, own = sheet.column("Student") or 0, sheet.column("ID")
    titles = {at: match[1] for at, each in enumerate(sheet.titles) if (match := _CANVAS_ASSIGNMENT.fullmatch(each))}
    wanted = set(map(folded, [title] if title else guesses))
    columns = [at for at, each in enumerate(sheet.titles) if {folded(each), folded(titles.get(at, each))} & wanted]
    columns = columns or ([] if title else list(titles))
    if len(columns) != 1:
        listed = "; ".join(sheet.titles[at] for at in titles) or "none, so make the assignment and export again"
        raise SheetError(f"Say with --column which assignment in {file} gets the marks. It has: {listed}.")
    possible = (cell(row, columns[0]) for row in sheet.body if folded(cell(row, name)) == "points possible")
    others = (sheet.column(each) for each in ("SIS User ID", "SIS Login ID"))
    students = [row for row in sheet.body if cell(row, own)]
    identifiers = list(map(_reading, (own, *others, name)))
    return Target(sheet, columns[0], students, name, identifiers, number_in(next(possible, "")))


def moodle(file: Path, title: str | None) -> Target:
    def is_header(row: Sequence[str], below: Sequence[str]) -> bool:
        return "identifier" in row or (sum(map(bool, row)) > 3 and bool(_PARTICIPANT.fullmatch(cell(below, 0))))

    sheet = read_sheet(file, is_header, "`Identifier` and `Grade`, as Moodle's offline grading worksheet has")
    if (column := sheet.column(title) if title else sheet.column(*_GRADE)) is None:
        raise SheetError(f"Say with --column which column of {file} gets the marks: {'; '.join(sheet.titles)}.")
    own = sheet.column("Identifier") or 0
    name = own + 1 if (named := sheet.column("Full name")) is None else named
    students = [row for row in sheet.body if _PARTICIPANT.fullmatch(cell(row, own))]
    email = next((at for row in students for at, each in enumerate(row) if re.fullmatch(r"\S+@\S+", each)), None)
    identifiers = [
        lambda row: re.sub(r"\D", "", cell(row, own)),
        *map(_reading, (sheet.column("ID number"), email, name)),
    ]
    is_english = sheet.column("Grade") is not None
    most = sheet.column("Maximum grade") if is_english else column + 1
    return Target(sheet, column, students, name, identifiers, number_in(cell(students[0], most)) if students else None)


def _marks(gradebook: Path) -> list[_Mark]:
    """The instructor may have opened it in a spreadsheet, changed a score and saved it."""
    sheet = read_sheet(gradebook, lambda row, below: {"submission", "score"} <= set(row), "`submission` and `score`")
    marks = []
    for row in sheet.body:
        who = [cell(row, sheet.column(each)).removeprefix("'") for each in ("submission", "name", "id", "email")]
        score, most, awaiting = (cell(row, sheet.column(each)) for each in ("score", "max_score", "awaiting_review"))
        if (points := number_in(score)) is None:
            raise SheetError(f"{gradebook}: the score of {who[0]}, `{score}`, is not a number.")
        marks.append(_Mark(who[0], who[1], who[2], who[3], points, number_in(most) or 0, number_in(awaiting) or 0))
    return marks


def _normal(identifier: str) -> str:
    """Excel drops leading zeros, and one list says `Lovelace, Ada` where another says `Ada Lovelace`."""
    if whole := re.fullmatch(r"0*(\d+?)(?:[.,]0+)?", identifier):
        return whole[1]
    return " ".join(sorted(re.split(r"[\s,]+", folded(identifier)))).strip()


def _indexed(keys: Iterable[str]) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for at, key in enumerate(map(_normal, keys)):
        if key:
            index.setdefault(key, []).append(at)
    return index


def _matched(marks: Sequence[_Mark], target: Target) -> Mapping[int, int]:
    """Rows by marks. One pair of columns serves the whole class, since two kinds of id may share a number."""
    fields = ["email", "id"] if any(mark.id or mark.email for mark in marks) else ["submission"]
    best: dict[int, int] = {}
    for field in fields:
        ours = _indexed(getattr(mark, field) for mark in marks)
        for identifier in target.identifiers:
            theirs = _indexed(map(identifier, target.students))
            pairs = {own[0]: theirs[key][0] for key, own in ours.items() if len(own) == len(theirs.get(key, ())) == 1}
            best = max(best, pairs, key=len)
    return best


def fill(target: Target, gradebook: Path, *, scale: bool) -> list[str]:
    """Write the marks into the target's rows, and say what was done and what was not."""
    marks = _marks(gradebook)
    if not (matched := _matched(marks, target)):
        raise SheetError(f"Nobody in {gradebook} is in the sheet, by id, address or name. Is it this class's?")
    most = marks[0].most
    if scale and not (target.most and most):
        raise SheetError("--scale needs the sheet to say how many points are possible.")
    factor = (target.most or 0) / most if scale else 1
    excused = [at for at, row in matched.items() if folded(cell(target.students[row], target.column)) == "ex"]
    for at, row in matched.items():
        if at not in excused:
            cells = target.students[row]
            cells += [""] * (target.column + 1 - len(cells))
            cells[target.column] = target.sheet.spelled(marks[at].score * factor)
    rows = set(matched.values())
    notes = {
        "Submissions that match no row, or not one alone": [m.who for at, m in enumerate(marks) if at not in matched],
        "Rows with no submission, left as they were": [
            cell(row, target.name) for at, row in enumerate(target.students) if at not in rows
        ],
        "Excused, and left so": [marks[at].who for at in excused],
        "Points that await review are not in the marks of": [marks[at].who for at in matched if marks[at].awaiting],
        "Above the sheet's maximum, which Moodle refuses": [
            marks[at].who for at in matched if target.most and marks[at].score * factor > target.most + 1e-9
        ],
    }
    lines = [f"Marks written into `{target.sheet.titles[target.column]}`: {len(matched) - len(excused)}."]
    if target.most and most and target.most != most and not scale:
        lines.append(f"The marks are out of {most:g} and the sheet's out of {target.most:g}. --scale converts them.")
    return lines + [f"{words} ({len(names)}): {'; '.join(names)}" for words, names in notes.items() if names]
