"""Whose files are whose, by the names that Canvas, Moodle and Gradescope give them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.submissions.listing import Item
from grader.submissions.model import Student, Upload
from grader.submissions.names import shown

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_)?(?P<anon>anon)|(?P<name>.*?)(?P<late>_LATE|_late)?)"
    r"_(?P<id>(?(anon)[A-Za-z\d]|\d)+)_"
    # An answer typed into Canvas, or a link, has no attachment.
    r"(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
# In `hw_1_20231234_rushed.md` the first number is the homework's, not a student's.
_WORK = re.compile(r"(?i)hw|homework|lab|ps|pset|exam|final|midterm|quiz|assignment|answers?|sheet|作业")
_GRADESCOPE = re.compile(r"submission_\d+")


@dataclass(frozen=True)
class _Claim:
    student: Student
    file: str
    late: bool | None = None


def is_download(items: Sequence[Item]) -> bool:
    return any(_claims(items)) or any(item.is_folder and is_gradescope_name(item.name) for item in items)


def is_gradescope_name(name: str) -> bool:
    return bool(_GRADESCOPE.fullmatch(name))


def by_student(items: Sequence[Item]) -> list[tuple[Upload, str]]:
    """Each upload, with a longer name in case its own is taken. What no platform named is one upload."""
    found: dict[object, tuple[Upload, str]] = {}
    for item, claim in zip(items, _claims(items), strict=True):
        if claim is None:
            found[item] = Upload(item.stem, item.sources), item.name
            continue
        student = claim.student
        name = f"{student.name or 'anon'}_{student.id}"
        upload, _ = found.get(student, (Upload(name, (), (student,)), name))
        sources = (*upload.sources, *item.renamed(claim.file))
        found[student] = replace(upload, sources=sources, late=upload.late or claim.late), name
    return list(found.values())


def _claims(items: Sequence[Item]) -> list[_Claim | None]:
    matches = [None if item.is_folder else _CANVAS.fullmatch(item.name) for item in items]
    # Canvas numbers each file apart, so `exam_2025_01_a.md` and `exam_2025_01_b.md` are not its names.
    uses = Counter(match.group("id", "attachment") for match in matches if match)
    is_titled = _share_a_title([match for match in matches if match])
    claims: list[_Claim | None] = []
    for item, canvas in zip(items, matches, strict=True):
        if moodle := _MOODLE.fullmatch(item.name):
            claims.append(_Claim(Student(shown(moodle["name"]), moodle["id"]), moodle["file"]))
        elif (
            canvas
            and uses[canvas.group("id", "attachment")] == 1
            and not (is_titled or _WORK.fullmatch(canvas["name"] or ""))
        ):
            student = Student(shown(canvas["name"] or ""), canvas["id"])
            claims.append(_Claim(student, canvas["file"], bool(canvas["late"] or canvas["late_anon"])))
        else:
            claims.append(None)
    return claims


def _share_a_title(matches: Sequence[re.Match[str]]) -> bool:
    """Whether one name heads every file, and two are of a kind that a student hands in once.

    Then it is the work's title, as in `project_1_2031_a.md`. Taking it for a student's would merge the class.
    """
    kinds = Counter(match["file"] if match["file"].endswith(".py") else Path(match["file"]).suffix for match in matches)
    names = {match["name"] for match in matches}
    return len(names) == 1 and all(names) and max(kinds.values()) > 1
