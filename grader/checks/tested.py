"""Code parts that their author's tests judge. Importing this imports pytest and NumPy."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

from grader.course.files import packed
from grader.course.model import Assignment, Part
from grader.course.suites import Suite, python_in
from grader.report import Result, TestOutcome, Verdict
from grader.sandbox.secrets import Secrets
from grader.submissions.model import WantedModule
from grader.submissions.modules import Modules
from grader.suites.process import Conditions, Record
from grader.suites.program import Program, started
from grader.suites.running import Outcome, Tests, run_tests, selects
from grader.suites.workspace import workspaces

Outcomes = Mapping[str, Outcome]

_MOST_PRINTED = 2000


class SuiteJudge:
    def __init__(self, assignment: Assignment, secrets: Secrets, *, unconfined: bool, has_keys: bool = True) -> None:
        self._assignment = assignment
        self._secrets = secrets
        self._unconfined = unconfined
        self._has_keys = has_keys
        self._usual: dict[tuple[str, bool], Outcomes] = {}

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
        wanted = {part.id: WantedModule(suite.file, suite.defines)}
        for _, answer in Modules(python_in(folder), {}, wanted, {}).answers_in(suite.file):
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
        outcomes: list[Outcome] = []
        notes = printed = ""
        for tests in self._tests(part):
            found, program = self._run(part, tests, files, seed)
            printed = printed or program.output.strip()[:_MOST_PRINTED]
            if program.failure:
                return _not_imported(program.failure, printed)
            if program.passed_over:
                notes = f" Only what this part needs was run, since the whole file fails: {program.passed_over.fault}"
            outcomes += (self._confirmed(part, tests, files, seed, found) if self._has_keys else found).values()
        if not self._has_keys:
            return _preview(outcomes, notes, printed)
        return _scored(outcomes, part, notes, printed)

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
        solution = (reference / "solutions", suite.module) if self._has_keys else None
        public = Tests(folder / "public", suite.tests, True, folder / "data", solution)
        halves = [public, *[replace(public, folder=reference / "tests", is_public=False)] * self._has_keys]
        return [each for each in halves if each.files]

    def _run(self, part: Part, tests: Tests, files: str, seed: str, isolated: bool = False) -> tuple[Outcomes, Program]:
        suite, assignment = _suite(part), self._assignment
        confinement = replace(self._secrets.confinement, memory_bytes=suite.memory_bytes)
        conditions = Conditions(
            assignment.folder, confinement, assignment.limits, suite.seconds, suite.barred_ops, isolated
        )
        with started(workspaces(files, suite, self._given), conditions) as program:
            outcomes = {} if program.failure else run_tests(tests, program, seed)
        return outcomes, program

    def _confirmed(self, part: Part, tests: Tests, files: str, seed: str, found: Outcomes) -> Outcomes:
        """A pass must have been reached as the solution reaches it, and a failure must be none of the solution's."""
        solution, outcomes = self.solution(part), dict(found)
        if (part.id, tests.is_public) not in self._usual:
            self._usual[part.id, tests.is_public] = self._run(part, tests, solution, seed)[0]
        usual = {case: each.record for case, each in self._usual[part.id, tests.is_public].items() if each.passed}
        passed = {case: each for case, each in found.items() if each.passed and case in usual}

        # A program could make a test's inputs fit its output.
        if meddled := [case for case in passed if found[case].record.changed_arguments > usual[case].changed_arguments]:
            again = self._run(part, tests, files, seed, isolated=True)[0]
            for case in meddled:
                if case in again and not again[case].passed:
                    outcomes[case] = replace(again[case], message=f"It changes its arguments. {again[case].message}")
        # An object of its own could answer `result - expected` with 0.
        for case in passed:
            if found[case].record.uses - usual[case].uses:
                message = "It returns an object of its own where the test expects plain data. A person will decide."
                outcomes[case] = replace(found[case], status="undecided", message=message)

        if failed := [case for case, each in outcomes.items() if each.status == "failed"]:
            own = self._run(part, tests, solution, seed)[0] if files != solution else found
            for case in failed:
                if case not in own or not own[case].passed:
                    cause = own[case].message if case in own else "It cannot be imported."
                    outcomes[case] = replace(outcomes[case], status="broken", message=f"The solution fails it. {cause}")
        return outcomes


def _suite(part: Part) -> Suite:
    assert part.suite
    return part.suite


def _lacks(lacking: str) -> str:
    return f"Code awaits review, since it failed for want of {lacking}, which the student's machine may have had."


def _not_imported(failure: Record, printed: str) -> Result:
    message = f"It could not be imported. {failure.fault}{_with_heading(printed)}"
    if failure.lacking:
        message = f"It may need {failure.lacking}, which the grading machine lacks. A person will decide.\n{message}"
        return Result("review", message, alert=_lacks(failure.lacking))
    return Result("wrong", message)


def _with_heading(printed: str) -> str:
    return f"\nThe program printed:\n{printed}" * bool(printed)


def _doubt(outcome: Outcome) -> str:
    """Why a person must decide the case, if one must."""
    if outcome.status == "broken":
        return "This test does not work here, through no fault of yours."
    if outcome.status == "failed" and outcome.record.lacking:
        return f"It may need {outcome.record.lacking}, which the grading machine lacks. {outcome.message}"
    if outcome.passed and outcome.pictures:
        return "A person will mark the figure."
    return outcome.message if outcome.status == "undecided" else ""


def _by_test(outcomes: Iterable[Outcome]) -> list[list[Outcome]]:
    tests: dict[tuple[bool, str], list[Outcome]] = {}
    for each in outcomes:
        tests.setdefault((each.is_public, each.test), []).append(each)
    return list(tests.values())


def _test_outcome(cases: Sequence[Outcome], points_a_weight: float) -> TestOutcome:
    """A test's cases share its points."""
    most = cases[0].weight * points_a_weight
    passed = sum(each.passed and not _doubt(each) for each in cases)
    failed = [each for each in cases if each.status == "failed" and not _doubt(each)]
    lines = [f"{passed} of {len(cases)} cases pass."] * (1 < len(cases) != passed)
    lines += [f"{f'[{each.case}] ' * bool(each.case)}{each.message}" for each in failed[:1]]
    doubts = list(filter(None, map(_doubt, cases)))
    verdict: Literal["correct", "wrong", "review"] = "review" if doubts else "wrong" if failed else "correct"
    return TestOutcome(cases[0].title, verdict, most * passed / len(cases), most, " ".join([*lines, *doubts[:1]]))


def _with_output(tests: list[TestOutcome], printed: str) -> list[TestOutcome]:
    first = next((each for each in tests if each.verdict == "wrong"), None)
    return [replace(each, message=each.message + _with_heading(printed)) if each is first else each for each in tests]


def _scored(outcomes: Sequence[Outcome], part: Part, notes: str, printed: str) -> Result:
    groups = _by_test(outcomes)
    whole = sum(cases[0].weight for cases in groups)
    share = sum(_test_outcome(cases, 1 / whole).points for cases in groups)
    tests = _with_output([_test_outcome(cases, part.points / whole) for cases in groups], printed)
    passed = sum(each.verdict == "correct" for each in tests)
    waiting = sum(each.verdict == "review" for each in tests)
    summary = f"{passed} of {len(tests)} tests pass{f', and a person will decide {waiting}' * bool(waiting)}."
    lines = [
        f"• {each.name} ({each.points:.3g} of {each.max_points:.3g}){': ' * bool(each.message)}{each.message}"
        for each in sorted(tests, key=lambda each: each.verdict == "correct")
    ]
    result = Result(
        "correct" if share > 1 - 1e-9 else "partial" if share else "wrong",
        "\n".join([summary + notes, "", *lines]),
        share,
        tests=tuple(
            replace(each, points=round(each.points, 4), max_points=round(each.max_points, 4)) for each in tests
        ),
        pictures=tuple(picture for each in outcomes for picture in each.pictures),
    )
    if not waiting:
        return result
    broken = [f"{each.test}: {each.message}" for each in outcomes if each.status == "broken"]
    alerts = [f"{part.id} awaits review, since a test of it does not work. Run `grader validate`."] * bool(broken)
    alerts += [_lacks(each.record.lacking) for each in outcomes if each.status == "failed" and each.record.lacking]
    return replace(result, verdict="review", instructor_note="\n".join(broken), alert="".join(alerts[:1]))


def _preview(outcomes: Sequence[Outcome], notes: str, printed: str) -> Result:
    if not outcomes:
        return Result("unchecked", "The code was found. It was not run, since this part has no public tests.")
    tests = _with_output([_test_outcome(cases, 0) for cases in _by_test(outcomes)], printed)
    passed = sum(each.verdict == "correct" for each in tests)
    lines = [f"• {each.name}: {each.message}" for each in tests if each.verdict != "correct"]
    summary = f"{passed} of {len(tests)} public tests pass. Grading may have hidden tests too.{notes}"
    verdict: Verdict = "wrong" if any(each.verdict == "wrong" for each in tests) else "unchecked"
    return Result(
        verdict, "\n".join([summary, *lines]), pictures=tuple(one for each in outcomes for one in each.pictures)
    )
