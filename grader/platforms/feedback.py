"""The archives of reports that Canvas's "re-upload submissions" and Moodle's "upload multiple feedback files" take.

Both find a file's student by the numbers in its name. A report that reaches the wrong student cannot be taken back,
so one whose numbers are in doubt is left out and listed.
"""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.course.model import Assignment
from grader.course.timeliness import has_passed
from grader.platforms.marks import Marks
from grader.platforms.placing import line_of
from grader.report import Report
from grader.reports import pages
from grader.reports.folder import Graded
from grader.submissions.identity import keys_of, plain_id
from grader.submissions.model import Student, Upload

Platform = Literal["canvas", "moodle"]

UPLOAD_WITH = {"canvas": '"Re-Upload Submissions"', "moodle": '"Upload multiple feedback files in a zip"'}

_NUMBERED = re.compile(r"(?P<name>.*)_(?P<id>[A-Za-z\d]+)(?: \(\d+\))?")
_ATTACHMENT = "canvas-file:"
_LONGEST_NAME = 40
# Canvas gives a comment's file the name of the student's own, such as `answers.md`.
_RENAME = "<!--\n\nThis is a web page with your feedback. Rename the file to feedback.html, and open it.\n\n-->\n"


@dataclass
class _Names:
    files: dict[str, list[str]] = field(default_factory=dict)
    """The names in the archive, by submission."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The reasons, by submission."""


def platform_of(graded: Graded) -> Platform | None:
    """Whose download was graded."""
    if any(_attachments(upload) for upload, _ in graded):
        return "canvas"
    return "moodle" if any(_moodles_number(upload) for upload, _ in graded) else None


def archive(
    platform: Platform, marks: Marks, assignment: Assignment, rows: Mapping[str, Sequence[Student]]
) -> tuple[bytes | None, list[str]]:
    """The zip, unless it would be empty, and what to tell the instructor. `rows` are each submission's in the sheet."""
    names = _canvas_names(marks.graded) if platform == "canvas" else _moodle_names(marks.graded, rows)
    if not names.files:
        return None, [f"No feedback archive was written, since {' and '.join(dict.fromkeys(names.left_out.values()))}."]
    unsettled = _unsettled(marks)
    content, count = io.BytesIO(), 0
    withheld: dict[str, None] = {}
    with zipfile.ZipFile(content, "w") as zipped:
        for upload, report in marks.graded:
            if upload.name in unsettled or upload.name not in names.files:
                continue
            own = withheld_parts(report, assignment)
            withheld |= dict.fromkeys(own)
            page = _RENAME * (platform == "canvas") + pages.student_page(report, assignment, own)
            for name in names.files[upload.name]:
                zipped.writestr(_entry(name), page.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED)
                count += 1
    left_out = (f"{name}, since {reason}" for name, reason in (unsettled | names.left_out).items())
    solutions = "with" if any(problem.solution for problem in assignment.problems) else "without"
    lines = [
        f"Reports in the feedback archive: {count}, {solutions} the worked solutions.",
        *line_of("Left out of it", left_out),
        *line_of("Parts that are withheld, as `hidden` or until a `due` has passed", withheld),
    ]
    return content.getvalue() if count else None, lines


def holds_only_reports(file: Path) -> bool:
    """Whether an export wrote it. The download that was graded is a zip too, and must not be written over."""
    try:
        with zipfile.ZipFile(file) as zipped:
            return all(name.endswith("_feedback.html") for name in zipped.namelist())
    except (OSError, zipfile.BadZipFile):
        return False


def withheld_parts(report: Report, assignment: Assignment) -> list[str]:
    """Handing back is publishing. The assignment says what is visible now, whatever it said when it was graded."""
    is_over = bool(report.timeliness and has_passed(report.timeliness.due))
    return [
        part.id
        for part in assignment.parts
        if part.visibility == "hidden" or (part.visibility == "after_due_date" and not is_over)
    ]


def _unsettled(marks: Marks) -> dict[str, str]:
    """The submissions whose report would show another mark than the sheet gets."""
    scores = {upload.name: report.score for upload, report in marks.graded}
    reasons = dict.fromkeys(scores, "its row was removed from the gradebook")
    for mark in marks.rows:
        reasons.pop(mark.hand_in.submission, None)
    for mark in marks.rows:
        name = mark.hand_in.submission
        if mark.held_back:
            reasons[name] = "its mark is held back"
        elif abs(mark.score - scores.get(name, mark.score)) > 1e-6:
            reasons[name] = "its score was edited in the gradebook, which its report does not show"
    return reasons


def _entry(name: str) -> zipfile.ZipInfo:
    """With a fixed date, so that the same reports give the same bytes."""
    entry = zipfile.ZipInfo(name)
    entry.create_system, entry.external_attr = 3, 0o100644 << 16
    return entry


def _attachments(upload: Upload) -> list[str]:
    return sorted((key.removeprefix(_ATTACHMENT) for key in upload.file_keys if key.startswith(_ATTACHMENT)), key=int)


def _canvas_names(graded: Graded) -> _Names:
    """Canvas splits a name at `_`, and takes the first two numbers for the user and one of that user's files."""
    names = _Names()
    sharing: dict[str, list[tuple[Upload, Report]]] = {}
    for upload, report in graded:
        if attachments := _attachments(upload):
            sharing.setdefault(attachments[0], []).append((upload, report))
        else:
            names.left_out[upload.name] = "Canvas takes a report only for a file of its own download"
    for attachment, group in sharing.items():
        # Members who are graded one by one each have the group's file, and Canvas gives all of them every comment.
        (upload, first), *others = group
        found = _NUMBERED.fullmatch(upload.name)
        if any((report.parts, report.score) != (first.parts, first.score) for _, report in others):
            reason = "Canvas would show it to the whole group, whose marks differ"
            names.left_out |= {each.name: reason for each, _ in group}
        elif not found:
            names.left_out[upload.name] = "its name has lost Canvas's id"
        else:
            name = re.sub(r"[\W_]", "", found["name"])[:_LONGEST_NAME]
            name = f"group{name}" if name.isdecimal() else name or "student"
            names.files[upload.name] = [f"{name}_{found['id']}_{attachment}_feedback.html"]
    return names


def _moodles_number(upload: Upload) -> str:
    """The one in the download's names, which is the participant's or the group's."""
    found = _NUMBERED.fullmatch(upload.name)
    return found["id"] if found and f"moodle:{plain_id(found['id'])}" in keys_of(upload) else ""


def _moodle_names(graded: Graded, rows: Mapping[str, Sequence[Student]]) -> _Names:
    """Moodle splits a name at `_`, and takes the second piece for a participant or, in group work, for a group."""
    names = _Names()
    for upload, _ in graded:
        people = rows.get(upload.name, ())
        if number := _moodles_number(upload):
            owners = [(upload.name.rpartition("_")[0], number)]
        elif people and not any(each.group for each in people):
            owners = [(each.name, each.ids["moodle"]) for each in people]
        else:
            no_group = "Moodle needs a group's number, which only its own download gives"
            names.left_out[upload.name] = no_group if people else "its student's number in Moodle is not known"
            continue
        names.files[upload.name] = [
            f"{_in_a_moodle_name(name)}_{number}_assignsubmission_file_feedback.html" for name, number in owners
        ]
    return names


def _in_a_moodle_name(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name))[:_LONGEST_NAME].strip() or "Participant"
