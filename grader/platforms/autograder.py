"""What a bundle's `run_autograder` runs. Its one argument is Gradescope's root folder.

The results are rewritten as grading goes on, so a run that is killed keeps the marks that it had reached.
What it prints is for instructors only.
"""

import json
import logging
import sys
import time
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, BaseModel, ValidationError

from grader.checks.checker import Attempt, Checker, CodeOptions, Results
from grader.checks.previews import Previews, disclosure
from grader.course.loading import load_assignment
from grader.course.model import Assignment
from grader.course.timeliness import timeliness_of
from grader.course.times import between, shown
from grader.grading import Script
from grader.platforms.owners import owner_among
from grader.report import PartReport, Report, Result, Variant
from grader.reports.automatic import without_manual_points
from grader.reports.files import write_whole
from grader.reports.gradescope import results_json
from grader.reports.text import reading_lines
from grader.submissions.model import Student, Upload
from grader.submissions.owners import owner_of
from grader.submissions.uploads import upload_at

SETTINGS = "settings.json"
MARGIN_SECONDS = 30
_SECONDS_FOR_REFERENCES = 60
"""A kernel's scale is timed anew for each submission, off its student's clock."""

_UNFINISHED = Result("error", "The grader stopped before this part, through no fault of yours. Tell your instructor.")


class _Deadline(BaseModel):
    due_date: AwareDatetime | None = None


class _User(BaseModel):
    assignment: _Deadline | None = None
    """It holds an extension."""


class _Submitter(BaseModel, coerce_numbers_to_str=True):
    sid: str | None = None
    email: str | None = None


class _Submitters(BaseModel):
    users: list[_Submitter] = []


class _Metadata(BaseModel):
    created_at: AwareDatetime
    assignment: _Deadline = _Deadline()
    users: list[_User] = []


def seconds_a_task(assignment: Assignment, minutes: int) -> float:
    tasks = sum(bool(problem.code) for problem in assignment.problems)
    return max((60 * minutes - 3 * MARGIN_SECONDS) // max(tasks, 1) - _SECONDS_FOR_REFERENCES, 30)


def fallback_results(assignment: Assignment) -> str:
    """For when not even Python starts."""
    parts = tuple(
        PartReport(part.id, problem.title, part.kind, part.points, part.bonus, "", _UNFINISHED, part.visibility)
        for problem in assignment.problems
        for part in problem.parts
    )
    report = Report(assignment.name, assignment.title, "submission", parts, (_UNFINISHED.message,))
    return results_json(without_manual_points(report), assignment.limits)


def _timed(assignment: Assignment, upload: Upload, file: Path) -> tuple[Upload, datetime | None]:
    """The upload with its time and extension, and the deadline: the assignment's own, or else Gradescope's."""
    if not (assignment.due or assignment.late):
        return upload, None
    try:
        metadata = _Metadata.model_validate_json(file.read_bytes())
    except (OSError, ValidationError) as error:
        print(f"No late penalty was applied, since {file.name} could not be read: {error}")
        return upload, assignment.due
    upload = replace(upload, submitted=metadata.created_at.isoformat())
    usual = metadata.assignment.due_date
    own = [user.assignment.due_date for user in metadata.users if user.assignment and user.assignment.due_date]
    if not assignment.due:
        return upload, max(own, default=usual)
    if usual and abs(between(usual, assignment.due)) >= timedelta(minutes=1):
        theirs = shown(usual.astimezone(assignment.due.tzinfo))
        print(f"Gradescope's due date is {theirs}, but assignment.yaml's counts: {shown(assignment.due)}.")
    if extended := [each for each in own if each != usual]:
        upload = replace(upload, extended_to=max(extended).isoformat())
    return upload, assignment.due


def _owned(assignment: Assignment, upload: Upload, root: Path) -> Upload:
    """The upload with the owner of its numbers: by the bundle's roster, or else by its one student's id."""
    try:
        users = _Submitters.model_validate_json((root / "submission_metadata.json").read_bytes()).users
    except (OSError, ValidationError):
        users = []
    by_id = json.loads((root / "source" / SETTINGS).read_bytes()).get("owners")
    if by_id is not None:
        return replace(upload, owner=owner_among([[each.sid or "", each.email or ""] for each in users], by_id))
    if len(users) == 1 and users[0].sid and not assignment.has_common_numbers:
        return replace(upload, owner=owner_of(users[0].sid))
    students = (Student(email=each.email or "", ids={"number": each.sid or ""}) for each in users)
    return replace(upload, students=tuple(students))


def _late_notice(assignment: Assignment, percent: float) -> str:
    """For the student and the marker alike. Gradescope adds manual points later, where no autograder sees them."""
    if not percent:
        return ""
    lines = ["The penalty is taken off the autograder's score. The points of the single parts are shown before it."]
    if manual := [part for part in assignment.parts if part.kind == "text"]:
        kept = 1 - percent / 100
        lines.append(f"It is NOT yet taken off the manual questions. The marker multiplies their points by {kept:g}:")
        lines += [f"  {part.id}: at most {round(part.points * kept, 4):g} of {part.points:g}" for part in manual]
    return "".join(f"{line}\n" for line in lines)


def _readings(checker: Checker, submission: Path, variant: Variant | None) -> str:
    """What students see at once. It is the self-check, which has no key to give away."""
    previews = Previews(
        checker.assignment.folder, json.loads(json.dumps(disclosure(checker, variant))), variant=variant
    )
    found = (Result("unchecked", "The function was found."),)
    report = Script(previews, upload_at(submission)).report(
        lambda attempt: found if attempt.id in checker.tasks else previews.check(attempt)
    )
    answers = [part for part in report.parts if part.kind != "speed"]
    parts = [part for part in answers if part.visibility != "visible"]
    lines = ["", "How your answers were read. None is checked against its key here."] * bool(parts)
    if missing := [part.id for part in answers if part.verdict == "missing"]:
        lines.append(f"Missing: {', '.join(missing)}")
    unread = [part for part in answers if part.is_in_unread_file and part.verdict == "review"]
    if unread:
        lines += [f"For review: {', '.join(part.id for part in unread)}", f"  {unread[0].result.message}"]
    for part in sorted(parts, key=lambda part: part.verdict == "unchecked"):
        if part.verdict != "missing" and part not in unread:
            title = part.id if part.verdict == "unchecked" else f"{part.id}: {part.verdict}"
            lines += ["", title, *(f"  {line[:500]}" for line in reading_lines(part)[:30])]
    return "\n".join(lines)


def _checker(root: Path) -> Checker:
    settings = json.loads((root / "source" / SETTINGS).read_bytes())
    assignment = load_assignment(root / "source" / "course" / "assignments" / settings["assignment"])
    share = seconds_a_task(assignment, settings["minutes"])
    problems = tuple(
        replace(each, code=each.code.model_copy(update={"seconds": min(each.code.seconds, share)}))
        if each.code
        else each
        for each in assignment.problems
    )
    private = [root / "results", root / "submission_metadata.json"]
    return Checker(replace(assignment, problems=problems), CodeOptions(settings["device"], False, private, plots=False))


def run(root: Path) -> None:
    started = time.monotonic()
    checker = _checker(root)
    assignment = checker.assignment
    upload, due = _timed(assignment, upload_at(root / "submission"), root / "submission_metadata.json")
    script = Script(checker, _owned(assignment, upload, root) if assignment.has_parameters else upload)
    timeliness = timeliness_of(upload, due, assignment.late) if due else None
    said = _late_notice(assignment, timeliness.percent if timeliness else 0)
    if timeliness:
        print(timeliness.note, said, sep="\n", end="")
    results: dict[Attempt, Results] = {}

    def save() -> Report:
        report = without_manual_points(script.report(lambda attempt: results.get(attempt, (_UNFINISHED,))))
        report = replace(report, timeliness=timeliness)
        own: dict[str, Any] = {"execution_time": round(time.monotonic() - started)}
        if upload.extended_to:
            # Gradescope's export has these results and no extensions, so `grader grade` finds it here.
            own["extra_data"] = {"extended_to": upload.extended_to}
        write_whole(root / "results" / "results.json", results_json(report, assignment.limits, said=said, own=own))
        return report

    said += _readings(checker, root / "submission", script.variant)
    for attempt in sorted(script.attempts, key=lambda each: (each.id in checker.tasks, each.id in checker.tested)):
        save()
        results[attempt] = checker.check(attempt)
    parts = save().parts
    print("Needs a person:" if any(part.needs_a_person for part in parts) else "Nothing needs a person.")
    for part in parts:
        if part.needs_a_person:
            print(f"  {part.id}: {part.verdict}. {part.result.alert or part.result.message.splitlines()[-1][:300]}")
        elif part.kind == "code" and part.result.instructor_note:
            print(f"({part.id}: {part.result.instructor_note})")


if __name__ == "__main__":
    logging.basicConfig(stream=sys.stdout)
    run(Path(sys.argv[1]).resolve())
