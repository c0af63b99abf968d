"""Copies of the files and the pictures that a person has to look at, beside their student's report."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.classes.applying import WITH_PICTURES
from grader.course.model import Assignment
from grader.grading import outline_of
from grader.limits import Limits
from grader.report import PartReport, Report
from grader.reports.files import write_whole
from grader.submissions.archives import naming_the_cause
from grader.submissions.model import UnreadableFile
from grader.submissions.pictures import PictureFile, Pictures, is_picture, pictures_in
from grader.submissions.sections import A_PICTURE

FOLDER = "files"
PICTURES = "pictures"
"""It has a folder for each part whose answer has any, and `OTHERS`."""
OTHERS = "others"
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|]|^\.')
_LONGEST_NAME = 200
"""In bytes."""


class HandIn:
    """What a marker needs to see of one submission. It is nothing, if no part needs a person."""

    def __init__(self, report: Report, files: Mapping[str, Callable[[int], bytes]], assignment: Assignment) -> None:
        self._report, self._limits = report, assignment.limits
        waits = any(part.needs_a_person for part in report.parts)
        self._files = dict(_contents(files, assignment.limits)) if waits else {}
        self._pictures = Pictures({}, ())
        if self._files:
            answers = {part.id: part.answer for part in report.parts if part.kind not in ("code", "speed")}
            self._pictures = pictures_in(self._files, answers, outline_of(assignment), assignment.limits)

    def report(self) -> Report:
        """Answers with the same text and different pictures are different answers, and here their digests differ."""
        if not self._files:
            return self._report
        return replace(self._report, parts=tuple(map(self._with_its_pictures, self._report.parts)))

    def _with_its_pictures(self, part: PartReport) -> PartReport:
        contents = [picture.content for picture in self._pictures.by_part.get(part.id, ())]
        if not contents and has_a_picture(part):
            contents = [picture.content for picture in self._pictures.others]
            contents += [content for name, content in self._files.items() if is_picture(name)]
        if not contents or part.is_in_unread_file or part.kind in ("code", "speed") or not part.needs_a_person:
            return part
        digest = hashlib.sha256(b"".join(sorted(hashlib.sha256(each).digest() for each in contents)))
        return replace(part, digest=part.digest + WITH_PICTURES + digest.hexdigest()[:16])

    def keep(self, own: Path) -> None:
        """`own` is the student's folder of results. What an earlier run kept there goes."""
        for folder in (own / FOLDER, own / PICTURES):
            if folder.is_dir():
                shutil.rmtree(folder)
        _write(own / FOLDER, self._files.items())
        room = self._limits.archive_bytes
        for name, pictures in {**self._pictures.by_part, OTHERS: self._pictures.others}.items():
            # One file may be linked from every answer.
            if (room := room - sum(len(picture.content) for picture in pictures)) >= 0:
                _write(own / PICTURES / name, _numbered(pictures))


def has_a_picture(part: PartReport) -> bool:
    return A_PICTURE in part.answer or A_PICTURE in part.result.ignored


def _contents(files: Mapping[str, Callable[[int], bytes]], limits: Limits) -> Iterator[tuple[str, bytes]]:
    room = limits.archive_bytes
    for path, read in files.items():
        most = min(limits.file_bytes, room)
        # The report's warnings already name a file that is damaged or too large.
        with suppress(UnreadableFile):
            with naming_the_cause():
                content = read(most + 1)
            if len(content) <= most:
                room -= len(content)
                yield path, content


def _numbered(pictures: Sequence[PictureFile]) -> list[tuple[str, bytes]]:
    return [(f"{at:03} {picture.name}", picture.content) for at, picture in enumerate(pictures, 1)]


def _write(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    taken = set[str]()
    for path, content in files:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / os.fsdecode(_free_name(path, taken).encode()), content)


def _free_name(path: str, taken: set[str]) -> str:
    """One name with no folders in it, which keeps the path's end and so its extension."""
    name = whole = _NOT_IN_A_NAME.sub("_", path).encode()[-_LONGEST_NAME:].decode("utf-8", "ignore")
    copy = 1
    while name.casefold() in taken:
        copy += 1
        name = f"{copy} {whole}"
    taken.add(name.casefold())
    return name
