"""The submissions in a class's folder or download, each with a name of its own."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from grader.immutable import immutable
from grader.limits import Limits
from grader.submissions.gradescope_metadata import METADATA, read_records
from grader.submissions.listing import Item, inside
from grader.submissions.model import Outline, UnreadableFile, Upload
from grader.submissions.names import HANDOUT_FOLDER, shown
from grader.submissions.platforms import Found, by_student, is_download, is_gradescope_name
from grader.submissions.programs import is_named_after

# What an instructor or a platform keeps beside the submissions.
_PAPERWORK = re.compile(r"readme(?:\.md|\.txt)?|.*\.(?:csv|xlsx|ya?ml)", re.IGNORECASE)
_ANSWER_SHEET = re.compile(r"answers\W*\d{0,2}\W*\.(?:md|ipynb|json|tex|docx)", re.IGNORECASE)
_OVERLEAFS_MAIN_FILE = "main.tex"
# In bytes. Disks allow 255, and a name that is taken grows by a number.
_LONGEST_NAME = 240
_NOT_IN_A_NAME = re.compile(r"[\x00-\x1f/\\]|^\.")


@immutable
class Class:
    uploads: tuple[Upload, ...]
    warnings: tuple[str, ...] = ()
    """For the instructor: faults of the download as a whole."""
    roster: str = ""
    """The file that says who its students are, if one was given."""
    owners: frozenset[str] = frozenset()
    """Those of the numbers that everyone on it gets, where the assignment has parameters."""


def upload_at(path: Path) -> Upload:
    item = Item.at(path)
    return Upload(_folder_name(item.stem), item.sources)


def one_submission(path: Path, outline: Outline, limits: Limits, reserved: Iterable[str] = ()) -> Class:
    """For a folder that is said to be one student's, whatever lies in it. One that is plainly a class stays one."""
    found = find_class(path, outline, limits, reserved)
    items = _top(Item.at(path), outline)
    if len(found.uploads) == 1 or is_download(items) or len(_students_folders(items, outline)) > 1:
        return found
    upload = upload_at(path.resolve())
    return Class(_named_apart([Found(upload, upload.name)], reserved))


def find_class(path: Path, outline: Outline, limits: Limits, reserved: Iterable[str] = ()) -> Class:
    """No upload's name is in `reserved` or is another's, even on a disk that ignores case.

    A file of a kind that cannot be graded is listed too, so that its student is told and not lost.
    Raises UnreadableFile where `path` itself cannot be listed.
    """
    items = _top(Item.at(path), outline)
    paperwork = [item for item in items if _is_paperwork(item)]
    found = by_student([item for item in items if not _is_paperwork(item)])
    warnings = [f"{shown(item.name)} was not taken for a submission." for item in paperwork if item.name != METADATA]
    warnings += [warning for each in found for warning in each.warnings]
    if metadata := next((item for item in paperwork if item.name == METADATA), None):
        try:
            found = _identified(found, metadata, limits)
        except UnreadableFile as error:
            warnings.append(f"The gradebook has no names, since {METADATA} could not be read: {error}")
    return Class(_named_apart(found, reserved), tuple(warnings))


def _is_paperwork(item: Item) -> bool:
    return not item.is_folder and bool(_PAPERWORK.fullmatch(item.name)) and not is_download([item])


def _top(root: Item, outline: Outline) -> list[Item]:
    if not (root.is_folder or root.is_zip):
        return [root]
    items = inside(root)
    deepest = _unwrapped(items)
    if is_download(deepest):
        return deepest
    if root.is_folder:
        is_handout = (root.sources[0].path / HANDOUT_FOLDER).is_dir()
        return [root] if is_handout or _is_one_students_files(items, outline) else items
    students = _students_folders(deepest, outline)
    is_one_students = len(deepest) < 2 or (len(students) < 2 and any(_is_handed_in(item, outline) for item in deepest))
    return [root] if is_one_students else deepest


def _students_folders(items: Sequence[Item], outline: Outline) -> list[Item]:
    return [item for item in items if item.is_folder and any(_is_handed_in(each, outline) for each in inside(item))]


def _is_one_students_files(items: Sequence[Item], outline: Outline) -> bool:
    """`rmsnorm.py` beside `attention.py`, and nothing else, are not two students."""
    asked_for = {
        "answers.md",
        "answers.ipynb",
        "answers.json",
        "answers.tex",
        "answers.docx",
        *(path.rpartition("/")[2] for path in (*outline.code_files, *outline.starters)),
    }
    names = {item.name for item in items if not _is_paperwork(item)}
    return len(names) > 1 and names <= asked_for


def _unwrapped(items: list[Item]) -> list[Item]:
    """Downloading and unzipping each leave the class inside one more folder."""
    while not is_download(items):
        match [item for item in items if not _is_paperwork(item)]:
            case [only] if only.is_folder or only.is_zip:
                if only.sources[0].entry is None and only.sources[0].path.is_symlink():
                    break
                try:
                    items = inside(only)
                except UnreadableFile:
                    break
            case _:
                break
    return items


def _is_handed_in(item: Item, outline: Outline) -> bool:
    is_sheet = bool(_ANSWER_SHEET.fullmatch(item.name)) or item.name == _OVERLEAFS_MAIN_FILE
    stems = (path.rpartition("/")[2].removesuffix(".py") for path in outline.code_files)
    return is_sheet or any(is_named_after(item.name, stem) for stem in stems)


def _identified(found: list[Found], metadata: Item, limits: Limits) -> list[Found]:
    records = read_records(metadata, limits)
    # Someone who is listed and has no folder still gets a row.
    absent = sorted(filter(is_gradescope_name, records.keys() - {each.upload.name for each in found}))
    return [
        replace(
            each,
            upload=replace(
                each.upload, students=record.students, submitted=record.submitted, extended_to=record.extended_to
            ),
        )
        if (record := records.get(each.upload.name))
        else each
        for each in [*found, *(Found(Upload(name, ()), name) for name in absent)]
    ]


def _named_apart(found: Sequence[Found], reserved: Iterable[str]) -> tuple[Upload, ...]:
    taken = {_folded(name) for name in reserved}
    claims = Counter(_folded(_folder_name(each.upload.name)) for each in found) + Counter(taken)
    taken |= {name for name, count in claims.items() if count == 1}
    uploads = []
    for each in found:
        name = _folder_name(each.upload.name)
        if claims[_folded(name)] > 1:
            name = whole = _folder_name(each.longer_name)
            copy = 1
            while _folded(name) in taken:
                copy += 1
                name = f"{whole} ({copy})"
            taken.add(_folded(name))
        uploads.append(replace(each.upload, name=name))
    return tuple(uploads)


def _folder_name(name: str) -> str:
    return _NOT_IN_A_NAME.sub("_", shown(name)).encode()[:_LONGEST_NAME].decode("utf-8", "ignore")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().rstrip(". ")
