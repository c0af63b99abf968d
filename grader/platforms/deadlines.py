"""What the instructor is told about a class's times."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from grader.course.model import Assignment
from grader.course.timeliness import timeliness_of
from grader.course.times import shown
from grader.platforms.placing import line_of
from grader.submissions.model import Upload
from grader.submissions.uploads import Class

_HOW = "Give times in a roster's column `submitted`, or pass Moodle's worksheet as --roster."
_FEWEST_TO_DOUBT_THE_DEADLINE = 5


def with_deadline_notes(found: Class, assignment: Assignment) -> Class:
    return replace(found, warnings=(*found.warnings, *_notes(found.uploads, assignment)))


def _notes(uploads: Sequence[Upload], assignment: Assignment) -> Iterator[str]:
    if not (due := assignment.due):
        if assignment.late:
            yield "assignment.yaml has `late` but no `due`, so nothing is deducted here."
        return
    judged = [(upload, timeliness_of(upload, due, assignment.late)) for upload in uploads]
    unknown = [upload for upload, own in judged if own.late_seconds is None]
    marked = [each.name for each in unknown if each.late]
    for line in line_of("Marked late by Canvas, but the time is unknown, so nothing is deducted", marked):
        yield f"{line}. Give their times in a roster's column `submitted`, or set `days_if_marked_late` in `late`."
    others = [each.name for each in unknown if not each.late]
    if len(others) == len(uploads):
        yield f"The time of every submission is unknown, so nothing is deducted for lateness. {_HOW}"
    else:
        for line in line_of("The time of submission is unknown, so nothing is deducted", others):
            yield f"{line}. {_HOW}"
    own_deadlines = ((upload, datetime.fromisoformat(own.due)) for upload, own in judged)
    yield from line_of(
        "Extensions",
        (
            f"{upload.name} to {shown(own.astimezone(due.tzinfo))}"
            for upload, own in own_deadlines
            if own.timestamp() != due.timestamp()
        ),
    )
    late = [upload for upload, own in judged if own.late_seconds]
    yield from line_of(
        "Late by their time, though Canvas does not mark them so. Check `due` and their extensions",
        (each.name for each in late if each.late is False),
    )
    if len(late) >= _FEWEST_TO_DOUBT_THE_DEADLINE and 2 * len(late) > len(uploads):
        yield f"{len(late)} of {len(uploads)} submissions are late. Check that the deadline is {shown(due)}."
