"""A class's reports, in order. Only attempts that no earlier run and no classmate has made are checked."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from grader.checks.checker import Attempt, Checker, Results
from grader.checks.pinning import pin_of
from grader.classes.classmates import Classmates
from grader.classes.fingerprints import Fingerprints
from grader.classes.pools import Pending, Pool
from grader.classes.progress import Progress
from grader.course.timeliness import timeliness_of
from grader.grading import Script
from grader.immutable import immutable
from grader.report import Report
from grader.submissions.model import Upload


@immutable
class _Waiting:
    script: Script
    fingerprints: dict[Attempt, str]
    batches: list[tuple[list[Attempt], Pending]]


class Marking:
    def __init__(self, checker: Checker, pool: Pool, progress: Progress) -> None:
        self.checked = 0
        self.reused = 0
        self.files_to_keep: Mapping[str, Callable[[int], bytes]] = {}
        """Of the submission whose report was given last."""
        self._checker = checker
        self._pool = pool
        self._progress = progress
        self._fingerprints = Fingerprints(checker)
        self.classmates = Classmates(checker)
        self._asked: set[str] = set()
        self._timed = {name for name, task in checker.tasks.items() if any(part.kind == "speed" for part in task.parts)}

    def reports(self, uploads: Iterable[Upload]) -> Iterator[Report]:
        waiting: deque[_Waiting] = deque()
        for upload in uploads:
            waiting.append(self._started(Script(self._checker, upload)))
            while len(waiting) >= self._pool.width:
                yield self._finished(waiting.popleft())
        while waiting:
            yield self._finished(waiting.popleft())

    def _started(self, script: Script) -> _Waiting:
        fingerprints = {attempt: self._fingerprints.of(attempt) for attempt in script.attempts}
        new = [each for each, key in fingerprints.items() if key not in self._asked and not self._progress.has(key)]
        self._asked.update(fingerprints[attempt] for attempt in new)
        self.checked += len(new)
        self.reused += len(fingerprints) - len(new)
        programs = [[attempt] for attempt in new if attempt.id in self._checker.tasks]
        written = [attempt for attempt in new if attempt.id not in self._checker.tasks]
        waiting = _Waiting(script, fingerprints, [])
        for batch in filter(None, [written, *programs]):
            is_timed = batch[0].id in self._timed
            scale = self._progress.device(self._scale_key(batch[0])) if is_timed else ""
            pinned = scale or self._progress.device(self._checker.device)
            waiting.batches.append((batch, self._pool.submit(batch, pinned)))
            if is_timed and not scale:
                # The first timing decides the device and the scale for all the others, so nothing runs beside it.
                self._keep(waiting, *waiting.batches.pop())
        return waiting

    def _finished(self, waiting: _Waiting) -> Report:
        for batch, pending in waiting.batches:
            self._keep(waiting, batch, pending)
        self.files_to_keep = waiting.script.files_to_keep
        report = waiting.script.report(lambda attempt: self._progress.results(waiting.fingerprints[attempt]))
        if report.variant:
            earlier = self._progress.script(report.submission)
            self.classmates.note(report, earlier[1] if earlier else None)
        # Times are no part of a fingerprint, so a new deadline or extension has nothing checked again.
        if due := self._checker.assignment.due:
            return replace(report, timeliness=timeliness_of(waiting.script.upload, due, self._checker.assignment.late))
        return report

    def _scale_key(self, attempt: Attempt) -> str:
        """It changes with the task or its references, so a scale lasts as long as the results that rest on it."""
        return self._fingerprints.of(Attempt(attempt.id, ()))

    def _keep(self, waiting: _Waiting, batch: list[Attempt], pending: Pending) -> None:
        found: dict[str, Results] = dict(zip((waiting.fingerprints[each] for each in batch), pending(), strict=True))
        for attempt, (*_, last) in zip(batch, found.values(), strict=True):
            if last.measurements.get("efficiency") is not None:
                self._progress.pin(self._checker.device, str(last.measurements["device"]))
            if pin := pin_of(last):
                self._progress.pin(self._scale_key(attempt), pin)
        self._progress.keep(found)
        self._asked -= found.keys()
