"""Code parts that their author's tests judge. Importing this imports pytest and NumPy."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from grader.course.files import packed
from grader.course.model import Assignment, Part
from grader.course.suites import Suite, python_in
from grader.report import Result
from grader.sandbox.secrets import Secrets
from grader.submissions.model import WantedModule
from grader.submissions.modules import Modules
from grader.suites.outcomes import Outcome
from grader.suites.process import Conditions
from grader.suites.program import Program, started
from grader.suites.running import Tests, run_tests, selects
from grader.suites.scores import not_imported, previewed, scored
from grader.suites.workspace import workspaces

Outcomes = Mapping[tuple[bool, str], Outcome]
"""By whether a case is public, and by its id."""

_MOST_PRINTED = 2000


class SuiteJudge:
    def __init__(self, assignment: Assignment, secrets: Secrets, *, unconfined: bool, has_keys: bool = True) -> None:
        self._assignment = assignment
        self._secrets = secrets
        self._unconfined = unconfined
        self._has_keys = has_keys
        self._usual: dict[str, Outcomes] = {}

    def validate(self, part: Part) -> None:
        """Raises AssignmentError."""
        found = [(case, each) for tests in self._tests(part) for case, each in run_tests(tests, None, "").items()]
        for selector in _suite(part).tests:
            if not any(selects(selector, case) for case, _ in found):
                raise part.question.error("tests", f"there is no test `{selector}`")
        if not any(each.weight for _, each in found):
            raise part.question.error("tests", "none of them has any points")
        self.solution(part)

    def solution(self, part: Part) -> str:
        """The author's program, as the files of an answer."""
        suite, folder = _suite(part), self._assignment.reference / "solutions"
        wanted = {part.id: WantedModule(suite.file, suite.defines, suite.mentions)}
        for _, answer in Modules(python_in(folder), {}, wanted, {}, self._assignment.starters).answers_in(suite.file):
            if answer.fault:
                raise part.question.error("file", f"in your solution, {answer.fault}")
            return answer.files
        raise part.question.error("defines", f"your solution, {folder / suite.file}, does not define it")

    def check(self, part: Part, files: str, draw: int = 0) -> Result:
        """`files` is an answer's. It and `draw` decide the random values, so a regrade gives the same score."""
        if self._danger:
            message = "Your code was not run, since the grading machine cannot confine it."
            return Result("review", message, alert=self._danger)
        seed = hashlib.sha256(ascii((files, draw)).encode() + self._hidden_tests).hexdigest()
        outcomes, program = self._run(part, files, seed)
        printed, passed_over = program.output.strip()[:_MOST_PRINTED], program.passed_over
        if program.failure:
            return not_imported(program.failure, printed)
        notes = f" Only what this part needs was run, since the whole fails: {passed_over.fault}" if passed_over else ""
        if not self._has_keys:
            return previewed(list(outcomes.values()), notes, printed)
        return scored(list(self._confirmed(part, files, seed, outcomes).values()), part, notes, printed)

    @cached_property
    def _danger(self) -> str:
        return "" if self._unconfined else self._secrets.danger(gpu=False)

    @cached_property
    def _hidden_tests(self) -> bytes:
        """Part of every seed, so that no student can work out the values in advance."""
        return b"".join(packed(self._assignment.course, self._assignment.reference / "tests").values()) * self._has_keys

    @cached_property
    def _given(self) -> dict[str, bytes]:
        folder = self._assignment.folder
        return packed(folder / "starter", folder / "starter") | packed(folder, folder / "data")

    def _tests(self, part: Part) -> list[Tests]:
        suite, folder, reference = _suite(part), self._assignment.folder, self._assignment.reference
        solutions = reference / "solutions" if self._has_keys else None
        modules = (suite.module, *(_suite(each).module for each in self._assignment.tested))
        given = part.given.for_python if part.given else {}
        parameters = {name: _in_floats(value) for name, value in given.items()}
        public = Tests(folder / "public", suite.tests, True, folder, solutions, modules, parameters)
        halves = [public, *[replace(public, folder=reference / "tests", is_public=False)] * self._has_keys]
        return [each for each in halves if each.files]

    def _run(self, part: Part, files: str, seed: str, *, isolated: bool = False) -> tuple[Outcomes, Program]:
        suite, assignment = _suite(part), self._assignment
        confinement = replace(self._secrets.confinement, memory_bytes=suite.memory_bytes)
        conditions = Conditions(
            assignment.folder, confinement, assignment.limits, suite.seconds, suite.barred_ops, isolated
        )
        with started(workspaces(files, suite, self._given), conditions) as program:
            halves = () if program.failure else self._tests(part)
            outcomes = {
                (tests.is_public, case): each
                for tests in halves
                for case, each in run_tests(tests, program, seed).items()
            }
        return outcomes, program

    def _confirmed(self, part: Part, files: str, seed: str, found: Outcomes) -> Outcomes:
        """A pass must have been reached as the solution reaches it, and a failure must be none of the solution's."""
        solution = self.solution(part)
        if files == solution:
            own = found
        else:
            # Most programs pass as the solution does on any values, which spares a run on the same ones.
            if part.id not in self._usual:
                self._usual[part.id] = self._run(part, solution, "")[0]
            if all(each.passed and not _differs(each, self._usual[part.id].get(case)) for case, each in found.items()):
                return found
            own = self._run(part, solution, seed)[0]
        outcomes = dict(found)
        passed = {case: each for case, each in found.items() if each.passed and case in own and own[case].passed}

        # A program could make a test's inputs fit its output.
        if meddled := [case for case, each in passed.items() if _meddles(each, own[case])]:
            again = self._run(part, files, seed, isolated=True)[0]
            for case in meddled:
                if case in again and not again[case].passed:
                    outcomes[case] = replace(again[case], message=f"It changes its arguments. {again[case].message}")
        # An object of its own could answer `result - expected` with 0.
        for case, each in passed.items():
            if _poses_as_data(each, own[case]):
                message = "It returns an object of its own where the test expects plain data. A person will decide."
                outcomes[case] = replace(each, status="undecided", message=message)

        for case, each in outcomes.items():
            if each.status == "failed" and not (case in own and own[case].passed):
                cause = own[case].message if case in own else "It cannot be imported."
                outcomes[case] = replace(each, status="broken", message=f"The solution fails it. {cause}")
        return outcomes


def _in_floats(value: object) -> object:
    """NumPy and PyTorch take no fractions."""
    if isinstance(value, list):
        return list(map(_in_floats, value))
    return float(value) if isinstance(value, Fraction) else value


def _meddles(outcome: Outcome, solutions: Outcome) -> bool:
    return outcome.record.changed_arguments and not solutions.record.changed_arguments


def _poses_as_data(outcome: Outcome, solutions: Outcome) -> bool:
    """Whether its own object was given values by a method that the solution's plain results have too, or by a call."""
    others = outcome.record.uses - solutions.record.uses
    return "" in others or any(hasattr(kind, name) for name in others for kind in solutions.record.data_types)


def _differs(outcome: Outcome, solutions: Outcome | None) -> bool:
    return solutions is None or _meddles(outcome, solutions) or _poses_as_data(outcome, solutions)


def _suite(part: Part) -> Suite:
    assert part.suite
    return part.suite
