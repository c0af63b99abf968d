"""A graded class with its markers' decisions, and the work of keeping the folder of results in step."""

import contextlib
import hashlib
import logging
import sqlite3
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

from grader.checks.written import WrittenChecks
from grader.classes import decisions, progress
from grader.classes.decisions import Decision, decided, standing
from grader.classes.run import alerts
from grader.course.loading import load_assignment
from grader.course.settings import running_plugins
from grader.report import PartReport, Report
from grader.reports import folder
from grader.submissions.model import Upload

_SECONDS_TO_WAIT_FOR_A_RUN = 3600


class DeskError(Exception):
    """The message is for the marker."""


@dataclass(frozen=True)
class Entry:
    """One submission's answer to one part."""

    upload: Upload
    alias: str
    """It stands for the submission in every address, and in every page while names are hidden."""
    automatic: PartReport
    now: PartReport
    decision: Decision | None

    @property
    def is_outdated(self) -> bool:
        return bool(self.decision and self.decision.digest != self.automatic.digest)

    @property
    def correction(self) -> str:
        return self.decision.correction if self.decision and not self.is_outdated else ""

    @property
    def is_waiting(self) -> bool:
        return self.now.needs_a_person or bool(self.decision and self.now.result.alert)

    @property
    def was_waiting(self) -> bool:
        return self.automatic.needs_a_person or self.is_waiting or self.decision is not None


class Desk:
    def __init__(self, out: Path, assignment: str | None = None) -> None:
        self._out = out
        self._assignment_name = assignment
        self._lock = threading.RLock()
        self._publishing = threading.Lock()
        self._unpublished: set[str] = set()
        self._stamp = 0
        self._history: list[Decision] = []
        if not (out / progress.FILE).is_file():
            raise DeskError(f"{out} holds no results. Name the folder that `grader grade` wrote.")
        with contextlib.closing(progress.Progress(out)) as stored:
            self._load(stored)

    def _load(self, stored: progress.Progress) -> None:
        if folder.is_unfinished(self._out) or not (run := stored.last_run()):
            raise DeskError(f"The run in {self._out} was cut off. Run `grader grade` again first.")
        if not (self._assignment_name or run.folder.is_dir()):
            raise DeskError(f"The assignment is no longer at {run.folder}. Say where it is with --assignment.")
        assignment = load_assignment(self._assignment_name or run.folder)
        scripts = {name: script for name in run.submissions if (script := stored.script(name))}
        if [part.id for part in next(iter(scripts.values()))[1].parts] != [part.id for part in assignment.parts]:
            raise DeskError("The assignment's parts have changed since it was graded. Run `grader grade` again first.")
        with running_plugins({part.plugin for part in assignment.parts}):
            written = WrittenChecks(assignment)
        with self._lock:
            self.assignment, self._written, self._scripts, self._warnings = assignment, written, scripts, run.warnings
            self._reports: dict[str, tuple[Mapping[str, Decision], Report]] = {}
            self._stamp = (self._out / progress.FILE).stat().st_mtime_ns
            # The order and the aliases tell nothing of the names, and a late submission changes nobody's alias.
            self._aliases = dict(
                sorted((hashlib.sha256(ascii(name).encode()).hexdigest()[:8], name) for name in scripts)
            )

    def refresh(self) -> int:
        """Take in a new run and other markers' work. Gives the number of the latest decision."""
        if (self._out / progress.FILE).stat().st_mtime_ns != self._stamp:
            # While a run holds the file, the last one's answers are shown.
            with (
                contextlib.suppress(sqlite3.OperationalError),
                contextlib.closing(progress.Progress(self._out, 0)) as stored,
            ):
                self._load(stored)
        with self._lock:
            self._history = decisions.history(self._out, self.assignment.name)
            self._standing = standing(self._history)
            return max((each.id or 0 for each in self._history), default=0)

    def _decisions_on(self, name: str) -> Mapping[str, Decision]:
        return self._standing.get(self._scripts[name][0].owner, {})

    def _report(self, name: str) -> Report:
        own = self._decisions_on(name)
        if name not in self._reports or self._reports[name][0] != own:
            self._reports[name] = own, decided(self._scripts[name][1], own, self._written)
        return self._reports[name][1]

    def _entry(self, alias: str, at: int) -> Entry:
        upload, automatic = self._scripts[name := self._aliases[alias]]
        part = automatic.parts[at]
        decision = self._decisions_on(name).get(part.id)
        current = decision if decision and not decision.is_withdrawal else None
        return Entry(upload, alias, part, self._report(name).parts[at], current)

    def answers_to(self, part: str) -> list[Entry]:
        with self._lock:
            at = [each.id for each in self.assignment.parts].index(part)
            return [self._entry(alias, at) for alias in self._aliases]

    def answers_of(self, alias: str) -> list[Entry]:
        with self._lock:
            return [self._entry(alias, at) for at in range(len(self.assignment.parts))]

    def scripts(self) -> dict[str, tuple[Upload, Report]]:
        """By alias."""
        with self._lock:
            return {alias: (self._scripts[name][0], self._report(name)) for alias, name in self._aliases.items()}

    def history(self, entries: Sequence[Entry]) -> list[Decision]:
        wanted = {(entry.upload.owner, entry.now.id) for entry in entries}
        return [each for each in self._history if (each.submission, each.part) in wanted]

    def _draft(self, entry: Entry, points: float | None, correction: str, comment: str, marker: str) -> Decision:
        part, when = entry.automatic, datetime.now(timezone.utc).isoformat(timespec="seconds")
        before = f"{entry.now.verdict}, {entry.now.points:g}"
        whose = (self.assignment.name, entry.upload.owner, part.id, part.digest)
        return Decision(*whose, points, correction, comment, marker, when, decisions.automatic_of(part), before)

    def rechecked(self, entry: Entry, correction: str) -> PartReport:
        """What a correction would come to. Nothing is stored."""
        with self._lock:
            name, part = entry.upload.name, entry.now.id
            own = {**self._decisions_on(name), part: self._draft(entry, None, correction, "", "")}
            return next(each for each in decided(self._scripts[name][1], own, self._written).parts if each.id == part)

    def decide(
        self,
        entries: Sequence[Entry],
        points: float | None,
        correction: str | None,
        comment: str,
        marker: str,
        seen: int,
    ) -> bool:
        """Says whether it counts, which it does not if another marker got there first.

        With None for the correction, each answer keeps the one that it has.
        """
        counts = decisions.record(
            self._out,
            [
                self._draft(each, points, each.correction if correction is None else correction, comment, marker)
                for each in entries
            ],
            seen,
        )
        with self._lock:
            self._unpublished |= {entry.upload.name for entry in entries}
        return counts

    def publish(self, *, all_decided: bool = False) -> None:
        """Rewrite what decisions have outdated. After a crash, `all_decided` catches up on whatever was not."""
        with self._publishing, contextlib.closing(progress.Progress(self._out, _SECONDS_TO_WAIT_FOR_A_RUN)) as stored:
            if (self._out / progress.FILE).stat().st_mtime_ns != self._stamp:
                self._load(stored)
            with self._lock:
                self.refresh()
                names = {
                    each
                    for each in self._scripts
                    if each in self._unpublished or (all_decided and self._decisions_on(each))
                }
                self._unpublished = set()
                graded = {name: (upload, self._report(name)) for name, (upload, _) in self._scripts.items()}
            try:
                for name in names:
                    folder.write_submission(self._out, graded[name][1], self.assignment)
                if names:
                    warnings = [*self._warnings, *alerts([report for _, report in graded.values()])]
                    for note in folder.write_class(self._out, list(graded.values()), warnings, self.assignment.limits):
                        logging.getLogger("grader").warning(note)
            except OSError:
                self._unpublished |= names
                raise
