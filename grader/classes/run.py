"""One run over a class, from its uploads to the folder of results."""

import contextlib
import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from grader.checks.checker import Checker
from grader.classes import decisions
from grader.classes.applying import Standing
from grader.classes.earlier import Earlier
from grader.classes.keeping import HandIn
from grader.classes.marking import Marking
from grader.classes.pools import Pool, PoolError, ThisProcess
from grader.classes.progress import Progress
from grader.classes.rechecking import Checks
from grader.report import PartReport, Report, Result
from grader.reports import folder
from grader.reports.outcome import Move, Outcome
from grader.submissions.identity import Directory
from grader.submissions.model import Upload
from grader.submissions.uploads import Class

# A process has to start and warm its caches, which takes about as long as grading this many exams.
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
    if jobs < 2 or checker.tasks:
        return ThisProcess(checker)
    from grader.classes.processes import Processes

    return Processes(checker, jobs)


def grade_class(
    checker: Checker,
    found: Class,
    out: Path,
    pool: Pool,
    shown: Callable[[Iterator[Report]], Iterable[Report]] = iter,
) -> Outcome:
    """Raises OSError, sqlite3.Error, PoolError and DecisionsError. What was checked by then is kept."""
    assignment = checker.assignment
    directory = Directory(found.uploads)
    out.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(Progress(out)) as progress:
        progress.forget_the_unsettled()
        earlier = Earlier(progress, assignment, directory)
        folder.mark_unfinished(out)
        decisions.bring_up_to_date(out, assignment, directory, earlier.former_name)
        history, checks = decisions.history(out), Checks(lambda: (assignment, checker.written))
        # The last run's marks followed the rubrics as they were then.
        standing_then, standing = (
            Standing(each, assignment.name, [part.id for part in assignment.parts], directory, checks)
            for each in (history, decisions.take_in_rubrics(out, assignment, history))
        )
        marking = Marking(checker, pool, progress)
        shared: dict[Hashable, PartReport] = {}
        graded, moves = [], []
        for upload, checked in zip(found.uploads, shown(marking.reports(found.uploads)), strict=True):
            hand_in = HandIn(checked, marking.files_to_keep, assignment)
            progress.note(upload, automatic := hand_in.report())
            report = standing.decided(automatic)
            if (name := earlier.names.get(upload.name)) and name != upload.name:
                folder.rename_submission(out, name, upload.name)
            folder.write_submission(out, report, assignment)
            hand_in.keep(folder.folder_of(out, upload.name))
            graded.append((upload, replace(report, parts=tuple(_light(part, shared) for part in report.parts))))
            if name and earlier.former_name and (before := progress.script(name)):
                moves += _moves(upload, standing_then.decided(before[1], standing.on(upload.name)), report)
        notes = [*found.warnings, *earlier.notes(out, found), *marking.classmates.notes(found.owners)]
        warnings = [*notes, *standing.idle(), *alerts([report for _, report in graded])]
        warnings += folder.write_gradebook(out, graded)
        folder.write_index(out, graded, warnings, assignment.limits)
        progress.finish(assignment, notes, found.roster)
        folder.mark_finished(out)
    return Outcome(tuple(graded), tuple(warnings), tuple(moves), marking.checked, marking.reused)


def alerts(reports: Iterable[Report]) -> list[str]:
    return list(dict.fromkeys(part.result.alert for report in reports for part in report.parts if part.result.alert))


def _light(part: PartReport, shared: dict[Hashable, PartReport]) -> PartReport:
    """The whole class stays in memory, so equal parts are one object, and a right answer keeps only its mark."""
    result = part.result
    if part.verdict == "correct" and part.kind not in ("code", "speed") and not result.alert:
        if (mark := (part.id, result.other_key)) not in shared:
            shared[mark] = replace(part, answer="", result=Result("correct", "", other_key=result.other_key))
        return shared[mark]
    return shared.setdefault(
        (part.id, part.digest, part.points, result.verdict, result.message, result.instructor_note, result.alert), part
    )


def _moves(upload: Upload, before: Report, after: Report) -> list[Move]:
    old, new = ({part.id: part.points for part in report.parts} for report in (before, after))
    parts = tuple(part for part in old | new if old.get(part, 0) != new.get(part, 0))
    percents = {report.timeliness.percent if report.timeliness else 0 for report in (before, after)}
    parts += ("lateness",) * (len(percents) > 1 and before.score != after.score)
    return [Move(upload, before.score, after.score, parts)] if parts else []
