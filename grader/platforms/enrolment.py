"""A class with its roster: who each submission's students are, their times, and who handed in nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from grader.course.model import Assignment
from grader.course.times import between
from grader.platforms.personal_names import is_garbled
from grader.platforms.placing import HandIn, described, line_of, place
from grader.platforms.roster_times import Times, has_extensions, is_far_from, last_of, latest, times_in
from grader.platforms.rosters import Roster, read_roster
from grader.submissions.identity import keys_of
from grader.submissions.model import Student, Upload
from grader.submissions.names import shown
from grader.submissions.owners import owner_on_a_roster
from grader.submissions.uploads import Class


def with_roster(found: Class, file: Path, assignment: Assignment) -> Class:
    """Raises SheetError. A submission that matches nobody is graded all the same, and listed."""
    roster = read_roster(file)
    # Rows with one id are one object.
    people = list({id(each): each for each in roster.students}.values())
    times, notes = _times(file, roster, assignment)
    hand_ins = [HandIn(upload.name, each) for upload in found.uploads for each in upload.students or [Student()]]
    placing = place(hand_ins, people, by_id=False)
    students: dict[str, list[Student]] = {}
    own_times: dict[str, list[Times]] = {}
    owners: dict[str, set[str]] = {}
    for at, hand_in in enumerate(hand_ins):
        members = [people[row] for row in placing.rows.get(at, ())]
        owners.setdefault(hand_in.submission, set()).update(map(owner_on_a_roster, members) if members else [""])
        listed = list(map(_printable, members))
        if at not in placing.groups:
            listed = [_joined(hand_in.student, each) for each in listed] or [hand_in.student]
        students.setdefault(hand_in.submission, []).extend(each for each in listed if each != Student())
        own_times.setdefault(hand_in.submission, []).extend(one for each in members for one in times.get(id(each), ()))
    uploads = (
        # What the download says of a group still identifies it, though its members take its place in the gradebook.
        replace(
            _timed(upload, own_times[upload.name]),
            students=tuple(students[upload.name]),
            file_keys=tuple(sorted(keys_of(upload))),
            owner=min(own) if len(own := owners[upload.name]) == 1 else "",
        )
        for upload in found.uploads
    )
    lines = [*line_of("Students with no submission", placing.absent(people)), *placing.findings(hand_ins, people)]
    if any(is_garbled(each.name) for each in people):
        lines.append("It is not saved as CSV UTF-8, so some letters of its names are lost.")
    warnings = (*found.warnings, *(shown(f"{file.name}: {line}") for line in (*lines, *notes)))
    return Class(tuple(uploads), warnings, shown(str(file)), frozenset(map(owner_on_a_roster, people)) - {""})


def _times(file: Path, roster: Roster, assignment: Assignment) -> tuple[dict[int, list[Times]], list[str]]:
    """By the `id()` of each row's student."""
    names = (assignment.name, assignment.title)
    if not assignment.due:
        unused = "Its extensions are not used, since assignment.yaml has no `due`."
        return {}, [unused] * has_extensions(roster, names)
    rows, notes = times_in(file, roster, assignment.due, names)
    times: dict[int, list[Times]] = {}
    for student, own in zip(roster.students, rows, strict=True):
        times.setdefault(id(student), []).append(own)
    return times, [*notes, *_doubts(list(zip(roster.students, rows, strict=True)), assignment.due)]


def _doubts(rows: Sequence[tuple[Student, Times]], due: datetime) -> Iterator[str]:
    early = (who for who, own in rows if own.extended_to and between(due, own.extended_to) < -timedelta(minutes=1))
    yield from line_of("Extensions that end before the deadline, and are not used", map(described, early))
    far = (
        f"{described(who)}: {instant:%Y-%m-%d}"
        for who, own in rows
        for instant in (own.submitted and own.submitted.first, own.extended_to)
        if instant and is_far_from(due, instant)
    )
    yield from line_of("Dates more than a year from the deadline, so check them", far)


def _timed(upload: Upload, times: Sequence[Times]) -> Upload:
    """A group's work is as late as its last change, and has the longest extension of any member."""
    if submitted := last_of([each.submitted for each in times if each.submitted]):
        first = submitted.first
        upload = replace(upload, submitted=first.date().isoformat() if submitted.is_day else first.isoformat(" "))
    platforms = [datetime.fromisoformat(upload.extended_to)] if upload.extended_to else []
    extended_to = latest([*platforms, *(each.extended_to for each in times if each.extended_to)])
    return replace(upload, extended_to=extended_to.isoformat()) if extended_to else upload


def _printable(person: Student) -> Student:
    ids = {kind: shown(value) for kind, value in person.ids.items()}
    return Student(shown(person.name), shown(person.id), shown(person.email), shown(person.group), ids)


def _joined(own: Student, listed: Student) -> Student:
    """The roster knows a name best, and the platform its own id. The group is left out, since the work is not its."""
    name = own.name if own.name and is_garbled(listed.name) else listed.name or own.name
    return Student(name, own.id or listed.id, listed.email or own.email, ids={**own.ids, **listed.ids})
