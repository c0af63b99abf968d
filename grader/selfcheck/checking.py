"""The parts of a submission, checked one at a time."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path

from grader.checks.checker import Attempt, Checker, Examiner, Results
from grader.checks.needs import why_no_code_runs
from grader.checks.written import CODE_KINDS
from grader.course.model import Assignment, Part
from grader.grading import Script
from grader.report import PartReport, Result
from grader.reports.automatic import unread_as_missing
from grader.selfcheck.finding import for_submission
from grader.submissions.uploads import upload_at

TO_FIX = ("missing", "unreadable", "wrong", "partial", "error")


class UnknownPart(ValueError):
    pass


def parts_named(name: str, assignment: Assignment) -> list[Part]:
    """A part, or all of a problem's."""
    wanted = name.strip().casefold()
    parts = [part for part in assignment.parts if wanted in (own := part.id.casefold(), own.partition(".")[0])]
    if not parts:
        nearest = get_close_matches(wanted, [part.id for part in assignment.parts], 1, 0)[0]
        raise UnknownPart(f"{assignment.title} has no part `{name}`. Did you mean `{nearest}`?")
    return parts


def check_here(examiner: Examiner, attempt: Attempt) -> Results:
    """A student's machine may be unable to run code. That is said, and the written parts are checked all the same."""
    assignment = examiner.assignment
    programs = [*(each.id for each in assignment.problems if each.code), *(each.id for each in assignment.tested)]
    if attempt.id in programs and (obstacle := why_no_code_runs(assignment)):
        return Result("unchecked", obstacle), Result("unchecked", "The code was not run, so it was not timed.")
    return examiner.check(attempt)


class SelfCheck:
    def __init__(
        self, submission: Path, assignment: str | None = None, device: str = "auto", student: str | None = None
    ) -> None:
        upload = upload_at(submission.resolve())
        examiner = for_submission(upload, submission, assignment, device, student)
        self.assignment = examiner.assignment
        self.has_keys = isinstance(examiner, Checker)
        self._script = Script(examiner, upload)
        self._check = cache(partial(check_here, examiner))
        self.warnings = self._script.warnings

    def results(self, parts: Sequence[Part]) -> list[PartReport]:
        ids = {part.id for part in parts}
        wanted = ids | {part.id.partition(".")[0] for part in parts if part.kind in CODE_KINDS and not part.suite}

        def check(attempt: Attempt) -> Results:
            return self._check(attempt) if attempt.id in wanted else (Result("unchecked", ""),)

        return [part for part in unread_as_missing(self._script.report(check)).parts if part.id in ids]
