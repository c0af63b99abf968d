"""How the last run into a folder relates to this one: who is who, and whether the assignment is the same."""

from collections.abc import Iterator
from pathlib import Path

from grader.classes.progress import Progress
from grader.course.model import Assignment
from grader.submissions.identity import Directory
from grader.submissions.uploads import Class


class Earlier:
    def __init__(self, progress: Progress, assignment: Assignment, directory: Directory) -> None:
        self._run = progress.last_run()
        scripts = [script for name in (self._run.submissions if self._run else ()) if (script := progress.script(name))]
        before = Directory([upload for upload, _ in scripts])
        self.names: dict[str, str] = {}
        """What each submission was called then, by its name now."""
        self._gone = []
        for upload, _ in scripts:
            successors = directory.successors(upload.name, before.keys(upload.name))
            self._gone += [upload.name] * (not successors)
            # One that has kept its name is its own predecessor, whoever has joined it.
            self.names |= {name: upload.name for name in successors if self.names.get(name) != name}
        self.former_name: str | None = None
        """What this assignment was called then. None if that run graded another."""
        for _, report in scripts[:1]:
            outline = (report.title, [part.id for part in report.parts])
            is_renamed = outline == (assignment.title, [part.id for part in assignment.parts])
            self.former_name = report.assignment if is_renamed or report.assignment == assignment.name else None

    def notes(self, out: Path, found: Class) -> Iterator[str]:
        for name in self._gone:
            yield f"{name} is no longer among the submissions or in the gradebook. Its folder and decisions stay."
        if self._run and not self.former_name:
            yield f"{out} held the results of {self._run.folder.name}, which these replace."
        if self._run and self._run.roster and not found.roster:
            yield (
                f"The last run had --roster {self._run.roster}. Without it, only who handed in gets a group's mark, "
                "and its times and extensions do not count."
            )
