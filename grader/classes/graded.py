"""A class as its last run stored it, for the desk and for export."""

from collections.abc import Mapping
from pathlib import Path

from grader.checks.written import WrittenChecks
from grader.classes.applying import Standing
from grader.classes.decisions import History, history
from grader.classes.progress import LastRun, Progress
from grader.classes.rechecking import Checks
from grader.course.loading import load_assignment
from grader.course.model import Assignment
from grader.course.settings import running_plugins
from grader.immutable import immutable
from grader.report import Report
from grader.reports import folder
from grader.submissions.identity import Directory
from grader.submissions.model import Upload


class StoreError(Exception):
    """The stored results cannot be used as they are. The message says what to do."""


@immutable
class GradedClass:
    run: LastRun
    scripts: Mapping[str, tuple[Upload, Report]]
    """With the grader's own reports, by the submissions' names."""
    directory: Directory

    @classmethod
    def stored(cls, out: Path, progress: Progress) -> "GradedClass":
        if folder.is_unfinished(out) or not (run := progress.last_run()):
            raise StoreError(f"The last run in {out} has not finished. Run `grader grade` again first.")
        scripts = {name: script for name in run.submissions if (script := progress.script(name))}
        return cls(run, scripts, Directory([upload for upload, _ in scripts.values()]))

    @property
    def first(self) -> Report:
        """Any report has the assignment's name, title and parts."""
        return next(iter(self.scripts.values()))[1]

    def standing(self, known: History, checks: Checks) -> Standing:
        return Standing(known, self.first.assignment, [part.id for part in self.first.parts], self.directory, checks)

    def as_marked(self, out: Path, moved_to: str | None) -> tuple[list[tuple[Upload, Report]], list[str]]:
        """Every report as the markers left it, and a line for the decisions that belong to none.

        The assignment is loaded only where an answer has to be checked again.
        """
        standing = self.standing(history(out), Checks(lambda: self.assignment(moved_to)))
        return [(upload, standing.decided(report)) for upload, report in self.scripts.values()], list(standing.idle())

    def assignment(self, moved_to: str | None) -> tuple[Assignment, WrittenChecks]:
        """Raises AssignmentError too."""
        if not (moved_to or self.run.folder.is_dir()):
            raise StoreError(f"The assignment is no longer at {self.run.folder}. Say where it is with --assignment.")
        assignment = load_assignment(moved_to or self.run.folder)
        if [part.id for part in self.first.parts] != [part.id for part in assignment.parts]:
            raise StoreError("The assignment's parts have changed since it was graded. Run `grader grade` again first.")
        with running_plugins({part.plugin for part in assignment.parts}):
            return assignment, WrittenChecks(assignment)
