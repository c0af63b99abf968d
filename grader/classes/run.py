"""One run over a class, from its uploads to the folder of results."""

import contextlib
import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from grader.checks.checker import Checker
from grader.classes.marking import Marking
from grader.classes.pools import Pool, PoolError, Processes, ThisProcess
from grader.classes.progress import Progress
from grader.report import PartReport, Report, Result
from grader.reports import folder
from grader.reports.outcome import Move, Outcome
from grader.submissions.uploads import Class

# A process has to import SymPy and warm its caches, which takes about as long as grading this many exams.
_SUBMISSIONS_A_JOB = 2


def pool_for(checker: Checker, submissions: int, jobs: int | None, scheduler: str | None) -> Pool:
    if scheduler:
        if find_spec("distributed") is None:
            raise PoolError("--scheduler needs the extra `mlgrader[cluster]`.")
        from grader.classes.cluster import Cluster

        return Cluster(checker, scheduler)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or min(cores, submissions // _SUBMISSIONS_A_JOB), submissions)
    # One kernel is timed at a time, with nothing beside it.
    return ThisProcess(checker) if jobs < 2 or checker.tasks else Processes(checker, jobs)


def grade_class(
    checker: Checker,
    found: Class,
    out: Path,
    pool: Pool,
    shown: Callable[[Iterator[Report]], Iterable[Report]] = iter,
) -> Outcome:
    """Raises OSError, sqlite3.Error and PoolError. Whatever was checked by then is kept for the next run."""
    name, limits = checker.assignment.name, checker.assignment.limits
    out.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(Progress(out)) as progress:
        marking = Marking(checker, pool, progress)
        shared: dict[Hashable, PartReport] = {}
        reports, moves = [], []
        for report in shown(marking.reports(found.uploads)):
            folder.write_submission(out, report, limits)
            reports.append(replace(report, parts=tuple(_light(part, shared) for part in report.parts)))
            if (before := progress.marks(name, report.submission)) is not None:
                moves += _moves(before, report)
        gone = set(progress.graded_before(name)) - {upload.name for upload in found.uploads}
        warnings = [
            *found.warnings,
            *dict.fromkeys(part.result.alert for part in shared.values() if part.result.alert),
            *(
                f"{each} is no longer among the submissions or in the gradebook. Its folder stays."
                for each in sorted(gone)
            ),
        ]
        graded = tuple(zip(found.uploads, reports, strict=True))
        folder.write_class(out, graded, warnings, limits)
        progress.finish(reports)
    return Outcome(graded, tuple(warnings), tuple(moves), marking.checked, marking.reused)


def _light(part: PartReport, shared: dict[Hashable, PartReport]) -> PartReport:
    """The whole class stays in memory, so equal parts are one object, and a right answer keeps only its mark."""
    if part.verdict == "correct" and part.kind not in ("code", "speed"):
        return shared.get(part.id) or shared.setdefault(part.id, replace(part, answer="", result=Result("correct", "")))
    result = part.result
    return shared.setdefault(
        (part.id, part.answer, part.points, result.verdict, result.message, result.instructor_note), part
    )


def _moves(before: dict[str, float], report: Report) -> list[Move]:
    now = {part.id: part.points for part in report.parts}
    parts = tuple(part for part in {**before, **now} if before.get(part, 0) != now.get(part, 0))
    return [Move(report.submission, round(sum(before.values()), 4), report.score, parts)] if parts else []
