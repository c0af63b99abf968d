"""An assignment with its keys prepared. It turns an attempt into results, here or in another process."""

import json
import logging
import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from grader.checks.doubts import for_review
from grader.checks.needs import require_packages, why_no_code_runs
from grader.checks.written import WrittenChecks
from grader.course.loading import builtin_course, builtin_names
from grader.course.model import Assignment
from grader.course.settings import running_plugins
from grader.immutable import immutable
from grader.report import Result, Variant

if TYPE_CHECKING:
    from grader.checks.code import CodeJudge
    from grader.checks.tested import SuiteJudge
    from grader.sandbox.secrets import Secrets

T = TypeVar("T")
Results = tuple[Result, ...]
"""One for a part. For a kernel, its correctness and its speed."""

_log = logging.getLogger("grader")
_OTHER_NUMBERS = "You may have worked from a handout with other numbers than yours."
_OTHER_HANDOUT = (
    "Some answers await review, since they are right for the numbers of another handout: the common ones, or those "
    "that their sheet names. Grade with the --roster that the handouts were made with, or with --common-numbers."
)


@immutable
class Attempt:
    """All of a submission that a check looks at."""

    id: str
    """A part's, or the problem's for a kernel."""
    texts: tuple[str, ...]
    """The answer or the program, then the answers that it follows."""
    variants: tuple[str, ...] = ()
    """Where the key may vary: the student's `Variant.values` as JSON, then others that they may have been given."""


@immutable
class CodeOptions:
    device: str = "auto"
    unconfined: bool = False
    private: Sequence[Path] = ()
    """The submissions and results, which students' code must not reach."""
    plots: bool = True
    """Whether a kernel's roofline is drawn."""
    needs_packages: bool = True
    """Whether an assignment with code is refused without those that run it. If not, its code is left to review."""


class Examiner(Protocol):
    """What a submission is put to: the keys, or a self-check without them."""

    assignment: Assignment

    def follows(self, part: str) -> Sequence[str]: ...

    def labelled(self, speed: Result) -> Result: ...

    def check(self, attempt: Attempt) -> Results: ...


class Checker:
    def __init__(self, assignment: Assignment, options: CodeOptions | None = None) -> None:
        self.assignment = assignment
        self.options = options or CodeOptions()
        self.device = assignment.device if self.options.device == "auto" else self.options.device
        self.tasks = {problem.id: problem for problem in assignment.problems if problem.code}
        """The problems with a kernel."""
        self.tested = {part.id: part for part in assignment.tested}
        if self.options.needs_packages:
            require_packages(assignment)
        self._obstacle = why_no_code_runs(assignment)
        with running_plugins({part.plugin for part in assignment.parts}):
            self.written = WrittenChecks(assignment)
            if self.tasks and not self._obstacle:
                timed = [part.plugin for part in assignment.parts if part.kind == "speed"]
                self.judge.validate([problem.parts[0].plugin for problem in self.tasks.values()], timed)
        for part in () if self._obstacle else self.tested.values():
            self.suites.validate(part)

    @cached_property
    def judge(self) -> "CodeJudge":
        from grader.checks.code import CodeJudge

        return CodeJudge(
            self.device,
            self.assignment.limits,
            self._secrets,
            unconfined=self.options.unconfined,
            plots=self.options.plots,
        )

    @cached_property
    def suites(self) -> "SuiteJudge":
        from grader.checks.tested import SuiteJudge

        return SuiteJudge(self.assignment, self._secrets, unconfined=self.options.unconfined)

    @cached_property
    def _secrets(self) -> "Secrets":
        from grader.sandbox.secrets import Secrets

        # The engine of a bundle or a handout has no built-in course. In its place is site-packages, which code needs.
        builtin = [builtin_course()] if builtin_names() else []
        courses = tuple({self.assignment.course, *builtin})
        return Secrets((*(course / "reference" for course in courses), *self.options.private), courses)

    def follows(self, part: str) -> Sequence[str]:
        return self.written.follows(part)

    def labelled(self, speed: Result) -> Result:
        return speed if self._obstacle else self.judge.labelled(speed)

    def check(self, attempt: Attempt, pinned: str = "") -> Results:
        """`pinned` is the device and the scale that the class's first timing fixed, once there is one."""
        found = isolated(lambda: self._check(attempt, pinned), attempt.id)
        return (found,) if isinstance(found, Result) else found

    def _check(self, attempt: Attempt, pinned: str) -> Results:
        if self._obstacle and (attempt.id in self.tasks or attempt.id in self.tested):
            return (Result("review", "Your code was not run on the grading machine.", alert=self._obstacle),) * 2
        if (problem := self.tasks.get(attempt.id)) and problem.code:
            return self.judge.check(problem.code, problem.parts[0].plugin, attempt.texts[0], pinned)
        variants = [Variant("", json.loads(each)) for each in attempt.variants]
        result, others = self._with_variant(attempt, next(iter(variants), None)), variants[1:]
        if result.verdict in ("wrong", "partial") and any(self._earns_all(attempt, each) for each in others):
            return (replace(for_review(result, _OTHER_NUMBERS), alert=_OTHER_HANDOUT),)
        return (result,)

    def _with_variant(self, attempt: Attempt, variant: Variant | None) -> Result:
        written = self.written.with_variant(variant)
        if attempt.id in self.tested:
            part = next(part for part in written.assignment.tested if part.id == attempt.id)
            return self.suites.check(part, attempt.texts[0])
        answers = dict(zip((attempt.id, *written.follows(attempt.id)), attempt.texts, strict=True))
        return written.result(attempt.id, answers)

    def _earns_all(self, attempt: Attempt, variant: Variant | None) -> bool:
        return self._with_variant(attempt, variant).verdict == "correct"


def isolated(work: Callable[[], T], what: str) -> T | Result:
    """Students' and authors' faults are caught where they arise, so what gets here is the grader's own."""
    try:
        return work()
    except Exception:  # noqa: BLE001
        _log.exception("The grader failed at %s", what)
        return failed(traceback.format_exc())


def failed(note: str) -> Result:
    message = "The grader failed here, through no fault of yours. This is listed for the instructor."
    return Result("error", message, instructor_note=note)
