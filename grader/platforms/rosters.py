"""Who the rows of a sheet are: of Canvas's gradebook, Moodle's worksheet, or a roster of the instructor's own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.immutable import immutable
from grader.platforms.sheet import Sheet, SheetError, cell, is_rounded, read_sheet
from grader.submissions.identity import plain_id
from grader.submissions.model import IdKind, Student

# Titles are compared without case, spaces and punctuation. In each row the first that the sheet has is taken.
_TITLES = {
    "name": "name fullname studentname student 姓名",
    "given": "firstname first givenname givennames vorname",
    "family": "lastname last familyname surname nachname",
    "email": "email emailaddress mail studentemail emailadresse 邮箱",
    "group": "group groupname team teamname gruppe groupe grupo gruppo groep 小组 小組 グループ группа",
    "role": "role",
}
_ID_TITLES: Mapping[IdKind, str] = {
    "roster": "id studentid userid identifier uid",
    "canvas": "canvasuserid canvasid",
    "number": "sisuserid sid studentnumber studentno idnumber matrikelnummer 学号 學號",
    "login": "sisloginid loginid login username netid",
}
_STAFF = {"instructor", "teacher", "ta", "reader"}
_PARTICIPANT = re.compile(r"\D+?(\d+)")
_ADDRESS = re.compile(r"\S+@\S+")


@immutable
class Roster:
    sheet: Sheet
    rows: Sequence[list[str]]
    """The sheet's own rows, of students alone."""
    students: Sequence[Student]
    columns: frozenset[int]
    """Those that say who a student is."""


def canvas_roster(file: Path) -> Roster:
    sheet = read_sheet(file, _is_canvas_header, "`Student` and `ID`, as Canvas's has")
    ids = _id_columns(sheet)
    ids["canvas"] = ids.pop("roster")
    return _roster(sheet, [row for row in sheet.body if cell(row, ids["canvas"])], ids, _columns(sheet))


def moodle_roster(file: Path) -> Roster:
    sheet = read_sheet(file, _is_moodle_header, "`Identifier` and `Grade`, as Moodle's offline grading worksheet has")
    own, columns = sheet.column("Identifier"), _columns(sheet)
    if own is None:
        # Moodle translates its titles, and keeps their order.
        own, columns["name"] = 0, 1
    rows = [row for row in sheet.body if _PARTICIPANT.fullmatch(cell(row, own))]
    if columns["email"] is None:
        columns["email"] = next((at for row in rows for at in range(6) if _ADDRESS.fullmatch(cell(row, at))), None)
    others = {kind: at for kind, at in _id_columns(sheet).items() if at != own}
    return _roster(sheet, rows, {"moodle": own, **others}, columns)


def read_roster(file: Path) -> Roster:
    """Any of the three kinds of sheet. A student who is listed twice, as for two sections, is one object."""
    wanted = "`id` and `name`, and perhaps `email` and `group`"
    sheet = read_sheet(file, lambda row, below: _is_own_header(row) or _is_worksheet(row, below), wanted)
    titles = [plain_title(each) for each in sheet.titles]
    if _is_worksheet(titles, next(iter(sheet.body), [])):
        roster = moodle_roster(file)
    elif _is_canvas_header(titles, []) and {"sisuserid", "sisloginid"} & set(titles):
        roster = canvas_roster(file)
    else:
        roster = _roster(sheet, sheet.body, _id_columns(sheet), _columns(sheet))
        _refuse_rounded_ids(file, sheet)
    role = _column(sheet, _TITLES["role"])
    rows, students = [], []
    by_id: dict[str, Student] = {}
    for row, student in zip(roster.rows, roster.students, strict=True):
        if (
            plain_title(cell(row, role)) in _STAFF
            or plain_title(student.name) == "pointspossible"
            or student == Student()
        ):
            continue
        first = by_id.setdefault(plain_id(student.id), student) if student.id else student
        if first != student:
            raise SheetError(f"{file} has the id {student.id} twice, with other names, addresses or groups.")
        rows.append(row)
        students.append(first)
    if not students:
        raise SheetError(f"{file} lists no students.")
    return replace(roster, rows=rows, students=students)


def _refuse_rounded_ids(file: Path, sheet: Sheet) -> None:
    for column in _id_columns(sheet).values():
        if rounded := next((cell(row, column) for row in sheet.body if is_rounded(cell(row, column))), ""):
            raise SheetError(f"{file} has the id {rounded}, which a spreadsheet has rounded. Save that column as text.")


def plain_title(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold()))


def _column(sheet: Sheet, titles: str) -> int | None:
    own = [plain_title(each) for each in sheet.titles]
    return next((own.index(title) for title in titles.split() if title in own), None)


def _columns(sheet: Sheet) -> dict[str, int | None]:
    return {role: _column(sheet, titles) for role, titles in _TITLES.items()}


def _id_columns(sheet: Sheet) -> dict[IdKind, int]:
    return {kind: at for kind, titles in _ID_TITLES.items() if (at := _column(sheet, titles)) is not None}


def _is_canvas_header(row: Sequence[str], below: Sequence[str]) -> bool:
    titles = set(map(plain_title, row))
    return "id" in titles and ("student" in titles or {"lastname", "firstname"} <= titles)


def _is_moodle_header(row: Sequence[str], below: Sequence[str]) -> bool:
    return "identifier" in row or (sum(map(bool, row)) > 3 and bool(_PARTICIPANT.fullmatch(cell(below, 0))))


def _is_worksheet(row: Sequence[str], below: Sequence[str]) -> bool:
    """A translated one is known by its first cells, which have a whole word before the number, unlike `s1001`."""
    titles = set(map(plain_title, row)) - {""}
    if len(titles) <= 3 or titles & {*_TITLES["name"].split(), *_TITLES["family"].split()}:
        return {"identifier", "grade"} <= titles
    return bool(re.fullmatch(r"(?:\D{8,}|[^\x00-\x7f]+ ?)\d+", cell(below, 0))) or {"identifier", "grade"} <= titles


def _is_own_header(row: Sequence[str]) -> bool:
    titles = set(map(plain_title, row))
    roles = {role for role, own in (*_TITLES.items(), *_ID_TITLES.items()) if titles & set(own.split())}
    return bool(roles & {"email", *_ID_TITLES}) or ("group" in roles and bool(roles & {"name", "family"}))


def _roster(
    sheet: Sheet, rows: Sequence[list[str]], ids: Mapping[IdKind, int], columns: Mapping[str, int | None]
) -> Roster:
    def student(row: Sequence[str]) -> Student:
        name, given, family, email, group = (
            cell(row, columns[role]) for role in ("name", "given", "family", "email", "group")
        )
        own = {kind: cell(row, at) for kind, at in ids.items() if cell(row, at) and not is_rounded(cell(row, at))}
        if "moodle" in own:
            own["moodle"] = re.sub(r"\D", "", own["moodle"])
        email = email or next(filter(_ADDRESS.fullmatch, own.values()), "")
        if given or family:
            # Beside `Surname`, a column `Name` holds the given name.
            is_whole = name and family.casefold() in name.casefold() and given.casefold() in name.casefold()
            name = name if is_whole else f"{given or name} {family or name * bool(given)}".strip()
        shown_id = own.get("moodle") or own.get("canvas") or next(iter(own.values()), "")
        return Student(name, shown_id, email, group, own)

    used = frozenset(at for at in (*ids.values(), *columns.values()) if at is not None)
    return Roster(sheet, rows, [student(row) for row in rows], used)
