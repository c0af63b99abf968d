"""A graded class with its markers' decisions, and the work of keeping the folder of results in step."""

import contextlib
import hashlib
import logging
import sqlite3
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.classes import decisions, progress, rubrics
from grader.classes.applying import ByPart, automatic_of, current, layers
from grader.classes.decisions import Decision, DecisionsError, Ruling, RulingKind
from grader.classes.graded import GradedClass, StoreError
from grader.classes.rechecking import Checks, Loaded
from grader.classes.rubrics import Applied, Rubric
from grader.classes.run import alerts
from grader.course.model import Part
from grader.immutable import immutable
from grader.report import PartReport, Report, Result
from grader.reports import folder
from grader.review import hand_in
from grader.review.claims import Claims
from grader.review.entry import Entry
from grader.submissions.model import Upload

_SECONDS_TO_WAIT_FOR_A_RUN = 3600
_SECONDS_THAT_A_MARKER_WAITS = 1
_REPORTS_THAT_A_MARKER_WAITS_FOR = 3


class DeskError(Exception):
    """The message is for the marker."""


@immutable
class _Marked:
    """One submission under these decisions."""

    decisions: ByPart
    report: Report
    entries: Sequence[Entry]


def _alias(name: str) -> str:
    return hashlib.sha256(ascii(name).encode()).hexdigest()[:8]


class Desk:
    def __init__(self, out: Path, assignment: str | None = None) -> None:
        self._out = out
        self._assignment_name = assignment
        self._lock = threading.RLock()
        self._publishing = threading.Lock()
        self._unpublished: set[str] = set()
        self._stamp = 0
        self._is_index_behind = False
        self.claims = Claims()
        self.notes: list[str] = []
        """What was last set aside: an exported sheet that decisions have outdated, or an edited gradebook."""
        self.fault = ""
        """Why the files in the folder lag behind the decisions, if they do."""
        if not (out / progress.FILE).is_file():
            raise DeskError(f"{out} holds no results. Name the folder that `grader grade` wrote.")
        with contextlib.closing(progress.Progress(out)) as stored:
            self._load(stored)

    def _load(self, stored: progress.Progress) -> None:
        graded = GradedClass.stored(self._out, stored)
        loaded = graded.assignment(self._assignment_name)
        with self._lock:
            self.assignment, self._class, self._scripts = loaded[0], graded, graded.scripts
            self._checks = Checks(lambda: loaded)
            self._statements = decisions.statement_digests(self.assignment)
            self._positions = {part.id: at for at, part in enumerate(self.assignment.parts)}
            self._history = decisions.history(self._out)
            self.standing = graded.standing(self._history, self._checks)
            self._reports: dict[str, _Marked] = {}
            self._stamp = (self._out / progress.FILE).stat().st_mtime_ns
            # The order and the aliases tell nothing of the names, and a late submission changes nobody's alias.
            self._aliases = dict(sorted((_alias(name), name) for name in self._scripts))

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
            history = decisions.history(self._out, self._history)
            if history.latest != self._history.latest:
                self.standing = self._class.standing(history, self._checks)
                is_ruled_alike = history.latest[1] == self._history.latest[1]
                self._reports = {
                    name: each
                    for name, each in self._reports.items()
                    if is_ruled_alike and each.decisions == self.standing.on(name)
                }
                self._history = history
            return history.latest[0]

    @property
    def latest(self) -> tuple[int, int]:
        """The numbers of the last decision and the last ruling."""
        return self._history.latest

    def _marked(self, name: str) -> _Marked:
        if name not in self._reports:
            (upload, stored), own = self._scripts[name], self.standing.on(name)
            alias, report = _alias(name), self.standing.decided(stored)
            has_pictures = any(each.form and not each.part for each in self.exhibits(alias))
            entries = [
                Entry(
                    upload,
                    alias,
                    automatic,
                    now,
                    current(own, automatic),
                    has_pictures,
                    is_overruled=self.standing.for_everyone(now.id) is not None,
                    lacks_numbers=bool(self.part(now.id).given) and not stored.variant,
                )
                for automatic, now in zip(self.standing.by_accepted_keys(stored).parts, report.parts, strict=True)
            ]
            self._reports[name] = _Marked(own, report, entries)
        return self._reports[name]

    def part(self, part: str) -> Part:
        if part not in self._positions:
            raise DeskError(f"There is no part {part}.")
        return self.assignment.parts[self._positions[part]]

    def _name(self, alias: str) -> str:
        if alias not in self._aliases:
            raise DeskError("There is no such script.")
        return self._aliases[alias]

    def answers_to(self, part: str) -> list[Entry]:
        with self._lock:
            at = self._positions[self.part(part).id]
            return [self._marked(name).entries[at] for name in self._aliases.values()]

    def answers_of(self, alias: str) -> Sequence[Entry]:
        with self._lock:
            return self._marked(self._name(alias)).entries

    def scripts(self) -> dict[str, tuple[Upload, Report]]:
        """By alias."""
        with self._lock:
            return {alias: (self._scripts[name][0], self._marked(name).report) for alias, name in self._aliases.items()}

    def as_set_for(self, entry: Entry) -> Loaded:
        """The assignment with this student's statements, and the checks with their keys."""
        with self._lock:
            return self._checks.of(self._scripts[entry.upload.name][1])

    def exhibits(self, alias: str) -> list[hand_in.Exhibit]:
        return hand_in.exhibits(folder.folder_of(self._out, self._name(alias)))

    def history(self, entry: Entry) -> Sequence[Decision]:
        return self.standing.on(entry.upload.name).get(entry.now.id, ())

    def layers(self, entry: Entry) -> list[Decision]:
        return layers(self.standing.on(entry.upload.name), entry.automatic)

    def rulings(self) -> list[Ruling]:
        """All on this assignment, with those that were taken back."""
        return [each for each in self._history.rulings if each.assignment == self._class.first.assignment]

    def rubrics(self, part: str) -> list[Rubric]:
        """Every version of it, of which the last is in force."""
        return self._history.rubrics_of(self._class.first.assignment, part) or [rubrics.as_authored(self.part(part))]

    def _draft(self, entry: Entry, marker: str, at: str) -> Decision:
        """As it is, it takes back every decision on the answer."""
        part = entry.automatic
        return Decision(
            assignment=self._class.first.assignment,
            submission=entry.upload.name,
            keys=self._class.directory.keys(entry.upload.name),
            part=part.id,
            statement=self._statements[part.id],
            digest=part.digest,
            points=None,
            correction="",
            comment="",
            marker=marker,
            at=at,
            automatic=automatic_of(part),
            before=f"{entry.now.verdict}, {entry.now.points:g}",
        )

    def rechecked(self, entry: Entry, correction: str) -> PartReport:
        """What a correction would come to. Nothing is stored."""
        with self._lock:
            name, part = entry.upload.name, entry.now.id
            own = {**self.standing.on(name), part: [replace(self._draft(entry, "", ""), correction=correction)]}
            return self.standing.decided(self._scripts[name][1], own).parts[self._positions[part]]

    def by_another_key(self, entry: Entry, key: str) -> Result:
        """What the grader would make of the answer. Raises AssignmentError if the part cannot have that key."""
        with self._lock:
            report, part = self._scripts[entry.upload.name][1], entry.now.id
            keys = [*self.standing.keys(part), key]
            self._checks.result(report, part, {}, keys)
            return self._checks.by_more_keys(report, report.parts[self._positions[part]], keys)

    def decide(
        self,
        entries: Sequence[Entry],
        points: float | None,
        correction: str | None,
        comment: str,
        marker: str,
        seen: int,
        items: tuple[Applied, ...] = (),
        adjustment: float = 0.0,
    ) -> bool:
        """Says whether it counts, which it does not if another marker got there first.

        With None for the correction, each answer keeps the one that it has.
        """
        at = decisions.now()
        drafts = [
            replace(
                self._draft(each, marker, at),
                points=points,
                correction=each.correction if correction is None else correction,
                comment=comment,
                items=items,
                adjustment=adjustment,
            )
            for each in entries
        ]
        if all(each.decision and draft.repeats(each.decision) for each, draft in zip(entries, drafts, strict=True)):
            return True
        if items and not self._history.rubrics_of(drafts[0].assignment, part := drafts[0].part):
            # If this fails, another marker has just stored the rubric.
            self._rule(part, "rubric", rubrics.dumped(self.rubrics(part)[-1]), "", 0)
        return self._record(drafts, seen)

    def take_back(self, entries: Sequence[Entry], marker: str, seen: int, *, all_of_them: bool = False) -> bool:
        """Take back the decision that the marker saw on each, so that the one before it counts again."""
        at, drafts = decisions.now(), []
        for entry in entries:
            known = {entry.now.id: [each for each in self.history(entry) if (each.id or 0) <= seen]}
            if shown := current(known, entry.automatic) or entry.decision:
                drafts.append(replace(self._draft(entry, marker, at), undoes=None if all_of_them else shown.id))
        return not drafts or self._record(drafts, seen)

    def _record(self, drafts: Sequence[Decision], seen: int) -> bool:
        counts = decisions.record(self._out, drafts, seen)
        with self._lock:
            self._unpublished |= {each.submission for each in drafts}
        return counts

    def rule(
        self, part: str, kind: RulingKind, content: str, marker: str, seen: int, undoes: int | None = None
    ) -> bool:
        """Decide a whole part. It is not stored if another marker has done so since the ruling `seen`."""
        with self._lock:
            before = {name: self._marked(name).report for name in self._scripts}
            is_stored = self._rule(part, kind, content, marker, seen, undoes)
            self.refresh()
            self._unpublished |= {name for name in self._scripts if self._marked(name).report != before.get(name)}
            return is_stored

    def _rule(
        self, part: str, kind: RulingKind, content: str, marker: str, seen: int, undoes: int | None = None
    ) -> bool:
        where = (self._class.first.assignment, part, self._statements[part])
        return decisions.rule(self._out, Ruling(*where, kind, content, marker, decisions.now(), undoes), seen)

    def add_item(self, part: str, criterion: str, points: float, marker: str) -> int:
        """Give the id of the rubric's item that says so, which is new unless another marker has added the same."""
        with self._lock:
            while True:
                self.refresh()
                versions = self.rubrics(part)
                for item in versions[-1]:
                    if (item.criterion, item.points) == (criterion, points):
                        return item.id
                longer = (*versions[-1], rubrics.Item(rubrics.next_id(versions), criterion, points))
                self._rule(part, "rubric", rubrics.dumped(longer), marker, self.latest[1])

    def publish(self, *, all_decided: bool = False, in_haste: bool = False) -> None:
        """Rewrite the files that decisions have outdated, or else set `fault`.

        After a crash, `all_decided` catches up on whatever was not written. `in_haste` does only as much as a marker
        can wait for, which is enough to learn whether writing works. A later call does the rest.
        """
        if not self._publishing.acquire(timeout=_SECONDS_THAT_A_MARKER_WAITS if in_haste else -1):
            return
        try:
            with contextlib.closing(
                progress.Progress(self._out, _SECONDS_TO_WAIT_FOR_A_RUN * (not in_haste))
            ) as stored:
                if (self._out / progress.FILE).stat().st_mtime_ns != self._stamp:
                    self._load(stored)
                self._write(all_decided=all_decided, in_haste=in_haste)
        except OSError as error:
            self._fail(f"{error.filename or self._out}: {error.strerror}.")
        except (sqlite3.Error, DecisionsError, StoreError) as error:
            # A run that holds the folder is no fault: the next call waits for it.
            if not (in_haste and progress.is_locked(error)):
                self._fail(str(error))
        finally:
            self._publishing.release()

    def _fail(self, cause: str) -> None:
        if cause != self.fault:
            logging.getLogger("grader").warning("The gradebook and the reports could not be written. %s", cause)
        self.fault = cause

    def _write(self, *, all_decided: bool, in_haste: bool) -> None:
        with self._lock:
            self.refresh()
            if all_decided:
                touch_everyone = any(each.kind != "rubric" for each in self.rulings())
                self._unpublished |= {name for name in self._scripts if touch_everyone or self.standing.on(name)}
            self._is_index_behind |= bool(self._unpublished)
            names = sorted(self._unpublished)[: _REPORTS_THAT_A_MARKER_WAITS_FOR if in_haste else None]
            self._unpublished -= set(names)
            graded = {name: (upload, self._marked(name).report) for name, (upload, _) in self._scripts.items()}
        if not self._is_index_behind:
            self.fault = ""
            return
        try:
            notes = folder.write_gradebook(self._out, list(graded.values()))
            for name in graded.keys() & names:
                folder.write_submission(self._out, graded[name][1], self.assignment)
        except OSError:
            with self._lock:
                self._unpublished |= set(names)
            raise
        for note in set(notes) - set(self.notes):
            logging.getLogger("grader").warning(note)
        self.notes = notes
        self.fault = ""
        if in_haste:
            return
        reports = [report for _, report in graded.values()]
        warnings = [*self._class.run.warnings, *self.standing.idle(), *alerts(reports), *notes]
        folder.write_index(self._out, list(graded.values()), warnings, self.assignment.limits)
        self._is_index_behind = False
