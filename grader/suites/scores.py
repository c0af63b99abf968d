"""From the outcomes of a part's tests to its result: the points, and what the student reads."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from grader.course.model import Part
from grader.report import Result, TestOutcome, Verdict
from grader.suites.outcomes import Outcome
from grader.suites.process import Record


def _lacks(lacking: str) -> str:
    return f"Code awaits review, since it failed for want of {lacking}, which the student's machine may have had."


def not_imported(failure: Record, printed: str) -> Result:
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
    if outcome.passed and outcome.record.pictures:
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


def scored(outcomes: Sequence[Outcome], part: Part, notes: str, printed: str) -> Result:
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
        pictures=tuple(picture for each in outcomes for picture in each.record.pictures),
    )
    if not waiting:
        return result
    broken = [f"{each.test}: {each.message}" for each in outcomes if each.status == "broken"]
    alerts = [f"{part.id} awaits review, since a test of it does not work. Run `grader validate`."] * bool(broken)
    alerts += [_lacks(each.record.lacking) for each in outcomes if each.status == "failed" and each.record.lacking]
    return replace(result, verdict="review", instructor_note="\n".join(broken), alert="".join(alerts[:1]))


def previewed(outcomes: Sequence[Outcome], notes: str, printed: str) -> Result:
    if not outcomes:
        return Result("unchecked", "The code was found. It was not run, since this part has no public tests.")
    tests = _with_output([_test_outcome(cases, 0) for cases in _by_test(outcomes)], printed)
    passed = sum(each.verdict == "correct" for each in tests)
    lines = [f"• {each.name}: {each.message}" for each in tests if each.verdict != "correct"]
    summary = f"{passed} of {len(tests)} public tests pass. Grading may have hidden tests too.{notes}"
    verdict: Verdict = "wrong" if any(each.verdict == "wrong" for each in tests) else "unchecked"
    return Result(
        verdict, "\n".join([summary, *lines]), pictures=tuple(one for each in outcomes for one in each.record.pictures)
    )
