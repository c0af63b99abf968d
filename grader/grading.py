"""Grading one submission, or a class."""

import logging
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import cache, cached_property, partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from grader.checks.written import CODE_KINDS, WrittenChecks
from grader.course.loading import builtin_course, load_assignment
from grader.course.model import Assignment, Part, Problem
from grader.course.settings import AssignmentError, running_plugins
from grader.report import PartReport, Report, Result
from grader.submissions.model import Answer, Outline, Submission, Upload
from grader.submissions.reading import read_submission
from grader.submissions.uploads import upload_at

if TYPE_CHECKING:
    from grader.checks.code import CodeJudge

T = TypeVar("T")

_log = logging.getLogger("grader")


class Grader:
    """An assignment with its keys prepared."""

    def __init__(
        self, assignment: Assignment, device: str = "auto", *, private: Sequence[Path] = (), unconfined: bool = False
    ) -> None:
        """`private` are the submissions and results, which students' code must not reach."""
        self._private = private
        self._unconfined = unconfined
        self.assignment = assignment
        self._device = assignment.device if device == "auto" else device
        self.outline = Outline(
            tuple(part.id for part in assignment.parts if part.kind not in CODE_KINDS),
            frozenset(part.id for part in assignment.parts if part.kind == "text"),
            {problem.id: problem.title for problem in assignment.problems},
            {problem.code.function: f"{problem.code.function}.py" for problem in assignment.problems if problem.code},
            frozenset(part.id for part in assignment.parts if part.kind in ("choice", "grid")),
        )
        plugins = [problem.parts[0].plugin for problem in assignment.problems if problem.code]
        with running_plugins({part.plugin for part in assignment.parts}):
            self._written = WrittenChecks(assignment)
            if plugins:
                self._judge.validate(plugins)

    @property
    def runs_code(self) -> bool:
        return bool(self.outline.functions)

    @cached_property
    def _judge(self) -> "CodeJudge":
        if find_spec("torch") is None:
            raise AssignmentError(f"{self.assignment.name} grades code, which needs the extra `mlgrader[kernels]`.")
        from grader.checks.code import CodeJudge
        from grader.sandbox.secrets import Secrets

        courses = tuple({self.assignment.course, builtin_course()})
        secrets = Secrets((*(course / "reference" for course in courses), *self._private), courses)
        return CodeJudge(self._device, self.assignment.limits, secrets, unconfined=self._unconfined)

    def grade(self, upload: Upload) -> Report:
        read = partial(read_submission, upload.sources, self.outline, self.assignment.limits)
        return self.report(upload, _isolated(read, f"reading {upload.name}"))

    def report(self, upload: Upload, submission: Submission | Result) -> Report:
        """Where the submission could not be had, every part gets the result that says why."""
        longest = self.assignment.limits.answer_characters
        parts = []
        for problem in self.assignment.problems:
            if isinstance(submission, Result):
                results = [(part, "", submission) for part in problem.parts]
            else:
                results = list(self._results(problem, submission))
            parts += [
                PartReport(
                    part.id,
                    problem.title,
                    part.kind,
                    part.points,
                    part.bonus,
                    _shortened(text, longest),
                    replace(result, ignored=tuple(_shortened(each, longest) for each in result.ignored[:100])),
                )
                for part, text, result in results
            ]
        warnings = () if isinstance(submission, Result) else submission.warnings
        return Report(self.assignment.name, self.assignment.title, upload.name, tuple(parts), warnings)

    def _results(self, problem: Problem, submission: Submission) -> Iterator[tuple[Part, str, Result]]:
        texts = {part: answer.text for part, answer in submission.answers.items()}
        program = submission.programs.get(problem.code.function) if problem.code else None
        code: Result | tuple[Result, Result] | None = _unusable(program, submission)
        if problem.code and program and code is None:
            code = _isolated(
                partial(self._judge.check, problem.code, problem.parts[0].plugin, program.text), problem.id
            )
        for part in problem.parts:
            if part.kind in CODE_KINDS and code:
                result = code if isinstance(code, Result) else code[part.kind == "speed"]
                yield (
                    part,
                    program.text if program and part.kind == "code" else "",
                    self._judge.labelled(result, part.kind),
                )
            elif answer := submission.answers.get(part.id):
                result = _unusable(answer, submission) or _isolated(
                    partial(self._written.result, part.id, texts), part.id
                )
                yield part, answer.text, replace(result, ignored=(*result.ignored, *answer.ignored))
            else:
                yield part, "", _absent(submission)


def _shortened(text: str, longest: int) -> str:
    """A class's reports are all in memory at once, so none keeps a file's worth of text."""
    return text if len(text) <= longest else f"{text[:longest]}…"


def _absent(submission: Submission) -> Result:
    if not submission.unreadable:
        return Result("missing", "No answer was found.")
    if submission.answers or submission.programs:
        return Result("missing", f"No answer was found. Is it in {submission.unreadable[0]}, which could not be read?")
    return Result("unreadable", submission.warnings[0])


def _unusable(answer: Answer | None, submission: Submission) -> Result | None:
    if answer is None:
        return _absent(submission)
    return Result("unreadable", answer.fault) if answer.fault else None


def _isolated(work: Callable[[], T], what: str) -> T | Result:
    """Students' and authors' faults are caught where they arise, so what gets here is the grader's own."""
    try:
        return work()
    except Exception:  # noqa: BLE001
        _log.exception("The grader failed at %s", what)
        return _error(traceback.format_exc())


def _error(note: str) -> Result:
    message = "The grader failed here, through no fault of yours. This is listed for the instructor."
    return Result("error", message, instructor_note=note)


def grade(assignment: str | Path, submission: str | Path, *, unconfined: bool = False) -> Report:
    """Grade a folder, an archive or an answer file against a built-in assignment or one in a folder.

    Code goes to review where it could read the keys, unless it is trusted enough to run `unconfined`.
    """
    path = Path(submission).resolve(strict=True)
    return Grader(load_assignment(assignment), private=[path], unconfined=unconfined).grade(upload_at(path))


def grade_class(grader: Grader, uploads: Sequence[Upload], jobs: int) -> Iterator[Report]:
    """In order. Code is graded in this process alone, since one kernel is timed at a time."""
    if jobs == 1 or grader.runs_code:
        yield from map(grader.grade, uploads)
        return
    done = 0
    while done < len(uploads):
        try:
            for report in _in_workers(grader, uploads[done:], jobs):
                done += 1
                yield report
        except BrokenProcessPool:
            # A worker that dies takes all the jobs with it, so only a run of its own shows whose it was.
            try:
                yield from _in_workers(grader, [uploads[done]], 1)
            except BrokenProcessPool:
                yield grader.report(uploads[done], _error("The process that graded this submission died."))
            done += 1


def _in_workers(grader: Grader, uploads: Sequence[Upload], jobs: int) -> Iterator[Report]:
    pool = ProcessPoolExecutor(min(jobs, len(uploads)), mp_context=get_context("spawn"))
    try:
        yield from pool.map(partial(_grade_in_worker, grader.assignment.folder), uploads)
    finally:
        pool.shutdown(cancel_futures=True)


@cache
def _worker_grader(folder: Path) -> Grader:
    return Grader(load_assignment(folder))


def _grade_in_worker(folder: Path, upload: Upload) -> Report:
    return _worker_grader(folder).grade(upload)
